"""Loose drafts, how two drafts are merged, and the files that keep settled conflicts.

A loose draft is a file in queue/drafts/ that is not the draft of any queued board. It is either a
sync tool's renamed copy, or work on a board that has since been decided.
"""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from editor.exchange.reading import read_utf8
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.store.formats import DraftFile, Note, Settlement, digest, parse_stored, read_stored
from editor.store.workspace import Stamp, Workspace, list_folder, stamp_of


class LooseDraft(NamedTuple):
    path: Path
    file: DraftFile


class LooseDrafts:
    """Reads loose drafts. They may have any name, so only the content says whose they are."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.drafts
        self._read: dict[str, tuple[Stamp, DraftFile | None]] = {}  # by name

    def among(self, names: Iterable[str]) -> list[LooseDraft]:
        """Returns those of these files that are drafts. Only new and changed files are read."""
        previous = self._read
        self._read = {}
        drafts = []
        for name in sorted(names):
            path = self._folder / name
            stamp = stamp_of(path)
            is_unchanged = name in previous and previous[name][0] == stamp
            file = previous[name][1] if is_unchanged else self._load(name)
            self._read[name] = stamp, file
            if file:
                drafts.append(LooseDraft(path, file))
        return drafts

    def _load(self, name: str) -> DraftFile | None:
        with contextlib.suppress(BadInput):
            return parse_stored(DraftFile, read_utf8(self._folder / name))
        return None


def merged(kept: DraftFile, other: DraftFile) -> DraftFile:
    """Returns a draft with the work and notes of both. Where they disagree, `kept` wins."""
    kept_fields = kept.model_dump(mode="json", exclude_defaults=True)
    other_fields = other.model_dump(mode="json", exclude_defaults=True)
    combined = {
        "work": _merged_work(kept.work, other.work),
        "notes": _merged_notes(kept.notes, other.notes),
    }
    return DraftFile.model_validate(other_fields | kept_fields | combined)


def _merged_work(kept: JsonObject, other: JsonObject) -> JsonObject:
    work = other | kept
    for key, value in kept.items():
        # A value such as a grid's moves has an entry for each word, and those merge one by one.
        if isinstance(value, dict) and key in other:
            work[key] = other[key] | value
    return work


def _merged_notes(kept: Iterable[Note], other: Iterable[Note]) -> list[Note]:
    """Returns one note for each person. Two different texts by one person are joined."""
    notes = {note.editor: note for note in kept}
    for note in other:
        first = notes.setdefault(note.editor, note)
        if note.text not in first.text:
            notes[note.editor] = first.model_copy(update={"text": f"{first.text} / {note.text}"})
    return list(notes.values())


def adds_to(draft: DraftFile, final: DraftFile | None) -> bool:
    """Whether a draft holds any work or note that the final one lacks."""
    if final is None:
        return bool(draft.work or draft.notes)
    has_more_notes = merged(final, draft).notes != final.notes
    return has_more_notes or merged(draft, final).work != final.work


def keep_settlement(workspace: Workspace, settlement: Settlement) -> None:
    content = settlement.encode()
    name = f"{settlement.id[:48]}.{digest(content.decode())}.json"
    with contextlib.suppress(FileExistsError):
        workspace.create(workspace.settled / name, content)


def settlements(workspace: Workspace) -> Iterator[Settlement]:
    for entry in list_folder(workspace.settled):
        with contextlib.suppress(BadInput):  # A damaged one only leaves a gap in the history.
            yield read_stored(Settlement, Path(entry.path))
