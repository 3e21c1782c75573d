"""Times the move of a game with a month, and with ten years, of Classics in its own format."""

import datetime as dt
import json
import os
import random
import subprocess
from pathlib import Path

from editor.games.context import Context
from editor.words.verdict import Verdict
from editor.words.vocabulary import load_vocabulary
from tests.benchmarks.common import scratch_desk, show, timed
from tests.support import HANDCAP, evaluate

LETTERS = "aaaabccddeeeeeefghhiiiiklllmmnnnnooooppqrrrrssssttttuuvwy"
INDEX = '[[site_files]]\nfile = "index.json"\ntemplate = "index.j2"\n'


def write_site(folder, days):
    """A numbered file for each day up to yesterday, with the words of a random board."""
    chance, context = random.Random(days), Context(load_vocabulary())
    first = dt.datetime.now(dt.UTC).date() - dt.timedelta(days)
    folder.mkdir(parents=True)
    for at in range(days):
        letters = "".join(chance.choices(LETTERS, k=16))
        words = evaluate(context, letters).log().words
        date = first + dt.timedelta(at)
        puzzle = {"no": at + 1, "day": str(date), "face": letters.upper()}
        for key, verdict in (("find", Verdict.LISTED), ("spare", Verdict.BONUS)):
            puzzle[key] = sorted(word.upper() for word in words if words[word].verdict is verdict)
        (folder / f"{date:%Y%m%d}.json").write_text(json.dumps(puzzle, indent=2))


def main():
    for days in (30, 3650):
        root = scratch_desk(f"moving-{days}").workspace.root
        site = Path(os.environ["HANDCAP_SCRATCH"]) / f"site-{days}"
        write_site(site, days)

        def run(what, *arguments, root=root, days=days):
            command = [HANDCAP, "--workspace", root, *arguments]
            seconds, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True))
            show(f"{what}, {days:,} files", f"{seconds:.1f} s")

        run("adopt, with its replay", "adopt", site)
        run("format learn --apply", "format", "learn", site, "--apply")
        run("publish, to the game's folder", "publish", site)
        run("publish, to an empty folder", "publish", f"{site}-copy")
        run("compare", "compare", site)
        (root / "index.j2").write_text('{{ puzzles|map(attribute="file")|list }}')
        with (root / "handcap.toml").open("a") as settings:
            settings.write(f"\n{INDEX}")
        run("publish, with an index's template", "publish", site)
