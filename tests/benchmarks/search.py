"""Scoring boards in batches against `solve`, and the searches that a person waits for."""

from functools import partial
from random import Random
from statistics import median

import numpy as np

from editor.games.context import Context
from editor.games.grid.bench import Bench
from editor.games.grid.bench_helper import BenchHelper
from editor.games.grid.brief import Brief
from editor.games.grid.modes import MODES
from editor.games.grid.search.scoring import Scorer
from editor.games.grid.search.walk import as_array
from editor.games.grid.solver import solve
from editor.games.protocol import Request
from editor.words.bundled_data import enable_words
from editor.words.vocabulary import load_vocabulary
from tests.benchmarks.common import NEW_YEAR, show, timed
from tests.support import GRID, evaluate

BOARDS, BATCH, BLANKED_BATCH = 6400, 128, 32
THEMES = {
    "mini": ["star moon", "beach", "egg nest", "witch", "cake"],
    "classic": ["cupid heart roses", "ghost pumpkin", "turkey gravy", "flag parade", "sled mitten"],
    "mega": [
        "ghost pumpkin witch candy spider",
        "beach wave shell towel sand crab",
        "tulip daisy rain lamb nest bloom",
        "book pencil desk ruler lesson",
        "comet planet orbit rocket star moon",
    ],
}


def scoring(vocabulary):
    random, text = Random(0), "".join(enable_words())
    boards = ["".join(random.choices(text, k=16)) for _ in range(BOARDS)]
    scorer = Scorer(Brief(MODES["classic"], None, Context(vocabulary), "medium"))
    codes = as_array([scorer.alphabet.encode(board) for board in boards])
    tiles = np.array([random.randrange(16) for _ in boards])
    scorer.costs(codes)  # Prices the words, which is done once for each of them.
    trie = vocabulary.spellable.trie

    def solve_each(some):
        return [solve(board, trie, 3) for board in some]

    def each_letter(first, last):
        for start in range(first, last, BLANKED_BATCH):
            rows = slice(start, start + BLANKED_BATCH)
            scorer.costs_by_letter(codes[rows], tiles[rows])

    each_letter(0, BOARDS)
    plain = batched = blanked = 0
    for start in range(0, BOARDS, BATCH):  # They take turns, so that a busy moment is fair to all.
        plain += timed(partial(solve_each, boards[start : start + BATCH]))[0]
        batched += timed(partial(scorer.costs, codes[start : start + BATCH]))[0]
        blanked += timed(partial(each_letter, start, start + BATCH))[0] / 26
    show("Solve a 4x4", f"{plain / BOARDS * 1e6:.0f} µs")
    for name, seconds in (("in a batch", batched), ("as one of a tile's 26 letters", blanked)):
        show(f"Score it {name}", f"{seconds / BOARDS * 1e6:.1f} µs", f"{plain / seconds:.1f}x")


def bench(vocabulary, mode):
    """Each search has a new context, as after an approval, so no word has been priced yet."""
    times = {"one board": [], "five new": [], "five themed": [], "lose a word": [], "letters": []}
    for seed, words in enumerate(THEMES[mode]):
        request = Request(NEW_YEAR, mode, seed, "medium")
        seconds, proposal = timed(partial(GRID.propose, request, Context(vocabulary)))
        times["one board"].append(seconds)
        for name in list(times)[1:]:
            board = evaluate(Context(vocabulary), proposal.letters, mode)
            helper, start = BenchHelper(board, "medium", lambda b=board: b.context), Bench.of(board)
            wanted = {
                "five new": start.with_only_locked_tiles(),
                "five themed": helper.with_theme(start, "", words),
                "lose a word": start.losing(board.words("listed")[:1]),
            }
            if name in wanted:
                times[name].append(timed(partial(helper.choices, wanted[name], start))[0])
            else:
                times[name].append(timed(partial(helper.best_letters, start, 4))[0])
    for name, seconds in times.items():
        show(f"{mode}: {name}", f"median {median(seconds):.2f} s, most {max(seconds):.2f} s")


def main():
    vocabulary = load_vocabulary()
    GRID.propose(Request(NEW_YEAR, "mini", 99, "medium"), Context(vocabulary))  # fills the cache
    for mode in THEMES:
        bench(vocabulary, mode)
    scoring(vocabulary)
