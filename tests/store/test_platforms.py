"""What Windows and macOS do to files. On other systems, their errors are simulated."""

import errno
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from editor.messages.errors import BadInput, Refused
from editor.store import exports, files
from editor.store.workspace import named_workspace, new_workspace


def refuse_to_replace(monkeypatch, number):
    def refuse(source, target):
        raise OSError(number, "Refused.", str(source), None, str(target))

    monkeypatch.setattr(Path, "replace", refuse)


@pytest.mark.parametrize("name", ["desktop.ini", "Thumbs.db", ".DS_Store"])
def test_a_folder_that_looks_empty_can_be_a_workspace(tmp_path, name):
    (tmp_path / name).touch()
    assert new_workspace(tmp_path).root == named_workspace(tmp_path).root == tmp_path.resolve()
    (tmp_path / "letter.txt").touch()
    with pytest.raises(BadInput, match="already holds other things"):
        new_workspace(tmp_path)


def test_a_workbook_that_is_open_elsewhere_is_named_as_the_cause(tmp_path, monkeypatch):
    path = tmp_path / "kids.xlsx"
    path.write_bytes(b"old")
    if sys.platform != "win32":
        refuse_to_replace(monkeypatch, errno.EACCES)
    with path.open("rb"), pytest.raises(Refused, match="open in another program") as refusal:
        exports.overwrite(path, b"new")
    assert "disk" not in refusal.value.message
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [(path.name, b"old")]


def test_a_folder_in_the_way_is_named_as_the_cause(tmp_path):
    (tmp_path / "kids.xlsx").mkdir()
    with pytest.raises(Refused, match="A folder has that name"):
        exports.overwrite(tmp_path / "kids.xlsx", b"new")


@pytest.mark.parametrize("name", ["nul.csv", "aux/a.json", "at 10:30.csv"])
def test_on_windows_nothing_is_written_under_a_reserved_name(tmp_path, monkeypatch, name):
    monkeypatch.setattr(files, "_ON_WINDOWS", True)
    with pytest.raises(Refused, match="Choose another name"):
        exports.overwrite(tmp_path / name, b"new")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("number", [errno.ENOENT, errno.ENAMETOOLONG])
def test_a_path_that_is_too_long_is_named_as_the_cause(tmp_path, monkeypatch, number):
    monkeypatch.setattr(files, "_ON_WINDOWS", True)
    refuse_to_replace(monkeypatch, number)
    with pytest.raises(Refused, match=r"Refused\. The path is too long"):
        exports.overwrite(tmp_path / f"{'a' * 240}.csv", b"new")


@pytest.mark.parametrize(
    ("answer", "kept"), [(None, b"new"), (errno.ENOTSUP, b"new"), (errno.EIO, b"old")]
)
def test_on_macos_the_drive_is_flushed_before_a_file_is_replaced(
    tmp_path, monkeypatch, answer, kept
):
    path = tmp_path / "draft.json"
    flushes = []
    path.write_bytes(b"old")

    def fcntl(_descriptor, request):
        flushes.append((request, path.read_bytes()))
        if answer:
            raise OSError(answer, "No")

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    try:
        exports.overwrite(path, b"new")
    except Refused:
        assert answer == errno.EIO
    assert flushes[0] == (51, b"old")
    assert path.read_bytes() == kept
