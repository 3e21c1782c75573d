"""The facts about each word, gathered from the shipped lists and wordfreq."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from editor.words.frequency import frequencies
from editor.words.house import Grade, Mark
from editor.words.shipped import DerivedTable, base_table, enable_words

UNLISTED_LEVEL = 80


class KidsLabel(StrEnum):
    KIDS = "kids"
    OLDER = "older"
    UNSUITABLE = "unsuitable"
    UNSCREENED = "unscreened"


class Facts(NamedTuple):
    word: str
    rank: int | None
    zipf: float
    level: int  # SCOWL's: 10 for the best known words, up to UNLISTED_LEVEL
    base: str  # the word itself, unless it is an inflected form
    family_zipf: float  # of the commonest word in its family
    forms: tuple[str, ...]
    us_spelling: str  # empty unless this is a UK spelling
    is_variant: bool  # only a second spelling of another word
    is_name: bool
    is_defined: bool
    reading: float | None  # model-labelled: from 1, obscure, to 5, known to any adult
    is_treat: bool  # model-labelled as a good Word of the Day
    grade: Grade
    kids: KidsLabel
    # From the house lists:
    mark: Mark | None = None  # the producer's, on this word or its base
    is_vetted: bool = False
    is_added: bool = False

    @property
    def is_form(self) -> bool:
        return self.base != self.word


def _rows(defined_words: Callable[[], set[str]]) -> Iterator[list[object]]:
    words, frequency, links = enable_words(), frequencies(), base_table("families")
    levels, spellings, names = base_table("levels"), base_table("uk-spellings"), base_table("names")
    corrections, kids, variants = map(base_table, ("corrections", "kids", "variants"))

    def base_of(word: str) -> str:
        return base_of(links[word]) if word in links else word

    forms = defaultdict(list)
    for form in links:
        forms[base_of(form)].append(form)
    family_zipf = {
        base: max(frequency.get(word, (0, 0.0))[1] for word in [base, *members])
        for base, members in forms.items()
    }
    # Asked for last, since another process may be making the definitions meanwhile.
    defined, written = defined_words(), functools.cache(str)
    for word in dict.fromkeys([*words, *kids]):
        base = base_of(word)
        rank, zipf = frequency.get(word, (0, 0.0))
        yield [
            *(word, rank, written(zipf), levels.get(word, UNLISTED_LEVEL), base),
            *(written(family_zipf.get(base, zipf)), " ".join(forms.get(word, ()))),
            *(spellings.get(word, ""), variants.get(word, "")),
            "name" if word in names or (base in names and word == base + "s") else "",
            "defined" if word in defined else "",
            *(corrections.get(word, ""), kids.get(word, "")),
        ]


def _build(defined_words: Callable[[], set[str]]) -> Iterator[list[object]]:
    from editor.words.head_start import head_start  # A warm launch can spare its imports.

    with head_start():
        yield from _rows(defined_words)


class FactTable:
    def __init__(self, defined_words: Callable[[], set[str]]) -> None:
        self._table = DerivedTable("facts.tsv", lambda: _build(defined_words))
        self.of = functools.lru_cache(maxsize=30_000)(self._look_up)
        self.grades = base_table("sensitivity")

    def _look_up(self, word: str) -> Facts:
        row = self._table.get(word)
        if row is None:
            rank, zipf = frequencies().get(word, (0, 0.0))
            row = [word, str(rank), str(zipf), str(UNLISTED_LEVEL), word, str(zipf), *[""] * 7]
        return self._parse(row)

    def attested(self) -> Iterator[tuple[Facts, Facts]]:
        """Each word that wordfreq or SCOWL has met, with its base. No other can be well known."""
        met = {r[0]: self._parse(r) for r in self._table if r[1] != "0" or int(r[3]) <= 60}
        return ((facts, met.get(facts.base) or self.of(facts.base)) for facts in met.values())

    @staticmethod
    def labelled(label: KidsLabel) -> list[str]:
        return [word for word, given in base_table("kids").items() if given == label]

    def _parse(self, row: list[str]) -> Facts:
        word, rank, zipf, level, base, family_zipf, forms, *labels = row
        spelling, variant, name, defined, reading, kids = labels
        return Facts(
            word=word,
            rank=int(rank) or None,
            zipf=float(zipf),
            level=int(level),
            base=base,
            family_zipf=float(family_zipf),
            forms=tuple(forms.split()),
            us_spelling=spelling,
            is_variant=bool(variant),
            is_name=bool(name),
            is_defined=bool(defined),
            reading=float(reading.rstrip("*")) if reading else None,
            is_treat=reading.endswith("*"),
            grade=Grade(self.grades.get(word, Grade.CLEAN)),
            kids=KidsLabel(kids) if kids else KidsLabel.UNSCREENED,
        )
