"""Counts the word families that a producer must sign for two months of both Kids modes."""

import datetime as dt
import time
from collections import Counter
from itertools import combinations

from editor.desk.proposals import generating, proposing
from editor.desk.review import decisions
from editor.desk.words import house
from editor.words.house import HouseList
from tests.benchmarks.common import NEW_YEAR, filled_desk, scratch_desk, show

KIDS_MODES = ("kids-mini", "kids-classic")
DAYS = 30


def month(desk, start):
    """Generates a month, signs it off a family at a time, and approves it."""
    started = time.process_time()
    made = generating.generate(desk, proposing.open_slots(desk, start, DAYS, KIDS_MODES))
    seconds, vocabulary = time.process_time() - started, desk.context.vocabulary
    boards = [desk.evaluate(desk.review(proposal_id)) for proposal_id in made.ids]
    families = {vocabulary.facts(word).base for board in boards for word in board.unvetted}
    covered = [
        word
        for base in sorted(families)
        for word in vocabulary.family(base)
        if desk.context.suggest(word, boards[0].mode.audience).verdict != "discard"
    ]
    house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, covered, "fine"))
    for proposal_id in made.ids:
        decisions.approve_by_id(desk, proposal_id, None, [], accept_warnings=True)
    return len(families), boards, seconds


def variety(boards, curve):
    lists = [set(board.words("listed")) for board in boards]
    overlap = max(len(a & b) / len(a | b) for a, b in combinations(lists, 2))
    uses = Counter((board.mode.name, word) for board in boards for word in board.words("listed"))
    on_curve = sum(b.difficulty.label == curve[b.date.weekday()] for b in boards)
    return (
        f"{on_curve} of {len(boards)} on the curve, most overlap {overlap:.2f}, "
        f"a word at most {max(uses.values())} times a mode"
    )


def main():
    filled_desk("warm", 1, dt.date(2020, 1, 1))
    for covers in ("listed", "all"):
        desk = scratch_desk(f"sign-off-{covers}")
        settings = f'require_sign_off = true\nsign_off_covers = "{covers}"\n'
        desk.workspace.settings_file.write_text(f"seed = 0\n{settings}")
        desk.refresh()
        for number in range(2):
            rows, boards, seconds = month(desk, NEW_YEAR + dt.timedelta(days=DAYS * number))
            show(
                f"Rows to sign in month {number + 1}, covering {covers}",
                f"{rows}, made in {seconds:.1f} s of CPU",
                variety(boards, desk.settings.curve.week),
            )
