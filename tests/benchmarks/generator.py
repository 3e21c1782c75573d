"""Generates boards in a scratch workspace and prints what they are like.

Run as `uv run python tests/benchmarks/generator.py [DAYS]`.
"""

import datetime as dt
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median

from editor.desk import generating, proposing
from editor.desk.desk import Desk
from editor.games.grid.difficulty import rarity_and_length
from editor.store.workspace import Workspace


def measure(desk, mode, days):
    started = time.perf_counter()
    made = generating.generate(desk, proposing.open_slots(desk, dt.date(2027, 1, 1), days, [mode]))
    seconds = time.perf_counter() - started
    boards = [desk.evaluate(desk.review(proposal_id)) for proposal_id in made.ids]
    labels = Counter(board.difficulty.label for board in boards)
    typical = [rarity_and_length([entry.facts for entry in board.listed]) for board in boards]
    word, times = Counter(e.word for board in boards for e in board.listed).most_common(1)[0]
    return {
        "mode": mode,
        "unfilled": len(made.unfilled),
        "ms/board": round(1000 * seconds / days),
        "listed": f"{min(len(b.listed) for b in boards)}-{max(len(b.listed) for b in boards)}",
        "to check": median(board.attention for board in boards),
        "easy/med/hard": f"{labels['easy']}/{labels['medium']}/{labels['hard']}",
        "rarity": round(fmean(rarity for rarity, _ in typical), 2),
        "length": round(fmean(length for _, length in typical), 2),
        "commonest": f"{word.upper()} {times / len(boards):.0%}",
    }


def main(days):
    with tempfile.TemporaryDirectory() as folder:
        desk = Desk(Workspace(Path(folder)))
        generating.generate(
            desk, proposing.open_slots(desk, dt.date(2020, 1, 1), 1)
        )  # warms caches
        rows = [measure(desk, mode, days) for mode in desk.settings.modes]
    for row in [rows[0].keys(), *(row.values() for row in rows)]:
        print("".join(f"{cell!s:<14}" for cell in row).rstrip())


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 365)
