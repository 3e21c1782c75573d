"""Frequency from wordfreq, which is imported late because that costs a third of a second."""

import functools
import math


@functools.cache
def frequencies() -> dict[str, tuple[int, float]]:
    """Each English word's rank (1 for the commonest) and Zipf value."""
    import wordfreq

    shares = wordfreq.get_frequency_dict("en")
    ranked = wordfreq.top_n_list("en", len(shares))
    zipfs = {share: round(math.log10(share) + 9, 2) for share in set(shares.values())}
    return {word: (rank, zipfs[shares[word]]) for rank, word in enumerate(ranked, 1)}
