from itertools import chain

from hypothesis import given
from hypothesis import strategies as st

from editor.ui.games.grid.word_flow import Flow

WORDS = sorted(f"{number:03}" + "x" * (number % 7) for number in range(200))
FLOW = Flow({word: len(word) for word in WORDS}, room=60, slack=10)


@given(st.lists(st.sets(st.sampled_from(WORDS), max_size=8), max_size=20))
def test_every_word_is_shown_once_in_order_and_no_line_overflows(moves):
    listed = set(WORDS[::2])
    lines = FLOW.lines(sorted(listed))
    for moved in moves:
        listed ^= moved
        lines = FLOW.lines(sorted(listed), lines, moved)
        assert list(chain.from_iterable(lines)) == sorted(listed)
        assert all(0 < sum(map(len, line)) <= FLOW.room for line in lines)


@given(st.sampled_from(WORDS[:150]))
def test_one_move_changes_one_line(moved):
    before = FLOW.lines(WORDS[::2])
    after = FLOW.lines(sorted({*WORDS[::2]} ^ {moved}), before, {moved})
    assert sum(old != new for old, new in zip(before, after, strict=True)) == 1
