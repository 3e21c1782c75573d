"""Words apart from any board: the suggestion, everything known of one, and recent moves."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote

from editor.desk.core import rulings
from editor.desk.core.archive import PuzzleWord
from editor.desk.core.desk import Desk
from editor.exchange.reading import valid_unicode
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.games.rulings import Ruling
from editor.messages.errors import BadInput
from editor.store.house_changes import HouseEntry, WordChange
from editor.store.ledger import log_of
from editor.store.lineage import RecordSummary
from editor.words.bundled_data import modern_words
from editor.words.facts import UNLISTED_LEVEL, Facts, Grade
from editor.words.house import HouseList
from editor.words.suggester import Reason, Suggestion
from editor.words.verdict import Audience, Strictness, Verdict

_RECENT = 40


def _suggestion(context: Context, word: str, audience: Audience) -> Suggestion:
    found = context.advise(word, audience).suggestion
    if found.locked or word in context.vocabulary.lexicon:
        return found
    pack = "; the modern pack has it" * (word in modern_words())
    return Suggestion(Verdict.DISCARD, Reason.NOT_IN_LEXICON, f"not in the lexicon{pack}")


def look_up(
    desk: Desk, words: Iterable[str], audience: Audience, strictness: Strictness | None
) -> list[JsonObject]:
    """The report on each word. With a strictness, it leaves out what has been learned."""
    context = desk.context
    if strictness:
        context = replace(context, strictness=strictness, taste=None)
    vocabulary, found = context.vocabulary, []
    for typed in words:
        word = valid_unicode(typed).strip().lower()
        suggestion = _suggestion(context, word, audience)
        found.append(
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
    return found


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
    rulings: list[Ruling]  # the newest first
    published: list[PuzzleWord]  # the newest first

    @property
    def summary(self) -> list[str]:
        facts = self.facts
        notes = {
            "in the lexicon" if self.in_lexicon else "not in the lexicon": True,
            f"rank {facts.rank:,}" if facts.rank else "too rare to rank": True,
            f"familiarity level {facts.level} (10 is the best known)": facts.level < UNLISTED_LEVEL
            and not facts.is_added,
            f"form of {facts.base.upper()}": facts.is_form,
            f"UK spelling of {facts.us_spelling.upper()}": facts.us_spelling,
            "mostly a name": facts.is_name,
            f"usage: {facts.usage}".replace("-", " "): facts.usage,
            f"graded {facts.grade}": facts.grade is not Grade.CLEAN,
        }
        return [note for note, holds in notes.items() if holds]


def details(desk: Desk, word: str) -> WordDetails:
    vocabulary = desk.context.vocabulary
    return WordDetails(
        vocabulary.facts(word),
        word in vocabulary.lexicon,
        vocabulary.definition(word),
        [relative for relative in vocabulary.family(word) if relative != word],
        {audience: _suggestion(desk.context, word, audience) for audience in Audience},
        rulings.every_ruling(word, desk.records, desk.house),
        desk.archive.occurrences({word})[::-1],
    )


def house_entries(desk: Desk, name: HouseList) -> list[HouseEntry]:
    """What a list holds now, the newest first. Rulings made on boards are among the rulings."""
    entries = [entry for entry in desk.house.latest[name].values() if entry.line.value]
    for audience, ruling_list in rulings.RULING_LISTS.items():
        if name is ruling_list:
            entries = [
                HouseEntry(
                    WordChange(name, word, r.judgement.verdict.value, r.judgement.reason),
                    r.editor,
                    r.at,
                )
                for (whose, word), r in desk.context.rulings.items()
                if whose is audience
            ]
    return sorted(entries, key=lambda entry: (-entry.at.timestamp(), entry.line.word))


class Reviewed(NamedTuple):
    outcome: RecordSummary
    changes: list[str]


def recent_reviews(desk: Desk) -> list[Reviewed]:
    """The latest finished reviews, the newest first, each with what the editor changed."""
    decided = [o for o in desk.records.in_force if o.action in ("approve", "reject")]
    found = []
    for outcome in reversed(decided[-_RECENT:]):
        try:
            game = desk.catalog.game(desk.catalog.mode(outcome.mode).name)
            changes = log_of(desk.records.record(outcome), game).changes()
        except BadInput as error:
            changes = [error.message]
        found.append(Reviewed(outcome, changes))
    return found
