"""Links each inflected form to one base word."""

from collections import defaultdict
from collections.abc import Iterator

_UNKNOWN_LEVEL = 80
_TAKE_ES = ("s", "x", "z", "h", "o", "i", "v")
_DERIVED_ENDINGS = ("ed", "ing", "er")
_REGULAR_ENDINGS = ("s", *_DERIVED_ENDINGS, "est", "men")


def _rows(table: str) -> Iterator[tuple[str, set[str]]]:
    for line in table.splitlines():
        base, _part_of_speech, *cells = line.split(",")
        yield base, {form for cell in cells for form in cell.split("/")} - {base, "", "<>"}


def families(
    precise: str, wide: str, lexicon: set[str], levels: dict[str, int], mends: dict[str, str]
) -> dict[str, str]:
    """Form to base. The wide table links BUTTER to BUT, so it only fills the precise one's gaps."""

    def level(word: str) -> int:
        return levels.get(word, _UNKNOWN_LEVEL)

    bases: dict[str, set[str]] = defaultdict(set)
    headwords = set()
    for base, forms in _rows(precise):
        headwords.add(base)
        for form in forms:
            bases[form].add(base)
    covered = headwords | set(bases)
    for base, forms in _rows(wide):
        for form in forms - covered:
            bases[form].add(base)

    links = {}
    for form in lexicon & set(bases):
        candidates = bases[form] & lexicon
        if form.endswith("es") and form[:-1] in candidates and not form[:-2].endswith(_TAKE_ES):
            candidates = {form[:-1]}  # FORES is FORE, however familiar FOR is.
        if not candidates:
            continue
        # Of two equally familiar bases the longer is right more often: BASES is BASE, not BAS.
        base = min(candidates, key=lambda word: (level(word), -len(word), word))
        outshines_base = level(form) <= 40 and level(base) - level(form) > 20  # ALAS, ALA
        irregular = not form.endswith(_REGULAR_ENDINGS)  # ROSE, RISE
        false_comparative = form.endswith("er") and level(base) > level(form)  # NUMBER, NUMB
        if not (outshines_base or (form in headwords and (irregular or false_comparative))):
            links[form] = base
    links = {form: base for form, base in (links | mends).items() if base != "-"}
    for form, base in list(links.items()):
        # WRITINGS is of WRITE, by way of WRITING. But ARES is not of BE, nor COPSES of COP.
        if base in links and not base.endswith(_DERIVED_ENDINGS) and form not in mends:
            links[form] = min(
                bases[form] & lexicon - {base}, default=form, key=lambda w: (level(w), w)
            )
    return {form: base for form, base in links.items() if links.get(base) != form}
