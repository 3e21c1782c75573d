"""Kills a real process at each write step of one operation: kill_driver NAME WORKSPACE.

Leaves beside the workspace a numbered copy for each kill, and a last one that ran to its end.
"""

import itertools
import os
import signal
import sys
from pathlib import Path

import pytest

from tests.store.write_steps import OPERATIONS, copy, interrupt, open_desk


def main(name, root):
    operation = OPERATIONS[name][1]
    operation(open_desk(copy(root, "warm")))  # So that no child has word tables to load.
    for number in itertools.count(1):
        folder = copy(root, number)
        if (child := os.fork()) == 0:
            desk = open_desk(folder)
            interrupt(
                pytest.MonkeyPatch(), folder, number, lambda: os.kill(os.getpid(), signal.SIGKILL)
            )
            operation(desk)
            os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status != -signal.SIGKILL:
            print(number - 1)
            return status
    return None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
