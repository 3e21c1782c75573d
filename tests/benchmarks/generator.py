"""Generates a year, twice, and holds every board to the generator's marks."""

import datetime as dt
import os
import string
from collections import Counter
from itertools import combinations
from statistics import fmean, median

from editor.desk.proposals import generating, proposing
from editor.games.grid.difficulty import means
from tests.benchmarks.common import NEW_YEAR, filled_desk, scratch_desk, show, timed


def s_forms(board):
    return sum(e.facts.is_form and e.word.endswith("s") for e in board.listed) / len(board.listed)


def describe(boards, curve):
    mode, lists = boards[0].mode, [set(board.words("listed")) for board in boards]
    uses = Counter(word for words in lists for word in words)
    word, times = uses.most_common(1)[0]
    seen, fresh = set(), 0
    for words in lists:
        fresh += any(len(each) >= mode.long_word for each in words - seen)
        seen |= words
    featured = [board.word_of_the_day for board in boards if board.word_of_the_day]
    typical = [means([entry.facts for entry in board.listed]) for board in boards]
    return {
        "": mode.name,
        "boards": len(boards),
        "with a warning": sum(bool(board.flaws) for board in boards),
        "listed": f"{min(map(len, lists))}-{max(map(len, lists))}",
        "most -S forms": f"{max(map(s_forms, boards)):.0%}",
        "most dead tiles": max(board.tile_use.count(0) for board in boards),
        "with a new long word": fresh,
        "Words of the Day": len({word for word in featured if len(word) >= 5}),
        "most often listed": f"{word.upper()} {times / len(boards):.1%}",
        "most overlap": f"{max(len(a & b) / len(a | b) for a, b in combinations(lists, 2)):.2f}",
        "letters never seen": "".join(
            sorted(set(string.ascii_lowercase) - {t for b in boards for t in b.letters})
        )
        or "none",
        "with a Q": sum("q" in board.letters for board in boards),
        "on the curve": sum(b.difficulty.label == curve[b.date.weekday()] for b in boards),
        "to check, median": median(board.to_check_count for board in boards),
        "rarity, length": " ".join(f"{fmean(values):.2f}" for values in zip(*typical, strict=True)),
    }


def main():
    filled_desk("warm", 1, dt.date(2020, 1, 1))
    runs = []
    for name, workers in (("year", None), ("year-alone", 0)):
        desk = scratch_desk(name)
        slots = proposing.open_slots(desk, NEW_YEAR, 365)
        runs.append(timed(lambda d=desk, s=slots, w=workers: generating.generate(d, s, workers=w)))
    (together, made), (alone, again) = runs
    sameness = "the same boards" if made.ids == again.ids else "OTHER BOARDS"
    show(
        f"Generate {len(made.ids):,} boards on {os.cpu_count()} cores",
        f"{together:.1f} s, {len(made.unfilled)} unfilled",
        f"one process {alone:.1f} s, {sameness}",
    )
    boards = [desk.evaluate(desk.review(proposal_id)) for proposal_id in again.ids]
    modes = [
        describe([board for board in boards if board.mode.name == mode], desk.settings.curve.week)
        for mode in desk.settings.modes
    ]
    for key in modes[0]:
        print(f"{key:<22}" + "".join(f"{mode[key]!s:<14}" for mode in modes).rstrip())
