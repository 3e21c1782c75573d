"""Read-only questions about words: a word's suggestion and facts, a house list, recent reviews."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote

from editor.desk.core import rulings
from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.games.context import Context
from editor.games.protocol import AnyPuzzle, Mode
from editor.games.published import JsonObject
from editor.games.rulings import Ruling
from editor.messages.errors import BadInput
from editor.messages.phrases import NO_DEFINITION, full_day, valid_unicode
from editor.store.house_changes import HouseEntry, WordChange
from editor.store.ledger import log_of
from editor.store.lineage import RecordSummary
from editor.words.bundled_data import modern_words
from editor.words.facts import UNLISTED_LEVEL, Facts, Grade
from editor.words.house import HouseList
from editor.words.reasons import Reason
from editor.words.suggester import Suggestion
from editor.words.verdict import Audience, ReadingLevel, Strictness, Verdict

_RECENT_REVIEWS = 40


def _suggestion(
    context: Context, word: str, audience: Audience, level: ReadingLevel = ReadingLevel.FLUENT
) -> Suggestion:
    suggestion = context.advise(word, audience, level).suggestion
    if suggestion.locked or word in context.vocabulary.lexicon:
        return suggestion
    reason = "not in the lexicon"
    if word in modern_words():
        reason += "; the modern pack has it"
    return Suggestion(Verdict.DISCARD, Reason.NOT_IN_LEXICON, reason)


def look_up(
    desk: Desk,
    words: Iterable[str],
    audience: Audience,
    strictness: Strictness | None,
    level: ReadingLevel = ReadingLevel.FLUENT,
) -> list[JsonObject]:
    """The report on each word. With a strictness, it leaves out what has been learned."""
    context = desk.context
    if strictness:
        context = replace(context, strictness=strictness, taste=None)
    vocabulary = context.vocabulary
    reports: list[JsonObject] = []
    for typed in words:
        word = valid_unicode(typed).strip().lower()
        suggestion = _suggestion(context, word, audience, level)
        reports.append(
            {
                "word": word,
                "verdict": suggestion.verdict.value,
                "reason": suggestion.reason,
                "reason_code": suggestion.code.value,
                "doubt": suggestion.doubt,
                "to_check": suggestion.to_check,
                "rank": vocabulary.facts(word).rank,
                "in_lexicon": word in vocabulary.lexicon,
                "definition": vocabulary.definition(word, audience) or None,
            }
        )
    return reports


def dictionary_address(desk: Desk, word: str) -> str:
    return desk.settings.dictionary_url.replace("{word}", quote(word))


@dataclass(frozen=True)
class WordDetails:
    """All that the Words view shows of one word."""

    facts: Facts
    in_lexicon: bool
    definition: str
    family: list[str]
    suggestions: dict[Audience, Suggestion]
    for_early_readers: Suggestion
    rulings: list[Ruling]  # the newest first
    published: list[PuzzleWord]  # the newest first

    @property
    def summary(self) -> list[str]:
        facts = self.facts
        notes = [
            "in the lexicon" if self.in_lexicon else "not in the lexicon",
            f"rank {facts.rank:,}" if facts.rank else "too rare to rank",
        ]
        if facts.level < UNLISTED_LEVEL and not facts.is_added:
            notes.append(f"familiarity level {facts.level} (lower is better known)")
        if facts.is_form:
            notes.append(f"form of {facts.base.upper()}")
        if facts.us_spelling:
            notes.append(f"UK spelling of {facts.us_spelling.upper()}")
        if facts.is_name:
            notes.append("mostly a name")
        if facts.usage:
            notes.append(f"usage: {facts.usage}".replace("-", " "))
        if facts.grade is not Grade.CLEAN:
            notes.append(f"graded {facts.grade}")
        return notes


def details(desk: Desk, word: str) -> WordDetails:
    vocabulary = desk.context.vocabulary
    return WordDetails(
        vocabulary.facts(word),
        word in vocabulary.lexicon,
        vocabulary.definition(word),
        [relative for relative in vocabulary.family(word) if relative != word],
        {audience: _suggestion(desk.context, word, audience) for audience in Audience},
        _suggestion(desk.context, word, Audience.KIDS, ReadingLevel.EARLY),
        rulings.every_ruling(word, desk.records, desk.house),
        desk.archive.occurrences({word})[::-1],
    )


class PuzzleEntry(NamedTuple):
    word: str
    verdict: Verdict
    text: str  # its meaning, or why it was discarded


def entries_of(desk: Desk, mode: str, puzzle: AnyPuzzle) -> list[PuzzleEntry]:
    """An approved puzzle's words: the listed ones, then the bonus ones, then the discards."""
    vocabulary, audience = desk.context.vocabulary, desk.catalog.modes[mode].audience
    featured = puzzle.signature.featured
    entries = []
    for word, verdict in puzzle.words.items():
        meaning = vocabulary.definition(word, audience) or NO_DEFINITION
        text = f"★ Word of the Day. {meaning}" if word == featured else meaning
        entries.append(PuzzleEntry(word, verdict, text))
    entries += [PuzzleEntry(word, Verdict.DISCARD, why) for word, why in puzzle.discards.items()]
    return sorted(entries, key=lambda entry: list(Verdict).index(entry.verdict))


def last_shipped(desk: Desk, word: str, mode: Mode, date: dt.date | None) -> str:
    """A sentence on how a word was last treated, on the boards for this mode's players."""
    game_of = desk.catalog.game
    modes = {
        name
        for name, other in desk.catalog.modes.items()
        if other.audience is mode.audience and game_of(name) is game_of(mode.name)
    }
    use = desk.archive.last_use(word, modes, date or dt.date.max)
    if use is None:
        return "On no approved puzzle yet"
    did = "Last shipped" if desk.may_be_live(use.date) else "Approved"
    return f"{did} as {use.verdict}: {desk.catalog.label(use.mode)}, {full_day(use.date)}"


def house_entries(desk: Desk, name: HouseList) -> list[HouseEntry]:
    """What a list holds now, the newest first. A list of rulings includes those made on boards."""
    if name in rulings.RULING_LISTS.values():
        entries = []
        for (audience, word), ruling in desk.context.rulings.items():
            if rulings.RULING_LISTS[audience] is name:
                judgement = ruling.judgement
                line = WordChange(name, word, judgement.verdict.value, judgement.reason)
                entries.append(HouseEntry(line, ruling.editor, ruling.at))
    else:
        entries = [entry for entry in desk.house.latest[name].values() if entry.line.value]
    return sorted(entries, key=lambda entry: (-entry.at.timestamp(), entry.line.word))


class Reviewed(NamedTuple):
    outcome: RecordSummary
    changes: list[str]


def recent_reviews(desk: Desk) -> list[Reviewed]:
    """The latest finished reviews, the newest first, each with what the editor changed."""
    decided = [record for record in desk.records.in_force if record.action in ("approve", "reject")]
    reviews = []
    for outcome in reversed(decided[-_RECENT_REVIEWS:]):
        try:
            game = desk.catalog.game(desk.catalog.mode(outcome.mode).name)
            changes = log_of(desk.records.record(outcome), game).changes()
        except BadInput as error:
            changes = [error.message]
        reviews.append(Reviewed(outcome, changes))
    return reviews
