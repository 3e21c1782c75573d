"""Decides which lexicon words are mostly names, from how often each is written with a capital."""

import math


def names(candidates: set[str], log_shares: dict[str, float], levels: dict[str, int]) -> set[str]:
    def share(spelling: str) -> float:
        return math.exp(log_shares[spelling]) if spelling in log_shares else 0.0

    found = set()
    for word in candidates:
        capitalised, lower = share(word.capitalize()), share(word)
        if not capitalised:
            continue
        ratio = capitalised / (capitalised + lower)
        if ratio >= 0.9 or (ratio >= 0.5 and levels.get(word, 100) > 35):
            found.add(word)
    return found
