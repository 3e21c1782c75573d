"""Planned themes, editors' notes, and how the calendar shows them."""

import datetime as dt
import json

import pytest

from editor.desk.core.desk import Desk
from editor.desk.proposals import generating
from editor.desk.qa import revisions, slot_history
from editor.desk.review import decisions
from editor.desk.schedule import calendar, planning
from editor.desk.session import EditorSession
from editor.games.grid.edits import Rebuild
from editor.games.themes import Theme
from editor.messages.errors import Refused
from editor.store.draft_copies import adds_to, merged
from editor.words.verdict import Verdict
from tests.support import MONDAY, STAR, approve, codes, drop, faults, plan_theme, puzzle, queued

WINTER = Theme.typed("Winter", ["snow ice"])
GARDEN = Theme.typed("Garden", ["snail pine"])
AROUND_GARDEN = Rebuild(tuple(STAR.replace("/", "").lower()), GARDEN)


def test_a_planned_theme_reaches_each_mode_that_it_suits_and_ships(desk):
    change = plan_theme(desk, MONDAY, WINTER, ["mini", "classic"])
    assert change.notes[0].startswith('Left out of Classic: "ice"')
    slots = [(MONDAY, mode) for mode in ("mini", "classic", "kids-mini")]
    for name in generating.generate(Desk(desk.workspace), slots).ids:
        desk.refresh()
        approve(desk, name)
    assert [puzzle(desk.workspace, f"{MONDAY}-{mode}").get("theme") for _, mode in slots] == [
        {"title": "Winter", "words": ["ice", "snow"]},
        {"title": "Winter", "words": ["snow"]},
        None,
    ]
    assert faults(desk.workspace) == []


@pytest.mark.parametrize(
    ("words", "modes", "cause"),
    [
        ("snow sliegh", [], "not in the lexicon"),
        ("snow", ["classic"], "already has a Classic board"),
        ("snow", ["ladder"], "cannot be done to a ladder"),
        ("kill", ["kids-mini"], "may not ship"),
    ],
)
def test_a_plan_that_cannot_be_honoured_is_refused_whole(desk, words, modes, cause):
    queued(desk)
    with pytest.raises(Refused, match=cause):
        plan_theme(desk, MONDAY, Theme.typed("Winter", [words]), modes)
    assert desk.plans.themes == {}


def test_a_colleagues_plan_is_noticed_and_a_damaged_one_is_named(desk):
    plan_theme(Desk(desk.workspace), MONDAY, WINTER, ["mini"])
    assert desk.refresh() is True
    assert planning.planned(desk, MONDAY) == {"mini": WINTER}
    (desk.workspace.queue / "themes" / f"{MONDAY}-mini.json").write_text("{")
    desk.refresh()
    assert [problem.id for problem in desk.problems] == [f"queue/themes/{MONDAY}-mini.json"]
    with pytest.raises(Refused, match="plan the theme again"):
        generating.generate(desk, [(MONDAY, "mini")])


def test_a_theme_outlasts_each_rejection_and_undo_takes_the_replacement_back(desk):
    desk.edit_and_save(queued(desk).id, AROUND_GARDEN)
    review = desk.review("star")
    for _ in range(4):
        record = decisions.reject(desk, review, "dull")
        before, review = review, desk.review(record.replacement.id)
        board = desk.evaluate(review)
        assert (review.theme, board.theme_words) == (GARDEN, ("pine", "snail"))
        assert "repeat" not in codes(board)
    decisions.undo(desk, record)
    assert list(desk.reviews) == [before.id]


def test_an_amended_word_leaves_the_theme_and_verify_holds_the_theme_to_the_list(desk):
    desk.edit_and_save(queued(desk).id, AROUND_GARDEN)
    approve(desk)
    revisions.amend(desk, MONDAY, "classic", "pine", Verdict.BONUS, "too hard")
    assert (puzzle(desk.workspace)["theme"]["words"], faults(desk.workspace)) == (["snail"], [])
    revisions.amend(desk, MONDAY, "classic", "snail", Verdict.BONUS, "too hard")
    assert "theme" not in puzzle(desk.workspace)
    assert faults(desk.workspace) == []
    changed = puzzle(desk.workspace) | {"theme": GARDEN.model_dump()}
    desk.workspace.puzzle_file(MONDAY, "classic").write_text(json.dumps(changed))
    assert "PINE is in the theme, but is not listed" in str(faults(desk.workspace))


def test_another_generators_own_theme_key_is_kept_as_it_was(desk):
    plain, own = queued(desk, "plain"), queued(desk, "own", theme="animals")
    assert own.proposal.file.hash == plain.proposal.file.hash
    assert own.proposal.unknown_keys == ("theme",)


def test_the_calendar_says_what_waits_for_whom(desk):
    desk.workspace.settings_file.write_text("require_sign_off = true")
    drop(desk.workspace, "kids", mode="kids-mini", letters="ARF/LOR/HGU")
    drop(desk.workspace, "mini", mode="mini", letters="ALT/HSE/UON")
    desk.keep(queued(desk).noted("Is TARN fair?", "pat", desk.now()).changed(held=True))
    plan_theme(desk, MONDAY, WINTER.having(["snow"]), ["mega"])
    [slots] = calendar.glances(desk, MONDAY, 1, EditorSession(desk).summary).values()
    mini, classic, mega, kids_mini, _ = slots
    assert calendar.day_summary([mega]) == ""
    assert calendar.day_summary([mini, mega]) == "1 empty, 1 to review"
    assert calendar.day_summary([classic]) == "1 of 1 for a second opinion"
    assert calendar.day_summary([mini, kids_mini]) == "1 to review, 1 for producer"
    assert calendar.day_summary(slots) == "5 of 5 unfinished"
    assert calendar.theme_of_day(slots) == "Winter"
    assert (slots[1].notes, slots[1].off_curve, slots[1].wanted) == (1, 1, "medium")
    longest = max(map(len, desk.evaluate(desk.review("star")).words(Verdict.LISTED)))
    assert len(slots[1].headline) == longest


def test_each_person_has_one_signed_note_which_the_record_keeps(desk):
    at = dt.datetime(2026, 12, 2, 12, tzinfo=dt.UTC)
    review = queued(desk).noted("one", "ada", at).noted("two", "pat", at).noted("three", "ada", at)
    assert review.noted("", "ada", at).noted("", "pat", at).draft_file is None
    desk.keep(review)
    desk.writer.wait()
    approve(desk)
    lines = [line.strip() for line in slot_history.history_lines(desk, MONDAY, "classic")]
    assert [line for line in lines if line.startswith("Note")] == [
        "Note: two (pat, 2 Dec)",
        "Note: three (ada, 2 Dec)",
    ]


def test_two_copies_of_a_draft_keep_everyones_notes_when_they_meet(desk):
    review, at = queued(desk), desk.now()
    ours = review.noted("one", "ada", at).draft_file
    theirs = review.noted("two", "pat", at).noted("three", "ada", at).draft_file
    both = merged(ours, theirs)
    assert [(n.editor, n.text) for n in both.notes] == [("ada", "one / three"), ("pat", "two")]
    assert adds_to(theirs, ours) is True
    assert adds_to(theirs, both) is False
    assert adds_to(ours, None) is True
