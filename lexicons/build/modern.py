"""The modern pack: everyday words and UK spellings that ENABLE lacks, with their forms."""

from collections import defaultdict
from typing import NamedTuple

from lexicons.build.label_files import NOTHING, LabelError
from lexicons.build.scowl import NO_LEVEL

# A UK spelling is an everyday one if SCOWL's British lists have it at this level or better.
_EVERYDAY_UK_LEVEL = 40


class ModernPack(NamedTuple):
    words: set[str]  # the words and forms that ENABLE lacks
    bases: dict[str, str]  # the base word of each of those forms


def modern_pack(rows: dict[str, str], family_rows: dict[str, str], lexicon: set[str]) -> ModernPack:
    """The pack that the rows of modern.tsv describe. Words that the lexicon has are left out.

    The rows of families.tsv are only checked, so that no form is given two base words.
    """
    words = set(rows) - lexicon
    bases = {}
    for base, forms in rows.items():
        if forms == NOTHING:
            continue
        for form in forms.split():
            if form in lexicon:
                continue
            if form in words:
                raise LabelError(f"modern.tsv: {form!r}, a form of {base!r}, is listed twice.")
            if form in family_rows:
                raise LabelError(f"modern.tsv and families.tsv both give {form!r} a base word.")
            words.add(form)
            bases[form] = base
    return ModernPack(words, bases)


def uk_pack(
    us_spellings: dict[str, str],
    uk_levels: dict[str, int],
    known: set[str],
    bases: dict[str, str],
    rude: set[str],
) -> ModernPack:
    """The everyday UK spellings that are not among the `known` words, with their forms.

    Each one's family mirrors its US spelling's. A word is left out if either spelling is rude.
    """
    pairs = {uk: us for uk, us in us_spellings.items() if us in known}
    uk_spellings = defaultdict(list)
    for uk, us in sorted(pairs.items()):
        uk_spellings[us].append(uk)

    def base_of(form: str) -> str:
        """FAVOURITE for FAVOURITES, but SNORKEL for SNORKELLED, as both countries spell it so."""
        us_base = bases[pairs[form]]
        # An ending may replace its base word's last letter, as in FERTILISING.
        return next((uk for uk in uk_spellings[us_base] if form.startswith(uk[:-1])), us_base)

    candidates = {uk for uk, us in pairs.items() if uk not in known and rude.isdisjoint((uk, us))}
    links = {uk: base_of(uk) for uk in candidates if pairs[uk] in bases}
    words = {uk for uk in candidates if uk_levels.get(uk, NO_LEVEL) <= _EVERYDAY_UK_LEVEL}
    # A family comes whole, though SCOWL may have some of its words at a rarer level.
    words |= {links[form] for form in words & links.keys()} & candidates
    words |= {form for form, base in links.items() if base in words}
    return ModernPack(words, {form: links[form] for form in words & links.keys()})
