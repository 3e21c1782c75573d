"""Making and finding a workspace, and writing safely within it."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from editor.desk.core.desk import Desk
from editor.games.catalog import Catalog
from editor.games.grid.settings import GridSettings
from editor.messages.errors import BadInput, Refused
from editor.store.preferences import load_preferences, remember_workspace, update_preferences
from editor.store.settings import Settings, load_settings, save_settings
from editor.store.workspace import Workspace, find_workspace
from editor.words.verdict import Strictness


def test_init_writes_what_git_needs_and_replaces_nothing(workspace):
    assert (workspace.root / ".gitattributes").read_text() == "* -text\n"
    (workspace.root / ".gitignore").write_text("mine\n")
    workspace.initialise()
    assert (workspace.root / ".gitignore").read_text() == "mine\n"
    assert "/tmp/" in (workspace.queue / ".gitignore").read_text()


def test_the_order_in_which_a_workspace_is_found(tmp_path, monkeypatch):
    flag, variable, current, recent = (Workspace(tmp_path / name) for name in "abcd")
    for workspace in (flag, variable, current, recent):
        workspace.initialise()
    assert find_workspace(None).root == (tmp_path / "user" / "workspace").resolve()
    remember_workspace(recent.root)
    assert find_workspace(None).root == recent.root
    monkeypatch.chdir(current.root)
    assert find_workspace(None).root == current.root
    monkeypatch.setenv("HANDCAP_WORKSPACE", str(variable.root))
    assert find_workspace(None).root == variable.root
    assert find_workspace(flag.root).root == flag.root


def test_a_mistyped_workspace_is_refused(tmp_path):
    (tmp_path / "holiday.jpg").write_text("")
    for folder in (tmp_path / "typo", tmp_path, tmp_path / "holiday.jpg"):
        with pytest.raises(BadInput, match="handcap init"):
            find_workspace(folder)


@pytest.mark.skipif(os.name != "posix", reason="other systems allow other names")
@pytest.mark.parametrize("name", ["~nobody-by-this-name/a", "x" * 300])
def test_a_name_that_no_folder_can_have_is_bad_input(name):
    with pytest.raises(BadInput, match="cannot be a workspace"):
        find_workspace(Path(name))


def test_the_order_in_which_the_editor_is_named(workspace, monkeypatch):
    monkeypatch.setenv("LOGNAME", "login")
    assert Desk(workspace).editor == "login"
    workspace.settings_file.write_text('editor = "team"')
    assert Desk(workspace).editor == "team"
    update_preferences(editor="own")
    assert Desk(workspace).editor == "own"
    monkeypatch.setenv("HANDCAP_EDITOR", "variable")
    assert (Desk(workspace).editor, Desk(workspace, "flag").editor) == ("variable", "flag")


@pytest.mark.parametrize("has_links", [True, False])
def test_create_never_replaces(workspace, monkeypatch, has_links):
    def no_links(*_):
        raise OSError(errno.EPERM, "no hard links here")

    if not has_links:
        monkeypatch.setattr(os, "link", no_links)
    path = workspace.approved / "x.json"
    workspace.create(path, b"first")
    with pytest.raises(FileExistsError):
        workspace.create(path, b"second")
    assert path.read_bytes() == b"first"
    assert not list(workspace.scratch.glob("*.tmp"))


def test_a_full_disk_gives_a_plain_error_and_leaves_the_old_file(workspace, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = workspace.root / "x"
    workspace.replace(path, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refused, match="No space left"):
        workspace.replace(path, b"new")
    assert path.read_bytes() == b"old"


def test_settings_are_saved_with_a_persons_comments_kept(workspace):
    assert load_settings(workspace, Catalog()) == Settings()
    workspace.settings_file.write_bytes(
        '# ours\r\nStrictness = "Broad"\r\n[bands]\r\n"Kids Mini" = [5, 9]\r\n'.encode("utf-8-sig")
    )
    loaded = load_settings(workspace, Catalog())
    assert loaded.strictness == "broad"
    assert loaded.games == (GridSettings(modes={"kids-mini": {"band": (5, 9)}}),)
    wanted = loaded.changed(strictness=Strictness.STRICT, modes=("mini",))
    wanted = wanted.with_table(GridSettings(modes={"mega": {"band": (1, 2)}}))
    save_settings(workspace, Catalog(), wanted)
    assert load_settings(workspace, Catalog()) == wanted
    assert "# ours" in workspace.settings_file.read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('strictnes = "broad"', 'Did you mean "strictness"'),
        ('strictness = "loose"', "strictness must be one of strict, everyday, broad"),
        ("seed = true", "seed must be a whole number"),
        ("modes = []", "at least one"),
        ("[bands]\nmini = [30, 12]", "mini: It must be from 30"),
        ("schema = 2", "newer Handcap"),
        ("editor = ada", "not valid TOML"),
    ],
)
def test_a_bad_setting_is_named(workspace, text, cause):
    workspace.settings_file.write_text(text)
    with pytest.raises(BadInput, match=f"handcap.toml: .*{cause}"):
        load_settings(workspace, Catalog())


def test_preferences_from_a_newer_release_are_left_alone(tmp_path):
    update_preferences(theme="dark")
    assert load_preferences().theme == "dark"
    path = tmp_path / "user" / "preferences.json"
    path.write_text('{"schema": 2}')
    update_preferences(theme="light")
    assert path.read_text() == '{"schema": 2}'


@pytest.mark.parametrize("write", [Workspace.create, Workspace.replace])
def test_a_write_makes_the_folders_that_it_needs_and_leaves_nothing_behind(workspace, write):
    shutil.rmtree(workspace.scratch)
    write(workspace, workspace.drafts / "a.json", b"a long enough text")
    assert (workspace.drafts / "a.json").read_bytes() == b"a long enough text"
    assert list(workspace.scratch.iterdir()) == []
