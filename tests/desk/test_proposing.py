import datetime as dt
import os
import subprocess

import pytest

from editor.desk import generating, proposing
from editor.desk.desk import Desk
from editor.games.grid import generator
from editor.games.grid.modes import MODES
from editor.games.history import PastBoard, Trace
from editor.store.workspace import Workspace
from tests.support import HANDCAP, MONDAY, approve, codes, queued


@pytest.fixture(scope="module")
def week(tmp_path_factory, vocabulary):
    desk = Desk(Workspace(tmp_path_factory.mktemp("week")))
    made = generating.generate(desk, proposing.open_slots(desk, MONDAY))
    return [desk.evaluate(desk.review(proposal_id)) for proposal_id in made.ids]


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_a_week_of_boards_is_fit_to_review(week, mode):
    boards = [board for board in week if board.mode is mode]
    assert [board.date for board in boards] == [MONDAY + dt.timedelta(n) for n in range(7)]
    assert {board.difficulty.label for board in boards} == {"easy", "medium", "hard"}
    for board in boards:
        assert mode.band.low + 2 <= len(board.listed) <= mode.band.high - 2
        assert max(len(entry.word) for entry in board.listed) >= mode.long_word
        assert codes(board) <= {"unchecked", "dead_tile"}
        assert board.tile_use.count(0) <= (mode.size == 5)
        assert (len(board.word_of_the_day or "") >= 5) is mode.has_word_of_the_day
        assert mode.has_word_of_the_day or {entry.facts.kids for entry in board.listed} == {"kids"}


def test_no_word_of_the_day_comes_twice_in_a_run(week):
    featured = [board.word_of_the_day for board in week if board.word_of_the_day]
    assert len(set(featured)) == len(featured) == 21


def test_the_same_seed_gives_the_same_files_in_any_process(tmp_path, week):
    def files(name, seed, hash_seed):
        (root := tmp_path / name).mkdir()
        command = [
            HANDCAP,
            "generate",
            "--from",
            "2027-01-04",
            "--days",
            "1",
            "--seed",
            seed,
            "--workspace",
            root,
        ]
        subprocess.run(
            command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        return {path.name: path.read_bytes() for path in (root / "queue").glob("*.json")}

    first = files("a", "5", "1")
    assert len(first) == 5
    assert files("b", "5", "2") == first
    assert not files("c", "6", "1").keys() & first.keys()


def test_only_open_slots_are_filled_from_today(desk):
    queued(desk, date="2026-12-01")
    approve(desk, queued(desk, "other", date="2026-12-02").id)
    slots = proposing.open_slots(desk, days=3, modes=["Classic"])
    assert slots == [(dt.date(2026, 12, 3), "classic")]
    assert proposing.first_gap(desk, ["classic"]) == dt.date(2026, 12, 3)
    assert len(proposing.open_slots(desk)) == 33


def test_a_cancelled_run_keeps_what_it_made(desk):
    steps = []
    slots = proposing.open_slots(desk, MONDAY, 5, ["mini"])
    made = generating.generate(
        desk, slots, None, lambda *step: steps.append(step), lambda: len(steps) > 2
    )
    assert (made.cancelled, len(desk.reviews), steps) == (True, 2, [(0, 5), (1, 5), (2, 5)])


def test_the_teams_band_is_aimed_for_and_an_impossible_one_is_reported(desk, monkeypatch):
    monkeypatch.setattr(generator, "_CANDIDATES", 80)
    desk.workspace.settings_file.write_text("[bands]\nclassic = [70, 90]\nkids-mini = [900, 999]")
    desk.refresh()
    made = generating.generate(desk, [(MONDAY, "classic"), (MONDAY, "kids-mini")])
    assert 72 <= len(desk.evaluate(desk.review(made.ids[0])).listed) <= 88
    assert "2027-01-04 kids-mini" in made.shortfall


def test_a_slot_that_another_desk_has_just_filled_is_left_alone(desk):
    slots = proposing.open_slots(desk, MONDAY, 2, ["mini"])
    generating.generate(Desk(desk.workspace), slots[:1], seed=1)
    assert len(generating.generate(desk, slots, seed=2).ids) == 1
    assert len(desk.reviews) == 2


def test_a_queued_boards_word_of_the_day_is_not_offered_again(desk):
    [first] = generating.generate(desk, [(MONDAY, "mini")]).ids
    review = desk.review(first)
    trace = desk.evaluate(review).trace()
    (desk.workspace.queue / f"{first}.json").unlink()
    desk.refresh()
    context = proposing.context_for_proposing(desk, [])
    context.history.add(PastBoard.of(MONDAY, "mega", "queued", Trace("other", (), trace.featured)))
    assert proposing.propose(desk, (MONDAY, "mini"), context).payload != review.proposal.payload
