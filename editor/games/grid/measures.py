"""Says by how much a board misses each of the `targets` that is about more than single words.

A measure is given how many words the target is about, the board's tally and the brief. It must work
both on one board's numbers and on NumPy arrays of many boards'. So it uses only operators and
`over`, and never `if`, `min` or `max` on an amount.
"""

from typing import Any, NamedTuple

from editor.games.grid.brief import Brief
from editor.games.grid.difficulty import AIMS, score_for
from editor.games.models import SCORES

Amount = Any  # an int, or an array with one for each board

_BAND_MARGIN = 2
_EASY_STRAIN = 3  # a little more than that of a path with one square corner


class Tally(NamedTuple):
    """A board's numbers."""

    listed: Amount
    effort: Amount  # see `difficulty`
    strain: Amount  # the part of it that is due to the paths
    dead_tiles: Amount
    most_alike: Amount  # how many tiles have the commonest letter


def over(amount: Amount, limit: Amount) -> Amount:
    """How far an amount is above a limit, or 0 if it is not."""
    return (amount - limit) * (amount > limit)


def _outside(amount: Amount, low: Amount, high: Amount) -> Amount:
    return over(amount, high) + over(low, amount)


def none_of_them(count: Amount, tally: Tally, brief: Brief) -> Amount:
    return over(1, count)


def no_word_of_the_day(count: Amount, tally: Tally, brief: Brief) -> Amount:
    return over(brief.mode.has_word_of_the_day, count)


def outside_the_band(_: Amount, tally: Tally, brief: Brief) -> Amount:
    return _outside(tally.listed, *brief.mode.band)


def near_the_bands_edge(_: Amount, tally: Tally, brief: Brief) -> Amount:
    low, high = brief.mode.band
    margin = min(1 if brief.mode.is_early else _BAND_MARGIN, (high - low) // 2)
    return _outside(tally.listed, low + margin, high - margin)


def too_many_names(names: Amount, tally: Tally, brief: Brief) -> Amount:
    """Three are allowed, and more on a long list: under one for every eight listed words."""
    return over(names, 3 + over((tally.listed - 1) // 8, 3))


def too_many_little_known(little_known: Amount, tally: Tally, brief: Brief) -> Amount:
    """Three are allowed, and more on a long list: under a quarter of it."""
    return over(little_known, 3 + over((tally.listed - 1) // 4, 3))


def over_a_quarter(count: Amount, tally: Tally, brief: Brief) -> Amount:
    return over(count, tally.listed // 4)


def strain_over_an_easy_lists(_: Amount, tally: Tally, brief: Brief) -> Amount:
    """Each word is allowed a little, or the way to easy paths would be to list fewer words."""
    return over(tally.strain, _EASY_STRAIN * tally.listed)


def theme_words_lacking(count: Amount, tally: Tally, brief: Brief) -> Amount:
    return over(len(brief.theme.words), count)


def points_off_the_curve(_: Amount, tally: Tally, brief: Brief) -> Amount:
    if brief.difficulty is None:
        return 0
    return _outside(score_for(tally.effort, brief.mode), *SCORES[brief.difficulty])


def points_off_the_aim(_: Amount, tally: Tally, brief: Brief) -> Amount:
    if brief.difficulty is None:
        return 0
    return _outside(score_for(tally.effort, brief.mode), *AIMS[brief.difficulty])
