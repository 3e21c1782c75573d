"""The regular forms of a word that a team adds to its lexicon."""

import re

from editor.words.bundled_data import modern_words
from editor.words.vocabulary import Vocabulary

_LEAST_ZIPF = 1.3


def regular_forms(word: str, vocabulary: Vocabulary) -> list[str]:
    """A word's forms, whether the lexicon has them or not.

    For a word that no bundled list describes, that is its -S form, and its -ED and -ING forms if
    people write them.
    """
    facts = vocabulary.facts(word)
    if facts.forms or facts.is_form or word in modern_words():
        return list(facts.forms)
    after_y = re.sub("(?<=[^aeiou])y$", "ie", word)
    plural = word + "es" if word.endswith(("s", "x", "z", "ch", "sh")) else after_y + "s"
    stems = [word, word + word[-1]] if re.search("[^aeiou][aeiou][^aeiouwxy]$", word) else [word]
    past = [stem.removesuffix("e") + "ed" for stem in (after_y, *stems[1:])]
    present = [re.sub("(?<!e)e$", "", stem) + "ing" for stem in stems]

    def zipf(form: str) -> float:
        return vocabulary.facts(form).zipf

    likeliest = (max(spellings, key=zipf) for spellings in (past, present))
    return [plural, *(form for form in likeliest if zipf(form) >= _LEAST_ZIPF)]
