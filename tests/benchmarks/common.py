"""What the benchmarks share."""

import datetime as dt
import os
import time
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.games.catalog import Catalog
from editor.store.workspace import Workspace

NEW_YEAR = dt.date(2027, 1, 1)


def scratch_desk(name):
    workspace = Workspace(Path(os.environ["HANDCAP_SCRATCH"]) / name)
    workspace.initialise()
    if not workspace.settings_file.exists():
        # A new workspace's settings, with a seed so that each run has the same boards.
        workspace.settings_file.write_text(f"seed = 0\n\n{Catalog().starting_settings}")
    return Desk(workspace, "ada")


def filled_desk(name, days, start=NEW_YEAR):
    """Made once a run, for whichever benchmark asks first."""
    desk = scratch_desk(name)
    generating.generate(desk, proposing.open_slots(desk, start, days))
    return desk


def timed(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def show(what, figure, beside=""):
    print(f"{what:<52}{figure:<30}{beside}".rstrip(), flush=True)
