"""Drafts that belong to no board in the queue as they stand, and the settlements of those."""

import contextlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from editor.exchange.reading import read_utf8
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.store.formats import DraftFile, Settlement, digest, parse_stored, read_stored
from editor.store.workspace import Workspace, list_folder, stamp_of


class LooseDraft(NamedTuple):
    """A sync tool's renamed copy of a draft, or a draft that outlived its board."""

    path: Path
    file: DraftFile


class LooseDrafts:
    """Reads loose drafts, which are known by their content alone."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = workspace.drafts
        self._read: dict[str, tuple[object, DraftFile | None]] = {}

    def among(self, names: Iterable[str]) -> list[LooseDraft]:
        known, self._read = self._read, {}
        for name in sorted(names):
            stamp = stamp_of(self._folder / name)
            is_known = name in known and known[name][0] == stamp
            self._read[name] = known[name] if is_known else (stamp, self._load(name))
        return [LooseDraft(self._folder / n, file) for n, (_, file) in self._read.items() if file]

    def _load(self, name: str) -> DraftFile | None:
        with contextlib.suppress(BadInput):
            return parse_stored(DraftFile, read_utf8(self._folder / name))
        return None


def merged(kept: DraftFile, other: DraftFile) -> DraftFile:
    """Both drafts' work. Where they differ on one thing, the kept one has its way."""
    ours, theirs = (each.model_dump(mode="json", exclude_defaults=True) for each in (kept, other))
    fields = theirs | ours | {"work": _merged_work(kept.work, other.work)}
    notes = {note.editor: note for note in kept.every_note}
    for note in other.every_note:
        first = notes.setdefault(note.editor, note)
        if note.text not in first.text:
            notes[note.editor] = first.model_copy(update={"text": f"{first.text} / {note.text}"})
    unsigned = notes.pop("").text if "" in notes else ""
    return DraftFile.model_validate(fields | {"note": unsigned, "notes": [*notes.values()]})


def _merged_work(kept: JsonObject, other: JsonObject) -> JsonObject:
    by_word = (key for key in kept if isinstance(kept[key], dict) and key in other)
    return other | kept | {key: other[key] | kept[key] for key in by_word}


def adds_to(draft: DraftFile, final: DraftFile | None) -> bool:
    """Whether a draft holds any work or note that the final one lacks."""
    if final is None:
        return bool(draft.work or draft.every_note)
    has_more_notes = merged(final, draft).every_note != final.every_note
    return has_more_notes or merged(draft, final).work != final.work


def keep_settlement(workspace: Workspace, settlement: Settlement) -> None:
    content = settlement.encode()
    name = f"{settlement.id[:48]}.{digest(content.decode())}.json"
    with contextlib.suppress(FileExistsError):
        workspace.create(workspace.settled / name, content)


def settlements(workspace: Workspace) -> Iterator[Settlement]:
    for entry in list_folder(workspace.settled):
        with contextlib.suppress(BadInput):  # Only the history is the poorer.
            yield read_stored(Settlement, Path(entry.path))
