"""The modern pack: everyday words that ENABLE lacks, with their forms."""

from typing import NamedTuple

from lexicons.build.label_files import NOTHING, LabelError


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
