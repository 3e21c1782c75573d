"""The outcome of publishing, or of a dry run, as a person and a program are told it."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.qa.verifying import FileFinding
from editor.desk.site.leftovers import Unkept
from editor.games.published import JsonObject
from editor.messages.phrases import counted, span_of_days
from editor.store.puzzles import Slot
from editor.store.workspace import names_in

_DAY = dt.timedelta(days=1)
_GAPS_LOOKED_BACK = dt.timedelta(days=30)


class SlotState(StrEnum):
    NEW = auto()
    CHANGED = auto()
    WITHHELD = auto()
    NO_PUZZLE = "no puzzle"


class SlotChange(NamedTuple):
    date: dt.date
    mode: str
    state: SlotState
    file: str
    message: str = ""


class DayRun(NamedTuple):
    """Some days in a row on which the same thing happens to a mode's puzzle."""

    first: dt.date
    last: dt.date
    mode: str  # its label
    state: SlotState
    detail: str

    @property
    def days(self) -> str:
        return span_of_days(self.first, self.last)


@dataclass
class PublishResult:
    copied: list[str] = field(default_factory=list)
    unchanged: int = 0
    not_due: int = 0
    changes: list[SlotChange] = field(default_factory=list)
    gaps: list[Slot] = field(default_factory=list)  # due, with no puzzle
    withheld: list[FileFinding] = field(default_factory=list)
    # Puzzles that would be withheld, but are on the site already.
    still_served: list[FileFinding] = field(default_factory=list)
    barred: list[PuzzleWord] = field(default_factory=list)  # the barred words in either kind
    advisories: list[FileFinding] = field(default_factory=list)  # about the files just copied
    strays: list[str] = field(default_factory=list)  # on the site, but not due or not approved
    unkept: list[Unkept] = field(default_factory=list)
    is_dry_run: bool = False

    @property
    def faults(self) -> list[FileFinding]:
        behind = [FileFinding(file.file, file.message) for file in self.unkept if file.behind]
        return [*self.withheld, *self.still_served, *behind]

    def report(self) -> JsonObject:
        return {
            "copied": self.copied,
            "unchanged": self.unchanged,
            "not_due": self.not_due,
            "changes": [change._asdict() for change in sorted(self.changes)],
            "gaps": [{"date": date, "mode": mode} for date, mode in self.gaps],
            "withheld": [note._asdict() for note in self.faults],
            "barred": [word.report() for word in self.barred],
            "advisories": [note._asdict() for note in self.advisories],
            "strays": self.strays,
            "unkept": [{"file": file.file, "message": file.message} for file in self.unkept],
        }

    def rows(self, desk: Desk) -> list[DayRun]:
        """What happens by date and mode. Days in a row with no puzzle make one row."""
        label = desk.catalog.label
        rows = [
            DayRun(date, date, label(mode), state, f"{file}: {message}" if message else file)
            for date, mode, state, file, message in self.changes
        ]
        latest: dict[str, int] = {}  # the row of each mode's latest gap
        for date, mode in self.gaps:
            if mode in latest and rows[latest[mode]].last == date - _DAY:
                rows[latest[mode]] = rows[latest[mode]]._replace(last=date)
            else:
                latest[mode] = len(rows)
                rows.append(DayRun(date, date, label(mode), SlotState.NO_PUZZLE, ""))
        return sorted(rows)

    def remarks(self) -> Iterator[str]:
        """What there is to say of files, apart from the rows."""
        in_rows = {(change.file, change.message) for change in self.changes}
        for note in self.withheld:
            if note not in in_rows:
                yield f"Withheld {note.file}: {note.message}"
        for note in self.still_served:
            yield f"Still served {note.file}: {note.message}"
        for note in self.advisories:
            yield f"{note.file} goes out, but {note.message}"
        for file in self.unkept:
            yield f"{file.file}: {file.message}"
        for name in self.strays:
            yield (
                f"{name} is on the site, but is not due, is not approved, or now has another name. "
                "Remove it, or adopt it."
            )

    @property
    def summary(self) -> str:
        verb = "Would copy" if self.is_dry_run else "Copied"
        to_fix = f"; {len(self.faults):,} to put right" if self.faults else ""
        return (
            f"{verb} {counted(len(self.copied), 'file')}; {self.unchanged:,} already there; "
            f"{self.not_due:,} not yet due{to_fix}."
        )

    def describe(self, desk: Desk) -> list[str]:
        rows = [f"{r.days}, {r.mode}: {r.state} {r.detail}".strip() for r in self.rows(desk)]
        return [*rows, *self.remarks(), self.summary]


def due_gaps(desk: Desk) -> list[Slot]:
    """The due days with no puzzle, as far back as a month ago or a mode's first puzzle."""
    since = desk.today - _GAPS_LOOKED_BACK
    slots = desk.archive.slots()
    earliest = {mode: date for date, mode in reversed(slots)}
    # A game that was moved in has just the modes that it has had puzzles in.
    was_moved = bool(names_in(desk.workspace.adopted))
    modes = [mode for mode in desk.settings.modes if mode in earliest or not was_moved]
    first_days = dict.fromkeys(modes, desk.today)
    for mode in {mode for date, mode in slots if date >= since or mode in first_days}:
        first_days[mode] = min(max(earliest[mode], since), desk.today)
    gaps, date = [], since
    while desk.may_be_live(date):
        due = (mode for mode in desk.catalog.modes if date >= first_days.get(mode, dt.date.max))
        gaps += [(date, mode) for mode in due if not desk.is_taken(date, mode)]
        date += _DAY
    return gaps
