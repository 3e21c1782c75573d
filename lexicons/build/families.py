"""Links each inflected form to one base word.

Two published tables list the forms of each word. The precise one (lemminflect) has gaps. The wide
one (pyinflect) has false forms, such as BUTTER for BUT, so it is used only to fill those gaps.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from lexicons.build.label_files import NOTHING

# SCOWL's levels rise as words get rarer. This one stands for a word that has none.
_UNKNOWN_LEVEL = 80
# A well-known word is not a form of one that is rarer by more than this many levels.
_WELL_KNOWN_LEVEL = 40
_GREATEST_LEVEL_GAP = 20

_ENDINGS_THAT_TAKE_ES = ("s", "x", "z", "h", "o", "i", "v")
# A form with one of these endings can have forms of its own, as WRITING has WRITINGS.
DERIVED_ENDINGS = ("ed", "ing", "er")
_REGULAR_ENDINGS = ("s", *DERIVED_ENDINGS, "est", "men")
# A word of one syllable that doubles its last letter before an ending, as TOP does in TOPPED.
_DOUBLES_ITS_LAST_LETTER = re.compile("[^aeiou]*[aeiou][^aeiouhwxy]")


def find_bases(
    precise_table: str,
    wide_table: str,
    lexicon: set[str],
    levels: dict[str, int],
    labels: dict[str, str],
) -> dict[str, str]:
    """Each form's base word. A row of families.tsv, in `labels`, settles its form."""
    headwords = {base for base, _forms in _rows(precise_table)}
    candidates = _candidate_bases(precise_table, wide_table, headwords, lexicon)

    links = {form: base for form, base in labels.items() if base != NOTHING}
    for form in sorted(candidates.keys() - labels.keys()):
        base = _likeliest_base(form, candidates[form], levels)
        if not _is_a_word_of_its_own(form, base, headwords, levels):
            links[form] = base

    # A base word may itself be a form only if it is derived: WRITINGS leads to WRITING, and on to
    # WRITE. But ARES does not lead through ARE to BE, so it takes another base word, or none.
    bases = {}
    for form, base in links.items():
        is_false_chain = base in links and not base.endswith(DERIVED_ENDINGS)
        if form in labels or not is_false_chain:
            bases[form] = base
        elif others := candidates[form] - {base}:
            bases[form] = min(others, key=lambda word: (_level(word, levels), word))

    # Where two words are each given as the other's base, neither link is kept.
    return {form: base for form, base in bases.items() if bases.get(base) != form}


def _rows(table: str) -> Iterator[tuple[str, set[str]]]:
    """Each base word with its forms, from lines such as `dream,V,dreamed/dreamt,<>,dreaming`."""
    for line in table.splitlines():
        base, _part_of_speech, *cells = line.split(",")
        forms = {form for cell in cells for form in cell.split("/")}
        yield base, forms - {base, "", "<>"}


def _candidate_bases(
    precise_table: str, wide_table: str, headwords: set[str], lexicon: set[str]
) -> dict[str, set[str]]:
    """For each form in the lexicon, the lexicon's words that the tables give as its base."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for base, forms in _rows(precise_table):
        for form in forms:
            found[form].add(base)

    in_precise_table = headwords | set(found)
    for base, forms in _rows(wide_table):
        for form in forms - in_precise_table:
            found[form].add(base)

    return {
        form: {_as_spelled(form, base, lexicon) for base in bases & lexicon}
        for form, bases in found.items()
        if form in lexicon and not bases.isdisjoint(lexicon) and not _is_agent_noun(form, lexicon)
    }


def _is_agent_noun(form: str, lexicon: set[str]) -> bool:
    """Whether an -ER word is no comparative, since there is no -EST to match: TOPER, MOCKER."""
    return form.endswith("er") and form.removesuffix("er") + "est" not in lexicon


def _as_spelled(form: str, base: str, lexicon: set[str]) -> str:
    """The base word that the form's spelling points to: SLIMED is from SLIME, and not SLIM."""
    is_undoubled = form in (base + "ed", base + "ing") and _DOUBLES_ITS_LAST_LETTER.fullmatch(base)
    return base + "e" if is_undoubled and base + "e" in lexicon else base


def _likeliest_base(form: str, candidates: set[str], levels: dict[str, int]) -> str:
    if form.endswith("es"):
        # FORES is a form of FORE, however familiar FOR is, because FOR would not take -ES.
        without_s, without_es = form.removesuffix("s"), form.removesuffix("es")
        if without_s in candidates and not without_es.endswith(_ENDINGS_THAT_TAKE_ES):
            return without_s
    # Take the most familiar. Between equals, the longer is more often right: BASE, not BAS.
    return min(candidates, key=lambda word: (_level(word, levels), -len(word), word))


def _is_a_word_of_its_own(
    form: str, base: str, headwords: set[str], levels: dict[str, int]
) -> bool:
    """Whether people read this as a separate word, though it is also a form of `base`."""
    form_level, base_level = _level(form, levels), _level(base, levels)
    if form_level <= _WELL_KNOWN_LEVEL and base_level - form_level > _GREATEST_LEVEL_GAP:
        return True  # ALAS is far better known than ALA.
    if form not in headwords:
        return False
    is_irregular = not form.endswith(_REGULAR_ENDINGS)  # ROSE, of RISE
    is_false_comparative = form.endswith("er") and base_level > form_level  # NUMBER, of NUMB
    return is_irregular or is_false_comparative


def _level(word: str, levels: dict[str, int]) -> int:
    return levels.get(word, _UNKNOWN_LEVEL)
