"""Adds many proposals to the queue wholly or not at all."""

import uuid
from collections.abc import Sequence
from pathlib import Path

from editor.errors import BadInput, Refused
from editor.store import files
from editor.store.formats import QueueFile, Stored, parse_stored
from editor.store.proposals import QueueFolder
from editor.store.reading import MEGABYTE, naming, read_text
from editor.store.workspace import Workspace, names_in

_SUFFIX = ".import"
_LARGEST = 200 * MEGABYTE


class Batch(Stored):
    """Creating this file is what makes the import happen; the queue's files follow from it."""

    proposals: list[QueueFile]


def add_all(workspace: Workspace, queue: QueueFolder, proposals: Sequence[QueueFile]) -> list[str]:
    """Call with the workspace locked."""
    batch = Batch(proposals=[*proposals])
    marker, content = workspace.pending / f"{uuid.uuid4().hex}{_SUFFIX}", batch.encode()
    if len(content) > _LARGEST:
        raise BadInput("too_large", "That is too much to import at once. Take fewer files.")
    workspace.create(marker, content)
    try:
        return _follow(queue, batch, marker)
    except Refused as error:
        note = "The import is recorded, and Handcap will finish it as soon as it can write."
        raise Refused("unfinished", f"{note} {error.message}") from error


def finish_pending(workspace: Workspace, queue: QueueFolder) -> None:
    if not _markers(workspace):
        return
    with workspace.locked():
        for marker in _markers(workspace):
            with naming(workspace.relative(marker)):
                batch = parse_stored(Batch, read_text(marker, _LARGEST))
            _follow(queue, batch, marker)


def _markers(workspace: Workspace) -> list[Path]:
    names = sorted(name for name in names_in(workspace.pending) if name.endswith(_SUFFIX))
    return [workspace.pending / name for name in names]


def _follow(queue: QueueFolder, batch: Batch, marker: Path) -> list[str]:
    ids = [queue.add(proposal) for proposal in batch.proposals]
    files.remove(marker)
    return ids
