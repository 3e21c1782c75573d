"""A sheet of player reports once answered: grouped by word and cause, and written back out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from editor.desk.qa.why import Answer
from editor.desk.reports.clues import Clues
from editor.exchange.sheets.reader import SheetRow, extras_in
from editor.exchange.sheets.table import Cell
from editor.exchange.sheets.writer import sheet_bytes
from editor.exchange.tickets.sheet import FIRST_ADDED, read_rows
from editor.games.published import Blame, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted
from editor.store import exports

_ADDED_COLUMNS = (*FIRST_ADDED, "message", "detail", "answered for", "reports")
_FOR_FREE_TEXT = ("word read", "unsure")
_ABOUT_NO_WORD = "About no word"


class Source(NamedTuple):
    """The ticket that a report comes from. Only its ID and its digests go into the log."""

    id: str = ""
    key: str = ""  # see `LoggedTicket`
    digest: str = ""  # of what QA filled in, and of the day that it was sent
    text: str = ""  # what the player wrote
    has_own_id: bool = False  # If not, the ID is made from the key.
    is_corrected: bool = False


@dataclass(frozen=True)
class Report:
    """One word of one row, with its likely answers. A row may have several, or be about none."""

    row: SheetRow
    likely: list[Answer]  # empty for a bad row, or a ticket that is about no word
    problem: str = ""
    source: Source = field(default_factory=Source)
    clues: Clues = field(default_factory=Clues)
    puzzles: int = 1  # how many it may be about
    unsure: str = ""  # why a person should check the word or the puzzle, if they should

    @property
    def answer(self) -> Answer | None:
        return self.likely[0] if self.likely else None

    @property
    def title(self) -> str:
        """The ticket's own ID, or else its row."""
        return self.source.id if self.source.has_own_id else f"Row {self.row.number}"

    @property
    def cause(self) -> str:
        """Why the word was refused, or else why the row has no answer."""
        if self.answer is None:
            return "Bad row" if self.problem else _ABOUT_NO_WORD
        return (
            self.answer.explanation.blame.value if self.answer.has_a_puzzle else "No puzzle found"
        )

    @property
    def doubt(self) -> str:
        """Sentences, with a space after them, on how far the reading is a guess. Otherwise ""."""
        sentences = [f"Unsure: {self.unsure} "] if self.unsure else []
        if self.puzzles > 1:
            puzzles = counted(self.puzzles, "puzzle")
            sentences.append(f"The report is vague: this is the likeliest of {puzzles}. ")
        return "".join(sentences)

    @property
    def detail(self) -> str:
        """What the team is told."""
        about = self.answer.detail if self.answer else self.problem or f"{_ABOUT_NO_WORD}."
        return (self.doubt + about).strip()

    def report(self) -> JsonObject:
        row = {"row": self.row.number, "id": self.source.id, "unsure": bool(self.unsure)}
        if self.problem:
            word = self.row.text("word").lower()
            return row | {"word": word, "answer": None, "message": self.problem, "problem": True}
        if not self.likely:
            nothing = {"word": "", "date": None, "mode": None, "answer": None, "message": ""}
            return row | nothing | {"detail": self.detail, "others": []}
        first, *others = (answer.report() for answer in self.likely)
        return row | first | {"detail": self.detail, "others": others}


class Group(NamedTuple):
    """The reports that are about the same word and have the same cause."""

    word: str
    answer: str
    blame: Blame
    reports: list[Report]


@dataclass(frozen=True)
class Reports:
    """A sheet of player reports, answered."""

    headings: tuple[str, ...]
    rows: list[Report]
    trouble: str = ""  # sentences on what could not be read, or checked on the site
    has_free_text: bool = False

    @property
    def summary(self) -> str:
        answered = sum(bool(report.likely) for report in self.rows)
        parts = [f"Answered {counted(answered, 'report')}"]
        if self.set_apart:
            parts.append(f"{counted(len(self.set_apart), 'ticket')} about no word")
        if unsure := sum(bool(report.unsure) for report in self.rows):
            parts.append(f"{counted(unsure, 'unsure reading')} to check")
        return "; ".join([*parts, counted(len(self.problems), "bad row")]) + "."

    @property
    def findings(self) -> str:
        blames = Counter(
            report.likely[0].explanation.blame for report in self.rows if report.likely
        )
        faults = sum(count for blame, count in blames.items() if blame.is_to_look_into)
        text = f"{counted(faults, 'report')} about a fault to look into"
        if blames[Blame.LEXICON]:
            text += f", {blames[Blame.LEXICON]:,} about a word to add"
        return f"{text}."

    @property
    def problems(self) -> list[Report]:
        return [report for report in self.rows if report.problem]

    @property
    def set_apart(self) -> list[Report]:
        """The tickets that are about no word."""
        return [report for report in self.rows if not (report.likely or report.problem)]

    def words_of(self, report: Report) -> list[str]:
        """All the words of a report's ticket."""
        same = (other.answer for other in self.rows if other.source.key == report.source.key)
        return list(dict.fromkeys(answer.path or answer.word for answer in same if answer))

    @property
    def to_work_through(self) -> list[Report]:
        """Every report: unsure readings first, then group by group, then those with no answer."""
        # Testers' tries have no ticket, so one row stands for all who tried a word on a board.
        answered: dict[object, Report] = {}
        for group in self.groups:
            for report in group.reports:
                answered.setdefault((report.source.key, group.word, report.likely[0].slot), report)
        every = [*answered.values(), *self.set_apart, *self.problems]
        return sorted(every, key=lambda report: not report.unsure)

    @property
    def groups(self) -> list[Group]:
        """The reports by word and cause: the real faults first, and then the most reported."""
        grouped = defaultdict(list)
        for report in self.rows:
            if report.likely:
                likeliest = report.likely[0]
                explanation = likeliest.explanation
                grouped[likeliest.word, explanation.answer, explanation.blame].append(report)
        groups = (Group(*key, reports) for key, reports in grouped.items())
        return sorted(groups, key=lambda g: (list(Blame).index(g.blame), -len(g.reports), g.word))

    def export(self, path: Path) -> None:
        """Writes the sheet's own columns and the answers, group by group, the unanswered last."""
        taken = {heading.strip().lower() for heading in self.headings}
        names = (*_ADDED_COLUMNS, *(_FOR_FREE_TEXT if self.has_free_text else ()))
        added = [_unused_heading(name, taken) for name in names]
        counts = [(r, len(group.reports)) for group in self.groups for r in group.reports]
        counts += [(report, 0) for report in (*self.set_apart, *self.problems)]
        rows = [[*r.row.cells, *self._added_cells(r, count)[: len(added)]] for r, count in counts]
        content = sheet_bytes(path, [*self.headings, *added], rows, title="Player reports")
        if self._holds_all_of(path):
            exports.overwrite(path, content)
        else:
            exports.export(path, content)

    def _added_cells(self, report: Report, alike: int) -> list[Cell | int | None]:
        """A cell for each of `_ADDED_COLUMNS`, and then of `_FOR_FREE_TEXT`."""
        answer = report.answer
        if answer is None:
            return ["", report.cause, "", report.problem, "", None, "", report.unsure]
        return [
            answer.explanation.answer,
            answer.explanation.blame.value,
            answer.message,
            f"{report.detail} {self.trouble}".strip(),
            f"{answer.date} {answer.mode}" if answer.slot else "",
            alike,
            answer.word,
            report.unsure,
        ]

    def _holds_all_of(self, path: Path) -> bool:
        """Whether a file is the sheet that was answered, and overwriting it would lose nothing."""
        try:
            sheet = read_rows(path)
        except BadInput:
            return False
        own_rows = {report.row.number: report.row for report in self.rows}
        is_the_same = (sheet.headings, sheet.rows) == (self.headings, list(own_rows.values()))
        is_whole = not any(row.problem for row in sheet.rows)
        return is_the_same and is_whole and not extras_in(path, sheet)


def _unused_heading(name: str, taken: set[str]) -> str:
    while name in taken:
        name = f"handcap {name}"
    return name
