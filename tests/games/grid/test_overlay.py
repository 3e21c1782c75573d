"""Boards share a cached pool, and one board's edits must never affect another."""

import contextlib
import dataclasses
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.games.grid import edits
from editor.games.grid.formats import GridWork
from editor.messages.errors import Refused
from editor.store.formats import work_as_json
from editor.words.verdict import Verdict
from tests.support import GRID, edited, evaluate


def visible_state(board):
    return {
        "report": board.report(),
        "review": board.log(),
        "puzzle": GRID.publish(board),
        "rulings": board.judgements(),
        "checks": board.checks,
        "to check": board.to_check,
        "tile use": board.tile_use,
        "cap": (board.cap.position, board.cap.neutral, board.cap.last, board.cap.around_the_cut()),
    }


def any_edit(board):
    words = st.lists(st.sampled_from(board.pool.words[::9]), min_size=1, max_size=4, unique=True)
    return st.one_of(
        st.builds(
            edits.MoveWords,
            words,
            st.sampled_from(Verdict),
            st.booleans(),
            with_family=st.booleans(),
        ),
        st.builds(edits.Agree, words),
        st.builds(edits.ResetWords, words),
        st.builds(edits.SetCap, st.integers(board.cap.neutral - 20, board.cap.neutral + 20)),
        st.just(edits.TrimToBand()),
    )


@given(st.data())
def test_a_board_is_the_same_however_its_work_came_about(context, data):
    boards = [evaluate(context)]
    for _ in range(6):
        # Going on from an earlier board is what follows an undo.
        board = data.draw(st.sampled_from(boards[::-1]))
        with contextlib.suppress(Refused):
            boards.append(edited(board, data.draw(any_edit(board))))
    board = boards[-1]
    work = board.work.model_dump(mode="json", exclude_defaults=True)
    afresh = evaluate(dataclasses.replace(context), work={"letters": "".join(board.letters)} | work)
    assert afresh.pool is not board.pool
    assert visible_state(afresh) == visible_state(board)
    doubtful = {word for word, entry in board.entries.items() if entry.to_check}
    assert set(board.to_check) - {board.word_of_the_day} == doubtful - {board.word_of_the_day}


@given(st.data())
def test_the_work_is_the_same_after_saving_and_loading(context, data):
    board = evaluate(context)
    for _ in range(4):
        with contextlib.suppress(Refused):
            board = edited(board, data.draw(any_edit(board)))
            assert GridWork.model_validate_json(json.dumps(work_as_json(board.work))) == board.work


def test_a_move_does_not_solve_the_board_again(context):
    board = evaluate(context)
    assert edited(board, edits.MoveWords(["lane"], Verdict.BONUS)).pool is board.pool


def test_what_a_board_hands_out_cannot_change_another(context):
    board = evaluate(context)
    for view in (board.entries, board.changed, board.pool.entries, board.pool.families):
        with pytest.raises(TypeError):
            view["star"] = None
    board.words(Verdict.LISTED).clear()
    assert "star" in board.words(Verdict.LISTED)
