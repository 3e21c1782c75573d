"""Reading levels in a workspace: its settings, its boards, and the puzzles that it has shipped."""

import pytest

from editor.desk.core.desk import Desk
from editor.desk.kids import marking, word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.words import house
from editor.games.context import Context
from editor.games.grid.edits import Agree, MoveWords
from editor.games.grid.settings import GridSettings
from editor.games.grid.solver import solve
from editor.games.grid.tiles import headings_in
from editor.games.history import History, PastBoard, Signature
from editor.games.protocol import Request
from editor.messages.errors import BadInput
from editor.store.settings import start_workspace
from editor.store.workspace import Workspace
from editor.words.facts import FactTable, KidsLabel, Mark
from editor.words.trie import Trie
from editor.words.verdict import Audience, Verdict
from tests.desk.shipping import forget_marks, set_house
from tests.support import GRID, MONDAY, approve, codes, faults, puzzle, queued

KNOT = {"letters": "KNO/PET/XUC", "mode": "kids-mini"}
KIDS_MODES = ("kids-mini", "kids-classic")


def set_level(desk, level):
    desk.workspace.settings_file.write_text(f'[grid.modes.kids-mini]\nreading_level = "{level}"')
    desk.refresh()


def entry(desk, word, name="star"):
    return desk.evaluate(desk.review(name)).entries[word]


def test_a_new_workspace_has_an_early_kids_mini_and_needs_no_advice(tmp_path):
    workspace = Workspace(tmp_path / "new")
    start_workspace(workspace)
    catalog = Desk(workspace).catalog
    mini, classic = (catalog.modes[name] for name in KIDS_MODES)
    assert (mini.reading_level, mini.band, classic.reading_level) == ("early", (6, 14), "fluent")
    assert catalog.advice_on_settings(KIDS_MODES) == ""


def test_a_workspace_with_boards_and_no_settings_keeps_its_level_and_is_told_how_to_change(desk):
    queued(desk, **KNOT)
    start_workspace(desk.workspace)
    desk.refresh()
    assert desk.catalog.modes["kids-mini"].band == (8, 18)
    assert entry(desk, "knot").verdict == "listed"
    assert 'reading_level = "early"' in desk.catalog.advice_on_settings(KIDS_MODES)
    assert desk.catalog.advice_on_settings(["classic", "kids-classic"]) == ""
    set_level(desk, "Fluent")
    assert desk.catalog.advice_on_settings(KIDS_MODES) == ""


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('kids-mini]\nreading_level = "easy"', '"early" or "fluent"'),
        ('mini]\nreading_level = "early"', 'audience = "kids"'),
        ('kids-classic]\nreading_level = "early"\nmin_length = 6', "at most 5 letters"),
    ],
)
def test_a_level_that_cannot_work_is_refused(desk, table, cause):
    desk.workspace.settings_file.write_text(f"[grid.modes.{table}")
    with pytest.raises(BadInput, match=cause):
        desk.refresh()


@pytest.mark.parametrize(
    ("shipped", "today", "reason"),
    [
        ("fluent", "early", "hard to read: silent K"),
        ("early", "fluent", "hard for an early reader: silent K"),
    ],
)
def test_a_puzzle_is_judged_by_the_level_that_it_shipped_with(desk, shipped, today, reason):
    set_level(desk, shipped)
    approve(desk, queued(desk, **KNOT).id)
    rules = puzzle(desk.workspace, "2027-01-04-kids-mini").get("mode_rules", {})
    assert rules.get("reading_level", "fluent") == shipped
    set_level(desk, today)
    assert faults(desk.workspace) == []
    [row] = (row for row in word_survey.survey(desk, MONDAY).words if row.word == "knot")
    assert row.reason == reason


def test_a_ruling_at_one_level_does_not_misplace_a_word_at_the_other(desk):
    set_level(desk, "early")
    set_house(desk, "kids-rulings", "knot", "listed")
    queued(desk, **KNOT)
    assert entry(desk, "knot").verdict == "bonus"
    desk.edit_and_save("star", Agree(["knot"]))
    approve(desk)
    assert desk.context.advise("knot", Audience.KIDS).suggestion.verdict == "listed"


def test_listing_a_hard_word_on_an_early_board_is_warned_of_until_it_is_made_required(desk):
    set_level(desk, "early")
    queued(desk, **KNOT)
    [row] = (row for row in word_survey.survey(desk).families if row.word == "knot")
    desk.edit_and_save("star", MoveWords(["knot"], Verdict.LISTED))
    assert "hard_to_read" in codes(desk.assess(desk.review("star")))
    house.change(desk, marking.required_lines(desk, row))
    assert marking.why_not_required(desk, row) == ""
    assert "hard_to_read" not in codes(desk.assess(desk.review("star")))


def test_a_typed_board_that_can_spell_a_rare_unsuitable_word_is_warned_of(desk):
    review = queued(desk, letters="NAPA/XXML/XXXX/XXXX", mode="kids-classic")
    [check] = (check for check in desk.assess(review).checks if check.code == "not_for_kids")
    assert "napalm" in check.words


def test_a_kids_themes_title_is_screened(desk):
    queued(desk, built_around={"title": "Beer o'clock", "words": ["pet"]}, **KNOT)
    assert "theme_title" in codes(desk.assess(desk.review("star")))


def generate(desk, start, days):
    made = generating.generate(desk, proposing.open_slots(desk, start, days, KIDS_MODES))
    assert not made.unfilled
    return [desk.evaluate(desk.review(name)) for name in made.ids]


def test_a_generated_week_spells_nothing_unsuitable_and_explains_every_word(desk):
    set_level(desk, "early")
    boards, vocabulary = generate(desk, MONDAY, 7), desk.context.vocabulary
    unsuitable = Trie.of(FactTable.labelled(KidsLabel.UNSUITABLE))
    assert [word for board in boards for word in solve(board.letters, unsuitable, 3)] == []
    meanings = [vocabulary.definition(w, Audience.KIDS) for b in boards for w in b.unmarked]
    assert all(meaning.endswith("[model-written]") for meaning in meanings)
    early = [entry for board in boards if board.mode.is_early for entry in board.listed]
    assert max(len(entry.word) for entry in early) <= 5
    steps = [heading for entry in early for heading in headings_in(entry.paths[0], 3)]
    assert sum(heading in (0, 2) for heading in steps) > len(steps) / 2  # right, or down


def test_boards_prefer_words_that_are_read_even_with_no_sign_off(desk):
    words = FactTable.labelled(KidsLabel.KIDS)
    read = [word for word in words if len(word) <= 6 and word[0] in "acegikmoqsuw"]
    house.change(desk, house.lines_for(desk, house.HouseList.KIDS_MARKS, read, Mark.FINE))

    def share_read(boards):
        listed = [entry.word for board in boards for entry in board.listed]
        return sum(word in read for word in listed) / len(listed)

    preferring = share_read(generate(desk, MONDAY, 3))
    forget_marks(desk)
    assert preferring > share_read(generate(desk, MONDAY.replace(year=2030), 3)) + 0.15


def test_going_back_to_the_built_in_rules_keeps_the_level():
    settings = GridSettings().with_mode("kids-mini", reading_level="early", min_length=4)
    mode = settings.reset("kids-mini").in_force["kids-mini"]
    assert (mode.reading_level, mode.min_length) == ("early", 3)


def test_an_early_mode_is_still_filled_when_every_long_word_has_been_used(vocabulary):
    every_word = Signature("", tuple(FactTable.labelled(KidsLabel.KIDS)))
    history = History(
        [PastBoard.of(MONDAY.replace(month=6), "kids-classic", "approved", every_word)]
    )
    settings = GridSettings().with_mode("kids-classic", reading_level="early")
    context = Context(vocabulary, history=history, game_settings=[settings])
    boards = [
        GRID.propose(Request(MONDAY, "kids-classic", seed, "easy"), context) for seed in (1, 2)
    ]
    assert None not in boards
    assert boards[0] != boards[1]
