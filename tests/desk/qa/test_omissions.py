"""Amending in many missing words at once, or noting them as left out on purpose."""

import pytest

from editor.desk.qa import omissions, revisions, slot_history
from editor.desk.qa.adopting import adopt
from editor.desk.qa.omissions import Omission
from editor.desk.qa.verifying import verify
from editor.desk.qa.why import why
from editor.games.grid.edits import MoveWords
from editor.messages.errors import BadInput, Refused
from editor.words.verdict import Audience, Verdict
from tests.desk.shipping import (
    DAY,
    KIDS,
    RUDE,
    ZEN,
    damage,
    discard,
    faults,
    old_puzzle,
    read,
    set_house,
    ship,
)
from tests.support import MONDAY


@pytest.fixture
def missing(desk, tmp_path):
    """What two adopted puzzles lack."""
    old_puzzle(tmp_path / "old")
    old_puzzle(tmp_path / "old", "2024-03-06-mini.json", letters=ZEN, listed=["zebra"], bonus=[])
    adopt(desk, tmp_path / "old")
    found = omissions.found_by(verify(desk))
    assert len(omissions.by_word(found)) > 20
    return found


def test_an_archives_missing_words_are_amended_in_with_one_revision_each(desk, missing):
    outcome = omissions.amend_in(desk, missing, "the old list was short")
    assert outcome.summary == f"Amended {len(missing)} words into 2 puzzles."
    assert faults(desk) == []
    first = missing[0]
    puzzle = read(desk.workspace.puzzle_file(*first.slot))
    assert (puzzle["revision"], first.word in puzzle["bonus"]) == (2, True)
    details = slot_history.history(desk, *first.slot)[-1].details
    assert f"{first.word.upper()} → bonus: the old list was short" in details


def test_a_common_word_that_is_amended_in_is_still_listed_on_new_boards(desk, missing):
    omissions.amend_in(desk, missing, "the old list was short")
    assert "note" in omissions.by_word(missing)
    assert desk.context.advise("note", Audience.GENERAL).suggestion.verdict is Verdict.LISTED


def test_words_that_cannot_be_amended_in_are_named_and_the_rest_are_done(desk):
    ship(desk, RUDE, edits=[discard("art")])
    asked = [Omission(MONDAY, "mini", word) for word in ("art", "shit", "hral", "zebra")]
    outcome = omissions.amend_in(desk, [*asked, Omission(MONDAY + DAY, "mini", "art")], "asked")
    assert outcome.done == asked[:1]
    assert outcome.summary == "Amended 1 word into 1 puzzle. 4 could not be."
    assert "--add-to-lexicon" in outcome.refused[asked[2]]
    assert len(outcome.refusals(desk)) == 4
    assert faults(desk) == []


def test_several_new_words_join_the_lexicon_in_one_step(desk):
    ship(desk)
    asked = [Omission(MONDAY, "mini", word) for word in ("stel", "grel")]
    assert omissions.amend_in(desk, asked, "asked", add_to_lexicon=True).refused == {}
    assert [why(desk, each.word, MONDAY, "mini").counts for each in asked] == [True, True]
    assert all(each.word in desk.context.vocabulary.lexicon for each in asked)
    assert faults(desk) == []


def test_known_omissions_do_not_bury_a_new_fault(desk, missing):
    new, *known = missing
    before = desk.workspace.puzzle_file(*new.slot).read_bytes()
    omissions.leave_out(desk, known, "we had a short list")
    assert omissions.found_by(verify(desk)) == [new]
    assert desk.workspace.puzzle_file(*new.slot).read_bytes() == before
    omissions.leave_out(desk, [new], "that too")
    assert faults(desk) == []
    damage(desk.workspace.puzzle_file(*new.slot), lambda puzzle: puzzle["bonus"].remove("erg"))
    result = verify(desk)
    assert [*result.omissions.values()] == [["erg"]]
    assert "differs from what was approved" in result.other_faults[0].message


def test_a_noted_word_is_answered_as_a_choice_and_can_still_be_amended_in(desk, missing):
    first = missing[0]
    assert why(desk, first.word, *first.slot).report()["cause"] == "file"
    omissions.leave_out(desk, [first], "too rare")
    report = why(desk, first.word, *first.slot).report()
    assert (report["answer"], report["cause"], report["fault"]) == ("discarded", "choice", False)
    assert ("ada" in report["detail"], "too rare" in report["message"]) == (True, False)
    revisions.amend(desk, *first.slot, first.word, Verdict.BONUS, "after all")
    assert why(desk, first.word, *first.slot).explanation.answer == "bonus"


def test_a_note_cannot_excuse_a_damaged_file(desk):
    damage(ship(desk), lambda puzzle: puzzle["listed"].remove("green"))
    outcome = omissions.leave_out(desk, omissions.found_by(verify(desk)), "meant")
    assert (outcome.done, "Put that back" in outcome.refusals(desk)[0]) == ([], True)


def test_a_reason_is_needed_and_a_named_word_must_be_missing(desk, missing):
    for act in (omissions.amend_in, omissions.leave_out):
        with pytest.raises(BadInput, match="reason"):
            act(desk, missing, " ")
    with pytest.raises(Refused, match="QUIZ"):
        omissions.chosen(missing, ["note", "quiz"], None, None)
    assert {each.word for each in omissions.chosen(missing, ["NOTE"], None, "mini")} == {"note"}


def test_a_kids_word_that_nobody_has_read_is_not_amended_in_with_others(desk, tmp_path):
    old_puzzle(
        tmp_path / "old", "2024-03-05-kids-mini.json", letters=KIDS, listed=["dam"], bonus=[]
    )
    adopt(desk, tmp_path / "old")
    missing = omissions.found_by(verify(desk))
    set_house(desk, "kids-marks", "mad", "fine")
    outcome = omissions.amend_in(desk, missing, "the old list was short")
    assert [each.word for each in outcome.done] == ["mad"]
    assert "Nobody has read it" in outcome.refusals(desk)[0]


def test_a_word_that_a_ruling_discards_is_accepted_on_new_boards_once_amended_in(desk):
    ship(desk, edits=[MoveWords(["erg"], Verdict.DISCARD, reason="too obscure")])
    omissions.amend_in(desk, [Omission(MONDAY, "mini", "erg")], "players know it")
    assert desk.context.advise("erg", Audience.GENERAL).suggestion.verdict is Verdict.BONUS
