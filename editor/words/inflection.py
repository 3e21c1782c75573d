"""The regular forms of a word that a team adds to its lexicon."""

import re

from editor.words.bundled_data import modern_words
from editor.words.vocabulary import Vocabulary

_LEAST_ZIPF = 1.3  # A guessed -ED or -ING form must be written at least this often.
_CONSONANT_THEN_Y = re.compile("(?<=[^aeiou])y$")
_MAY_DOUBLE_LAST_LETTER = re.compile("[^aeiou][aeiou][^aeiouwxy]$")
_SINGLE_FINAL_E = re.compile("(?<!e)e$")


def regular_forms(word: str, vocabulary: Vocabulary) -> list[str]:
    """A word's forms, whether the lexicon has them or not.

    If the bundled lists know the word's family, they answer. Otherwise the forms are guessed by
    the rules of spelling: the -S form always, and the -ED and -ING forms if people write them.
    """
    facts = vocabulary.facts(word)
    if facts.forms or facts.is_form or word in modern_words():
        return list(facts.forms)
    y_as_ie = _CONSONANT_THEN_Y.sub("ie", word)
    plural = word + "es" if word.endswith(("s", "x", "z", "ch", "sh")) else y_as_ie + "s"
    ed_spellings = [y_as_ie.removesuffix("e") + "ed"]
    ing_spellings = [_SINGLE_FINAL_E.sub("", word) + "ing"]
    if _MAY_DOUBLE_LAST_LETTER.search(word):
        # Spelling cannot tell BLOGGED from EDITED, so try both ways and keep the commoner.
        doubled = word + word[-1]
        ed_spellings.append(doubled + "ed")
        ing_spellings.append(doubled + "ing")

    def zipf(form: str) -> float:
        return vocabulary.facts(form).zipf

    likeliest = [max(ed_spellings, key=zipf), max(ing_spellings, key=zipf)]
    return [plural, *(form for form in likeliest if zipf(form) >= _LEAST_ZIPF)]
