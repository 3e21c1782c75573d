"""A command imports only what it needs, and `--verbose` says what it does."""

import json
import subprocess
import sys
import tomllib

import pytest

from editor.cli.main import run
from tests.support import STAR

LIST_MODULES = """
import json, sys
from editor.cli.entry import main
try:
    main()
finally:
    print(json.dumps(list(sys.modules)), file=sys.stderr)
"""


def modules_imported_by(*arguments):
    command = [sys.executable, "-c", LIST_MODULES, *arguments]
    return set(json.loads(subprocess.run(command, capture_output=True, check=True).stderr))


@pytest.mark.parametrize("flag", ["--version", "--help"])
def test_the_version_and_the_help_import_no_command(flag):
    modules = modules_imported_by(flag)
    assert not {"editor.desk", "editor.store", "editor.words", "pydantic", "rich"} & modules


def test_a_command_imports_no_other_group_of_commands(workspace):
    modules = modules_imported_by("queue", "--workspace", str(workspace.root))
    assert {name for name in modules if name.endswith("_commands")} == {"editor.cli.queue_commands"}


def test_a_misspelt_command_is_named(handcap):
    assert 'Did you mean "generate"?' in handcap("genrate", code=2)["error"]["message"]


def test_verbose_says_what_was_chosen_and_written_and_leaves_the_json_alone(workspace, capsys):
    add = ["add", STAR, "--mode", "classic", "--json", "--workspace", str(workspace.root)]
    assert run([*add, "--verbose"]) == 0
    printed = capsys.readouterr()
    assert str(workspace.root) in printed.err
    assert f"{json.loads(printed.out)['id']}.json" in printed.err
    assert run(add) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.own_seed
def test_verbose_keeps_the_seed_to_itself(tmp_path, capsys):
    assert run(["init", "desk", "--verbose"]) == 0
    assert (
        run(["generate", "--days", "1", "--mode", "mini", "--workspace", "desk", "--verbose"]) == 0
    )
    seed = tomllib.loads((tmp_path / "desk" / "handcap.toml").read_text())["seed"]
    printed = capsys.readouterr()
    assert "handcap.toml" in printed.err
    assert str(seed) not in printed.out + printed.err
