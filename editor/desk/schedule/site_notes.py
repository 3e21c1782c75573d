"""The hidden files on a site that stop an out-of-date copy of the workspace from undoing anything.

Normally a served puzzle shows such a copy that it is behind, because it is a later revision. There
are three cases in which it cannot, and each has a note:

- The site has no file for a puzzle that was withdrawn or amended. `publish` leaves an empty
  "tombstone", named by a digest of the approval's record. Only a copy that has that record can
  recognise it, and a visitor to the site learns neither the puzzle nor its date.
- The format has no revision, and an amendment undid the one before it. The revision is noted beside
  the file.
- A template wrote the file, so it cannot be read back. One note has a digest of each such file, and
  of each record that they were made from.
"""

import contextlib
import hashlib
import logging
from collections.abc import Collection, Iterable
from pathlib import Path

from pydantic import Field

from editor.desk.core.desk import Desk
from editor.desk.site.served import ServedFile
from editor.desk.site.site_map import SiteMap
from editor.desk.site.wanted import WantedFile
from editor.exchange.reading import read_text
from editor.messages.errors import BadInput
from editor.store import files
from editor.store.formats import Stored, encode, read_stored
from editor.store.ledger import slot_chain
from editor.store.lineage import RecordSummary
from editor.store.puzzles import Slot
from editor.system.file_names import is_there

logger = logging.getLogger(__name__)

_WRITTEN = ".handcap-templates"


def _leave(desk: Desk, folder: Path, path: Path, content: bytes) -> None:
    with desk.workspace.locked():
        files.replace(path, content, folder, is_public=True)


# Tombstones


def _tombstone(folder: Path, record: RecordSummary) -> Path:
    return folder / f".handcap-{hashlib.sha256(record.key.encode()).hexdigest()[:16]}"


def leave_tombstones(site: SiteMap, folder: Path, served: Collection[Slot]) -> None:
    """Writes a tombstone for each withdrawn or replaced puzzle that is not among those `served`."""
    desk = site.desk
    for last in desk.records.revised:
        if last.date is None or last.mode not in desk.catalog.modes:
            continue
        home = site.homes.of((last.date, last.mode))
        has_a_file = last.has_puzzle and not home.is_shared and (folder / home.file).exists()
        if has_a_file or (last.date, last.mode) in served:
            continue
        for earlier in desk.records.ever(last.chain):
            path = _tombstone(folder, earlier)
            if earlier.has_puzzle and earlier.sequence < last.sequence and not path.exists():
                _leave(desk, folder, path, b"")
                logger.info(
                    "Wrote %s, so that no other copy publishes the old revision %s of %s %s.",
                    path.name,
                    earlier.revision,
                    last.date,
                    last.mode,
                )


def tombstone_objection(desk: Desk, folder: Path, slot: Slot) -> str:
    """A message if the site has a tombstone for this copy's puzzle in the slot, or else ""."""
    last = desk.records.latest.get(slot_chain(*slot))
    if not (last and last.has_puzzle and is_there(_tombstone(folder, last))):
        return ""
    return (
        "Another copy of the workspace has withdrawn or changed this puzzle. Sync this copy "
        f"first. If you are sure that this copy is right, delete {_tombstone(folder, last).name} "
        "from the site."
    )


# Revisions


def _revision_note(site: SiteMap, folder: Path, file: WantedFile, slot: Slot) -> Path:
    which = f".{slot[0]}-{slot[1]}" if file.home(site.homes, slot).is_shared else ""
    path = folder / file.name
    return path.with_name(f".{path.name}{which}.revision")


def noted_revision(site: SiteMap, folder: Path, file: WantedFile, slot: Slot) -> int:
    with contextlib.suppress(BadInput, ValueError):
        return int(read_text(_revision_note(site, folder, file, slot)))
    return 0


def note_revision(site: SiteMap, folder: Path, file: WantedFile, slot: Slot, revision: int) -> None:
    """Notes the revision of a puzzle that is now served, if it looks like an earlier one."""
    noted, path = noted_revision(site, folder, file, slot), _revision_note(site, folder, file, slot)
    if noted < revision:
        held = ServedFile(site, file, file.content).held(slot)
        if len(held.revisions) > 1 and not held.stated:
            _leave(site.desk, folder, path, f"{revision}\n".encode())
            logger.info("Noted beside %s that it is revision %d.", file.name, revision)
        elif noted:
            files.remove(path)


# Templates


def _digest(content: bytes) -> str:
    return hashlib.sha256(files.with_own_line_ends(content)).hexdigest()[:12]


class TemplateNote(Stored):
    """What templates have written on a site."""

    files: dict[str, list[str]] = Field(default_factory=dict)  # each one's last two digests
    records: frozenset[str] = frozenset()  # the keys of the records that they were made from

    @classmethod
    def read(cls, folder: Path) -> "TemplateNote":
        with contextlib.suppress(BadInput):  # Without it, a file is known only by its replay.
            return read_stored(cls, folder / _WRITTEN)
        return cls()

    def has(self, name: str, content: bytes) -> bool:
        return _digest(content) in self.files.get(name, ())

    def is_ahead_of(self, desk: Desk) -> bool:
        """Whether the files were made from a record that this copy does not have."""
        unknown = self.records - {last.key for last in desk.records.latest.values()}
        for last in desk.records.revised if unknown else ():
            unknown -= {record.key for record in desk.records.ever(last.chain)}
        for chain in desk.records.forked if unknown else ():
            unknown -= {record.key for record in desk.records.ever(chain)}
        return bool(unknown)

    def save(
        self, desk: Desk, folder: Path, written: Iterable[ServedFile], slots: Iterable[Slot]
    ) -> None:
        """Notes files that are about to be written. What they replace stays known too."""
        digests = dict(self.files)
        for file in written:
            contents = (file.content, file.wanted.content)
            digests[file.wanted.name] = [_digest(each) for each in contents if each is not None]
        lasts = (desk.records.latest.get(slot_chain(*slot)) for slot in slots)
        keys = self.records | {last.key for last in lasts if last}
        note = encode({"files": digests, "records": sorted(keys)})
        _leave(desk, folder, folder / _WRITTEN, note)
