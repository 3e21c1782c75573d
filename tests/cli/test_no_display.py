import os
import subprocess
import sys

import pytest

from editor.ui import display
from tests.support import HANDCAP

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 is a Linux concern")


@pytest.mark.parametrize("variables", [{}, {"DISPLAY": ":4917"}, {"QT_QPA_PLATFORM": "nonsense"}])
def test_with_no_display_it_says_what_works_and_does_not_abort(variables):
    environment = {
        k: v
        for k, v in os.environ.items()
        if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    done = subprocess.run(
        [HANDCAP],
        env=environment | variables,
        capture_output=True,
        text=True,
        check=False,
        timeout=60,
    )
    assert done.returncode == 1
    assert "These commands need no window" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_missing_library_is_named_by_its_package(monkeypatch):
    monkeypatch.setattr(
        display, "LIBRARIES", {"libc.so.6": "libc6", "libabsent.so.1": "libabsent1"}
    )
    assert (
        "sudo apt-get install libabsent1\n"
        in display.cannot_start("Qt blames libxcb-cursor0").message
    )
