"""Decides which lexicon words are mostly names, from how often each is written with a capital."""

import math

from lexicons.build.scowl import NO_LEVEL

# A word is a name if at least this share of its uses have a capital.
_NAME_SHARE = 0.9
# A smaller share is enough for a word that is beyond this SCOWL level in lower case.
_WELL_KNOWN_LEVEL = 35
_NAME_SHARE_IF_LESS_KNOWN = 0.5


def find_names(
    candidates: set[str],
    log_probabilities: dict[str, float],
    levels: dict[str, int],
    labels: dict[str, str],
) -> set[str]:
    """The words that are mostly names. A row of names.tsv, in `labels`, settles its word."""
    names = {word for word, label in labels.items() if label == "name"}
    for word in candidates - labels.keys():
        is_well_known = levels.get(word, NO_LEVEL) <= _WELL_KNOWN_LEVEL
        least_share = _NAME_SHARE if is_well_known else _NAME_SHARE_IF_LESS_KNOWN
        if _capitalised_share(word, log_probabilities) >= least_share:
            names.add(word)
    return names


def _capitalised_share(word: str, log_probabilities: dict[str, float]) -> float:
    if word.capitalize() not in log_probabilities:
        return 0.0
    if word not in log_probabilities:
        return 1.0
    capitalised = math.exp(log_probabilities[word.capitalize()])
    lower_case = math.exp(log_probabilities[word])
    return capitalised / (capitalised + lower_case)
