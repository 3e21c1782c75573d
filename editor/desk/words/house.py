"""Changes to the house lists, and what each would do."""

import contextlib
import dataclasses
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.desk.core.review import Assessment, Review
from editor.desk.core.rulings import RULING_LISTS
from editor.errors import BadInput, Refused, did_you_mean, refuse_rows
from editor.exchange.reading import valid_unicode
from editor.games.abilities import Amendable
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.phrases import counted, full_day, quoted, some_words
from editor.store import pins
from editor.store.house_changes import Line
from editor.words.facts import Grade, KidsLabel, Mark
from editor.words.house import HouseList
from editor.words.lexicon import load_enable
from editor.words.verdict import Audience, Verdict
from editor.words.vocabulary import Vocabulary

_WORD = re.compile("[a-z]{2,30}")
_AUDIENCES = {name: audience for audience, name in RULING_LISTS.items()}


def read_word(text: str) -> str:
    word = text.strip().lower()
    if not _WORD.fullmatch(word):
        raise BadInput("bad_word", f"{quoted(text)} is not a word: use 2 to 30 letters, A to Z.")
    return word


def read_value(name: HouseList, text: str) -> str:
    spellings = {re.sub("[^a-z]", "", value): value for value in name.values}
    if value := spellings.get(re.sub(r"[\s_-]", "", text.lower())):
        return value
    hint = did_you_mean(text.lower(), name.values)
    raise BadInput("bad_value", f"{quoted(text)} is not one of: {', '.join(name.values)}.{hint}")


def lines_for(
    desk: Desk, name: HouseList, words: Iterable[str], value: str | None, reason: str = ""
) -> list[Line]:
    """The lines that give these words a value, less any that change nothing.

    None takes them off.
    """
    value, reason = value and read_value(name, value), valid_unicode(reason).strip()
    lines, faults = {}, []
    for text in words:
        try:
            line = Line(name, read_word(text), value, reason)
        except BadInput as error:
            faults.append(error.message)
            continue
        refuse_if_barred(desk, line)
        if name is HouseList.LEXICON and (value == "added") == (line.word in load_enable()):
            line = line._replace(value=None)  # Back to what ENABLE says.
        if current_value(desk, name, line.word) != line.value or (reason and line.value):
            lines[line.word] = line
    refuse_rows(faults, "Nothing was changed.", "bad_word")
    return list(lines.values())


def current_value(desk: Desk, name: HouseList, word: str) -> str | None:
    if name in _AUDIENCES:
        ruling = desk.context.rulings.get((_AUDIENCES[name], word))
        return ruling.judgement.verdict.value if ruling else None
    entry = desk.house.latest[name].get(word)
    return entry.line.value if entry else None


def refuse_if_barred(desk: Desk, line: Line) -> None:
    vocabulary, shown = desk.context.vocabulary, line.word.upper()
    if line.list in _AUDIENCES and line.value:
        own = vocabulary.suggest(line.word, _AUDIENCES[line.list], desk.settings.strictness)
        if own.locked and line.value != Verdict.DISCARD:
            raise Refused("blocked_word", f"{shown} must stay in discard ({own.reason}).")
        if line.value == Verdict.DISCARD and not line.reason:
            raise BadInput("usage", "Refusing a real word on every board needs a reason.")
    is_for_kids = line.list in (HouseList.KIDS_MARKS, HouseList.KIDS_LEXICON)
    if is_for_kids and line.value not in (None, Mark.UNSUITABLE):
        grade = vocabulary.facts(line.word).grade
        if grade in (Grade.SENSITIVE, Grade.BLOCKED):
            message = f"{shown} is graded {grade}, so it cannot be on a Kids board."
            raise Refused("blocked_word", f"{message} Change its grade first.")


def eased(desk: Desk, words: Iterable[str], grade: str | None) -> list[str]:
    """The words that are blocked or sensitive now, and would be less so with this grade."""
    vocabulary, order = desk.context.vocabulary, list(Grade)
    return [
        word
        for word in (text.strip().lower() for text in words)
        if (now := vocabulary.facts(word).grade) in (Grade.SENSITIVE, Grade.BLOCKED)
        and order.index(Grade(grade or vocabulary.bundled_facts(word).grade)) < order.index(now)
    ]


def change(desk: Desk, lines: Sequence[Line], undoes: str | None = None) -> str | None:
    """Writes a house change. Returns its name, for undoing it; None if there was nothing to do."""
    if not (lines or undoes):
        return None
    with desk.exclusively():
        name = desk.house.write(lines, desk.editor, desk.now(), undoes)
        desk.refresh()
        # The change is made. Approval writes this file too, before any puzzle needs it.
        with contextlib.suppress(Refused):
            pins.keep_difference(desk.workspace, desk.context.vocabulary.lexicon)
    return name


def _context_after(desk: Desk, lines: Sequence[Line]) -> Context:
    house = {name: dict(values) for name, values in desk.house_values.items()}
    for line in lines:
        house.setdefault(line.list, {}).pop(line.word, None)
        if line.value:
            house[line.list][line.word] = line.value
    return dataclasses.replace(desk.context, vocabulary=Vocabulary(house))


def contradicted(desk: Desk, words: Iterable[str]) -> list[PuzzleWord]:
    """Where approved puzzles go against today's grades and marks for these words or their forms."""
    vocabulary = desk.context.vocabulary
    facts = {w: vocabulary.facts(w) for word in words for w in vocabulary.family(word)}
    facts = {
        word: known
        for word, known in facts.items()
        if known.kids is KidsLabel.UNSUITABLE or known.mark is Mark.TOO_HARD
    }

    def is_against(occurrence: PuzzleWord) -> bool:
        known = facts[occurrence.word]
        if desk.catalog.modes[occurrence.mode].audience is Audience.GENERAL:
            return known.grade is Grade.BLOCKED
        return known.kids is KidsLabel.UNSUITABLE or occurrence.verdict is Verdict.LISTED

    return list(filter(is_against, desk.archive.occurrences(set(facts))))


def contradiction_lines(desk: Desk, occurrences: Sequence[PuzzleWord]) -> list[str]:
    return [
        f"{desk.catalog.label(c.mode)} for {full_day(c.date)} has {c.word.upper()} as {c.verdict}: "
        + _way_out(desk, c)
        for c in occurrences
    ]


def _way_out(desk: Desk, occurrence: PuzzleWord) -> str:
    ways = ["reopen"] * (not desk.may_be_live(occurrence.date))
    ways += ["amend"] * isinstance(desk.catalog.game(occurrence.mode), Amendable)
    return f"{' or '.join(ways)} it." if ways else "players may have it, and it cannot change."


@dataclass(frozen=True)
class LexiconChange:
    """What a change of the lexicon would do. Approved puzzles keep the version that they pinned."""

    lines: list[Line]
    version: str
    added: list[str]
    removed: list[str]
    unchanged: list[str]
    boards: list[JsonObject]  # each {id, gained, lost}

    def report(self) -> JsonObject:
        return {key: value for key, value in vars(self).items() if key != "lines"}

    def describe(self) -> list[str]:
        def said(verb: str, words: list[str]) -> list[str]:
            return [f"{verb} {some_words(words, 12)}"] if words else []

        boards = [
            f"  {board['id']} "
            + "; ".join([*said("gains", board["gained"]), *said("loses", board["lost"])])
            for board in self.boards
        ]
        sequel = f"Boards not yet approved use {self.version}. Approved puzzles keep their own."
        return [
            *said("Adds", self.added),
            *said("Removes", self.removed),
            *said("No change is needed for", self.unchanged),
            *([f"It changes {counted(len(boards), 'queued board')}:", *boards] * bool(boards)),
            *(["No queued board changes."] * bool(self.lines and not boards)),
            sequel if self.lines else "Nothing changes.",
        ]


def lexicon_change(desk: Desk, words: Sequence[str], *, add: bool) -> LexiconChange:
    lines = lines_for(desk, HouseList.LEXICON, words, "added" if add else "removed")
    changed, after = sorted(line.word for line in lines), _context_after(desk, lines)
    boards = []
    for review in desk.reviews.values() if lines else ():
        had, has = (_accepted(review, context) for context in (desk.context, after))
        if had != has:
            boards.append({"id": review.id, "gained": sorted(has - had), "lost": sorted(had - has)})
    return LexiconChange(
        lines,
        after.vocabulary.lexicon.version,
        changed if add else [],
        [] if add else changed,
        sorted({*map(read_word, words)} - {*changed}),
        boards,
    )


def _accepted(review: Review, context: Context) -> set[str]:
    evaluation = review.game.evaluate(review.board, context)
    try:
        return set(Assessment(review, evaluation, []).preview().words)
    except Refused:
        return set()
