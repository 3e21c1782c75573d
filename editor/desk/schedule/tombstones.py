"""Stops an out-of-date copy of the workspace from publishing a puzzle that has been withdrawn.

Normally the served file shows such a copy that it is behind, because the file has a later revision.
That fails when the site has no file for the slot. So `publish` leaves a "tombstone" on the site for
each approval that has been withdrawn or replaced: an empty, hidden file. Its name is a digest of
the approval's record, so only a copy that has that record can recognise it, and a visitor to the
site learns neither the puzzle nor its date.
"""

import hashlib
import logging
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.game_format import serving
from editor.store import files
from editor.store.ledger import slot_chain
from editor.store.lineage import RecordSummary
from editor.store.puzzles import Slot
from editor.system.file_names import is_there

logger = logging.getLogger(__name__)


def _tombstone(site: Path, record: RecordSummary) -> Path:
    return site / f".handcap-{hashlib.sha256(record.key.encode()).hexdigest()[:16]}"


def leave(desk: Desk, site: Path) -> None:
    """Writes a tombstone for each withdrawn or replaced puzzle, whether or not it is due."""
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
                logger.info(
                    "Wrote %s, so that no other copy publishes the old revision %s of %s %s.",
                    path.name,
                    earlier.revision,
                    last.date,
                    last.mode,
                )


def objection(desk: Desk, site: Path, slot: Slot) -> str:
    """A message if the site has a tombstone for this copy's puzzle in the slot, or else ""."""
    last = desk.records.latest.get(slot_chain(*slot))
    if not (last and last.has_puzzle and is_there(_tombstone(site, last))):
        return ""
    return (
        "Another copy of the workspace has withdrawn or changed this puzzle. Sync this copy "
        f"first. If you are sure that this copy is right, delete {_tombstone(site, last).name} "
        "from the site."
    )
