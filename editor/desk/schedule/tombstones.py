"""Lets the site tell a copy that has not synced that its puzzle is no longer the approved one.

A served file stops an older one from taking its place, but an empty slot cannot. So `publish`
leaves an empty, hidden file for each approval that has been withdrawn or replaced. It is named by
a digest of the approval's record, which only a copy that has that record can work out. It
therefore tells a visitor neither the puzzle nor its date.
"""

import hashlib
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.game_format import serving
from editor.store import files
from editor.store.ledger import slot_chain
from editor.store.lineage import RecordSummary
from editor.store.puzzles import Slot
from editor.system.file_names import is_there


def _tombstone(site: Path, record: RecordSummary) -> Path:
    return site / f".handcap-{hashlib.sha256(record.key.encode()).hexdigest()[:16]}"


def leave(desk: Desk, site: Path) -> None:
    """Leaves one for each puzzle that has been superseded, whether or not it is due."""
    for last in desk.records.revised:
        if last.date is None or last.mode not in desk.catalog.modes:
            continue
        if last.has_puzzle and (site / serving.file_name(desk, (last.date, last.mode))).exists():
            continue
        for earlier in desk.records.ever(last.chain):
            path = _tombstone(site, earlier)
            if earlier.has_puzzle and earlier.sequence < last.sequence and not path.exists():
                with desk.workspace.locked():
                    files.replace(path, b"", site, is_public=True)


def objection(desk: Desk, site: Path, slot: Slot) -> str:
    """Why the site will not have this copy's puzzle for a slot, or nothing."""
    last = desk.records.latest.get(slot_chain(*slot))
    if not (last and last.has_puzzle and is_there(_tombstone(site, last))):
        return ""
    return (
        "Another copy of the workspace has withdrawn or changed this puzzle. Sync this copy "
        f"first. If that is surely wrong, delete {_tombstone(site, last).name} from the site."
    )
