"""The table of targets, as it is applied to one board."""

import datetime as dt

import pytest

from editor.games.grid.brief import Brief
from editor.games.grid.misses import misses, shortfalls
from editor.games.grid.targets import TARGETS, Need
from editor.games.history import History, PastBoard, Signature
from editor.games.themes import Theme
from tests.support import MONDAY, evaluate


def missed(board, context=None, **brief):
    brief = Brief(board.mode, board.date, context or board.context, **brief)
    return {miss.target.name: miss for miss in misses(board, brief)}


def having(context, *boards):
    """A context with boards that each list LANE: so many days from Monday, in a mode."""
    lane = Signature("", ("lane",))
    past = (PastBoard.of(MONDAY + dt.timedelta(n), mode, "queued", lane) for n, mode in boards)
    return context.with_history(History(past))


def test_every_target_that_an_editor_is_told_of_can_be_put_into_words():
    silent = [t.name for t in TARGETS if t.need is not Need.LIKES and not t.message]
    assert silent == ["theme_word", "many_jarring"]  # A check, and "jarring", say these.


@pytest.mark.parametrize(
    ("letters", "target", "word"),
    [
        ("URIN/XXXE/XXXX/XXXX", "bodily", "urine"),
        ("LUBE/XXXX/XXXX/XXXX", "bodily", "lube"),
        ("RECT/XXLA/XXXX/XXXX", "bodily", "rectal"),
        ("CANC/XXRE/XXXX/XXXX", "harrowing", "cancer"),
        ("COMA/XXXX/XXXX/XXXX", "grim", "coma"),
    ],
)
def test_an_unwelcome_word_is_a_miss_unless_it_is_the_themes(context, letters, target, word):
    board = evaluate(context, letters)
    assert word in missed(board)[target].words
    assert word.upper() in missed(board)[target].message
    themed = missed(board, theme=Theme(words=(word,)))
    assert target not in themed or word not in themed[target].words


def test_a_bodily_word_that_the_editor_made_bonus_is_no_miss(context):
    work = {"moves": {"urine": {"verdict": "bonus"}}}
    assert "bodily" not in missed(evaluate(context, "URIN/XXXE/XXXX/XXXX", work=work))


@pytest.mark.parametrize(
    ("boards", "is_third"),
    [
        ([(-1, "mini"), (0, "kids-classic")], True),
        ([(-3, "mega"), (3, "mega")], True),
        ([(5, "mega"), (6, "mini")], True),
        ([(-4, "mega"), (3, "mega")], False),  # No seven days hold both.
        ([(-7, "mega"), (-1, "mega")], False),
        ([(-1, "mega"), (-1, "ladder")], False),
    ],
)
def test_a_words_third_use_in_a_week_is_a_miss_across_modes(context, boards, is_third):
    assert ("third_this_week" in missed(evaluate(context), having(context, *boards))) is is_third


def test_a_word_on_three_of_a_modes_few_boards_is_worn(context):
    boards = [(-20 * n, "classic") for n in (1, 2, 3)]
    assert missed(evaluate(context), having(context, *boards))["worn"].words == ("lane",)
    assert "worn" not in missed(evaluate(context), having(context, *boards[:2]))


def test_shortfalls_leave_out_what_another_miss_says_already(context):
    found = missed(evaluate(context, "HEAR/XQST/XXEX/XXXX"))
    assert {"band", "band_edge", "dead_tile", "long_word", "new_long_word"} <= found.keys()
    told = {miss.target.name for miss in shortfalls(found.values())}
    assert {"band", "dead_tile", "long_word"} <= told
    assert told.isdisjoint({"band_edge", "new_long_word"})
