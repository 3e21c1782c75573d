import io
import os
import subprocess
import sys

import pytest

from editor.cli import entry
from tests.support import HANDCAP, STAR


@pytest.mark.parametrize("arguments", [["--help"], ["solve", STAR, "--mode", "classic", "--json"]])
def test_a_closed_pipe_is_no_fault(arguments, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with io.FileIO(writer, "w") as pipe:
        done = subprocess.run([HANDCAP, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    assert done.stderr == b""
    assert not (tmp_path / "user" / "handcap.log").exists()


@pytest.mark.parametrize(
    ("arguments", "exit_code", "cause"),
    [
        (["--workspace", "letter.txt"], 2, "is not a Handcap workspace"),
        (["--wrkspace", "--json"], 2, "No such option"),
        (["--version"], 0, None),
    ],
)
def test_with_no_terminal_a_failure_is_shown(arguments, exit_code, cause, tmp_path, monkeypatch):
    (tmp_path / "letter.txt").touch()
    shown = []
    with monkeypatch.context() as patch:
        patch.setattr(entry, "show_failure", shown.append)
        patch.setattr(sys, "argv", ["handcap-window", *arguments])
        for stream in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, stream, None)
        with pytest.raises(SystemExit) as stop:
            entry.window()
    assert stop.value.code == exit_code
    assert [cause in message for message in shown] == ([True] if cause else [])
