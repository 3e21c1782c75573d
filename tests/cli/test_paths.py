"""Paths as Windows' shells hand them over, and the entry in Linux's menu."""

import sys
from pathlib import Path

import pytest

from editor.system import menu_entry
from tests.support import HANDCAP, drop


def test_import_expands_a_wildcard(handcap):
    Path("a.csv").write_text("mode,letters\nmini,CAT/DOG/SUN")
    Path("b.csv").write_text("mode,letters\nmini,TAE/RNS/IOL")
    assert len(handcap("import", "*.csv")["ids"]) == 2
    assert "matches 2 names" in handcap("kids", "import", "*.csv", code=2)["error"]["message"]


def test_a_tilde_is_the_home_folder_in_a_path_and_nowhere_else(
    handcap, workspace, tmp_path, monkeypatch
):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    handcap("approve", drop(workspace, date="2020-01-06"), "--accept-warnings")
    handcap("publish", "~/site")
    assert handcap("verify", "~/site")["checked"] == 1
    assert (tmp_path / "home/site/2020-01-06-classic.json").exists()
    assert not Path("~").exists()
    handcap("reject", drop(workspace, "other"), "--reason", "*")
    assert any('"*"' in path.read_text("utf-8") for path in workspace.records.rglob("*.json"))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this menu")
def test_the_menu_entry_opens_the_installed_window(handcap, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (tmp_path / "link").symlink_to(HANDCAP)  # as uv and pipx install it
    monkeypatch.setattr(sys, "argv", [str(tmp_path / "link")])
    file = tmp_path / "applications" / "handcap.desktop"
    assert handcap("add-to-menu") == {"file": str(file), "in_menu": True}
    fields = dict(line.split("=", 1) for line in file.read_text().splitlines()[1:])
    assert fields["Exec"] == f'"{Path(HANDCAP).resolve()}-window"'
    assert Path(fields["Icon"]).is_file()
    assert not handcap("add-to-menu", "--remove")["in_menu"]
    assert not file.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this menu")
def test_an_odd_folder_name_is_quoted_in_the_menu_entry():
    text = menu_entry.entry_text(Path('/my "100%" $app/handcap-window'))
    assert r'Exec="/my \\"100%%\\" \\$app/handcap-window"' in text
