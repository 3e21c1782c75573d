"""Suggestions follow the team's own decisions. The teams here are simulated."""

import datetime as dt
import json
import shutil

import pytest

from editor.desk.core.desk import Desk
from editor.desk.proposals import generating
from editor.desk.qa import adopting
from editor.desk.review import decisions
from editor.desk.session import EditorSession
from editor.desk.words import lookup
from editor.desk.words.style import style
from editor.games.grid.edits import Agree, MoveWords, SetCap
from editor.store.settings import start_workspace
from editor.store.workspace import Workspace
from editor.system.locations import cache_folder
from editor.words.bundled_data import base_table
from editor.words.taste import TRAITS, Taste
from editor.words.verdict import Audience, Strictness, Verdict
from tests import teams
from tests.support import MONDAY, Clock, approve, evaluate, queued

OTHER_BOARDS = ("SERT/LAIN/PODE/CRAM", "TONE/RAIS/DLEC/MUPA", "BRIE/ALTS/NOED/GRAW")
# Generated boards have few doubtful words, so a mild leaning does not always show in half as many.
BOARDS_TO_LEAN = 16


def unseen_words(context, seen):
    pools = (teams.open_words(evaluate(context, letters)) for letters in OTHER_BOARDS)
    return sorted({entry.word for pool in pools for entry in pool} - seen)


@pytest.fixture(scope="module")
def generous_workspace(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("generous") / "workspace")
    workspace.initialise()
    desk = Desk(workspace, "ada", now=Clock())
    return workspace, teams.review_classics(desk, teams.GENEROUS, BOARDS_TO_LEAN)


@pytest.fixture
def generous(generous_workspace, tmp_path):
    shutil.copytree(generous_workspace[0].root, tmp_path / "copy")
    return Desk(Workspace(tmp_path / "copy"), "ada", now=Clock())


@pytest.mark.parametrize("team", [teams.GENEROUS, teams.STRICT], ids=["generous", "strict"])
def test_words_never_seen_follow_the_team(desk, context, team):
    """Learning removes most of the moves that are not the team's own noise.

    This does not hold the teams to the benchmark's aims of 9 moves and 4.5 outside To check. The
    generous team misses both, and its noise alone is more than 9.
    """
    words = unseen_words(context, teams.review_classics(desk, team, 8))
    before = teams.score(context, team, words)
    after = teams.score(desk.context, team, words)
    noise = team.noise(words)
    assert after.moves - noise < 0.5 * (before.moves - noise)
    assert after.moves < 0.75 * before.moves
    assert after.outside_to_check < 0.75 * before.outside_to_check
    assert after.asked <= 15


def test_a_team_that_agrees_has_no_verdict_changed_and_is_asked_less(desk, context):
    words = unseen_words(context, teams.review_classics(desk, teams.agreeing, 4))
    before = teams.score(context, teams.agreeing, words)
    after = teams.score(desk.context, teams.agreeing, words)
    assert after.moves == 0
    assert 0 < after.asked < before.asked


def test_the_reason_says_so_and_a_strictness_answers_without_learning(generous, generous_workspace):
    words = unseen_words(generous.context, generous_workspace[1])
    found = lookup.look_up(generous, words, Audience.GENERAL, None)
    lifted = [w for w in found if (w["reason_code"], w["verdict"]) == ("learned", "listed")]
    assert {(word["reason"].split(";")[0], word["to_check"]) for word in lifted} == {
        ("your team lists words like this", False),
        ("your team may list it", True),
    }
    plain = lookup.look_up(
        generous, [word["word"] for word in lifted], Audience.GENERAL, Strictness.EVERYDAY
    )
    assert {word["verdict"] for word in plain} == {"bonus"}


def test_no_flagged_word_is_lifted_and_kids_lists_are_untouched(generous, context):
    for word in base_table("sensitivity"):
        assert generous.context.suggest(word, Audience.GENERAL) == context.suggest(
            word, Audience.GENERAL
        )
    learned, plain = (evaluate(each, mode="kids-classic") for each in (generous.context, context))
    assert learned.report() == plain.report()


def test_the_taste_follows_from_the_workspace_alone(generous):
    learned = generous.context.taste
    for entry in cache_folder().glob("taste-*"):
        entry.unlink()
    assert Desk(generous.workspace).context.taste == learned is not None
    assert not list(generous.workspace.root.rglob("*taste*"))


def test_learning_can_be_turned_off(generous):
    generous.workspace.settings_file.write_text("learn = false")
    generous.refresh()
    assert generous.context.taste is None
    assert style(generous).summary.startswith("Learning is off")


def test_the_style_tells_what_was_learned(generous):
    report = style(generous).report()
    assert (report["boards"], report["leaning"]) == (BOARDS_TO_LEAN, "broad")
    assert (
        'nearest to the "broad" setting, though the workspace is set to "everyday"'
        in report["summary"]
    )
    assert report["rulings"] == len(generous.context.rulings) > 0
    days = [MONDAY + dt.timedelta(n) for n in range(BOARDS_TO_LEAN)]
    assert [day["date"] for day in report["moves"]] == days


def test_the_generator_fills_the_band_by_what_is_learned(generous):
    made = generating.generate(generous, [(dt.date(2027, 3, day), "classic") for day in (1, 2, 3)])
    boards = [generous.evaluate(generous.review(name)) for name in made.ids]
    assert [board.flaws for board in boards] == [[], [], []]
    assert any(entry.code == "learned" for board in boards for entry in board.listed)


def test_a_taste_that_no_board_meets_still_leaves_boards_to_review(desk, context, monkeypatch):
    weights = (-20, *[0] * (len(TRAITS) - 1))
    lists_little = Taste(Strictness.EVERYDAY, 1, 1, weights, 0.3)
    monkeypatch.setattr(desk, "learned_taste", lambda: lists_little)
    desk.workspace.settings_file.write_text("[bands]\nmini = [40, 60]")
    desk.refresh()
    made = generating.generate(desk, [(MONDAY, "mini")])
    assert made.unfilled == []
    board = desk.evaluate(desk.review(made.ids[0]))
    assert len(board.listed) < 40 <= len(evaluate(context, board.letters, "mini").listed)


def test_trims_and_moves_for_one_board_teach_nothing(desk):
    board = desk.evaluate(queued(desk))
    desk.edit_and_save("star", MoveWords(["tirl"], Verdict.LISTED, once=True))
    desk.edit_and_save("star", SetCap(20))
    desk.edit_and_save("star", MoveWords(["rani"], Verdict.LISTED))
    trimmed = set(desk.review("star").draft.work.cap)
    approve(desk)
    [(_, lesson)] = desk.learner.lessons(desk.catalog)
    assert trimmed
    assert set(lesson.is_listed) == {e.word for e in teams.open_words(board)} - trimmed - {"tirl"}
    assert (lesson.is_listed["rani"], lesson.moves) == (True, 1)


def test_a_rejected_board_teaches_only_its_moves_and_an_undone_one_nothing(desk):
    queued(desk)
    desk.edit_and_save("star", MoveWords(["rani"], Verdict.LISTED))
    record = decisions.reject(desk, desk.review("star"), "dull")
    assert [taught.lesson.is_listed for taught in desk.learner.lessons(desk.catalog)] == [
        {"rani": True}
    ]
    decisions.undo(desk, record)
    assert desk.context.taste is None


@pytest.mark.parametrize(("has_bonus", "leaning"), [(True, "broad"), (False, "everyday")])
def test_an_adopted_archive_teaches_if_it_has_both_lists(
    desk, context, tmp_path, has_bonus, leaning
):
    (tmp_path / "archive").mkdir()
    for day, letters in enumerate(OTHER_BOARDS, 1):
        words = [entry.word for entry in teams.open_words(evaluate(context, letters))]
        listed = [word for word in words if teams.GENEROUS(word)]
        bonus = [word for word in words if word not in listed] if has_bonus else []
        fields = {"letters": letters, "listed": listed, "bonus": bonus}
        (tmp_path / "archive" / f"2026-01-0{day}-classic.json").write_text(json.dumps(fields))
    adopting.adopt(desk, tmp_path / "archive")
    assert desk.context.leaning == leaning


def test_what_a_colleague_teaches_waits_for_the_next_board(desk, workspace):
    start_workspace(workspace)
    queued(desk, date="2027-06-01")
    queued(desk, "next", letters=OTHER_BOARDS[0], date="2027-06-02")
    session = EditorSession(desk)
    teams.review_classics(Desk(workspace, "bo", now=desk.now), teams.GENEROUS, 4)

    def learned():
        return [e for e in session.shown.evaluation.entries.values() if e.code == "learned"]

    session.refresh()
    session.edit(MoveWords(["lane"], Verdict.BONUS))
    assert not learned()
    session.approve(session.shown, accept_warnings=True)
    assert learned()


def test_agreeing_with_the_word_of_the_day_is_no_ruling_and_teaches_nothing(desk):
    featured = desk.evaluate(queued(desk)).word_of_the_day
    desk.edit_and_save("star", Agree([featured, "rani"]))
    assert featured not in desk.evaluate(desk.review("star")).to_check
    record = approve(desk)
    assert [ruling.word for ruling in record.rulings] == ["rani"]
    [(_, lesson)] = desk.learner.lessons(desk.catalog)
    assert featured not in lesson.is_listed
    assert lesson.decided == {"rani"}
