"""The bridge on its real model: a month of boards, the signal for chance, and the score service.

A month's time is the CPU time of a whole `handcap generate`. The download is not timed.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from string import ascii_lowercase
from urllib.parse import urlsplit

from editor.desk.core.desk import Desk
from editor.store.workspace import Workspace
from editor.system.locations import cache_folder
from editor.words.similarity import loading
from editor.words.similarity.model import PINNED
from tests.benchmarks.common import show, timed
from tests.games.bridge.labelled import labelled_links, separation, share
from tests.support import approve

DAYS, FIRST_DAY = 31, "2020-01-01"  # long past, so that the service may answer for it
REQUESTS = 3000
HANDCAP = [sys.executable, "-c", "from editor.cli.entry import main; main()"]


def a_month(workspace):
    workspace.initialise()
    workspace.settings_file.write_text("seed = 0\n")
    command = [*HANDCAP, "generate", "--mode", "bridge", "--from", FIRST_DAY, "--days", str(DAYS)]
    command += ["--workspace", str(workspace.root)]
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def spread(values):
    return ", ".join(f"{value}: {times}" for value, times in sorted(Counter(values).items()))


def show_boards(desk):
    boards = [desk.evaluate(review) for review in desk.reviews.values()]
    show("Par", spread(board.routes.par for board in boards))
    show("Open par", spread(board.open_route.par for board in boards))
    on_curve = sum(b.difficulty_label == desk.settings.curve.week[b.date.weekday()] for b in boards)
    show("On the weekly curve", str(on_curve))
    show("With a warning", str(sum(board.to_check_count > 0 for board in boards)))
    weakest = median(min(board.routes.best[0].scores) for board in boards)
    show("The shipped route's weakest link, median", f"{weakest:.1%}")
    for board in boards:
        print(" ", *board.routes.best[0].words)


def show_signal(model):
    links = labelled_links(model)
    beside = f"by score alone {separation(links, 'score'):.2f}"
    show("Area under the ROC curve, by support", f"{separation(links, 'support'):.2f}", beside)
    for label, each in sorted(links.items()):
        show(f"Flagged, of {len(each)} labelled {label}", f"{share(each, 'is_chance'):.0%}")


def a_second(ask, words):
    seconds, _ = timed(lambda: [ask(word) for word in words])
    return f"{len(words) / seconds:,.0f} a second"


def show_service(desk, model):
    """One client on one connection, which shares the processor with the service."""
    known = approve(desk, min(desk.reviews)).puzzle["words"]
    model.learn(known)
    command = [*HANDCAP, "serve-scores", "--json", "--port", "0", "--rate", str(10 * REQUESTS)]
    command += ["--workspace", str(desk.workspace.root)]
    rng = random.Random(0)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as service:
        connection = HTTPConnection(urlsplit(json.loads(service.stdout.readline())["url"]).netloc)

        def get(path):
            connection.request("GET", path)
            response = connection.getresponse()
            assert response.status == 200
            return response.read()

        try:
            for kind, words in {
                "a word met before": rng.choices(known, k=REQUESTS),
                "a new word": ["".join(rng.choices(ascii_lowercase, k=6)) for _ in range(REQUESTS)],
            }.items():
                served = a_second(lambda word: get(f"/similarity?a=salt&b={word}"), words)
                bare = a_second(lambda word: model.score("salt", word), words)
                show(f"/similarity, {kind}", served, f"the bare model {bare}")
            links = a_second(lambda word: get(f"/links?date={FIRST_DAY}&word={word}"), known)
            show("/links, a word met before", links)
        finally:
            service.terminate()


def main():
    model = loading.obtain("", lambda title, done, total: None)
    downloaded = str(cache_folder() / "models" / PINNED.revision)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HANDCAP_MODEL_DIR"] = os.environ.get("HANDCAP_MODEL_DIR") or downloaded
        os.environ["HANDCAP_CACHE_DIR"] = str(Path(scratch) / "cache")
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its idle threads count as work
        cold = a_month(Workspace(Path(scratch) / "cold"))
        warm = a_month(workspace := Workspace(Path(scratch) / "warm"))
        show(f"{DAYS} bridges, with a warm cache", f"{warm:.0f} s", f"an empty one {cold:.0f} s")
        show_boards(desk := Desk(workspace))
        show_signal(model)
        show_service(desk, model)
