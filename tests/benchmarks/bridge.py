"""Times a month of bridges on the real model, with a cold cache and then a warm one.

Each time is that of a whole `handcap generate`, from launch. The download is not timed.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from editor.desk.core.desk import Desk
from editor.locations import cache_folder
from editor.store.workspace import Workspace
from editor.words.similarity import loading
from editor.words.similarity.model import PINNED

DAYS = 31


def a_month(workspace, environment):
    workspace.initialise()
    command = [sys.executable, "-c", "from editor.cli.entry import main; main()", "generate"]
    command += ["--mode", "bridge", "--from", "2027-01-01", "--days", str(DAYS)]
    started = time.perf_counter()
    subprocess.run(
        [*command, "--workspace", str(workspace.root)],
        env=environment,
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return time.perf_counter() - started


def spread(values):
    return ", ".join(f"{value}: {times}" for value, times in sorted(Counter(values).items()))


def main():
    loading.obtain("", lambda title, done, total: None)
    downloaded = str(cache_folder() / "models" / PINNED.revision)
    with tempfile.TemporaryDirectory() as scratch:
        environment = os.environ | {
            "HANDCAP_CACHE_DIR": str(Path(scratch) / "cache"),
            "HANDCAP_MODEL_DIR": os.environ.get("HANDCAP_MODEL_DIR") or downloaded,
        }
        cold = a_month(Workspace(Path(scratch) / "cold"), environment)
        warm = a_month(workspace := Workspace(Path(scratch) / "warm"), environment)
        desk = Desk(workspace)
        boards = [desk.evaluate(review) for review in desk.reviews.values()]
        print(f"{DAYS} bridges: {warm:.1f} s with a warm cache, {cold:.1f} s with an empty one")
        print(f"Par: {spread(board.routes.par for board in boards)}")
        print(f"Difficulty: {spread(board.difficulty_label for board in boards)}")
        weakest = median(min(board.routes.best[0].scores) for board in boards)
        print(f"The shipped route's weakest link, median: {weakest:.1%}")
        print(f"Hubs a day, median: {median(len(board.graph.hubs) for board in boards)}")
