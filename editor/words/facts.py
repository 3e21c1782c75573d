"""The facts about each word, gathered from the bundled lists and wordfreq."""

import functools
from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from editor.words.bundled_data import SortedTable, base_table, enable_words, frequencies
from editor.words.verdict import ReadingLevel

# A word's level is the smallest of SCOWL's spelling lists that has it. This is for one in none.
UNLISTED_LEVEL = 80
_HIGHEST_ATTESTED_LEVEL = 60
_UNRANKED = (0, 0.0)  # the rank and Zipf value of a word that wordfreq lacks
_RECENT_BASES_KEPT = 1000
# A row of the table has these cells: word, rank, zipf, level, base, family zipf, forms,
# US spelling, variant, name, reading, Kids label, editor score, usage, defined, Word of the Day.
_RANK_CELL = 1
_LEVEL_CELL = 3
_EDITOR_SCORE_CELL = 12
_CELLS_IN_A_ROW = 16


class Grade(StrEnum):
    """How much distress or offence a word can give, from the mildest up."""

    CLEAN = "clean"
    BODILY = "bodily"  # not rude, but unwelcome at breakfast, such as URINE
    GRIM = "grim"
    SECOND_SENSE = "second-sense"
    SENSITIVE = "sensitive"
    BLOCKED = "blocked"

    @property
    def is_rude(self) -> bool:
        return self not in (Grade.CLEAN, Grade.BODILY, Grade.GRIM)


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
    LEAVE_OUT = "leave out"  # harmless, but unwanted
    UNSUITABLE = "unsuitable"

    @property
    def letter(self) -> str:
        """Its key in the window, and its box on paper."""
        return {"too hard": "H", "leave out": "O"}.get(self.value, self.value[0].upper())

    def is_milder_than(self, other: str | None) -> bool:
        """Whether `other` is a sterner mark than this. False if it is no mark at all."""
        if not other:
            return False
        mildest_first = list(Mark)
        return mildest_first.index(self) < mildest_first.index(Mark(other))


class KidsLabel(StrEnum):
    """Who a word suits."""

    KIDS = "kids"  # children up to eight
    OLDER = "older"  # It is harmless, but they would not know it.
    MISTAKE = "mistake"  # Accepting it would reward a child's own mistake, as HEROS would.
    UNSUITABLE = "unsuitable"
    UNSCREENED = "unscreened"

    @property
    def is_accepted(self) -> bool:
        return self in (KidsLabel.KIDS, KidsLabel.OLDER)


# sensitivity.tsv has two labels besides the grades.
_HARROWING = "harrowing"  # the worst of the grim words
_LITTLE_KNOWN = "little-known"  # sensitive words that few players would notice
_GRADES = {"": Grade.CLEAN, _HARROWING: Grade.GRIM, _LITTLE_KNOWN: Grade.SENSITIVE}
_GRADES |= {grade.value: grade for grade in Grade}
_USAGES = {"": None} | {usage.value: usage for usage in Usage}
_KIDS_LABELS = {"": KidsLabel.UNSCREENED} | {label.value: label for label in KidsLabel}


class Facts(NamedTuple):
    """All that is known of one word. "Model-labelled" means judged by a language model."""

    word: str
    rank: int | None  # by frequency, from 1; None if wordfreq lacks the word
    zipf: float
    level: int  # SCOWL's: 10 for the best known words, up to UNLISTED_LEVEL
    base: str  # the word itself, unless it is an inflected form
    family_zipf: float  # of the commonest word in its family
    forms: tuple[str, ...]
    us_spelling: str  # empty unless this is a UK spelling
    is_variant: bool  # only a second spelling of another word
    is_name: bool  # mostly met as a name
    is_defined: bool  # has an entry of its own in the glossary
    reading: float | None  # model-labelled: from 1, obscure, to 5, known to any adult
    is_featurable: bool  # model-labelled as one that will do as a Word of the Day
    is_treat: bool  # model-labelled as one of the best: a player is glad to half know it
    editor_score: float | None  # model-labelled: from 0, no editor would require it, to 9
    usage: Usage | None
    grade: Grade
    is_harrowing: bool  # among the worst of the grim words
    is_little_known: bool  # rude, outside the lexicon, and noticed only in a straight line
    kids: KidsLabel
    # From the house lists:
    mark: Mark | None = None  # the producer's, on this word or its base
    is_vetted: bool = False  # the producer has marked this very word
    school: ReadingLevel | None = None  # the level at which the team's school list teaches it
    is_added: bool = False  # the team added it to the lexicon, and it is not in the modern pack

    @property
    def is_form(self) -> bool:
        return self.base != self.word

    @property
    def can_offend(self) -> bool:
        """Whether a careful editor might refuse it for what it means."""
        return self.grade.is_rude or self.is_harrowing


def _rows(defined: set[str]) -> Iterator[str]:
    """A row for each word of ENABLE and of the Kids labels. `FactTable._parse` reads one back."""
    frequency = frequencies()
    links = base_table("families")  # from each form to the word that it inflects
    levels = base_table("levels")
    spellings = base_table("uk-spellings")
    names = base_table("names")
    readings = base_table("corrections")
    kids = base_table("kids")
    variants = base_table("variants")
    scores = base_table("editor-scores")
    usages = base_table("usage")
    featurable = base_table("word-of-the-day")

    def base_of(word: str) -> str:
        while word in links:
            word = links[word]
        return word

    bases = {form: base_of(form) for form in links}
    forms = defaultdict(list)
    for form, base in bases.items():
        forms[base].append(form)
    family_zipf = {
        base: max([frequency.get(word, _UNRANKED)[1] for word in [base, *members]])
        for base, members in forms.items()
    }
    zipf_text = functools.cache(str)  # Formatting a float is slow, and few values occur.
    for word in dict.fromkeys([*enable_words(), *kids]):
        base = bases.get(word, word)
        rank, zipf = frequency.get(word, _UNRANKED)
        is_name = word in names or (base in names and word == base + "s")
        cells = (
            word,
            str(rank),
            zipf_text(zipf),
            levels.get(word, str(UNLISTED_LEVEL)),
            base,
            zipf_text(family_zipf.get(base, zipf)),
            " ".join(forms.get(word, ())),
            spellings.get(word, ""),
            variants.get(word, ""),
            "name" if is_name else "",
            readings.get(word, ""),
            kids.get(word, ""),
            scores.get(word, ""),
            usages.get(word, ""),
            "defined" if word in defined else "",
            featurable.get(word, ""),
        )
        yield "\t".join(cells)


class FactTable:
    """The bundled facts of every word, read from the cache a row at a time."""

    def __init__(self, defined_words: Callable[[], set[str]]) -> None:
        """`defined_words` is called only if the table has to be built."""
        self._table = SortedTable.derived("facts.tsv", lambda: _rows(defined_words()))
        self.of = functools.lru_cache(maxsize=30_000)(self._look_up)
        self.grades = base_table("sensitivity")

    def _look_up(self, word: str) -> Facts:
        row = self._table.get(word)
        if row is None:  # Of a word outside the table, only its frequency is known.
            rank, zipf = frequencies().get(word, _UNRANKED)
            row = [word, str(rank), str(zipf), str(UNLISTED_LEVEL), word, str(zipf)]
            row.extend("" for _ in range(_CELLS_IN_A_ROW - len(row)))
        return self._parse(row)

    def attested(self) -> Iterator[tuple[Facts, Facts]]:
        """The facts of each word that might be well known, paired with those of its base.

        A word is skipped if it has no frequency, is in none of the smaller spelling lists, and has
        no editor score.
        """
        # Holding all the facts would take 60 MB, so only the latest base words are kept. In
        # alphabetical order, a base nearly always comes just before its forms.
        recent_bases: dict[str, Facts] = {}
        for row in self._table:
            if (
                row[_RANK_CELL] != "0"
                or int(row[_LEVEL_CELL]) <= _HIGHEST_ATTESTED_LEVEL
                or row[_EDITOR_SCORE_CELL]
            ):
                facts = self._parse(row)
                if not facts.is_form:
                    if len(recent_bases) >= _RECENT_BASES_KEPT:
                        recent_bases.clear()
                    recent_bases[facts.word] = facts
                yield facts, recent_bases.get(facts.base) or self.of(facts.base)

    @staticmethod
    def labelled(label: KidsLabel) -> list[str]:
        """The words that have this label in the bundled Kids list."""
        return [word for word, its_label in base_table("kids").items() if its_label == label]

    def _parse(self, row: list[str]) -> Facts:
        word, rank, zipf, level, base, family_zipf, forms = row[:7]
        spelling, variant, name, reading, kids, score, usage, defined, featurable = row[7:]
        grade = self.grades.get(word, "")
        # A first launch does this 100,000 times, so it avoids keyword arguments and enum calls.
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
            float(reading) if reading else None,
            bool(featurable),
            featurable == "treat",
            float(score) if score else None,
            _USAGES[usage],
            _GRADES[grade],
            grade == _HARROWING,
            grade == _LITTLE_KNOWN,
            _KIDS_LABELS[kids],
        )
