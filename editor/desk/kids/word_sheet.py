"""Reads the marks back from the producer's word sheet."""

import re
from collections import Counter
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
# An old sheet must not put back a mark that someone has changed since, so it says what it had.
AS_EXPORTED = "when exported"
FORMS = "forms"


class MarkedSheet(NamedTuple):
    """What a sheet would change."""

    lines: list[WordChange]
    before: list[str | None]
    rows: int
    let_in: list[str]  # the discards that would become bonus words
    passed_over: list[str]  # forms that a row shows, and that its mark may not cover

    def report(self) -> list[JsonObject]:
        pairs = zip(self.lines, self.before, strict=True)
        return [{"word": line.word, "from": was, "to": line.value} for line, was in pairs]

    def describe(self) -> list[str]:
        """A line for each change, the sternest marks first, and then a summary."""
        changes = sorted(zip(self.lines, self.before, strict=True), key=lambda c: _leniency(c[0]))
        tally = Counter(line.value for line, _ in changes)
        counts = ", ".join(f"{number} {mark}" for mark, number in tally.items())
        changed = f"{counted(len(self.lines), 'mark')} in {counted(self.rows, 'row')}"
        summary = [f"{changed}: {counts}." if self.lines else "The sheet changes no mark."]
        if self.let_in:
            summary.append(f"Kids boards would then accept {some_words(self.let_in, 20)}.")
        if self.passed_over:
            forms = some_words(self.passed_over, 20)
            summary.append(f"Left as they are, since each needs a row of its own: {forms}.")
        return [
            *(f"{line.word.upper()}: {was or 'unvetted'} → {line.value}" for line, was in changes),
            " ".join(summary),
        ]


def read(desk: Desk, path: Path) -> MarkedSheet:
    """Reads a marked sheet. A blank mark changes nothing, and one wrong row refuses them all."""
    columns = dict.fromkeys(("word", "mark", FORMS, AS_EXPORTED), ())
    rows = read_sheet(path, columns, ["word", "mark"]).rows
    marked: dict[str, tuple[int, WordChange]] = {}
    shown: list[
        tuple[str, WordChange, str]
    ] = []  # each form, its row's line, and its mark as exported
    faults = []
    for row in rows:
        try:
            if line := _line(desk, row):
                number, earlier = marked.setdefault(line.word, (row.number, line))
                if earlier != line:
                    message = f"Row {number} marks {line.word.upper()} {earlier.value}. Keep one."
                    raise BadInput("bad_row", message)
                was = row.text(AS_EXPORTED).lower()
                shown += [(form, line, was) for form in _forms(desk, row, line.word)]
        except HandcapError as error:
            faults.append(f"{path}, row {row.number}: {error.message}")
    refuse_rows(faults, "Nothing was changed.")
    wanted, passed_over = {word: line for word, (_, line) in marked.items()}, []
    for form, line, was in sorted(shown, key=lambda each: _leniency(each[1])):
        if form not in wanted:  # Its own row, or a sterner one, speaks for it.
            if _covers(desk, line, form, was):
                wanted[form] = line._replace(word=form)
            else:
                passed_over.append(form)
    now = {word: house.current_value(desk, _MARKS, word) for word in wanted}
    lines = [line for line in wanted.values() if line.value != now[line.word]]
    facts, accepted = desk.context.vocabulary.facts, (KidsLabel.KIDS, KidsLabel.OLDER)
    let_in = [x.word for x in lines if x.value == Mark.FINE and facts(x.word).kids not in accepted]
    return MarkedSheet(lines, [now[x.word] for x in lines], len(rows), let_in, passed_over)


def _leniency(line: WordChange) -> int:
    return -_MARKS.values.index(line.value)


def _forms(desk: Desk, row: SheetRow, word: str) -> list[str]:
    """The forms that a row shows. Raises BadInput if one is not of its word's family."""
    forms = re.findall(r"[^\s,;/]+", row.text(FORMS).lower())
    if strangers := [form for form in forms if form not in desk.context.vocabulary.family(word)]:
        message = f"{quoted(strangers[0])} is not a form of {word.upper()}."
        raise BadInput("bad_row", f"{message} Take it out of the forms, or give it a row.")
    return forms


def _covers(desk: Desk, line: WordChange, form: str, as_exported: str) -> bool:
    """Whether a row's mark reaches a form that it shows. Much may have changed since the export."""
    mark, now = Mark(line.value or Mark.FINE), house.current_value(desk, _MARKS, form)
    vocabulary = desk.context.vocabulary
    if not reaches_relatives(mark, is_form=vocabulary.facts(line.word).is_form):
        return False
    if mark is Mark.UNSUITABLE:
        return True
    eases_a_newer_mark = now != as_exported and mark.is_milder_than(now)
    is_barred = vocabulary.facts(form).kids is KidsLabel.UNSUITABLE and now != Mark.UNSUITABLE
    return shares_marks(vocabulary, form) and not (eases_a_newer_mark or is_barred)


def _line(desk: Desk, row: SheetRow) -> WordChange | None:
    if row.problem:
        raise BadInput("bad_row", row.problem)
    if not row.text("mark"):
        return None
    mark, word = house.read_value(_MARKS, row.text("mark")), house.read_word(row.text("word"))
    if mark == row.text(AS_EXPORTED).lower() and house.current_value(desk, _MARKS, word):
        return None
    latest = desk.house.latest[_MARKS].get(word)
    is_unseen = latest and AS_EXPORTED in row.columns and latest.line.value != row.text(AS_EXPORTED)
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
    line = WordChange(_MARKS, word, mark)
    house.refuse_if_barred(desk, line)
    # One drag of the mouse fills a whole column.
    is_unsuitable = desk.context.vocabulary.bundled_facts(word).kids is KidsLabel.UNSUITABLE
    if is_unsuitable and mark == Mark.FINE != house.current_value(desk, _MARKS, word):
        message = f"{word.upper()} is unsuitable for Kids, and a sheet cannot let it in."
        advice = "Leave its mark blank. If it is fine, mark it by itself in the Kids view."
        raise BadInput("bad_row", f"{message} {advice}")
    return line
