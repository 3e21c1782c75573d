"""Words that the team has noted as left out of a puzzle on purpose, as queue/omissions/.

A note changes no puzzle, so it needs no new revision and no publishing. Each batch of notes is one
file that never changes, so copies of a workspace cannot conflict over them.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence

from editor.games.models import Model
from editor.messages.phrases import full_day
from editor.store.batches import BatchFolder
from editor.store.formats import Day, Instant, Stored
from editor.store.proposals import Problem
from editor.store.workspace import Workspace


class LeftOut(Model):
    """Some words that one puzzle is meant to lack."""

    date: Day
    mode: str
    board: str  # its fingerprint, so that the note does not pass to a board that takes its place
    words: list[str]


class OmissionsFile(Stored):
    at: Instant
    editor: str
    reason: str
    puzzles: list[LeftOut]


class Omissions:
    """Reads and adds to the notes."""

    def __init__(self, workspace: Workspace) -> None:
        self._folder = BatchFolder(workspace, workspace.omissions, OmissionsFile)
        self._notes: dict[tuple[dt.date, str, str], dict[str, str]] = {}

    @property
    def damaged(self) -> list[Problem]:
        return self._folder.damaged

    def refresh(self) -> bool:
        """Reads new files, and returns whether the notes have changed."""
        files = self._folder.changes()
        if files is None:
            return False
        notes: dict[tuple[dt.date, str, str], dict[str, str]] = defaultdict(dict)
        for file in sorted(files, key=lambda file: file.at):
            note = f"{file.editor} on {full_day(file.at)}: {file.reason}"
            for puzzle in file.puzzles:
                notes[puzzle.date, puzzle.mode, puzzle.board] |= dict.fromkeys(puzzle.words, note)
        before, self._notes = self._notes, dict(notes)
        return self._notes != before

    def of(self, date: dt.date, mode: str, board: str) -> Mapping[str, str]:
        """A puzzle's noted words, each with who noted it, when and why."""
        return self._notes.get((date, mode, board), {})

    def add(self, puzzles: Sequence[LeftOut], editor: str, reason: str, at: dt.datetime) -> None:
        """Writes one batch. Call with the workspace locked."""
        file = OmissionsFile(at=at, editor=editor, reason=reason, puzzles=list(puzzles))
        self._folder.add(file, at)
