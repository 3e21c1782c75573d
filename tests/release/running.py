"""Runs calls on copies of the fixture, the same way for the recorder and for the tests.

A `handcap` here is a function of the arguments, a folder to run in and variables to set (None
unsets one). It gives the exit code, standard output and standard error.
"""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

from tests.release.calls import ACCEPT
from tests.release.inputs import GRID, HARM, INPUTS
from tests.release.shapes import codes, shape

HERE = Path(__file__).resolve().parent
FIXTURE = HERE.parent / "fixtures/workspace-9ce70b9"
LEFT_OUT = ("enable-3f161302.json", "house-7a12eec7391f.json")


def is_stopped_by_a_blocked_word(line):
    """A puzzle of the fixture holds SOT, which was blocked after approval.

    These commands once passed that with an advisory. They now exit 1, as test_workspace.py shows,
    so the rest of what they do is pinned with SOT unblocked.
    """
    return line.startswith(
        ("publish site", "publish strayed", "calendar --from 2020-03-03 --require")
    )


def executable(path):
    path = Path(path).absolute()

    def handcap(arguments, folder, variables):
        env = {key: value for key, value in (os.environ | variables).items() if value is not None}
        done = subprocess.run(
            [path, *arguments], cwd=folder, env=env, input="", capture_output=True, encoding="utf-8"
        )
        return done.returncode, done.stdout, done.stderr

    return handcap


def contents(folder):
    """Every file's bytes, but for the lock, which holds nothing."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in files.items()
        if path.is_file() and not name.endswith("queue/tmp/lock")
    }


class Scratch:
    """A folder with a copy of the fixture in it, as workspace/."""

    def __init__(self, handcap, folder, word_lists=(), model=None):
        self.handcap, self.folder, self.workspace = handcap, folder, folder / "workspace"
        shutil.copytree(FIXTURE, self.workspace)
        for path in word_lists:
            shutil.copy(path, self.workspace / "approved/lexicons")
        self.variables = {
            "HANDCAP_WORKSPACE": str(self.workspace),
            "HANDCAP_USER_DIR": str(folder / "user"),
            "HANDCAP_MODEL_DIR": str(model or folder / "no-model"),
            "HANDCAP_EDITOR": None,
            "QT_QPA_PLATFORM": "offscreen",
        }

    def run(self, line, as_json=True):
        arguments = [*shlex.split(line), *["--json"] * as_json]
        return self.handcap(arguments, self.folder, self.variables)

    def json(self, line, code=0):
        exit_code, out, err = self.run(line)
        assert exit_code == code, f"{line}: {err}"
        return json.loads(out)

    def prepare(self, call):
        files = INPUTS | {f"workspace/{n}": text for n, text in HARM.get(call.harm, {}).items()}
        for name, text in files.items():
            path = self.folder / name
            if text is None:
                path.unlink()
            else:
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(text.encode())
        self.variables |= call.env
        is_stopped = any(map(is_stopped_by_a_blocked_word, (call.line, *call.after)))
        if is_stopped:
            self.json("house clear grades sot")
        for line in call.after:
            self.json(line)
        if is_stopped and not is_stopped_by_a_blocked_word(call.line):
            self.json("house set grades sot --to blocked")

    def observe(self, call):
        """What is pinned of a call."""
        self.prepare(call)
        before = contents(self.workspace)
        exit_code, out, _ = self.run(call.line)
        value = None if call.line.endswith(("--help", "-h")) else json.loads(out)
        seen = {
            "exit": exit_code,
            "error": value.get("error", {}).get("code") if isinstance(value, dict) else None,
            "changes_workspace": contents(self.workspace) != before,
        }
        parts = {"output": value}
        if call.writes and not exit_code:
            [path] = self.folder.glob(call.writes)
            parts["file"] = json.loads(path.read_bytes())
        return seen | {"shape": shape(parts), "codes": codes(parts, call.pin.split())}


def remake_word_lists(handcap, folder):
    """The two large files that the fixture lacks. An approval writes the list that it pins."""
    scratch = Scratch(handcap, folder)
    scratch.json(f"approve {GRID} {ACCEPT}")
    scratch.json("house clear lexicon vlog gox")
    board = scratch.json("add OWL/BET/ZAP --mode mini --date 2099-02-02")
    scratch.json(f"approve {board['id']} {ACCEPT}")
    return [scratch.workspace / "approved/lexicons" / name for name in LEFT_OUT]


def find_model(handcap, folder):
    """The model's folder, after a download if need be; or else a message on why there is none."""
    named = os.environ.get("HANDCAP_MODEL_DIR")
    scratch = Scratch(handcap, folder)
    # The fixture's settings name a model folder, which rules out a download.
    (scratch.workspace / "handcap.toml").unlink()
    scratch.variables["HANDCAP_MODEL_DIR"] = named
    exit_code, _, err = scratch.run("similarity loud quiet")
    if exit_code:
        return err
    if named:
        return Path(named).expanduser().absolute()
    return next(Path(os.environ["HANDCAP_CACHE_DIR"], "models").rglob("tokenizer.json")).parent
