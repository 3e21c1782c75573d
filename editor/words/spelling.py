"""Finds the word that a misspelling was meant to be."""

from collections.abc import Collection
from string import ascii_lowercase

from editor.messages.errors import nearest
from editor.words.bundled_data import modern_words
from editor.words.facts import KidsLabel
from editor.words.lexicon import load_enable
from editor.words.verdict import Audience
from editor.words.vocabulary import Vocabulary

# Anything shorter is one slip from too many words, and two slips need a longer word still.
_SHORTEST, _FOR_ANY_WORD, _FOR_TWO_SLIPS, _LONGEST = 4, 5, 7, 30


def is_real(word: str, vocabulary: Vocabulary) -> bool:
    """Whether any of Handcap's lists, or the team's, has it as a word."""
    return word in vocabulary.lexicon or word in load_enable() or word in modern_words()


def word_meant(
    typed: str, likely: Collection[str], audience: Audience, vocabulary: Vocabulary
) -> str | None:
    """The word of which this is a slip: one of the likely words, or else a well-known one.

    It is never a word that could offend, since the player will be shown it.
    """
    if not _SHORTEST <= len(typed) <= _LONGEST or is_real(typed, vocabulary):
        return None
    slips = _one_slip_from(typed)
    found = [word for word in slips if word in likely]
    if not found and len(typed) >= _FOR_TWO_SLIPS:
        found = [*filter(None, [nearest(typed, likely)])]
    if not found and len(typed) >= _FOR_ANY_WORD:
        found = [word for word in slips if vocabulary.is_plain(word)]
        if audience is Audience.KIDS:
            found = [word for word in found if vocabulary.facts(word).kids is KidsLabel.KIDS]
    clean = sorted(word for word in found if word not in vocabulary.rude)
    # People drop a letter of a long word more often than they add one to a short word.
    return max(clean, key=lambda w: (len(w) >= len(typed), vocabulary.familiarity(w)), default=None)


def _one_slip_from(word: str) -> set[str]:
    """Every text with one letter dropped, added or changed, or two swapped."""
    cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
    return {
        *(start + rest[1:] for start, rest in cuts),
        *(start + rest[1::-1] + rest[2:] for start, rest in cuts),
        *(
            start + c + rest[skip:]
            for start, rest in cuts
            for c in ascii_lowercase
            for skip in (0, 1)
        ),
    } - {word}
