"""Guesses the word that a misspelling was meant to be."""

import functools
from collections.abc import Collection
from string import ascii_lowercase

from editor.messages.errors import nearest
from editor.words.bundled_data import modern_words
from editor.words.facts import KidsLabel
from editor.words.lexicon import load_enable
from editor.words.verdict import Audience
from editor.words.vocabulary import Vocabulary

# A short text is one slip away from too many words, so the wider searches need a longer one.
_SHORTEST = 4
_SHORTEST_TO_TRY_ANY_WORD = 5
_SHORTEST_TO_ALLOW_TWO_SLIPS = 7
_LONGEST = 30


def is_real(word: str, vocabulary: Vocabulary) -> bool:
    """Whether any of Handcap's lists, or the team's, has it as a word."""
    return word in vocabulary.lexicon or word in load_enable() or word in modern_words()


def word_meant(
    typed: str, likely: Collection[str], audience: Audience, vocabulary: Vocabulary
) -> str | None:
    """The word that `typed` is probably a misspelling of, or None if there is no good guess.

    The `likely` words, such as a puzzle's own, are tried first, and then any well-known word. The
    answer is never a rude word, since the player will be shown it.
    """
    if not _SHORTEST <= len(typed) <= _LONGEST or is_real(typed, vocabulary):
        return None
    slips = one_slip_from(typed)
    guesses = list(slips.intersection(likely))
    if not guesses and len(typed) >= _SHORTEST_TO_ALLOW_TWO_SLIPS:
        closest = nearest(typed, likely)
        guesses = [closest] if closest else []
    if not guesses and len(typed) >= _SHORTEST_TO_TRY_ANY_WORD:
        guesses = [word for word in slips if vocabulary.is_well_known_and_clean(word)]
        if audience is Audience.KIDS:
            guesses = [word for word in guesses if vocabulary.facts(word).kids is KidsLabel.KIDS]

    def likelihood(word: str) -> tuple[bool, float]:
        # People drop a letter of a long word more often than they add one to a short word.
        return len(word) >= len(typed), vocabulary.familiarity(word)

    clean = sorted(word for word in guesses if word not in vocabulary.rude)
    return max(clean, key=likelihood, default=None)


@functools.lru_cache(maxsize=16)  # One report's word is tried on many puzzles in a row.
def one_slip_from(word: str) -> frozenset[str]:
    """Every text with one letter dropped, added or changed, or two neighbours swapped."""
    slips = set()
    for place in range(len(word) + 1):
        start, rest = word[:place], word[place:]
        slips.add(start + rest[1:])  # dropped
        if len(rest) >= 2:
            slips.add(start + rest[1] + rest[0] + rest[2:])  # swapped
        for letter in ascii_lowercase:
            slips.add(start + letter + rest)  # added
            slips.add(start + letter + rest[1:])  # changed
    return frozenset(slips - {word})
