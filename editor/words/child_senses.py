"""Chooses the one definition of a word that a Kids list may show."""

import functools
import re
from collections.abc import Iterable

from editor.words.bundled_data import base_table
from editor.words.facts import FactTable, KidsLabel
from editor.words.glossary import Sense

# Phrases by which a definition shows that it is about sex, drugs or a slur.
_ADULT = re.compile(
    r"\b(sexual|sexy|ha(ve|s|ving) sex|sex (act|organ|appeal)|intercourse|copulat|coitus|erotic"
    r"|genital|prostitut|homosexual|obscene|street names?|illegal drug|narcotic|marijuana"
    r"|heroin\b|cocaine|slur\b|(offensive|derogatory|disparaging|vulgar) (term|name|slang|word))"
)
# Other subjects that are unfit for children, even where no single word is labelled unsuitable.
_UNFIT = re.compile(
    r"\b(intoxicat|tobacco|cigar|amorous|lust(ful)?\b|lewd|promiscu|adulter[yeo]|seduc|defecat"
    r"|excrement|feces|urinat|flog|tortur|suicid|slang|offensive|derogatory|disparaging"
    r"|lover of|caress|fondl|revelry|drinking (party|bout)|unattractive|effemina|illegitima)"
)
_ASIDES = re.compile(r"\s*;(?![^(]*\)).*")  # from the first semicolon outside brackets
_OLD_PLURALS = ("men", "children", "a", "ae", "i")  # endings, as in LARVAE and CACTI
# These are labelled unsuitable for Kids boards, but definitions use them in a harmless sense.
_HARMLESS = frozenset(
    {"blood", "blooded", "fat", "fats", "fatty", "humped", "necked", "strip", "strips", "swine"}
    | {"tart", "woody"}
)


@functools.cache
def _unsuitable_words() -> frozenset[str]:
    return frozenset(FactTable.labelled(KidsLabel.UNSUITABLE)) - _HARMLESS


@functools.cache
def _kids_senses() -> dict[str, str]:
    return base_table("kids-senses")


def is_adult(sense: Sense) -> bool:
    """Whether a sense is about sex or drugs, or is a slur."""
    return bool(_ADULT.search(sense.gloss.lower()))


def is_fit(sense: Sense) -> bool:
    """Whether a sense could be read to a child: it is not flagged, and says nothing unsuitable."""
    text = sense.gloss.lower()
    return not (
        sense.is_flagged
        or is_adult(sense)
        or _UNFIT.search(text)
        or not _unsuitable_words().isdisjoint(re.findall("[a-z]+", text))
    )


def written_for_children(word: str) -> list[Sense]:
    """The sense that was specially written for children, as a list of one or none.

    An -S form has none of its own, unless its base word's would be wrong for it.
    """
    part_of_speech, _, gloss = _kids_senses().get(word, "").partition(" ")
    return [Sense(part_of_speech, gloss, writer="model")] if gloss else []


def suits_the_form(sense: Sense, form: str) -> bool:
    """Whether a base word's sense can explain one of its forms. RANG needs a verb's."""
    if form.endswith(("er", "est")):
        return sense.part_of_speech in ("adj.", "adv.")
    if form.endswith("s"):
        return sense.part_of_speech in ("n.", "v.")
    is_a_plural = form.endswith(_OLD_PLURALS)
    return sense.part_of_speech == ("n." if is_a_plural else "v.")


def first_fit(senses: Iterable[Sense]) -> list[Sense]:
    """The first sense that is fit for a child, as a list of one or none.

    A sense from WordNet is cut at its first semicolon, since what follows is only an aside.
    """
    for sense in senses:
        if is_fit(sense):
            if sense.writer:
                return [sense]
            return [sense._replace(gloss=_ASIDES.sub("", sense.gloss))]
    return []
