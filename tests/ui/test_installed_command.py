"""Starts the installed command on a real X server, and drives it from outside."""

import contextlib
import os
import shutil
import subprocess
import time

import pytest

from editor.desk.core.desk import Desk
from tests.support import HANDCAP, drop, eventually, faults, puzzle, puzzle_names

TOOLS = ("Xvfb", "openbox", "xdotool")
pytestmark = pytest.mark.skipif(
    not os.environ.get("CI") and not all(map(shutil.which, TOOLS)),
    reason=f"needs {', '.join(TOOLS)}",
)


@contextlib.contextmanager
def running(command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


@pytest.fixture
def screen():
    quiet = {"stderr": subprocess.DEVNULL}
    with running(
        ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"],
        stdout=subprocess.PIPE,
        **quiet,
    ) as server:
        environment = os.environ | {
            "DISPLAY": f":{int(server.stdout.readline())}",
            "QT_QPA_PLATFORM": "xcb",
        }
        with running(["openbox"], env=environment, **quiet):
            yield environment


def test_a_kill_loses_no_saved_move_and_the_board_is_then_approved(screen, workspace, vocabulary):
    def xdotool(*arguments):
        return subprocess.run(
            ["xdotool", *arguments], env=screen, capture_output=True, text=True, check=False
        ).stdout

    def start():
        command = [os.environ.get("HANDCAP_UNDER_TEST", HANDCAP), "--workspace", workspace.root]
        return running(command, env=screen, stderr=subprocess.PIPE)

    def press_in(title, *keys):
        if title in xdotool("getactivewindow", "getwindowname"):
            xdotool("key", *keys)

    def trimmed():
        press_in("Handcap", "t")
        return Desk(workspace).review("star").has_work

    def approved():
        press_in("Handcap", "ctrl+Return")
        time.sleep(0.5)
        press_in("Approve with", "alt+a")
        return puzzle_names(workspace)

    drop(workspace)
    with start():
        eventually(trimmed)
    with start() as app:
        eventually(approved)
        eventually(lambda: press_in("Handcap", "ctrl+q") or app.poll() is not None)
        assert app.returncode == 0
        assert b"Traceback" not in app.stderr.read()
    published = puzzle(workspace)
    assert 25 <= len(published["listed"]) <= 60
    assert faults(workspace) == []
