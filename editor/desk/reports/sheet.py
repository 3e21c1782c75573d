"""Answers a sheet of player reports, groups them by word and cause, and writes them back out."""

import functools
import logging
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.qa.why import Answer
from editor.desk.reports.as_served import ServedFiles, fetch
from editor.desk.reports.clues import Clues, read_clues
from editor.desk.reports.searching import answers, slots_for
from editor.exchange.dates import DateOrder
from editor.exchange.sheets.reader import SheetRow, extras_in, read_sheet
from editor.exchange.sheets.table import Cell
from editor.exchange.sheets.writer import sheet_bytes
from editor.games.published import Blame, JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import counted
from editor.store import exports

logger = logging.getLogger(__name__)

# The columns that are read, each with the other headings that it may have.
_COLUMNS = {
    # Not "type", "day" or "puzzle", which a help desk's export uses for other things.
    "word": ("rejected word", "guess"),
    "date": ("puzzle date",),
    "mode": ("puzzle mode", "game mode"),
    "letters": ("board", "grid"),
}
_ADDED_COLUMNS = ("answer", "cause", "message", "detail", "answered for", "reports")


@dataclass(frozen=True)
class Report:
    """One row of a sheet of reports, with its likely answers."""

    row: SheetRow
    likely: list[Answer]  # empty for a bad row
    problem: str = ""

    @property
    def doubt(self) -> str:
        """A sentence, with a space after it, if the report fits several puzzles. Otherwise ""."""
        if len(self.likely) <= 1:
            return ""
        puzzles = counted(len(self.likely), "puzzle")
        return f"The report is vague: this is the likeliest of {puzzles}. "

    def report(self) -> JsonObject:
        row = {"row": self.row.number}
        if self.problem:
            word = self.row.text("word").lower()
            return row | {"word": word, "answer": None, "message": self.problem, "problem": True}
        first, *others = (answer.report() for answer in self.likely)
        return row | first | {"detail": (self.doubt + first["detail"]).strip(), "others": others}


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
    trouble: str = ""  # a sentence, if what players are served could not be checked

    @property
    def summary(self) -> str:
        bad = len(self.problems)
        return f"Answered {counted(len(self.rows) - bad, 'report')}; {counted(bad, 'bad row')}."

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
        """Writes the sheet's own columns and the answers, group by group, with bad rows last."""
        taken = {heading.strip().lower() for heading in self.headings}
        added = [_unused_heading(name, taken) for name in _ADDED_COLUMNS]
        rows = [
            self._answered_row(group, report) for group in self.groups for report in group.reports
        ]
        rows += [[*r.row.cells, "", "Bad row", "", r.problem, "", None] for r in self.problems]
        content = sheet_bytes(path, [*self.headings, *added], rows, title="Player reports")
        if self._holds_all_of(path):
            exports.overwrite(path, content)
        else:
            exports.export(path, content)

    def _answered_row(self, group: Group, report: Report) -> list[Cell | int | None]:
        """A report's own cells, and then one for each of `_ADDED_COLUMNS`."""
        answer = report.likely[0]
        return [
            *report.row.cells,
            group.answer,
            group.blame.value,
            answer.message,
            f"{report.doubt}{answer.detail} {self.trouble}".strip(),
            f"{answer.date} {answer.mode}" if answer.date and answer.mode else "",
            len(group.reports),
        ]

    def _holds_all_of(self, path: Path) -> bool:
        """Whether a file is the sheet that was answered, and overwriting it would lose nothing."""
        try:
            sheet = read_sheet(path, _COLUMNS, ["word"])
        except BadInput:
            return False
        is_the_same = (sheet.headings, sheet.rows) == (self.headings, [r.row for r in self.rows])
        is_whole = not any(row.problem for row in sheet.rows)
        return is_the_same and is_whole and not extras_in(path, sheet)


def _unused_heading(name: str, taken: set[str]) -> str:
    while name in taken:
        name = f"handcap {name}"
    return name


def answer_sheet(desk: Desk, path: Path, order: DateOrder | None = None) -> Reports:
    sheet = read_sheet(path, _COLUMNS, ["word"], order)
    logger.info("Read %s from %s.", counted(len(sheet.rows), "report"), path)
    if sheet.has("date"):
        order = sheet.columns["date"].date_order
    # Many players report the same word on the same puzzle, so clues and answers are cached.
    clues_in = functools.cache(functools.partial(read_clues, desk, order=order))
    clues: dict[int, Clues] = {}
    problems: dict[int, str] = {}
    for row in sheet.rows:
        try:
            if row.problem or not row.text("word"):
                raise BadInput("bad_row", row.problem or "It names no word.")
            clues[row.number] = clues_in(row.text("date"), row.text("mode"), row.text("letters"))
        except BadInput as error:
            problems[row.number] = f"Row {row.number}: {error.message}"
    served = ServedFiles()
    if desk.settings.published:
        distinct = dict.fromkeys(clues.values())
        served = fetch(desk, (slot for clue in distinct for slot in slots_for(desk, clue)))
    answers_to = functools.cache(functools.partial(answers, desk, files=served))
    reports = []
    for row in sheet.rows:
        if row.number in problems:
            reports.append(Report(row, [], problems[row.number]))
        else:
            reports.append(Report(row, answers_to(row.text("word").lower(), clues[row.number])))
    return Reports(sheet.headings, reports, served.trouble)
