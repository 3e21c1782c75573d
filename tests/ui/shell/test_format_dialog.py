"""The dialog that learns a game's format from one of its files."""

import json

from tests.desk.game_format.shapes import ROWS, save


def test_a_dropped_file_is_learned_once_an_ambiguous_field_is_chosen(ui, workspace):
    ui.window.action["learn_format"].trigger()
    dialog = ui.dialog
    ui.drop_file(save("notes.json", {"title": "No board"}).resolve(), on=dialog)
    assert "No board was found" in dialog.remark.text()

    sample = {"grid": ROWS, "a": ["line", "star"], "b": ["done", "nail"]}
    ui.drop_file(save("sample.json", sample).resolve(), on=dialog)
    assert "Which field holds the listed words?" in ui.visible_text(dialog)
    assert not dialog.accept_button.isEnabled()
    ui.press("Down")
    assert json.loads(dialog.written.toPlainText()) == sample
    assert not workspace.settings_file.exists()
    ui.click(dialog.accept_button)
    assert ui.desk.settings.format_of("grid").keys["listed"] == (("a",),)
