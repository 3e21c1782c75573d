"""Editing modes in the Settings dialog, and a board with a long tile, in the real window."""

import tomllib

from tests.support import drop


def saved(workspace):
    return tomllib.loads(workspace.settings_file.read_text())


def test_a_mode_is_added_changed_and_removed(ui, workspace):
    ui.press("Ctrl+,")
    modes = ui.dialog.modes
    ui.click(modes.add)
    ui.dialog.label.setText("Big Sunday")
    ui.dialog.tiles.setText("Q")
    ui.press("Return")
    assert "tiles of 2 to 4 letters" in ui.dialog.remark.text()
    ui.dialog.tiles.setText("Qu")
    ui.press("Return")
    modes.bands["big-sunday"][0].setValue(70)
    ui.click(modes.rules["mini"])
    ui.dialog.points["listed"].setValue(3)
    ui.press("Return")
    assert not workspace.settings_file.exists()
    ui.click(ui.dialog.accept_button)
    assert saved(workspace)["grid"]["modes"] == {
        "big-sunday": {"size": 6, "tiles": ["qu"], "band": [70, 180]},
        "mini": {"points": {"listed": 3, "bonus": 1}},
    }
    assert "big-sunday" in ui.desk.settings.modes

    ui.press("Ctrl+,")
    for name in ("big-sunday", "mini"):
        ui.click(ui.dialog.modes.rules[name])
        ui.click(ui.dialog.remove)
    ui.click(ui.dialog.accept_button)
    assert "grid" not in saved(workspace)
    assert "big-sunday" not in ui.desk.catalog.modes


def test_a_band_is_saved_as_the_modes_own_in_place_of_a_bands_table(launch, workspace):
    workspace.settings_file.write_text("# Ours\n[bands]\nmini = [10, 28]\n")
    drop(workspace)  # An empty workspace would generate boards meanwhile, and save a seed.
    ui = launch(workspace)
    ui.press("Ctrl+,")
    modes = ui.dialog.modes
    assert [box.value() for box in modes.bands["mini"]] == [10, 28]
    # A band that is still back to front survives a visit to another mode's rules.
    modes.bands["mini"][0].setValue(35)
    ui.click(modes.rules["classic"])
    ui.press("Return")
    modes.bands["mini"][1].setValue(40)
    ui.click(ui.dialog.accept_button)
    assert saved(workspace) == {"grid": {"modes": {"mini": {"band": [35, 40]}}}}
    assert "# Ours" in workspace.settings_file.read_text()
    assert ui.desk.catalog.modes["mini"].band == (35, 40)


def test_a_key_pressed_again_gives_the_long_tile(launch, workspace):
    workspace.settings_file.write_text('[grid.modes.classic]\ntiles = ["qu"]')
    drop(workspace, letters="SITE/ENAL/DORS/MUCH")
    ui = launch(workspace)
    ui.wait(lambda: ui.open_id == "star")
    ui.press("E", "Q")
    assert "quite" not in ui.panel.board.entries
    ui.press("Q")
    assert ui.side.board.accessibleName().startswith("Board: QU I T E,")
    assert ui.panel.board.entries["quite"].paths[0] == (0, 1, 2, 3)


def test_typing_goes_on_past_a_tile_that_could_be_long(launch, workspace):
    workspace.settings_file.write_text('[grid.modes.classic]\ntiles = ["qu"]')
    drop(workspace, letters="STAR/ENAL/DORS/MUCH")
    ui = launch(workspace)
    ui.wait(lambda: ui.open_id == "star")
    ui.press("E", *"QQITEQUIP")
    assert ui.panel.board.letters[:8] == ("qu", *"itequip")
