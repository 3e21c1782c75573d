"""Modes that a team has added or changed, from the settings to the archive."""

import datetime as dt
import json
import shutil

import jsonschema
import pytest

from editor.desk import json_output
from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.qa.verifying import verify
from editor.desk.qa.why import why
from editor.desk.reports.clues import Clues
from editor.desk.reports.searching import Search
from editor.desk.review import editing
from editor.desk.schedule import calendar
from editor.desk.schedule.publishing import publish
from editor.games.catalog import Catalog
from editor.games.grid.edits import MoveWords, Retile
from editor.games.grid.formats import GridPuzzleFile
from editor.games.grid.settings import GridSettings
from editor.games.protocol import Level
from editor.messages.errors import BadInput, Refused
from editor.store.settings import load_settings, save_settings
from editor.words.verdict import Verdict
from tests.support import MONDAY, STAR, approve, bundled_schema, codes, drop, faults, puzzle, queued

BIG = '[grid.modes.big]\nsize = 6\nmin_length = 5\nband = [60, 140]\ntiles = ["qu"]\n'
DICE = '[grid.modes.dice]\nsize = 4\ntiles = ["QU"]\npoints = { listed = 5, bonus = 3 }\n'
QUITE = "[QU]ITE/ENAL/DORS/MUCH"
ENDLESS = "ssnsns/seeeee/ssnlss/sseses/essnss/asesee"


def set_modes(desk, text):
    desk.workspace.settings_file.write_text(text)
    desk.refresh()


@pytest.fixture
def shipped(desk):
    set_modes(desk, DICE)
    queued(desk, mode="dice", letters=QUITE)
    approve(desk)
    return puzzle(desk.workspace, "2027-01-04-dice")


def test_a_long_tile_counts_letters_for_length_and_points_and_once_in_a_path(desk, shipped):
    assert shipped["letters"][0] == ["qu", "i", "t", "e"]
    assert shipped["paths"]["quit"] == [0, 1, 2]
    assert shipped["points"] == {
        "listed": 5 * sum(map(len, shipped["listed"])),
        "bonus": 3 * sum(map(len, shipped["bonus"])),
    }
    jsonschema.validate(shipped, bundled_schema("puzzle", GridPuzzleFile))
    play = desk.catalog.game("dice").play(desk.archive.published(MONDAY, "dice"), desk.context)
    assert play.submit("quit").message == "QUIT: listed, 20 points."
    assert "QU is one tile" in why(desk, "quite", MONDAY, "dice").explanation.message
    assert "played whole" in why(desk, "qats", MONDAY, "dice").explanation.message
    assert Search(desk).answers("quit", Clues(board="QUITE ENAL DORS MUCH"))[0].date == MONDAY


@pytest.mark.parametrize("later", ["", "[grid.modes.dice]\nsize = 5\nmin_length = 6\n"])
def test_a_puzzle_keeps_its_rules_when_its_mode_is_changed_or_removed(
    desk, shipped, clock, tmp_path, later
):
    set_modes(desk, later)
    for reader in (desk, Desk(desk.workspace, now=clock)):
        assert verify(reader).faults == []
        assert why(reader, "quit", MONDAY, "dice").explanation.answer == "listed"
        assert "dice" in [cell.mode for cell in calendar.cells(reader, MONDAY, 1)]
    with pytest.raises(Refused, match="rules have changed"):
        revisions.reopen(desk, MONDAY, "dice")
    revisions.amend(desk, MONDAY, "dice", "quit", Verdict.BONUS, "too easy")
    points = puzzle(desk.workspace, "2027-01-04-dice")["points"]
    assert points["bonus"] == shipped["points"]["bonus"] + 12
    clock.time += dt.timedelta(days=60)
    assert "2027-01-04-dice.json" in publish(desk, tmp_path / "site").copied


def test_a_copy_of_the_archive_is_verified_with_no_settings(desk, shipped, tmp_path):
    copy = shutil.copytree(desk.workspace.approved, tmp_path / "copy")
    shutil.rmtree(desk.workspace.root)
    desk.workspace.initialise()
    assert verify(Desk(desk.workspace), copy).faults == []


def test_changing_a_built_in_mode_leaves_its_old_puzzles_sound(desk):
    queued(desk)
    approve(desk)
    assert "mode_rules" not in puzzle(desk.workspace)
    set_modes(desk, "[grid.modes.classic]\nmin_length = 3\n")
    assert faults(desk.workspace) == []
    assert why(desk, "rat", MONDAY, "classic").explanation.answer == "too_short"
    assert "rat" in desk.evaluate(queued(desk, "next", date="2027-01-05")).entries


def test_a_removed_mode_takes_no_new_board_and_loses_no_draft(desk, shipped):
    queued(desk, "next", mode="dice", letters=STAR, date="2027-01-05")
    desk.edit_and_save("next", MoveWords(["star"], Verdict.BONUS))
    set_modes(desk, "")
    assert "no longer a mode" in desk.problems[0].message
    with pytest.raises(BadInput, match="no longer a mode"):
        proposing.open_slots(desk, modes=["dice"])
    set_modes(desk, "[grid.modes.dice]\nsize = 4\n")
    assert desk.evaluate(desk.review("next")).entries["star"].verdict is Verdict.BONUS


def test_a_draft_with_a_tile_that_its_mode_has_lost_is_kept_and_not_approved(desk):
    set_modes(desk, DICE)
    queued(desk, mode="dice")
    desk.edit_and_save("star", Retile("[QU]TAR/ENIL/DOPE/MUCH"))
    assert json_output.queue_report(desk)[0]["letters"][0] == ["qu", "t", "a", "r"]
    set_modes(desk, "[grid.modes.dice]\nsize = 4\n")
    assert desk.evaluate(desk.review("star")).letters[0] == "qu"
    with pytest.raises(Refused, match="no QU tile"):
        approve(desk)


def test_generated_six_by_six_boards_are_clean_and_some_have_the_long_tile(desk):
    set_modes(desk, BIG)
    assert "big" in desk.settings.modes
    generated = generating.generate(desk, proposing.open_slots(desk, MONDAY, 6, ["big"]))
    boards = [desk.evaluate(desk.review(name)) for name in generated.ids]
    assert [(len(board.letters), board.flaws) for board in boards] == [(36, [])] * 6
    assert all(60 <= board.listed_count <= 140 for board in boards)
    assert any("qu" in board.letters for board in boards)
    approve(desk, generated.ids[0])
    assert faults(desk.workspace) == []


def test_a_board_with_a_long_tile_is_repaired(desk):
    set_modes(desk, DICE)
    board = desk.assess(queued(desk, mode="dice", letters="[QU]ITE/ENAL/DOSH/MUTI"))
    assert "offensive_path" in codes(board)
    repair = editing.repairs(board)[0]
    desk.edit_and_save("star", repair.edit)
    assert "offensive_path" not in codes(desk.assess(desk.review("star")))
    assert [len(row) for row in repair.letters] == [4] * 4


def test_a_board_past_the_solvers_limit_is_refused_or_if_dropped_cannot_be_approved(desk):
    set_modes(desk, BIG)
    typed = proposing.typed_review(desk, "big", {"letters": ENDLESS})
    for attempt in (proposing.add, proposing.solved):
        with pytest.raises(BadInput, match="which is the limit"):
            attempt(desk, typed)
    drop(desk.workspace, mode="big", letters=ENDLESS)
    desk.refresh()
    errors = desk.assess(desk.review("star")).at_level(Level.ERROR)
    assert [check.code for check in errors] == ["too_many_paths"]


def test_an_adopted_classic_may_have_words_of_three_letters(desk, tmp_path):
    (tmp_path / "old").mkdir()
    fields = {"letters": STAR, "listed": ["rat", "star"], "bonus": []}
    (tmp_path / "old/2024-03-05-classic.json").write_text(json.dumps(fields))
    [fault] = adopt(desk, tmp_path / "old").verification.faults
    assert fault.message.startswith("Missing")
    assert puzzle(desk.workspace, "2024-03-05-classic")["min_length"] == 3
    assert why(desk, "rat", dt.date(2024, 3, 5), "classic").explanation.answer == "listed"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("big]\nlabel = 'Big'", "modes.big: A new mode needs a size"),
        ("big]\nsize = 7", 'size must be a whole number from 3 to 6, not "7"'),
        ("mini]\nmin_lenght = 4", 'Did you mean "min_length"'),
        ("mini]\nband = [9, 2]", "band: It must be from 9"),
        ("mini]\ntiles = ['q']", "tiles of 2 to 4 letters"),
        ("mini]\ntiles = 'qu'", "tiles must be a list"),
        ("mini]\npoints = 2", "points: It must be a table"),
        ("mini]\npoints = { listed = 0 }", "listed must be a whole number from 1"),
        ("mini]\naudience = 'teen'", '"general" or "kids"'),
        ("ladder]\nsize = 4", "Choose another name"),
        ("'../up']\nsize = 4", "cannot name a mode"),
    ],
)
def test_a_mistake_in_a_modes_table_is_named(workspace, table, cause):
    workspace.settings_file.write_text(f"[grid.modes.{table}")
    with pytest.raises(BadInput, match=cause):
        load_settings(workspace, Catalog())


def test_saving_modes_writes_only_what_differs_and_keeps_comments(workspace):
    workspace.settings_file.write_text(f"# Sundays\n{BIG}{DICE}")
    settings = load_settings(workspace, Catalog())
    grid = settings.games[0].without_mode("dice").with_rules("mega", size=5, tiles=["TH"])
    save_settings(workspace, Catalog(), settings.changed(modes=("big",)).with_table(grid))
    assert load_settings(workspace, Catalog()).games == (grid,)
    assert grid.modes["mega"].model_dump() == {"tiles": ("th",)}
    assert "# Sundays" in workspace.settings_file.read_text()
    assert GridSettings().with_rules("mini", size=3, label="Mini") == GridSettings()
