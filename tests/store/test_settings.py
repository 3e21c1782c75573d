"""Reading and saving handcap.toml, and a person's own preferences."""

import pytest

from editor.games.catalog import Catalog
from editor.games.grid.settings import GridSettings
from editor.messages.errors import BadInput, Refused
from editor.store.preferences import load_preferences, preferences_problem, update_preferences
from editor.store.settings import Curve, Settings, load_settings, save_settings

OURS = """\
# Zoë's team
Require-Sign-Off = true  # the producer asked

[Curve]  # gentle
# a hard start
Mon = " Hard"
SUNDAY = "medium"

[grid.modes."Kids Mini"]
# for little ones
Band = [5, 9]

[grid.modes.mega]
band = [40, 90]
"""


def with_bands(settings, bands):
    modes = {mode: {"band": band} for mode, band in bands.items()}
    return settings.with_table(GridSettings(modes=modes))


CURVE = ("hard", "easy", "medium", "hard", "medium", "hard", "medium")
READ = with_bands(
    Settings(require_sign_off=True, curve=Curve.of(CURVE)), {"kids-mini": (5, 9), "mega": (40, 90)}
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_settings_are_read_however_they_were_saved(workspace, encoding, end):
    workspace.settings_file.write_bytes(OURS.replace("\n", end).encode(encoding))
    assert load_settings(workspace, Catalog()) == READ


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("require_signoff = true", 'Did you mean "require_sign_off"'),
        ('require_sign_off = "no"', "true or false"),
        ('[curv]\nmonday = "easy"', 'Did you mean "curve"'),
        ('[curve]\nmondya = "easy"', 'Did you mean "monday"'),
        ('[curve]\nmonday = "tough"', 'one of easy, medium, hard, not "tough"'),
        ('[curve]\nmon = "easy"\nmonday = "hard"', "monday appears twice"),
        ('curve = ["easy"]', "must be a table"),
        ("seed = 1\nSEED = 2", "appears twice"),
        ("editor = 7", "editor must be a name in quotes"),
        ("modes = []", "at least one mode"),
        ('modes = "mini"', "modes must be a list"),
        ("sat = 1", '"sat" is not a setting'),
        ("curve.mon = 1", "curve: monday must be one of"),
        ("modes = [1]", 'modes: "1" is not a mode'),
        ("games = []", '"games" is not a setting'),
        ("[lader]", 'Did you mean "ladder"'),
        ("ladder = 3", "ladder: It must be a table"),
        ("[grid]\nsize = 4", 'grid: "size" is not a setting'),
        ("[ladder]\ntaget = 'warm'", 'Did you mean "target"'),
    ],
)
def test_a_mistake_is_named(workspace, text, cause):
    workspace.settings_file.write_text(text)
    with pytest.raises(BadInput, match=cause):
        load_settings(workspace, Catalog())


def test_saving_keeps_comments_and_spellings_inside_tables_too(workspace):
    workspace.settings_file.write_text(OURS, "utf-8")
    wanted = READ.changed(
        seed=4,
        require_sign_off=False,
        curve=Curve.of(("easy", "hard", *CURVE[2:])),
    )
    wanted = with_bands(wanted, {"kids-mini": (6, 9), "mini": (1, 2)})
    save_settings(workspace, Catalog(), wanted)
    assert load_settings(workspace, Catalog()) == wanted
    assert {
        "# Zoë's team",
        "Require-Sign-Off = false  # the producer asked",
        "[Curve]  # gentle",
        "# a hard start",
        'Mon = "easy"',
        "# for little ones",
        '[grid.modes."Kids Mini"]',
        "Band = [6, 9]",
    } <= set(workspace.settings_file.read_text("utf-8").splitlines())


@pytest.mark.parametrize("start", ["", "bands = {mini = [3, 4]}\ncurve.fri = 'easy'\n"])
def test_saving_into_other_layouts(workspace, start):
    workspace.settings_file.write_text(start)
    save_settings(workspace, Catalog(), READ)
    assert load_settings(workspace, Catalog()) == READ


def test_saving_keeps_what_someone_else_changed_meanwhile(workspace):
    shown = Settings()
    save_settings(workspace, Catalog(), shown.changed(seed=1), shown)
    save_settings(workspace, Catalog(), shown.changed(require_sign_off=True), shown)
    with pytest.raises(Refused, match="Someone else has just changed seed"):
        save_settings(workspace, Catalog(), shown.changed(seed=2), shown)
    assert load_settings(workspace, Catalog()) == Settings(seed=1, require_sign_off=True)


def test_one_bad_preference_does_not_lose_the_others(tmp_path):
    update_preferences()
    assert preferences_problem() == ""
    text = '{"Editor": "Ada", "theme": "Dark", "recent": 3}'
    (tmp_path / "user/preferences.json").write_text(text)
    assert "recent" in preferences_problem()
    update_preferences(heat_map=True)
    loaded = load_preferences()
    assert (loaded.editor, loaded.theme, loaded.heat_map) == ("Ada", "dark", True)
    assert (tmp_path / "user/preferences.damaged.json").read_text() == text
