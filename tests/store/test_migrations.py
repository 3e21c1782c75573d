"""Each shape that an earlier release stored is read as today's, and its file is left alone."""

import json
import tomllib

import pytest

from editor.desk.core.desk import Desk
from editor.games.catalog import Catalog
from editor.games.grid.settings import GridSettings
from editor.games.models import table_of
from editor.games.protocol import Band
from editor.messages.errors import BadInput, Refused
from editor.store import migrations
from editor.store.drafts import Draft, draft_file
from editor.store.formats import Note
from editor.store.proposals import parse_proposal
from editor.store.settings import load_settings, save_settings
from tests.support import approve, drop, queued

SIGNED = {"text": "Fine.", "editor": "pat", "at": "2026-12-01T09:00:00Z"}
BANDS = """\
[bands]  # agreed in May
# for little ones
"Kids Mini" = [5, 9]  # Pat's choice
mega = [40, 90]

[grid.modes.kids-mini]
band = [7, 20]
"""


def write_draft(desk, **fields):
    """Gives the board "star" a draft with these keys, and returns its path."""
    review = queued(desk)
    path = draft_file(desk.workspace, review.proposal.file)
    stored = json.loads(review.changed(held=True).draft_file.encode())
    desk.workspace.replace(path, json.dumps(stored | fields).encode())
    desk.refresh()
    return path


def test_an_unsigned_note_becomes_the_first_of_the_notes(desk):
    path = write_draft(desk, note="Ask Pat.", notes=[SIGNED])
    assert desk.review("star").draft.notes == (Note(text="Ask Pat."), Note(**SIGNED))
    assert json.loads(path.read_bytes())["note"] == "Ask Pat."

    desk.keep(desk.review("star").changed(held=False))
    desk.writer.wait()
    saved = json.loads(path.read_bytes())
    assert "note" not in saved
    assert saved["notes"] == [{"text": "Ask Pat.", "editor": "", "at": None}, SIGNED]
    assert approve(desk).draft.notes == (Note(text="Ask Pat."), Note(**SIGNED))


def test_an_empty_note_is_no_note(desk):
    write_draft(desk, note="")
    assert (desk.review("star").draft.notes, desk.problems) == ((), [])


@pytest.mark.parametrize("fields", [{"note": 3}, {"note": "Ask Pat.", "notes": 3}])
def test_a_damaged_note_is_still_damage(desk, fields):
    write_draft(desk, **fields)
    assert [problem.error_code for problem in desk.problems] == ["set_aside"]


def test_one_draft_in_the_old_shape_and_the_new_is_no_conflict(desk):
    path = write_draft(desk, note="Ask Pat.")
    path.with_name("star 2.json").write_bytes(desk.review("star").draft_file.encode())
    desk.refresh()
    assert desk.conflicts == []


@pytest.mark.parametrize(
    ("logged", "code"),
    [
        ({"reason": "UK spelling of TIRE"}, "uk_spelling"),
        ({"reason": "mostly a name"}, "name"),
        ({"reason": "form of the name TONY"}, "name"),
        ({"reason": "rare word"}, None),
        ({"reason": "mostly a name", "reason_code": "ruling"}, "ruling"),
    ],
)
def test_a_logged_word_gets_a_reason_code_from_its_wording(logged, code):
    review = migrations.review_with_reason_codes("grid", {"words": {"word": logged}})
    assert review["words"]["word"].get("reason_code") == code


def test_a_proposal_that_was_worked_on_stays_the_board_that_it_was(desk, workspace):
    drop(workspace, requiredWords=["star", "line", "dope"])
    assert Desk(workspace).review("star").proposal.payload.listed == ["dope", "line", "star"]

    by_own_keys = parse_proposal("star", workspace.proposal_file("star").read_text(), desk.catalog)
    desk.drafts.save(by_own_keys, Draft.untouched(by_own_keys).model_copy(update={"held": True}))
    review = Desk(workspace).review("star")
    assert (review.proposal.payload.listed, review.draft.held) == (None, True)
    assert desk.queue.reread(by_own_keys.file) == by_own_keys


def bands(workspace):
    modes = Catalog().configured(load_settings(workspace, Catalog()).games).modes
    return {name: mode.band for name, mode in modes.items()}


def with_band(settings, mode, band):
    return settings.with_table(table_of(GridSettings, settings.games).with_band(mode, Band(*band)))


def save_band(workspace, mode, band):
    settings = load_settings(workspace, Catalog())
    save_settings(workspace, Catalog(), with_band(settings, mode, band))
    return workspace.settings_file.read_text()


def test_a_bands_table_reads_as_each_modes_own_band(workspace):
    workspace.settings_file.write_text(BANDS)
    migrated = load_settings(workspace, Catalog())
    workspace.settings_file.write_text(
        "[grid.modes.kids-mini]\nband = [5, 9]\n[grid.modes.mega]\nband = [40, 90]"
    )
    assert migrated == load_settings(workspace, Catalog())


def test_a_bands_table_may_name_a_teams_mode_by_its_label_or_a_game_with_no_band(workspace):
    workspace.settings_file.write_text(
        '[Bands]\nSunday = [1, 2]\nladder = [3, 4]\n[grid.modes.big]\nsize = 6\nlabel = "Sunday"'
    )
    assert (bands(workspace)["big"], bands(workspace)["ladder"]) == ((1, 2), None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bands = 3", "bands must be a table with lines such as classic"),
        ("[bands]\nclasic = [1, 2]", 'bands: .*Did you mean "classic"'),
        ("[bands]\nmini = [30, 12]", "bands: mini: .*30"),
        ('[bands]\nmini = ["1", 5]', "bands: mini: .*the fewest and the most"),
        ('[bands]\nmini = [1, 5]\n"MINI" = [1, 5]', "bands: mini appears twice"),
        ("[bands]\nmini = [1, 5]\n[grid.modes.mini]\nband = 3", "grid: modes.mini: band: "),
    ],
)
def test_a_mistake_in_a_bands_table_is_named(workspace, text, cause):
    workspace.settings_file.write_text(text)
    with pytest.raises(BadInput, match=f"handcap.toml: {cause}"):
        load_settings(workspace, Catalog())


def test_saving_a_band_takes_its_line_out_of_the_bands_table_and_keeps_the_comments(workspace):
    workspace.settings_file.write_text(BANDS)
    text = save_band(workspace, "kids-mini", (6, 9))
    assert tomllib.loads(text) == {
        "bands": {"mega": [40, 90]},
        "grid": {"modes": {"kids-mini": {"band": [6, 9]}}},
    }
    text = save_band(workspace, "mega", (41, 90))
    assert (bands(workspace)["kids-mini"], bands(workspace)["mega"]) == ((6, 9), (41, 90))
    for comment in ("# agreed in May", "# for little ones", "# Pat's choice"):
        assert comment in text


def test_saving_the_usual_band_leaves_neither_old_value(workspace):
    workspace.settings_file.write_text(BANDS)
    text = save_band(workspace, "kids-mini", (8, 18))
    assert tomllib.loads(text) == {"bands": {"mega": [40, 90]}}


@pytest.mark.parametrize(
    "text",
    [
        "[bands]\nmini = [3, 4]\n",
        "bands = {mini = [3, 4]}  # ours\n",
        "bands.mini = [3, 4]  # ours\n",
        "bands.mini = [3, 4]  # ours\nseed = 1\nbands.mega = [5, 6]\n",
        "[BANDS]\r\nMini = [\r\n  3,  # ours\r\n  4,\r\n]\r\n",
    ],
)
def test_a_band_is_saved_over_any_layout_of_the_bands_table(workspace, text):
    workspace.settings_file.write_bytes(text.encode())
    before = bands(workspace)
    saved = save_band(workspace, "mini", (5, 9))
    assert bands(workspace) == before | {"mini": (5, 9)}
    assert ("# ours" in saved) is ("# ours" in text)


def test_a_band_that_someone_has_just_changed_in_the_bands_table_is_not_overwritten(workspace):
    workspace.settings_file.write_text(BANDS)
    shown = load_settings(workspace, Catalog())
    workspace.settings_file.write_text(BANDS.replace("[40, 90]", "[45, 90]"))
    with pytest.raises(Refused, match="Someone else has just changed band"):
        save_settings(workspace, Catalog(), with_band(shown, "mega", (41, 90)), shown)
    save_settings(workspace, Catalog(), with_band(shown, "kids-mini", (6, 9)), shown)
    assert (bands(workspace)["kids-mini"], bands(workspace)["mega"]) == ((6, 9), (45, 90))
