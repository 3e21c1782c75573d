"""The one sense of a word that may stand beside it on a Kids list."""

import functools
import re
from collections.abc import Iterable

from editor.words.bundled_data import base_table
from editor.words.facts import FactTable, KidsLabel
from editor.words.glossary import Sense

# How a dictionary speaks of sex, drugs and slurs.
_ADULT = re.compile(
    r"\b(sex(ual\w*|y)?\b|intercourse|copulat|coitus|erotic|genital|prostitut|homosexual|obscene"
    r"|street names?|illegal drug|narcotic|marijuana|heroin\b|cocaine|slur\b"
    r"|(offensive|derogatory|disparaging|vulgar) (term|name|slang|word))"
)
# What is as unfit, though it may be said in words that a Kids board accepts.
_UNFIT = re.compile(
    r"\b(intoxicat|tobacco|cigar|amorous|lust(ful)?\b|lewd|promiscu|adulter[yeo]|seduc|defecat"
    r"|excrement|feces|urinat|flog|tortur|suicid|slang|offensive|derogatory|disparaging"
    r"|lover of|caress|fondl|revelry|drinking (party|bout)|unattractive|effemina|illegitima)"
)
_ASIDES = re.compile(r"\s*;(?![^(]*\)).*")  # from the first semicolon outside brackets
# Kept off Kids boards for a meaning that they do not have in a definition.
_HARMLESS = frozenset(
    {"blood", "blooded", "fat", "fats", "fatty", "humped", "necked", "strip", "strips", "swine"}
    | {"tart", "woody"}
)


@functools.cache
def _unsuitable() -> frozenset[str]:
    return frozenset(FactTable.labelled(KidsLabel.UNSUITABLE)) - _HARMLESS


@functools.cache
def _written() -> dict[str, str]:
    return base_table("kids-senses")


def is_adult(sense: Sense) -> bool:
    """Whether a sense is sexual, of drugs or a slur."""
    return bool(_ADULT.search(sense.gloss.lower()))


def is_fit(sense: Sense) -> bool:
    """Whether a child could be read a sense: it is not flagged, and says nothing unsuitable."""
    text = sense.gloss.lower()
    return not (
        sense.is_flagged
        or is_adult(sense)
        or _UNFIT.search(text)
        or not _unsuitable().isdisjoint(re.findall("[a-z]+", text))
    )


def written_for_children(word: str) -> list[Sense]:
    """The sense that stands in for the glossary's, where that is unfit or not a child's."""
    part_of_speech, _, gloss = _written().get(word, "").partition(" ")
    return [Sense(part_of_speech, gloss, writer="model")] if gloss else []


def first_fit(senses: Iterable[Sense]) -> list[Sense]:
    """The first sense that is fit, if any is, less the asides that WordNet adds to its own."""
    return [
        sense if sense.writer else sense._replace(gloss=_ASIDES.sub("", sense.gloss))
        for sense in filter(is_fit, senses)
    ][:1]
