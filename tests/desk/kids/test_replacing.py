"""The mark "leave out", and mending in one step the boards that marks have broken."""

import pytest

from editor.desk.kids import replacing, word_sheet, word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.qa import revisions
from editor.desk.schedule import barred_words, planning, withholding
from editor.desk.session import EditorSession
from editor.games.grid.edits import MoveWords
from editor.games.themes import Theme
from editor.messages.errors import BadInput, Refused
from editor.words.verdict import Verdict
from tests.desk.shipping import set_house
from tests.support import MONDAY, approve, codes, faults, plan_theme, puzzle, queued

FROG = {"letters": "ARF/LOR/DGU", "mode": "kids-mini"}
KIDS_MODES = ("kids-mini", "kids-classic")


def shown(desk, name="star"):
    return desk.assess(desk.review(name))


def warnings(desk, name="star"):
    """A board's warnings and errors, apart from those that only ask for its words to be read."""
    found = {check.code for check in shown(desk, name).checks if check.level != "note"}
    return found - {"unread", "unchecked"}


def generate(desk, days):
    return generating.generate(desk, proposing.open_slots(desk, MONDAY, days, KIDS_MODES)).ids


def mend(desk, *days):
    found = replacing.find(desk, *days)
    planning.apply(desk, found.change)
    return found


def test_a_word_that_is_left_out_is_refused_and_its_board_is_none_the_worse(desk):
    queued(desk, **FROG)
    desk.edit_and_save("star", MoveWords(["frog"], Verdict.LISTED))
    set_house(desk, "kids-rulings", "frog", "listed")
    set_house(desk, "kids-marks", "frog", "Leave-Out")
    assert shown(desk).evaluation.entries["frog"][1:3] == ("discard", "left_out")
    assert warnings(desk) == set()
    assert replacing.find(desk) == ([], [])
    approve(desk)
    assert "frog" not in puzzle(desk.workspace, "2027-01-04-kids-mini")["listed"]
    assert faults(desk.workspace) == []


def test_only_a_mark_on_the_very_word_excuses_one_that_is_unsuitable(desk, tmp_path):
    queued(desk, letters="ARF/LOR/HGU", mode="kids-mini")
    sheet = tmp_path / "marks.csv"
    sheet.write_text("word,mark\nhoar,leave out\n")
    with pytest.raises(BadInput, match="HOAR is unsuitable"):
        word_sheet.read(desk, sheet)
    assert warnings(desk) == {"not_for_kids"}
    set_house(desk, "kids-marks", "hoar", "O")  # its letter on paper
    assert warnings(desk) == set()
    set_house(desk, "kids-marks", "tat", "leave out")
    assert desk.context.vocabulary.facts("tats").kids == "unsuitable"
    with pytest.raises(Refused, match="graded"):
        set_house(desk, "kids-marks", "gip", "leave out")


def test_an_approved_puzzle_with_a_word_since_left_out_is_named_but_not_withheld(desk):
    approve(desk, queued(desk, **FROG).id)
    set_house(desk, "kids-marks", "frog", "leave out")
    assert [occurrence.word for occurrence in word_survey.contradictions(desk)] == ["frog"]
    assert barred_words.by_slot(desk) == {}
    [advisory] = withholding.verified(desk, (MONDAY, "kids-mini"))
    assert "FROG, now marked to be left out" in advisory
    revisions.amend(desk, MONDAY, "kids-mini", "frog", Verdict.DISCARD, "unwanted")
    assert word_survey.contradictions(desk) == []


def test_one_step_mends_every_broken_board_and_one_undo_takes_it_back(desk):
    spelling, short, *others = generate(desk, 3)
    set_house(desk, "kids-marks", shown(desk, spelling).evaluation.words("listed")[0], "unsuitable")
    for word in shown(desk, short).evaluation.words("listed")[4:]:
        set_house(desk, "kids-marks", word, "too hard")
    assert "band" in warnings(desk, short)
    broken = {name for name in desk.reviews if warnings(desk, name)}
    assert {board.id for board in word_survey.survey(desk).boards if board.warnings} == broken
    session, before = EditorSession(desk), dict(desk.reviews)

    found = replacing.find(desk)
    assert desk.reviews == before
    assert ({board.before.id for board in found.replaced}, found.left) == (broken, [])
    session.change_day(found.change, "Mend")
    assert {name: left for name in desk.reviews if (left := warnings(desk, name))} == {}
    assert all(desk.reviews[name] == before[name] for name in others if name not in broken)
    assert replacing.find(desk) == ([], [])
    session.undo()
    assert desk.reviews == before


def test_a_board_that_was_short_anyway_is_for_its_editor(desk):
    queued(desk, letters="CAT/JJJ/JJJ", mode="kids-mini")
    set_house(desk, "kids-marks", "dog", "too hard")
    assert "band" in warnings(desk)
    assert replacing.find(desk) == ([], [])


def test_a_board_on_hold_is_left_and_one_outside_the_days_is_not_touched(desk):
    desk.save(queued(desk, **FROG).changed(held=True))
    queued(desk, "later", date="2027-02-01", **FROG)
    set_house(desk, "kids-marks", "frog", "unsuitable")
    assert mend(desk, MONDAY, MONDAY) == ([], [("star", "It is on hold.")])
    assert "not_for_kids" in codes(shown(desk, "later"))


def test_a_move_that_lists_a_word_since_marked_too_hard_is_taken_back(desk):
    queued(desk, **FROG)
    desk.edit_and_save("star", MoveWords(["frog"], Verdict.LISTED))
    set_house(desk, "kids-marks", "frog", "too hard")
    [board] = mend(desk).replaced
    assert not board.mending.is_new
    assert shown(desk).evaluation.entries["frog"].verdict == "bonus"
    assert warnings(desk) == set()


@pytest.mark.parametrize("marked", ["duck", "cud"])  # The second is inside it, read backward.
def test_a_themed_board_keeps_its_title_and_the_words_that_the_marks_allow(desk, marked):
    plan_theme(desk, MONDAY, Theme.typed("Farm", ["goat duck"]), ["kids-classic"])
    _, name = generate(desk, 1)
    set_house(desk, "kids-marks", marked, "unsuitable")
    assert "Its theme loses DUCK." in mend(desk).replaced[-1].message
    assert desk.review(name).theme == Theme(title="Farm", words=("goat",))
    assert warnings(desk, name) == set()


def test_a_board_that_has_changed_since_the_preview_stops_the_step(desk):
    queued(desk, **FROG)
    set_house(desk, "kids-marks", "frog", "unsuitable")
    found = replacing.find(desk)
    desk.edit_and_save("star", MoveWords(["log"], Verdict.BONUS))
    with pytest.raises(Refused, match="have changed since"):
        planning.apply(desk, found.change)


def test_boards_that_a_change_of_level_has_left_short_are_mended_too(desk):
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 4, ["kids-classic"]))
    table = '[grid.modes.kids-classic]\nreading_level = "early"\nband = [12, 18]'
    desk.workspace.settings_file.write_text(f"seed = 0\n{table}")
    desk.refresh()
    short = [name for name in desk.reviews if shown(desk, name).evaluation.listed_count < 12]
    assert [board.before.id for board in mend(desk).replaced] == short != []
    assert [name for name in short if warnings(desk, name)] == []
