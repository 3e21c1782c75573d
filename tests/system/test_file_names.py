from pathlib import Path, PureWindowsPath

import pytest

from editor.system.file_names import expand, is_clutter, windows_fault
from editor.system.locations import cache_folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("*.csv", ["a.csv", "b [1].csv"]),
        ("?.csv", ["a.csv"]),
        ("b [1].*", ["b [1].csv"]),
        ("b [1].csv", ["b [1].csv"]),
        ("*/*.xlsx", ["home/c.xlsx"]),
        ("*.json", ["*.json"]),
        ("~draft.csv", ["~draft.csv"]),
    ],
)
def test_wildcards_are_expanded_as_a_shell_would(home, typed, meant):
    home.mkdir()
    for name in ("b [1].csv", "a.csv", "._a.csv", "home/c.xlsx", "home/~$c.xlsx"):
        Path(name).touch()
    assert expand(Path(typed)) == [Path(name) for name in meant]


def test_a_tilde_is_the_home_folder(home, monkeypatch):
    monkeypatch.setenv("HANDCAP_CACHE_DIR", "~/cache")
    assert expand(Path("~/site")) == [home / "site"]
    assert cache_folder() == home / "cache"


def test_only_what_a_system_leaves_is_clutter():
    left = ["desktop.ini", "Desktop.ini", "Thumbs.db", ".DS_Store", "Icon\r", "~$words.xlsx"]
    assert list(filter(is_clutter, [*left, "icon", "desktop.ini.txt", "~draft.csv"])) == left


@pytest.mark.parametrize(
    ("path", "fault"),
    [
        ("nul.csv", "NUL for a device"),
        (r"C:\site\aux\2027-01-04.json", "AUX for a device"),
        ("Com1 .tar.gz", "COM1 for a device"),
        ("words 10:30.csv", "allow ':'"),
        ("why?.xlsx", "allow '?'"),
        (r"site.\a.json", "end in a dot"),
    ],
)
def test_names_that_windows_cannot_have(path, fault):
    assert fault in windows_fault(PureWindowsPath(path))


@pytest.mark.parametrize(
    "path", [r"C:\null\console.csv", r"..\com10.csv", r"\\server\share\a.b.csv", r"\\?\C:\a.csv"]
)
def test_names_that_windows_can_have(path):
    assert windows_fault(PureWindowsPath(path)) == ""
