"""Which counts put a word in doubt."""

import datetime as dt

import pytest

from editor.words.finds import Count, Finds, Tally
from editor.words.verdict import Audience, Verdict

NOW = dt.datetime(2027, 1, 1, tzinfo=dt.UTC)
OTHERS = ("lane", "line", "much", "star", "plan", "dope", "code", "coin")


def concern(word, verdict, found, players, others_share=0.8, since=None, audience=Audience.GENERAL):
    listed = dict.fromkeys(OTHERS, Count(round(others_share * players), players))
    own = {word: Count(found, players)}
    lists = (listed | own, {}) if verdict == "listed" else (listed, own)
    finds = Finds([Tally(NOW, Audience.GENERAL, *lists, by_testers=True)])
    return finds.concern(word, audience, Verdict(verdict), since)


@pytest.mark.parametrize(
    ("found", "players", "others_share", "is_doubted"),
    [
        (1, 9, 0.8, True),
        (0, 3, 1, True),
        (900, 10_000, 0.6, True),
        (0, 1, 1, False),
        (0, 2, 1, False),
        (1, 5, 0.65, False),  # That happens to one word in twenty by chance.
        (5, 9, 0.8, False),
        (1, 9, 0.2, False),  # The whole board was hard.
        (5_000, 10_000, 0.6, False),  # That is surely fewer, but not far fewer.
    ],
)
def test_a_listed_word_is_judged_by_its_like_and_by_how_many_played(
    found, players, others_share, is_doubted
):
    assert bool(concern("tine", "listed", found, players, others_share)) is is_doubted


@pytest.mark.parametrize(
    ("found", "players", "is_doubted"),
    [(1, 1, False), (2, 2, False), (3, 3, True), (5, 9, False), (7, 9, True), (450, 1000, False)],
)
def test_a_bonus_word_is_doubted_if_surely_most_find_it(found, players, is_doubted):
    assert bool(concern("tine", "bonus", found, players)) is is_doubted


def test_a_long_word_is_not_held_to_what_short_ones_reach():
    assert concern("tine", "listed", 25, 100, others_share=0.95)
    assert not concern("planetoid", "listed", 25, 100, others_share=0.95)


def test_the_evidence_is_the_reason_and_is_for_one_audience_until_a_later_ruling():
    assert concern("tine", "listed", 1, 9).reason == "found by 1 of 9 testers"
    assert not concern("tine", "listed", 1, 9, audience=Audience.KIDS)
    assert concern("tine", "listed", 1, 9, since=NOW - dt.timedelta(1))
    assert not concern("tine", "listed", 1, 9, since=NOW + dt.timedelta(1))
