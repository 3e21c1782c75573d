"""Generating boards: their quality, their repeatability, and which slots are filled."""

import datetime as dt
import os
import subprocess
from collections import Counter
from itertools import chain, combinations
from statistics import median

import pytest

from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.desk.proposals.surroundings import Surroundings
from editor.games.grid import generator
from editor.games.grid.modes import MODES
from editor.games.grid.tracer import is_on_board
from editor.games.history import PastBoard, Signature
from editor.store.workspace import Workspace
from tests.support import GRID, HANDCAP, MONDAY, approve, codes, evaluate, queued


@pytest.fixture(scope="module")
def week(tmp_path_factory, vocabulary):
    desk = Desk(Workspace(tmp_path_factory.mktemp("week")))
    result = generating.generate(desk, proposing.open_slots(desk, MONDAY))
    return [desk.evaluate(desk.review(proposal_id)) for proposal_id in result.ids]


@pytest.mark.parametrize("mode", MODES.values(), ids=MODES)
def test_a_week_of_boards_is_fit_to_review(week, mode):
    boards = [board for board in week if board.mode is mode]
    assert [board.date for board in boards] == [MONDAY + dt.timedelta(n) for n in range(7)]
    assert {board.difficulty.label for board in boards} == {"easy", "medium", "hard"}
    for board in boards:
        assert mode.band.low + 2 <= len(board.listed) <= mode.band.high - 2
        assert max(len(entry.word) for entry in board.listed) >= mode.long_word
        assert codes(board) <= {"unchecked", "unread"}
        assert 0 not in board.tile_use
        assert (len(board.word_of_the_day or "") >= 5) is mode.has_word_of_the_day
        assert mode.has_word_of_the_day or {entry.facts.kids for entry in board.listed} == {"kids"}


def test_no_word_is_listed_on_more_than_two_boards_of_a_week_in_all_modes(week):
    uses = Counter(entry.word for board in week for entry in board.listed)
    assert len(week) == 35
    assert {word: count for word, count in uses.items() if count > 2} == {}


def test_no_generated_board_lists_a_bodily_or_rude_word_or_spells_a_harrowing_one(week, vocabulary):
    harrowing = [word for word in vocabulary.spellable.words if vocabulary.facts(word).is_harrowing]
    assert "cancer" in harrowing
    for board in week:
        assert [entry.word for entry in board.listed if entry.facts.grade != "clean"] == []
        assert [word for word in harrowing if is_on_board(word, board.letters)] == []


def test_no_word_of_the_day_comes_twice_in_its_mode(week):
    featured = [(board.mode, board.word_of_the_day) for board in week if board.word_of_the_day]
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
    result = generating.generate(
        desk, slots, None, lambda _, *step: steps.append(step), lambda: len(steps) > 2
    )
    assert (result.cancelled, len(desk.reviews), steps) == (True, 2, [(0, 5), (1, 5), (2, 5)])


def test_the_teams_band_is_aimed_for_and_an_impossible_one_is_reported(desk, monkeypatch):
    monkeypatch.setattr(generator, "_SEARCHES", 3)
    desk.workspace.settings_file.write_text("[bands]\nclassic = [70, 90]\nkids-mini = [900, 999]")
    desk.refresh()
    result = generating.generate(desk, [(MONDAY, "classic"), (MONDAY, "kids-mini")])
    assert 72 <= len(desk.evaluate(desk.review(result.ids[0])).listed) <= 88
    assert "2027-01-04 kids-mini" in result.shortfall


def test_the_log_says_what_was_asked_for_and_not_filled_but_never_the_seed(
    desk, monkeypatch, caplog
):
    monkeypatch.setattr(generator, "_SEARCHES", 3)
    desk.workspace.settings_file.write_text("[bands]\nkids-mini = [900, 999]")
    desk.refresh()
    with caplog.at_level("INFO", "editor.desk.proposals"):
        generating.generate(desk, [(MONDAY, "kids-mini")], seed=987654)
    assert caplog.messages == [
        "Asked for 1 board from 2027-01-04 to 2027-01-04, in kids-mini.",
        "Found no good board for 2027-01-04 kids-mini.",
        "Queued 0 boards.",
    ]


def test_a_slot_that_another_desk_has_just_filled_is_left_alone(desk):
    slots = proposing.open_slots(desk, MONDAY, 2, ["mini"])
    generating.generate(Desk(desk.workspace), slots[:1], seed=1)
    assert len(generating.generate(desk, slots, seed=2).ids) == 1
    assert len(desk.reviews) == 2


def test_a_queued_boards_word_of_the_day_is_not_offered_again(desk):
    [first] = generating.generate(desk, [(MONDAY, "mini")]).ids
    review = desk.review(first)
    trace = desk.evaluate(review).signature()
    (desk.workspace.queue / f"{first}.json").unlink()
    desk.refresh()
    request = proposing.request_for(desk, (MONDAY, "mini"), 0)
    context = Surroundings(desk, [(MONDAY, "mini")]).context
    assert GRID.propose(request, context) == review.proposal.payload
    context.history.add(
        PastBoard.of(MONDAY, "mini", "queued", Signature("other", (), trace.featured))
    )
    other = evaluate(context, GRID.propose(request, context).letters, "mini")
    assert other.word_of_the_day not in (trace.featured, None)


@pytest.mark.parametrize("mode", ["mini", "kids-mini", "classic"])
def test_forty_boards_seldom_repeat_a_word_and_never_a_list(desk, mode):
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 40, [mode]))
    boards = [desk.evaluate(review) for review in desk.reviews.values()]
    lists = [set(board.words("listed")) for board in boards]
    assert len(lists) == 40
    assert max(Counter(chain(*lists)).values()) <= 4
    assert all(2 * len(a & b) < len(a | b) for a, b in combinations(lists, 2))
    for board in boards:
        s_forms = [e for e in board.listed if e.facts.is_form and e.word.endswith("s")]
        assert 4 * len(s_forms) <= len(board.listed)
    assert median(board.to_check_count for board in boards) <= 12


@pytest.mark.parametrize("strictness", ["strict", "broad"])
def test_every_strictness_fills_its_slots(desk, strictness):
    desk.workspace.settings_file.write_text(f'strictness = "{strictness}"')
    desk.refresh()
    result = generating.generate(desk, proposing.open_slots(desk, MONDAY, 3, ["mini", "classic"]))
    assert (len(result.ids), result.unfilled) == (6, [])


def test_the_boards_are_the_same_for_any_number_of_workers(tmp_path):
    def files(workers):
        workspace = Workspace(tmp_path / str(workers))
        workspace.initialise()
        desk = Desk(workspace)
        slots = proposing.open_slots(desk, MONDAY, 4, ["mini", "classic", "kids-mini"])
        ids = generating.generate(desk, slots, workers=workers).ids
        return [(workspace.queue / f"{name}.json").read_bytes() for name in ids]

    alone = files(0)
    assert len(alone) == 12
    assert files(1) == files(3) == alone


def test_the_generator_follows_the_curve_and_a_board_off_it_gets_a_note(desk):
    desk.workspace.settings_file.write_text('[curve]\nMon = "Hard"\ntuesday = "medium"')
    desk.refresh()
    ids = generating.generate(desk, proposing.open_slots(desk, MONDAY, 2, ["classic"])).ids
    assert [desk.evaluate(desk.review(i)).difficulty_label for i in ids] == ["hard", "medium"]
    moved = desk.assess(desk.review(ids[0]).changed(date=MONDAY + dt.timedelta(1)))
    [note] = [check.message for check in moved.checks if check.code == "off_curve"]
    assert note == "This board is hard, but Tuesdays are meant to be medium."
