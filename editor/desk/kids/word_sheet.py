"""Reads the marks back from the producer's word sheet."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.kids.kids_words import reaches_relatives, shares_marks
from editor.desk.words import house
from editor.exchange.sheets.reader import SheetRow, read_sheet
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, HandcapError, refuse_rows
from editor.messages.phrases import counted, quoted, some_words
from editor.store.house_changes import WordChange
from editor.words.facts import KidsLabel, Mark
from editor.words.house import HouseList

_MARKS = HouseList.KIDS_MARKS
# This column holds each word's mark at the time of the export. It lets an import tell the marks
# that the producer entered from old ones, which must not undo what someone has changed since.
AS_EXPORTED = "when exported"
FORMS = "forms"
_MOST_WORDS_NAMED = 20


class MarkedSheet(NamedTuple):
    """What a sheet would change."""

    lines: list[WordChange]
    before: list[str | None]  # the present mark of each line's word
    rows: int
    let_in: list[str]  # the discards that would become bonus words
    passed_over: list[str]  # forms that a row shows, but that its mark is not allowed to cover

    def report(self) -> list[JsonObject]:
        pairs = zip(self.lines, self.before, strict=True)
        return [{"word": line.word, "from": was, "to": line.value} for line, was in pairs]

    def describe(self) -> list[str]:
        """A line for each change, the strictest marks first, and then a summary."""
        changes = sorted(zip(self.lines, self.before, strict=True), key=lambda c: _leniency(c[0]))
        tally = Counter(line.value for line, _ in changes)
        counts = ", ".join(f"{number} {mark}" for mark, number in tally.items())
        changed = f"{counted(len(self.lines), 'mark')} in {counted(self.rows, 'row')}"
        summary = [f"{changed}: {counts}." if self.lines else "The sheet changes no mark."]
        if self.let_in:
            words = some_words(self.let_in, _MOST_WORDS_NAMED)
            summary.append(f"Kids boards would then accept {words}.")
        if self.passed_over:
            forms = some_words(self.passed_over, _MOST_WORDS_NAMED)
            summary.append(f"Left as they are, since each needs a row of its own: {forms}.")
        return [
            *(f"{line.word.upper()}: {was or 'unvetted'} → {line.value}" for line, was in changes),
            " ".join(summary),
        ]


class _ShownForm(NamedTuple):
    """A word in the "forms" cell of a marked row."""

    form: str
    line: WordChange  # the change that the row makes to its own word
    as_exported: str  # the row's mark when it was exported


def read(desk: Desk, path: Path) -> MarkedSheet:
    """Works out what a marked sheet would change. Raises BadInput if any row is wrong.

    A blank mark changes nothing.
    """
    columns = dict.fromkeys(("word", "mark", FORMS, AS_EXPORTED), ())
    rows = read_sheet(path, columns, ["word", "mark"]).rows
    wanted, shown_forms = _read_rows(desk, path, rows)
    passed_over = []
    # A form's own row comes first. After that, the strictest row that shows it decides its mark.
    for form, line, as_exported in sorted(shown_forms, key=lambda shown: _leniency(shown.line)):
        if form in wanted:
            continue
        if _covers(desk, line, form, as_exported):
            wanted[form] = line._replace(word=form)
        else:
            passed_over.append(form)
    current = {word: house.current_value(desk, _MARKS, word) for word in wanted}
    lines = [line for line in wanted.values() if line.value != current[line.word]]
    facts = desk.context.vocabulary.facts
    let_in = [
        line.word
        for line in lines
        if line.value == Mark.FINE
        and (not facts(line.word).kids.is_accepted or facts(line.word).mark is Mark.LEAVE_OUT)
    ]
    before = [current[line.word] for line in lines]
    return MarkedSheet(lines, before, len(rows), let_in, passed_over)


def _read_rows(
    desk: Desk, path: Path, rows: Sequence[SheetRow]
) -> tuple[dict[str, WordChange], list[_ShownForm]]:
    """The change for each marked row's own word, and the forms that those rows show."""
    changes: dict[str, WordChange] = {}
    first_row: dict[str, int] = {}
    shown_forms = []
    faults = []
    for row in rows:
        try:
            line = _line(desk, row)
            if line is None:
                continue
            earlier = changes.setdefault(line.word, line)
            number = first_row.setdefault(line.word, row.number)
            if earlier != line:
                message = f"Row {number} marks {line.word.upper()} {earlier.value}. Keep one."
                raise BadInput("bad_row", message)
            as_exported = row.text(AS_EXPORTED).lower()
            for form in _forms(desk, row, line.word):
                shown_forms.append(_ShownForm(form, line, as_exported))
        except HandcapError as error:
            faults.append(f"{path}, row {row.number}: {error.message}")
    refuse_rows(faults, "Nothing was changed.")
    return changes, shown_forms


def _leniency(line: WordChange) -> int:
    """A sort key that puts the strictest marks first."""
    return -_MARKS.values.index(line.value)


def _forms(desk: Desk, row: SheetRow, word: str) -> list[str]:
    """The forms that a row shows. Raises BadInput if one is not of its word's family."""
    forms = re.findall(r"[^\s,;/]+", row.text(FORMS).lower())
    if strangers := [form for form in forms if form not in desk.context.vocabulary.family(word)]:
        message = f"{quoted(strangers[0])} is not a form of {word.upper()}."
        raise BadInput("bad_row", f"{message} Take it out of the forms, or give it a row.")
    return forms


def _covers(desk: Desk, line: WordChange, form: str, as_exported: str) -> bool:
    """Whether a row's mark applies to one of its forms, given what has changed since the export."""
    mark = Mark(line.value or Mark.FINE)
    now = house.current_value(desk, _MARKS, form)
    vocabulary = desk.context.vocabulary
    if not reaches_relatives(mark, is_form=vocabulary.facts(line.word).is_form):
        return False
    if mark is Mark.UNSUITABLE:
        return True
    eases_a_newer_mark = now != as_exported and mark.is_milder_than(now)
    is_barred = vocabulary.facts(form).kids is KidsLabel.UNSUITABLE and now != Mark.UNSUITABLE
    return shares_marks(vocabulary, form) and not (eases_a_newer_mark or is_barred)


def _line(desk: Desk, row: SheetRow) -> WordChange | None:
    """The change that a row asks for, or None if its mark is blank or was left as exported."""
    if row.problem:
        raise BadInput("bad_row", row.problem)
    if not row.text("mark"):
        return None
    mark = house.read_value(_MARKS, row.text("mark"))
    word = house.read_word(row.text("word"))
    if mark == row.text(AS_EXPORTED).lower() and house.current_value(desk, _MARKS, word):
        return None
    _refuse_to_ease_a_newer_mark(desk, row, word, Mark(mark))
    if word not in desk.context.vocabulary.lexicon and mark != Mark.UNSUITABLE:
        raise BadInput("bad_word", f"{word.upper()} is not in the lexicon. Check its spelling.")
    line = WordChange(_MARKS, word, mark)
    house.refuse_if_barred(desk, line)
    # One drag of the mouse can fill a whole column with "fine", so a sheet is not trusted for this.
    is_unsuitable = desk.context.vocabulary.bundled_facts(word).kids is KidsLabel.UNSUITABLE
    is_harmless = mark in (Mark.FINE, Mark.LEAVE_OUT)
    if is_unsuitable and is_harmless and house.current_value(desk, _MARKS, word) != mark:
        message = f"{word.upper()} is unsuitable for Kids, and a sheet cannot let it in."
        advice = "Leave its mark blank. If it is harmless, mark it by itself in the Kids view."
        raise BadInput("bad_row", f"{message} {advice}")
    return line


def _refuse_to_ease_a_newer_mark(desk: Desk, row: SheetRow, word: str, mark: Mark) -> None:
    """Raises BadInput if a colleague has given the word a stricter mark since the export."""
    latest = desk.house.latest[_MARKS].get(word)
    if latest is None or latest.editor == desk.editor or AS_EXPORTED not in row.columns:
        return
    newer = latest.line.value
    if newer != row.text(AS_EXPORTED) and mark.is_milder_than(newer):
        message = f"{latest.editor} has marked {word.upper()} {newer} since this was exported."
        raise BadInput("bad_row", f"{message} Leave its mark blank, or export the sheet again.")
