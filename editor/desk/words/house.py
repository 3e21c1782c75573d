"""Checks and writes changes to the house lists, and finds the puzzles that go against them.

A change takes two steps: `lines_for` checks it and returns its lines, and `change` writes them.
"""

import contextlib
import re
from collections.abc import Iterable, Sequence

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.core.rulings import RULING_LISTS
from editor.games.abilities import Amendable
from editor.messages.errors import BadInput, Refused, did_you_mean, refuse_rows
from editor.messages.phrases import quoted, valid_unicode
from editor.store import pins
from editor.store.house_changes import WordChange
from editor.words.facts import Grade, KidsLabel, Mark
from editor.words.house import KIDS_LISTS, LONGEST_DEFINITION, HouseList
from editor.words.lexicon import load_enable
from editor.words.verdict import Audience, Verdict

_WORD = re.compile("[a-z]{2,30}")
_AUDIENCES = {name: audience for audience, name in RULING_LISTS.items()}


def read_word(text: str) -> str:
    word = text.strip().lower()
    if not _WORD.fullmatch(word):
        raise BadInput("bad_word", f"{quoted(text)} is not a word: use 2 to 30 letters, A to Z.")
    return word


def read_value(name: HouseList, text: str) -> str:
    """Reads a value for a house list, ignoring case, spaces and hyphens in one of a fixed set."""
    if not name.values:  # The list holds free text.
        if name.takes(written := " ".join(valid_unicode(text).split())):
            return written
        raise BadInput("bad_value", f"Write from 1 to {LONGEST_DEFINITION} characters.")
    spellings = {re.sub("[^a-z]", "", value): value for value in name.values}
    if name is HouseList.KIDS_MARKS:  # Someone may copy the letters that were ticked on paper.
        spellings |= {mark.letter.lower(): mark.value for mark in Mark}
    if value := spellings.get(re.sub(r"[\s_-]", "", text.lower())):
        return value
    hint = did_you_mean(text.lower(), name.values)
    raise BadInput("bad_value", f"{quoted(text)} is not one of: {', '.join(name.values)}.{hint}")


def lines_for(
    desk: Desk, name: HouseList, words: Iterable[str], value: str | None, reason: str = ""
) -> list[WordChange]:
    """The lines that give these words a value in a list, or take them off it if `value` is None.

    Lines that would change nothing are left out. Raises if any word or the value is not allowed.
    """
    if value:
        value = read_value(name, value)
    reason = valid_unicode(reason).strip()
    lines, faults = {}, []
    for text in words:
        try:
            line = WordChange(name, read_word(text), value, reason)
        except BadInput as error:
            faults.append(error.message)
            continue
        refuse_if_barred(desk, line)
        if name is HouseList.LEXICON and (value == "added") == (line.word in load_enable()):
            # ENABLE already agrees, so the list needs no entry for this word.
            line = line._replace(value=None)
        is_new = current_value(desk, name, line.word) != line.value or (reason and line.value)
        # If two copies disagree on the word, even repeating its current value settles that.
        if is_new or (name, line.word) in desk.house.disputes:
            lines[line.word] = line
    refuse_rows(faults, "Nothing was changed.", "bad_word")
    return list(lines.values())


def new_ruling(desk: Desk, word: str, audience: Audience, verdict: Verdict) -> WordChange:
    """A ruling that is made even if it repeats the last, since that answers testers' counts."""
    line = WordChange(RULING_LISTS[audience], word, verdict.value)
    refuse_if_barred(desk, line)
    return line


def current_value(desk: Desk, name: HouseList, word: str) -> str | None:
    if name in _AUDIENCES:
        ruling = desk.context.rulings.get((_AUDIENCES[name], word))
        return ruling.judgement.verdict.value if ruling else None
    entry = desk.house.latest[name].get(word)
    return entry.line.value if entry else None


def refuse_if_barred(desk: Desk, line: WordChange) -> None:
    """Raises if a line would let in a word that must stay out, or discard one with no reason."""
    vocabulary = desk.context.vocabulary
    shown = line.word.upper()
    if line.list in _AUDIENCES and line.value:
        suggestion = vocabulary.suggest(line.word, _AUDIENCES[line.list], desk.settings.strictness)
        if suggestion.locked and line.value != Verdict.DISCARD:
            raise Refused("blocked_word", f"{shown} must stay in discard ({suggestion.reason}).")
        if line.value == Verdict.DISCARD and not line.reason:
            raise BadInput("usage", "Refusing a real word on every board needs a reason.")
    # The school's list lets in no word that is kept out, so any word may be on it.
    may_let_in = line.list in KIDS_LISTS and line.list is not HouseList.SCHOOL
    if may_let_in and line.value not in (None, Mark.UNSUITABLE):
        grade = vocabulary.facts(line.word).grade
        if grade in (Grade.SENSITIVE, Grade.BLOCKED):
            message = f"{shown} is graded {grade}, so it cannot be on a Kids board."
            raise Refused("blocked_word", f"{message} Change its grade first.")


def eased(desk: Desk, words: Iterable[str], grade: str | None) -> list[str]:
    """The words that are blocked or sensitive now, and that `grade` would make milder.

    A grade of None means going back to the grade that comes with Handcap.
    """
    vocabulary = desk.context.vocabulary
    mildest_first = list(Grade)
    milder = []
    for text in words:
        word = text.strip().lower()
        old = vocabulary.facts(word).grade
        if old in (Grade.SENSITIVE, Grade.BLOCKED):
            new = Grade(grade) if grade else vocabulary.bundled_facts(word).grade
            if mildest_first.index(new) < mildest_first.index(old):
                milder.append(word)
    return milder


def change(desk: Desk, lines: Sequence[WordChange], undoes: str | None = None) -> str | None:
    """Writes a house change. Returns its name, for undoing it; None if there was nothing to do."""
    if not (lines or undoes):
        return None
    with desk.exclusively():
        at = desk.time_of(line.word for line in lines)
        name = desk.house.write(lines, desk.editor, at, undoes)
        desk.refresh()
        # A failure here does no harm: approval writes this file too, before any puzzle needs it.
        with contextlib.suppress(Refused):
            pins.keep_difference(desk.workspace, desk.context.vocabulary.lexicon)
    return name


def contradicted(desk: Desk, words: Iterable[str]) -> list[PuzzleWord]:
    """Where approved puzzles go against today's grades and marks for these words or their forms."""
    vocabulary = desk.context.vocabulary
    family = {form: vocabulary.facts(form) for word in words for form in vocabulary.family(word)}
    restricted = {
        word
        for word, facts in family.items()
        if facts.kids is KidsLabel.UNSUITABLE or facts.mark in (Mark.TOO_HARD, Mark.LEAVE_OUT)
    }

    def is_against(occurrence: PuzzleWord) -> bool:
        facts = family[occurrence.word]
        if desk.catalog.modes[occurrence.mode].audience is Audience.GENERAL:
            return facts.grade is Grade.BLOCKED
        # A word that is only too hard may still be a bonus word.
        is_refused = facts.kids is KidsLabel.UNSUITABLE or facts.mark is Mark.LEAVE_OUT
        return is_refused or occurrence.verdict is Verdict.LISTED

    return list(filter(is_against, desk.archive.occurrences(restricted)))


def contradiction_lines(desk: Desk, occurrences: Sequence[PuzzleWord]) -> list[str]:
    return [
        f"{desk.catalog.title(c.date, c.mode)} has {c.word.upper()} as {c.verdict}: "
        + _way_out(desk, c)
        for c in occurrences
    ]


def _way_out(desk: Desk, occurrence: PuzzleWord) -> str:
    ways = []
    if not desk.may_be_live(occurrence.date):
        ways.append("reopen")
    if isinstance(desk.catalog.game(occurrence.mode), Amendable):
        ways.append("amend")
    return f"{' or '.join(ways)} it." if ways else "players may have it, and it cannot change."
