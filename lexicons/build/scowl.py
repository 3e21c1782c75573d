"""Familiarity levels, UK spellings and name candidates, from SCOWL's lists.

SCOWL is a set of spelling lists. Each file is named for a kind of word and a level, as in
`american-words.35`. The levels run from 10, for the best known words, to 95.
"""

import re
from collections.abc import Iterator

from lexicons.build.label_files import NOTHING

# Stands for the level of a word that has none, and is rarer than any real one.
NO_LEVEL = 100
_RAREST_LEVEL_SHIPPED = 70
_RAREST_NAME_LEVEL = 80
# A second spelling, such as DONUT, counts as no better known than this.
_SECOND_SPELLING_LEVEL = 50
# A British word that the US lists have at this level or better is at home in the US too.
_USUAL_IN_THE_US_LEVEL = 50
# A spelling that the US lists have at this level or better is not a mere variant.
_STANDARD_SPELLING_LEVEL = 60

_NO_ACCENTS = str.maketrans("áàâäåçéèêíîïñóôöúûü", "aaaaaceeeiiinooouuu")

# Each turns a UK spelling into a possible US one; it counts only if SCOWL has that word.
_UK_TO_US = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("our", "or"),
        ("re(s?)$", r"er\1"),
        ("r(ed|ing)$", r"er\1"),
        ("(cent|fib|meag|mit|och|somb)re", r"\1er"),
        ("oeuvr(?:e|(?=ing))", "euver"),
        ("oeuvred", "euvered"),
        ("([iy])s(e|ing|a)", r"\1z\2"),
        ("ll", "l"),
        ("l(?=s?$|ment|ful)", "ll"),
        # Not in an ending, such as those of AREOLAE, SILOED and SHOER.
        ("[ao]e(?![drs]?$)", "e"),
        ("enc(e|ing)", r"ens\1"),
        ("ogue", "og"),
        ("oul", "ol"),
        ("grey", "gray"),
        ("tyre", "tire"),
        ("kerb", "curb"),
        ("ough", "ow"),
        ("aught", "aft"),
        ("que", "ck"),
        ("mme", "m"),
        ("osy", "ozy"),
        ("osi", "ozi"),
        ("^pyj", "paj"),
        ("^scep", "skep"),
        ("ph", "f"),
        ("gaol", "jail"),
        ("tis(e|ing)", r"tic\1"),
        ("storey$", "story"),
        ("storeys$", "stories"),
        ("^aero", "air"),
        ("inium", "inum"),
    ]
]


class Scowl:
    def __init__(self, files: dict[str, bytes]) -> None:
        """Takes the content of SCOWL's lists, by file name."""
        self._files = files
        self._us_levels = self._levels_in("english-words", "american-words")
        self.uk_levels = self._levels_in("british-words")

    def levels(self, lexicon: set[str]) -> dict[str, int]:
        """The level of each of the lexicon's words, except the rarest."""
        second_spellings = self._levels_in("variant_1-words", "variant_2-words")
        levels = {}
        for word in lexicon:
            as_second_spelling = max(second_spellings.get(word, NO_LEVEL), _SECOND_SPELLING_LEVEL)
            level = min(self._us_level(word), as_second_spelling)
            if level <= _RAREST_LEVEL_SHIPPED:
                levels[word] = level
        return levels

    def uk_spellings(self, labels: dict[str, str]) -> dict[str, str]:
        """The US spelling of each UK spelling, in the lexicon or not.

        A row of uk-spellings.tsv, in `labels`, settles its word.
        """
        spellings = {word: us_word for word, us_word in labels.items() if us_word != NOTHING}
        for word, uk_level in self.uk_levels.items():
            is_used_in_the_us = self._us_level(word) <= max(uk_level, _USUAL_IN_THE_US_LEVEL)
            if word in labels or is_used_in_the_us:
                continue
            guesses = [pattern.sub(replacement, word) for pattern, replacement in _UK_TO_US]
            us_words = [guess for guess in guesses if guess != word and guess in self._us_levels]
            if us_words:
                spellings[word] = min(us_words, key=self._us_level)
        return spellings

    def variants(self, lexicon: set[str]) -> set[str]:
        """The lexicon's words that are only a second spelling of another (INSTAL, COOKY)."""
        spellings = self._levels_in(
            "variant_1-words", "variant_2-words", "variant_3-words", "british-words"
        )
        return {
            word
            for word in spellings
            if word in lexicon and self._us_level(word) > _STANDARD_SPELLING_LEVEL
        }

    def capitalised(self) -> set[str]:
        """The words that SCOWL lists with a capital, in lower case."""
        lists = self._lists(
            "english-upper", "english-proper-names", "american-upper", "american-proper-names"
        )
        found: set[str] = set()
        for level, words in lists:
            if level <= _RAREST_NAME_LEVEL:
                found.update(word.lower() for word in words)
        return found

    def _us_level(self, word: str) -> int:
        return self._us_levels.get(word, NO_LEVEL)

    def _levels_in(self, *kinds: str) -> dict[str, int]:
        """The lowest level at which lists of these kinds have each word, without its accents."""
        levels: dict[str, int] = {}
        for level, words in sorted(self._lists(*kinds)):
            for word in words:
                levels.setdefault(word.translate(_NO_ACCENTS), level)
        return levels

    def _lists(self, *kinds: str) -> Iterator[tuple[int, list[str]]]:
        """The level and the words of each list of these kinds."""
        for name, content in self._files.items():
            kind, _, level = name.rpartition(".")
            if kind in kinds:
                yield int(level), content.decode().split()
