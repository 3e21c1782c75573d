"""The suggestion for words apart from any board."""

from collections.abc import Iterable

from editor.desk.desk import Desk
from editor.games.protocol import Payload
from editor.store.reading import storable
from editor.words.verdict import Audience, Strictness, Verdict


def look_up(
    desk: Desk, words: Iterable[str], audience: Audience, strictness: Strictness | None
) -> list[Payload]:
    context = desk.context
    vocabulary, found = context.vocabulary, []
    for typed in words:
        word = storable(typed).strip().lower()
        verdict, reason, doubt, locked = vocabulary.suggest(
            word, audience, strictness or context.strictness
        )
        in_lexicon = word in vocabulary.lexicon
        if not locked and not in_lexicon:
            verdict, reason, doubt = Verdict.DISCARD, "not in the lexicon", 0.0
        elif not locked and (ruling := context.rulings.get((audience, word))):
            verdict, reason, doubt = ruling.call.verdict, ruling.summary, 0.0
        rank = vocabulary.facts(word).rank
        found.append(
            {
                "word": word,
                "verdict": verdict.value,
                "reason": reason,
                "doubt": doubt,
                "rank": rank,
                "in_lexicon": in_lexicon,
            }
        )
    return found
