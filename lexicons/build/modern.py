"""The supplement of modern words, laid out like the other model-labelled lists."""

from typing import NamedTuple


class Supplement(NamedTuple):
    words: set[str]  # those that ENABLE lacks, with their forms
    bases: dict[str, str]
    scores: dict[str, str]
    kids: dict[str, str]
    grades: dict[str, str]
    senses: dict[str, str]


def supplement(rows: dict[str, str], lexicon: set[str]) -> Supplement:
    """A row may be of a word that ENABLE has, in order to add its forms: TEXT, for TEXTED."""
    found = Supplement(set(), {}, {}, {}, {}, {})
    for base, row in rows.items():
        forms, score, kids, grade, sense = row.split("\t")
        for word in {base, *forms.split()} - {"-"} - lexicon:
            found.words.add(word)
            found.scores[word], found.kids[word], found.grades[word] = score, kids, grade
            if word != base:
                found.bases[word] = base
            if word == base or base in lexicon:
                found.senses[word] = sense
    return found
