"""The producer's word sheet, out and back."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from editor.desk import house
from editor.desk.desk import Desk
from editor.desk.kids import Survey
from editor.errors import BadInput, HandcapError, refuse_rows
from editor.games.shipped import Payload
from editor.phrases import counted
from editor.store.house import Line
from editor.store.sheets.reader import read_sheet
from editor.store.sheets.sheet import Row
from editor.store.sheets.writer import write_sheet
from editor.words.house import HouseList

_MARKS = HouseList.KIDS_MARKS
# An old sheet must not put back a mark that someone has changed since, so it says what it had.
_AS_EXPORTED = "when exported"
_HEADINGS = (
    *("word", "mark", "verdict", "why", "definition"),
    *("boards", "first date", "vetted by", "vetted on", _AS_EXPORTED),
)


def export(survey: Survey, path: Path) -> None:
    rows = [
        (
            *(word.word, word.mark, word.verdict.value, word.reason, word.definition),
            *(len(word.boards), word.first_date),
            word.vetting.editor if word.vetting else "",
            word.vetting.at.date() if word.vetting else None,
            word.mark,
        )
        for word in survey.words
    ]
    write_sheet(path, _HEADINGS, rows, {"mark": _MARKS.values}, "Kids words")


class MarkedSheet(NamedTuple):
    """What a sheet would change."""

    lines: list[Line]
    before: list[str | None]
    rows: int

    def report(self) -> list[Payload]:
        pairs = zip(self.lines, self.before, strict=True)
        return [{"word": line.word, "from": was, "to": line.value} for line, was in pairs]

    def describe(self) -> list[str]:
        counts = ", ".join(
            f"{n} {mark}" for mark, n in Counter(x.value for x in self.lines).items()
        )
        changed = f"{counted(len(self.lines), 'mark')} in {counted(self.rows, 'row')}"
        return [
            *(f"{c['word'].upper()}: {c['from'] or 'unvetted'} → {c['to']}" for c in self.report()),
            f"{changed}: {counts}." if self.lines else "The sheet changes no mark.",
        ]


def read(desk: Desk, path: Path) -> MarkedSheet:
    """A blank mark changes nothing. One wrong row refuses the whole sheet."""
    sheet = read_sheet(path, {"word": (), "mark": (), _AS_EXPORTED: ()}, ["word", "mark"])
    marked: dict[str, tuple[int, Line]] = {}
    faults = []
    for row in sheet.rows:
        try:
            if line := _line(desk, row):
                number, earlier = marked.setdefault(line.word, (row.number, line))
                if earlier != line:
                    message = f"Row {number} marks {line.word.upper()} {earlier.value}. Keep one."
                    raise BadInput("bad_row", message)
        except HandcapError as error:
            faults.append(f"{path}, row {row.number}: {error.message}")
    refuse_rows(faults, "Nothing was changed.")
    now = {word: house.current_value(desk, _MARKS, word) for word in marked}
    lines = [line for _, line in marked.values() if line.value != now[line.word]]
    return MarkedSheet(lines, [now[line.word] for line in lines], len(sheet.rows))


def _line(desk: Desk, row: Row) -> Line | None:
    if row.problem:
        raise BadInput("bad_row", row.problem)
    if not row.text("mark"):
        return None
    mark, word = house.read_value(_MARKS, row.text("mark")), house.read_word(row.text("word"))
    if mark == row.text(_AS_EXPORTED).lower() and house.current_value(desk, _MARKS, word):
        return None
    if word not in desk.context.vocabulary.lexicon and mark != "unsuitable":
        raise BadInput("bad_word", f"{word.upper()} is not in the lexicon. Check its spelling.")
    line = Line(_MARKS, word, mark)
    house.refuse_if_barred(desk, line)
    return line
