"""Generates a month in modes that a team might add, and meets the solver's limit. In CPU time."""

import contextlib
import time
from statistics import median

from editor.desk.proposals import generating, proposing
from editor.games.grid.solver import TooManyPaths, solve
from tests.benchmarks.common import NEW_YEAR, scratch_desk, show

SETTINGS = """
[grid.modes]
big = { size = 6, min_length = 5, band = [60, 140], tiles = ["qu"] }
six = { size = 6 }
kids-six = { size = 6, audience = "kids" }
classic = { min_length = 3, tiles = ["qu"] }
"""
ENDLESS = "ssnsnsseeeeessnlssssesesessnssasesee"


def main():
    desk = scratch_desk("modes")
    desk.workspace.settings_file.write_text(f"seed = 0\n{SETTINGS}")
    desk.refresh()
    generating.generate(desk, [(NEW_YEAR.replace(year=2020), "mini")])  # Fills the cache.
    for mode in desk.settings.games[0].modes:
        started = time.process_time()
        made = generating.generate(desk, proposing.open_slots(desk, NEW_YEAR, 31, [mode]))
        spent = time.process_time() - started
        boards = [desk.evaluate(desk.review(each)) for each in made.ids]
        week = desk.settings.curve.week
        show(
            f"A month of {mode}",
            f"{spent:.1f} s, {len(made.unfilled)} unfilled",
            f"{sum(b.difficulty.label == week[b.date.weekday()] for b in boards)} on the curve, "
            f"{sum('qu' in b.letters for b in boards)} with QU, "
            f"{median(b.to_check_count for b in boards)} to check",
        )
    started = time.process_time()
    with contextlib.suppress(TooManyPaths):
        solve(ENDLESS, desk.context.vocabulary.lexicon.trie, 3)
    show("Refuse a board past the limit", f"{time.process_time() - started:.2f} s")
