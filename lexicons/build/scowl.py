"""Familiarity levels, UK spellings and name candidates, from SCOWL's lists."""

import re
from collections.abc import Iterator

# Each turns a UK spelling into a possible US one; it counts only if SCOWL has that word.
_UK_TO_US = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        ("our", "or"),
        ("re(s?)$", r"er\1"),
        ("r(ed|ing)$", r"er\1"),
        ("re", "er"),
        ("([iy])s(e|ing|a)", r"\1z\2"),
        ("ll", "l"),
        ("l(?=s?$|ment|ful)", "ll"),
        ("[ao]e", "e"),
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
        self._files = files
        self.us_levels = self._levels("english-words", "american-words")

    def _lists(self, *kinds: str) -> Iterator[tuple[int, list[str]]]:
        for name, content in self._files.items():
            kind, _, level = name.rpartition(".")
            if kind in kinds:
                yield int(level), content.decode().split()

    def _levels(self, *kinds: str) -> dict[str, int]:
        levels: dict[str, int] = {}
        for level, words in sorted(self._lists(*kinds)):
            for word in words:
                levels.setdefault(word.translate(_NO_ACCENTS), level)
        return levels

    def levels(self, lexicon: set[str]) -> dict[str, int]:
        """Each word's level. A second spelling (AXE, DONUT) ranks no higher than 50."""
        variants = self._levels("variant_1-words", "variant_2-words")
        levels = {word: max(level, 50) for word, level in variants.items()}
        for word, level in self.us_levels.items():
            levels[word] = min(level, levels.get(word, level))
        return {word: level for word, level in levels.items() if word in lexicon and level <= 70}

    def uk_spellings(self, lexicon: set[str]) -> dict[str, str]:
        spellings = {}
        for word, level in self._levels("british-words").items():
            if word not in lexicon or self.us_levels.get(word, 100) <= max(level, 50):
                continue
            guesses = (pattern.sub(to, word) for pattern, to in _UK_TO_US)
            known = [guess for guess in guesses if guess != word and guess in self.us_levels]
            if known:
                spellings[word] = min(known, key=self.us_levels.__getitem__)
        return spellings

    def variants(self, lexicon: set[str]) -> set[str]:
        """Words that are only a second spelling of another (INSTAL, COOKY)."""
        kinds = ("variant_1-words", "variant_2-words", "variant_3-words", "british-words")
        return {w for w in self._levels(*kinds) if w in lexicon and self.us_levels.get(w, 100) > 60}

    def capitalised(self) -> set[str]:
        kinds = [
            f"{region}-{kind}"
            for region in ("english", "american")
            for kind in ("upper", "proper-names")
        ]
        return {
            word.lower() for level, words in self._lists(*kinds) if level <= 80 for word in words
        }


_NO_ACCENTS = str.maketrans("áàâäåçéèêíîïñóôöúûü", "aaaaaceeeiiinooouuu")
