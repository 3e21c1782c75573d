"""Times the search for repairs on random boards that have a warning."""

from random import Random
from statistics import median

from editor.games.context import Context
from editor.games.grid.modes import MODES
from editor.words.vocabulary import load_vocabulary
from tests.benchmarks.common import show, timed
from tests.support import GRID, evaluate

BOARDS = 30
LETTERS = "eeeeeeaaaaiiiiooooutttnnnrrrsssllddcmpbghfwyk"


def main():
    context, random = Context(load_vocabulary()), Random(0)
    for mode in MODES.values():
        GRID.repairs(evaluate(context, "q" * mode.size**2, mode.name))  # loads the word sets
        runs = []
        while len(runs) < BOARDS:
            board = evaluate(context, "".join(random.choices(LETTERS, k=mode.size**2)), mode.name)
            if board.flaws:
                runs.append(timed(lambda board=board: GRID.repairs(board)))
        seconds = [each for each, _ in runs]
        cleared = sum(bool(offers) and not offers[0].remaining for _, offers in runs)
        figure = f"median {median(seconds):.2f} s, most {max(seconds):.2f} s"
        show(f"Repair a {mode.label}", figure, f"clears {cleared} of {BOARDS}")
    largest = evaluate(context, "LIGDR/MANES/IETIL/DSRAC/SEPES", "mega")
    show("Repair the 2,189-word board", f"{timed(lambda: GRID.repairs(largest))[0]:.2f} s")
