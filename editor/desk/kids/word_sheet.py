"""The producer's word sheet: exporting it, and reading its marks back."""

import contextlib
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.kids.word_survey import Survey
from editor.desk.words import house
from editor.errors import BadInput, HandcapError, Refused, refuse_rows
from editor.exchange.sheets.reader import Row, read_sheet
from editor.exchange.sheets.writer import sheet_bytes
from editor.games.published import JsonObject
from editor.phrases import counted, some_words
from editor.store import files
from editor.store.house_changes import Line
from editor.words.facts import KidsLabel, Mark
from editor.words.house import HouseList

_MARKS = HouseList.KIDS_MARKS
# An old sheet must not put back a mark that someone has changed since, so it says what it had.
_AS_EXPORTED = "when exported"
_HEADINGS = (
    *("word", "mark", "verdict", "why", "definition"),
    *("boards", "first date", "vetted by", "vetted on", _AS_EXPORTED),
)


def export(desk: Desk, survey: Survey, path: Path) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv", ".tsv"):
        raise BadInput("bad_suffix", f"{path}: The name must end in .xlsx, .csv, .tsv or .pdf.")
    if marked := _marks_not_imported(desk, path):
        message = f"{path} has marks for {some_words(marked)} that have not been imported."
        raise Refused("unsaved_marks", f"{message} Import it first, or choose another name.")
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
    files.export(path, sheet_bytes(path, _HEADINGS, rows, {"mark": _MARKS.values}, "Kids words"))


def _read_rows(path: Path) -> list[Row]:
    return read_sheet(path, {"word": (), "mark": (), _AS_EXPORTED: ()}, ["word", "mark"]).rows


def _marks_not_imported(desk: Desk, path: Path) -> list[str]:
    try:
        rows = _read_rows(path)
    except BadInput:
        return []  # There is no such file, or it is no word sheet.
    marked = []
    for row in rows:
        word, mark = row.text("word").lower(), row.text("mark")
        with contextlib.suppress(BadInput):
            mark = house.read_value(_MARKS, mark)
        if mark not in ("", row.text(_AS_EXPORTED), house.current_value(desk, _MARKS, word)):
            marked.append(word)
    return marked


class MarkedSheet(NamedTuple):
    """What a sheet would change."""

    lines: list[Line]
    before: list[str | None]
    rows: int
    let_in: list[str]  # the discards that would become bonus words

    def report(self) -> list[JsonObject]:
        pairs = zip(self.lines, self.before, strict=True)
        return [{"word": line.word, "from": was, "to": line.value} for line, was in pairs]

    def describe(self) -> list[str]:
        counts = ", ".join(
            f"{n} {mark}" for mark, n in Counter(x.value for x in self.lines).items()
        )
        changed = f"{counted(len(self.lines), 'mark')} in {counted(self.rows, 'row')}"
        let_in = f" Kids boards would then accept {some_words(self.let_in, 20)}." * bool(
            self.let_in
        )
        return [
            *(f"{c['word'].upper()}: {c['from'] or 'unvetted'} → {c['to']}" for c in self.report()),
            f"{changed}: {counts}.{let_in}" if self.lines else "The sheet changes no mark.",
        ]


def read(desk: Desk, path: Path) -> MarkedSheet:
    """Reads a marked sheet. A blank mark changes nothing, and one wrong row refuses them all."""
    rows = _read_rows(path)
    marked: dict[str, tuple[int, Line]] = {}
    faults = []
    for row in rows:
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
    facts, accepted = desk.context.vocabulary.facts, (KidsLabel.KIDS, KidsLabel.OLDER)
    let_in = [x.word for x in lines if x.value == Mark.FINE and facts(x.word).kids not in accepted]
    return MarkedSheet(lines, [now[line.word] for line in lines], len(rows), let_in)


def _line(desk: Desk, row: Row) -> Line | None:
    if row.problem:
        raise BadInput("bad_row", row.problem)
    if not row.text("mark"):
        return None
    mark, word = house.read_value(_MARKS, row.text("mark")), house.read_word(row.text("word"))
    if mark == row.text(_AS_EXPORTED).lower() and house.current_value(desk, _MARKS, word):
        return None
    latest = desk.house.latest[_MARKS].get(word)
    is_unseen = (
        latest and _AS_EXPORTED in row.columns and latest.line.value != row.text(_AS_EXPORTED)
    )
    if (
        latest
        and is_unseen
        and latest.editor != desk.editor
        and Mark(mark).is_milder_than(latest.line.value)
    ):
        since = (
            f"{latest.editor} has marked {word.upper()} {latest.line.value} since this was exported"
        )
        raise BadInput("bad_row", f"{since}. Leave its mark blank, or export the sheet again.")
    if word not in desk.context.vocabulary.lexicon and mark != "unsuitable":
        raise BadInput("bad_word", f"{word.upper()} is not in the lexicon. Check its spelling.")
    line = Line(_MARKS, word, mark)
    house.refuse_if_barred(desk, line)
    # One drag of the mouse fills a whole column.
    is_unsuitable = desk.context.vocabulary.bundled_facts(word).kids is KidsLabel.UNSUITABLE
    if is_unsuitable and mark == Mark.FINE != house.current_value(desk, _MARKS, word):
        message = f"{word.upper()} is unsuitable for Kids, and a sheet cannot let it in."
        advice = "Leave its mark blank. If it is fine, mark it by itself in the Kids view."
        raise BadInput("bad_row", f"{message} {advice}")
    return line
