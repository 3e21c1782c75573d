"""Nobody outside a team can work out its boards."""

import json
import tomllib

import pytest

from editor.cli.main import run

pytestmark = pytest.mark.own_seed

GENERATE = "generate", "--from", "2099-01-05", "--days", "2", "--mode", "mini"


@pytest.fixture
def boards(capsys):
    def generate(folder, *more):
        capsys.readouterr()
        assert run([*GENERATE, *more, "--workspace", str(folder), "--json"]) == 0
        return json.loads(capsys.readouterr().out)["ids"]

    return generate


def seed_of(folder):
    return tomllib.loads((folder / "handcap.toml").read_text())["seed"]


def test_init_gives_each_workspace_its_own_and_the_flag_repeats_a_run(tmp_path, boards):
    a, b, c, d = folders = [tmp_path / name for name in "abcd"]
    for folder in folders:
        run(["init", str(folder)])
    assert len(set(map(seed_of, folders))) == 4
    assert boards(a) != boards(b)
    assert boards(c, "--seed", "3") == boards(d, "--seed", "3")


def test_a_workspace_with_none_gets_one_and_keeps_its_settings(workspace, tmp_path, boards):
    text = "# Ours\nlook_ahead_days = 1\n\n[bands]\nmini = [12, 30]\n"
    workspace.settings_file.write_text(text)
    made = boards(workspace.root)
    lines = workspace.settings_file.read_text().splitlines()
    assert [
        line for line in lines if line != f"seed = {seed_of(workspace.root)}"
    ] == text.splitlines()
    run(["init", str(tmp_path / "other")])
    assert boards(tmp_path / "other", "--seed", str(seed_of(workspace.root))) == made


def test_a_replacement_needs_one_too(handcap, workspace):
    board = handcap("add", "GRE/STE/ALN", "--mode", "mini", "--date", "2099-01-05")
    assert handcap("reject", board["id"], "--reason", "dull")["replacement"]
    assert seed_of(workspace.root) != 0


def test_a_seed_that_was_chosen_stays(workspace, boards):
    workspace.settings_file.write_text("seed = 0")
    boards(workspace.root)
    assert workspace.settings_file.read_text() == "seed = 0"
