"""How fit a word is to be shown to players."""

from enum import StrEnum

from editor.words.house import Grade
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary


class Standing(StrEnum):
    EVERYDAY = "everyday"
    OBSCURE = "obscure"
    SENSITIVE = "sensitive"


# The first outweighs any number of the second on a route of a likely length.
_SENSITIVE_COST, _OBSCURE_COST = 1_000_000, 10_000


def standing_of(vocabulary: Vocabulary, word: str) -> Standing:
    if vocabulary.facts(word).grade is not Grade.CLEAN:
        return Standing.SENSITIVE
    verdict = vocabulary.suggest(word, Audience.GENERAL, Strictness.EVERYDAY).verdict
    return Standing.EVERYDAY if verdict is Verdict.LISTED else Standing.OBSCURE


def awkwardness(vocabulary: Vocabulary, word: str) -> float:
    """What a word costs a route. The route that costs least is the one to show."""
    standing, facts = standing_of(vocabulary, word), vocabulary.facts(word)
    return (
        _SENSITIVE_COST * (standing is Standing.SENSITIVE)
        + _OBSCURE_COST * (standing is Standing.OBSCURE)
        - min(vocabulary.familiarity(word), 2.0)
        - facts.zipf
    )
