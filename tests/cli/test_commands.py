import subprocess
import sys
from pathlib import Path

import pytest

from editor import __version__
from editor.cli.main import run
from editor.desk import json_output
from tests.support import STAR, drop, puzzle


def test_a_whole_review(handcap, workspace):
    board = handcap("add", "star", "enil", "dope", "much", "--mode", "Classic")["id"]
    assert handcap("add", STAR, "--mode", "classic")["id"] == board
    assert handcap("queue") == [
        {
            "id": board,
            "date": None,
            "mode": "classic",
            "state": "new",
            "waiting_for_producer": False,
            "open_by": None,
            "letters": ["star", "enil", "dope", "much"],
        }
    ]
    handcap("move", board, "LANE", "lanes", "--to", "Bonus", "--editor", "ada")
    handcap("move", board, "dope", "--to", "discard", "--reason", "drugs")
    shown = handcap("show", board)
    words = {word["word"]: word for word in shown["words"]}
    assert words["star"].keys() >= {"word", "verdict", "reason", "doubt", "rank", "path"}
    assert (words["star"]["path"], words["lane"]["verdict"]) == ([0, 1, 2, 3], "bonus")
    assert shown["checks"][0] == {
        "code": "no_date",
        "level": "error",
        "message": "The board has no date. Give it one.",
    }

    assert handcap("approve", board, code=1)["error"]["code"] == "no_date"
    dated = ("approve", board, "--date", "2027-01-04", "--word-of-the-day", "ANODE")
    assert handcap(*dated, code=1)["error"]["code"] == "warnings"
    assert handcap("show", board) == shown
    done = handcap(*dated, "--accept-warnings", "--editor", "ada")
    assert (Path(done["file"]), done["revision"]) == (
        workspace.approved / "2027-01-04-classic.json",
        1,
    )
    published = puzzle(workspace)
    for verdict in ("listed", "bonus"):
        assert published[verdict] == [word for word in words if words[word]["verdict"] == verdict]
    assert published["word_of_the_day"] == "anode"
    assert handcap("queue") == []
    assert handcap("word", "dope")[0]["reason"].startswith("ada moved it on")


def test_generate_and_reject(handcap):
    arguments = (
        "generate",
        "--from",
        "2027-01-04",
        "--days",
        "2",
        "--mode",
        "mini",
        "--mode",
        "Kids Mini",
    )
    ids = handcap(*arguments)["ids"]
    assert [entry["id"] for entry in handcap("queue")] == ids
    assert (len(ids), handcap(*arguments)["ids"]) == (4, [])
    replacement = handcap("reject", ids[0], "--reason", "dull")["replacement"]
    assert [entry["id"] for entry in handcap("queue")] == [replacement, *ids[1:]]


def test_solve_and_word_exit_0_whatever_they_find(handcap, tmp_path):
    assert len(handcap("solve", "STR/EAE/DLP", "--mode", "mini")["words"]) == 267
    assert handcap("solve", "XXX/XXX/XXX", "--mode", "mini")["checks"][0]["code"] == "no_listed"
    (tmp_path / "words.txt").write_text("Paris\nemail\nTRUE\n")
    found = handcap("word", "the", "e-mail", "--file", "words.txt")
    assert [(w["word"], w["verdict"], w["in_lexicon"]) for w in found] == [
        ("the", "listed", True),
        ("e-mail", "discard", False),
        ("paris", "bonus", True),
        ("email", "discard", False),
        ("true", "listed", True),
    ]
    assert found[0]["rank"] == 1
    assert [w["verdict"] for w in handcap("word", "zoo", "audit", "gun", "--kids")] == [
        "listed",
        "bonus",
        "discard",
    ]
    assert [
        handcap("word", "opine", "--strictness", s)[0]["verdict"] for s in ("strict", "BROAD")
    ] == ["bonus", "listed"]


@pytest.mark.parametrize(
    ("arguments", "exit_code", "code", "cause"),
    [
        ("add STAR --mode classic", 2, "bad_letters", "needs 16 letters"),
        ("solve STAR/EN1L/DOPE/MUCH --mode classic", 2, "bad_letters", '"1" is not a letter'),
        (f"add {STAR} --mode kids-mega", 2, "unknown_mode", "no Kids Mega"),
        (f"add {STAR} --mode classic --date 2027-02-30", 2, "bad_date", "2027-02-30"),
        ("generate --days 0", 2, "usage", "from 1 to"),
        ("generate --from 2999-12-31 --days 2", 2, "usage", "from 1 to 1"),
        ("show stra", 2, "unknown_id", 'Did you mean "star"'),
        ("show ../star", 2, "unknown_id", "No proposal"),
        ("show broken", 2, "empty_file", "queue/broken.json"),
        ("move star shit --to listed", 1, "blocked_word", "SHIT"),
        ("move star zebra --to listed", 1, "outside_pool", "needs Z"),
        ("move star lane --to sideways", 2, "usage", "sideways"),
        ("approve star --word-of-the-day lane --accept-warnings", 1, "bad_word_of_the_day", "LANE"),
        ("reject star", 2, "usage", "--reason"),
        ("word --file nowhere.txt", 2, "unreadable", "nowhere.txt"),
        ("word", 2, "usage", "Name some words"),
        ("frobnicate", 2, "usage", "frobnicate"),
    ],
)
def test_errors_are_sentences_with_stable_codes(
    handcap, workspace, arguments, exit_code, code, cause
):
    drop(workspace, letters="SHIT/ANER/LOPD/MUCE")
    (workspace.queue / "broken.json").write_text("")
    error = handcap(*arguments.split(), code=exit_code)["error"]
    assert error["code"] == code
    assert cause in error["message"]
    assert handcap(*arguments.split(), code=exit_code, as_json=False) == error["message"] + "\n"


def test_output_for_people_is_plain_text(handcap, workspace):
    drop(workspace, listed=["star", "\x1b[2J"])
    (workspace.queue / "broken.json").write_text("")
    assert handcap("queue")[0] == {
        "id": "broken",
        "problem": "queue/broken.json: The file is empty.",
    }
    assert "STAR/ENIL/DOPE/MUCH" in handcap("queue", as_json=False)
    shown = handcap("show", "star", as_json=False)
    assert "S T A R" in shown
    assert "\x1b" not in shown


def test_init_version_and_options_before_the_command(capsys, tmp_path):
    assert run(["init", "made"]) == run(["--version"]) == 0
    assert capsys.readouterr().out.endswith(f"handcap {__version__}\n")
    assert run(["--workspace", "made", "--json", "queue"]) == 0
    assert capsys.readouterr().out == "[]\n"


def test_a_fault_of_handcaps_own_is_logged_and_not_dumped(handcap, monkeypatch, tmp_path):
    monkeypatch.setattr(json_output, "queue_report", lambda desk: 1 / 0)
    assert "handcap.log" in handcap("queue", code=1)["error"]["message"]
    assert "Traceback" in (tmp_path / "user" / "handcap.log").read_text()


def test_no_command_loads_qt(workspace):
    script = (
        "import sys; from editor.cli.main import run;"
        f"assert run(['approve', {drop(workspace)!r}, '--accept-warnings']) == 0;"
        "assert not any(name.startswith('PySide6') for name in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=workspace.root, check=False).returncode
        == 0
    )
