"""The workspace on disk: how each of its files is read, and how it is safely written.

A workspace is a folder of plain text that several people share, through git or a synced drive. So
any file may be changed by someone else, be half copied, or come from another release.

Start with `workspace.py`, which says where each file is, and `formats.py`, which has their models.

- `files.py` makes every write all or nothing, and `lock.py` keeps two writers apart.
- `proposals.py`, `drafts.py`, `puzzles.py`, `pins.py`, `plans.py`, `house_changes.py`, `claims.py`,
  `finds.py` and `settings.py` each read and write one kind of file. `preferences.py` and
  `exports.py` do the same for files outside the workspace.
- `origins.py` keeps each adopted file, with where it is served and how it was read.
- `ledger.py` commits a decision as one record, and finishes it after a crash. `record_index.py`
  says which records are in force, with help from `lineage.py` where two copies have diverged.
- `folder_index.py` caches a summary of each file in a folder, so that start-up stays quick.
- `draft_copies.py` and `second_copies.py` find the extra copies that sync tools leave.
- `migrations.py` turns what earlier releases stored into today's shapes.
"""
