"""Frequency from wordfreq, which is imported late because that costs a third of a second."""

import functools
from itertools import count, repeat


@functools.cache
def frequencies() -> dict[str, tuple[int, float]]:
    """Each English word's rank (1 for the commonest) and Zipf value."""
    import wordfreq
    from wordfreq.numbers import has_digit_sequence

    found: dict[str, tuple[int, float]] = {}
    # A band at a time, each a hundredth of a Zipf below the last.
    for centibels, band in enumerate(wordfreq.get_frequency_list("en")):
        words = [word for word in band if word.isalpha() or not has_digit_sequence(word)]
        zipf = round(9 - centibels / 100, 2)
        found.update(zip(words, zip(count(len(found) + 1), repeat(zipf)), strict=False))
    return found
