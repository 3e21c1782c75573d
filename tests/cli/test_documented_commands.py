"""The commands do what docs/commands.md promises, and it names every command and flag."""

import json
import re
import shlex
import sys
from collections import defaultdict
from pathlib import Path

import pytest
import typer

from editor.cli.main import load_command, run
from editor.cli.table import COMMANDS
from editor.words.reasons import Reason
from tests.cli import documented
from tests.desk.copies import SyncTool
from tests.desk.shipping import TREE, ZEN, ship
from tests.desk.solves.solving import solve_text
from tests.games.bridge import fakes
from tests.support import STAR

USAGES = documented.usages()
SHARED_FLAGS = {"--workspace", "--editor", "--json", "--verbose"}
LONG_AGO = "--date 2020-03-03 --mode classic"
FAR_AHEAD = "--date 2099-01-05 --mode mini"


def real_flags():
    """The flags of each command that can be run, by its full name."""
    flags = {}
    for name, entry in COMMANDS.items():
        command = typer.main.get_command(load_command(name))
        runnable = {f"{name} {sub}": command.commands[sub] for sub in entry.subcommands}
        if entry.runs_alone or not entry.subcommands:
            runnable[name] = command
        for full_name, each in runnable.items():
            names = {name for parameter in each.params for name in parameter.opts}
            flags[full_name] = {name for name in names if name.startswith("--")}
    return flags


def test_the_page_names_every_command_and_flag_and_no_others():
    on_the_page = defaultdict(set)
    for usage in USAGES:
        on_the_page[usage.command] |= usage.flags | SHARED_FLAGS
    del on_the_page["--version"]
    real = real_flags()
    assert sorted(on_the_page) == sorted(real)
    # Commands that share a row share its flags, and `lexicon add` has more in the row's text.
    assert {
        name: real[name] - on_the_page[name] for name in real if real[name] - on_the_page[name]
    } == {"lexicon add": {"--pack", "--forms"}}
    assert all(f"`{flag}" in documented.PAGE for flag in (*SHARED_FLAGS, "--pack", "--forms"))
    for usage in USAGES:
        assert set(re.findall(r"--[a-z-]+", usage.text)) <= real.get(usage.command, {"--version"})


def test_the_page_names_every_reason_code():
    assert [reason for reason in Reason if f"`{reason}`" not in documented.PAGE] == []


class Calls:
    """Runs commands, and holds each one's JSON to the row of the page that it starts like."""

    def __init__(self, workspace, capsys):
        self._workspace = workspace
        self._capsys = capsys
        self.untried = {usage.text for usage in USAGES}

    def __call__(self, line, row=None, code=0):
        arguments = shlex.split(line)
        exit_code = run([*arguments, "--workspace", str(self._workspace.root), "--json"])
        printed = self._capsys.readouterr()
        assert exit_code == code, f"{line}: {printed.err}"
        if row:
            usage = next(usage for usage in USAGES if usage.text.startswith(row))
        else:
            fitting = [usage for usage in USAGES if f"{line} ".startswith(f"{usage.command} ")]
            usage = max(fitting, key=lambda usage: len(usage.command))
        value = json.loads(printed.out)
        assert value or value == [], line
        assert documented.missing_keys(usage.shape, value) == [], line
        self.untried.discard(usage.text)
        return value


def use_the_queue(call):
    call("--version")
    call("init another")
    assert call("theme set cat dog --title Pets --date 2099-01-05 --mode mini")
    assert call("theme list")
    assert call("theme clear --date 2099-01-05") == []
    [first] = call("generate --from 2099-01-05 --days 1 --mode mini")["ids"]
    board = call(f"reject {first} --reason dull")["replacement"]
    call(f"retype {board} --containing cat dog --title Pets", row="retype ID --containing")
    call(f"retype {board} --no-theme", row="retype ID --no-theme")
    call(f"retype {board} GRE/STE/ALN")
    call(f"approve {board} --accept-warnings")
    call(f"reopen {FAR_AHEAD}")
    Path("boards.txt").write_text("kids-mini CAT/DOG/PEN 2099-01-06\n")
    call("import boards.txt")
    assert call("queue")
    assert call("approve --clean", row="approve --clean")["left"]
    call("kids export sheet.csv")
    Path("marks.csv").write_text("word,mark\ndog,fine\n")
    assert call("kids import marks.csv")["changes"]
    call("house set kids-marks pen --to unsuitable")
    assert call("kids replace")["replaced"]
    Path("spellings.txt").write_text("knee\ngun\n")
    assert call("kids school spellings.txt")["unusable"]


def review_and_publish(call):
    call(f"solve {STAR} --mode classic")
    assert call("fill SNO/??W/??? --mode mini --count 1")
    board = call(f"add {STAR} {LONG_AGO}")["id"]
    assert call(f"show {board}")["checks"]
    assert call(f"repair {board}")
    call(f"move {board} lane --to bonus")
    assert call(f"approve {board} --accept-warnings")["warnings"]
    assert call("calendar")
    assert call("publish site")["copied"]
    call(f"amend star {LONG_AGO} --to bonus --reason plain")
    assert call("compare site --from 2020-03-03 --days 1", code=1)["differences"]
    call("format learn site/2020-03-03-classic.json")


def answer_players(call):
    call(f"why lane {LONG_AGO}")
    Path("reports.csv").write_text("word,date,mode\nlane,2020-03-03,classic\n")
    assert call("why --file reports.csv", row="why --file")
    [report] = call("reports add reports.csv")
    assert call("reports list --status open")
    assert call("reports top")
    assert call(f"reports close {report['id']}")[0]["status"] == "answered"
    assert call(f"testcases {LONG_AGO}")["cases"]
    assert call(f"history {LONG_AGO}")
    old = {"letters": ["jum", "kip", "whs"], "listed": ["jump", "zebra"], "bonus": ["kip"]}
    Path("2020-01-07-mini.json").write_text(json.dumps(old))
    assert call("adopt 2020-01-07-mini.json")["adopted"]
    assert call("verify", code=1)["faults"]
    first, *others = (omission["word"] for omission in call("omissions list"))
    assert call(f"omissions amend {first} --reason asked")["done"]
    assert len(call("omissions leave-out --reason meant")["done"]) == len(others)


def check_the_week(call):
    assert call("playtest export week.html --from 2020-03-03 --days 1")["boards"] == 1
    solves = [
        solve_text(number, ["tirl"], ["udon"], slot="2020-03-03 classic") for number in range(3)
    ]
    Path("results.txt").write_text("".join(solves))
    assert call("finds import results.txt")["often_found"] == ["tirl"]
    assert call("finds list")["refused"]
    board = call("add TINE/SDOG/ARMY/PLUB --date 2099-02-02 --mode classic")["id"]
    call(f"approve {board} --accept-warnings")
    call("house set rulings army --to bonus")
    assert call("consistency --from 2099-02-01", code=1)["findings"][0]["word"] == "army"
    applied = call("consistency --from 2099-02-01 --apply")
    assert (applied["applied"], applied["changes"][0]["words"]) == (True, {"army": "bonus"})


def keep_word_lists(call):
    assert call("word lane email")
    assert call("style")["moves"]
    assert call("lexicon add email")["added"]
    assert call("lexicon remove email")["removed"]
    assert call("house set grades lane --to blocked")["shipped"]
    assert call("house list grades")
    call("house clear grades lane")
    call("similarity salt music")


def settle_a_conflict(call, desk):
    desk.refresh()
    tool = SyncTool(desk)
    pat = tool.clone(desk, "pat")
    ship(desk, TREE)
    ship(pat, ZEN)
    tool.sync(desk, pat)
    [conflict] = call("conflicts")
    call(f"conflicts resolve {conflict['id']} --keep {shlex.quote(conflict['files'][0])}")


def test_every_command_gives_the_keys_that_the_page_promises(desk, capsys, monkeypatch, tmp_path):
    fakes.install(monkeypatch)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    call = Calls(desk.workspace, capsys)
    use_the_queue(call)
    review_and_publish(call)
    answer_players(call)
    check_the_week(call)
    keep_word_lists(call)
    settle_a_conflict(call, desk)
    # `serve-scores` runs until it is stopped, so tests/service/ reads its JSON.
    left_out = ["serve-scores"]
    if sys.platform == "linux":
        call("add-to-menu")
    else:
        left_out.append("add-to-menu")
    assert sorted(text.split()[0] for text in call.untried) == sorted(left_out)


@pytest.mark.parametrize(
    ("line", "exit_code", "code"),
    [
        ("genrate", 2, "usage"),
        ("queue --frobnicate", 2, "usage"),
        ("house", 2, "usage"),
        ("show", 2, "usage"),
        ("calendar --from someday", 2, "bad_date"),
        ("import nothing.csv", 2, "unreadable"),
        (f"reopen {LONG_AGO}", 1, "no_puzzle"),
    ],
)
def test_a_failure_gives_its_exit_code_and_one_json_error(handcap, line, exit_code, code):
    error = handcap(*line.split(), code=exit_code)["error"]
    assert (error.keys(), error["code"]) == ({"code", "message"}, code)


@pytest.mark.parametrize(
    "line", ["{} house list names", "house {} list names", "house list names {}"]
)
def test_the_shared_options_may_stand_anywhere(workspace, capsys, monkeypatch, line):
    monkeypatch.setenv("HANDCAP_WORKSPACE", "nowhere")
    assert run(line.format(f"--json --workspace {workspace.root.name}").split()) == 0
    assert capsys.readouterr().out == "[]\n"


def test_a_promised_key_is_missed_at_any_depth():
    shape = "{id, words: [WORD + path], left: [{id, why}]}"
    value = {"words": [{"word": "cat"}], "left": [{"id": 1}], "more": 1}
    missing = documented.missing_keys(shape, value)
    assert {".id", ".words[].verdict", ".words[].path", ".left[].why"} <= set(missing)
    assert not {".words[].word", ".left[].id"} & set(missing)
