"""The facts about each word, gathered from the bundled lists and wordfreq."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from editor.words.bundled_data import SortedTable, base_table, enable_words, frequencies

UNLISTED_LEVEL = 80
_UNRANKED = (0, 0.0)
_NEARBY = 1000  # words


class Grade(StrEnum):
    """How much distress or offence a word can give, from the mildest up."""

    CLEAN = "clean"
    GRIM = "grim"
    SECOND_SENSE = "second-sense"
    SENSITIVE = "sensitive"
    BLOCKED = "blocked"

    @property
    def is_rude(self) -> bool:
        return self not in (Grade.CLEAN, Grade.GRIM)


class Usage(StrEnum):
    """A kind of word on which editors often differ, however well it is known."""

    REGIONAL = "regional"
    FOREIGN = "foreign"
    TRADE = "trade"
    INFORMAL = "informal"
    VARIANT = "variant"
    ODD_FORM = "odd-form"
    CROSSWORD = "crossword"
    NEWER = "newer"


class Mark(StrEnum):
    """A producer's mark on a Kids word, from the mildest up."""

    FINE = "fine"
    TOO_HARD = "too hard"
    UNSUITABLE = "unsuitable"

    def is_milder_than(self, other: str | None) -> bool:
        return bool(other) and list(Mark).index(self) < list(Mark).index(Mark(other or self))


class KidsLabel(StrEnum):
    KIDS = "kids"
    OLDER = "older"
    UNSUITABLE = "unsuitable"
    UNSCREENED = "unscreened"


_HARROWING = "harrowing"  # the worst of the grim words, in sensitivity.tsv
_LITTLE_KNOWN = "little-known"  # and the sensitive ones that few would notice
_GRADES = {"": Grade.CLEAN, _HARROWING: Grade.GRIM, _LITTLE_KNOWN: Grade.SENSITIVE}
_GRADES |= {grade.value: grade for grade in Grade}
_USAGES = {"": None} | {usage.value: usage for usage in Usage}
_KIDS_LABELS = {"": KidsLabel.UNSCREENED} | {label.value: label for label in KidsLabel}


class Facts(NamedTuple):
    """All that is known of one word."""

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
    is_featurable: bool  # model-labelled as a good Word of the Day
    editor_score: float | None  # model-labelled: from 0, no editor would require it, to 9
    usage: Usage | None
    grade: Grade
    is_harrowing: bool  # among the worst of the grim words
    is_little_known: bool  # rude, outside the lexicon, and noticed only in a straight line
    kids: KidsLabel
    # From the house lists:
    mark: Mark | None = None  # the producer's, on this word or its base
    is_vetted: bool = False
    is_added: bool = False  # to the lexicon, and no bundled list describes it

    @property
    def is_form(self) -> bool:
        return self.base != self.word

    @property
    def can_offend(self) -> bool:
        """Whether a careful editor might refuse it for what it means."""
        return self.grade.is_rude or self.is_harrowing


def _rows() -> Iterator[tuple[str, str]]:
    """Each word, with all of its row but whether it is defined."""
    words, frequency, links = enable_words(), frequencies(), base_table("families")
    levels, spellings, names = base_table("levels"), base_table("uk-spellings"), base_table("names")
    corrections, kids, variants = map(base_table, ("corrections", "kids", "variants"))
    scores, usages = base_table("editor-scores"), base_table("usage")

    def base_of(word: str) -> str:
        while word in links:
            word = links[word]
        return word

    bases, forms = {form: base_of(form) for form in links}, defaultdict(list)
    for form, base in bases.items():
        forms[base].append(form)
    family_zipf = {
        base: max([frequency.get(word, _UNRANKED)[1] for word in [base, *members]])
        for base, members in forms.items()
    }
    written = functools.cache(str)
    for word in dict.fromkeys([*words, *kids]):
        base, (rank, zipf) = bases.get(word, word), frequency.get(word, _UNRANKED)
        is_name = word in names or (base in names and word == base + "s")
        yield (
            word,
            (
                f"{word}\t{rank}\t{written(zipf)}\t{levels.get(word, UNLISTED_LEVEL)}\t{base}\t"
                f"{written(family_zipf.get(base, zipf))}\t{' '.join(forms.get(word, ()))}\t"
                f"{spellings.get(word, '')}\t{variants.get(word, '')}\t{'name' * is_name}\t"
                f"{corrections.get(word, '')}\t{kids.get(word, '')}\t{scores.get(word, '')}\t"
                f"{usages.get(word, '')}"
            ),
        )


def _build(defined_words: Callable[[], set[str]]) -> Iterator[str]:
    defined = defined_words()
    return (row + ("\tdefined" if word in defined else "\t") for word, row in _rows())


class FactTable:
    """The bundled facts of every word, read from the cache a row at a time."""

    def __init__(self, defined_words: Callable[[], set[str]]) -> None:
        self._table = SortedTable.derived("facts.tsv", lambda: _build(defined_words))
        self.of = functools.lru_cache(maxsize=30_000)(self._look_up)
        self.grades = base_table("sensitivity")

    def _look_up(self, word: str) -> Facts:
        row = self._table.get(word)
        if row is None:
            rank, zipf = frequencies().get(word, _UNRANKED)
            row = [word, str(rank), str(zipf), str(UNLISTED_LEVEL), word, str(zipf), *[""] * 9]
        return self._parse(row)

    def attested(self) -> Iterator[tuple[Facts, Facts]]:
        """Each word that some source has met or scored, with its base. No other is well known."""
        # Streamed, since all of them take 60 MB. A base is nearly always just above its forms.
        recent: dict[str, Facts] = {}
        for row in self._table:
            if row[1] != "0" or int(row[3]) <= 60 or row[12]:
                facts = self._parse(row)
                if not facts.is_form:
                    recent = recent if len(recent) < _NEARBY else {}
                    recent[facts.word] = facts
                yield facts, recent.get(facts.base) or self.of(facts.base)

    @staticmethod
    def labelled(label: KidsLabel) -> list[str]:
        return [word for word, given in base_table("kids").items() if given == label]

    def _parse(self, row: list[str]) -> Facts:
        word, rank, zipf, level, base, family_zipf, forms = row[:7]
        spelling, variant, name, reading, kids, score, usage, defined = row[7:]
        grade = self.grades.get(word, "")
        # By position, and with no call to an enum: a first launch does this 100,000 times.
        return Facts(
            word,
            int(rank) or None,
            float(zipf),
            int(level),
            base,
            float(family_zipf),
            tuple(forms.split()),
            spelling,
            bool(variant),
            bool(name),
            bool(defined),
            float(reading.rstrip("*")) if reading else None,
            reading.endswith("*"),
            float(score) if score else None,
            _USAGES[usage],
            _GRADES[grade],
            grade == _HARROWING,
            grade == _LITTLE_KNOWN,
            _KIDS_LABELS[kids],
        )
