"""Ten years of archive against one: launch, verify and memory.

The ten years are one generated year ten times over, with the dates changed and every word on
To check agreed with. So verify reports repeats there, and does all of its other work as well.
"""

import datetime as dt
import os
import time
from statistics import mean

from editor.desk.core.desk import Desk
from editor.desk.qa import verifying
from editor.games.grid.edits import Agree
from editor.store import pins
from editor.store.formats import Record, as_json, encode
from editor.store.ledger import slot_chain
from editor.store.puzzles import puzzle_json
from tests.benchmarks.common import NEW_YEAR, filled_desk, scratch_desk, show, timed
from tests.benchmarks.launch import HANDCAP, stages, warm_launches


def a_years_reviews():
    desk = filled_desk("year", 365)
    for review in desk.reviews.values():
        shown = desk.assess(review)
        agreed = shown.edited(Agree(shown.evaluation.to_check))[0]
        board = desk.evaluate(agreed)
        fields = {
            **{"game": "grid", "id": review.id, "mode": review.mode, "editor": "ada"},
            **{"action": "approve", "sequence": 1, "revision": 1, "checks": []},
            **{"proposal": review.proposal.file, "draft": agreed.draft_file},
            "review": as_json(board.log()),
            **{"trace": board.signature(), "rulings": board.judgements()},
        }
        yield (review.date - NEW_YEAR).days, fields, review.game.publish(board)


def archive(years, reviews):
    """Written straight to disk: syncing each file would take longer than all that is measured."""
    desk = scratch_desk(f"archive-{years}")
    workspace, today = desk.workspace, desk.today
    pins.publish(workspace, desk.context.vocabulary.lexicon)
    for year in range(1, years + 1):
        for offset, fields, content in reviews:
            date = today + dt.timedelta(offset - 365 * year)
            puzzle = puzzle_json("grid", date, fields["mode"], 1, content)
            at = dt.datetime.combine(date, dt.time(9), dt.UTC)
            path = workspace.records / f"{slot_chain(date, fields['mode'])}.1.json"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(Record(**fields, date=date, at=at, puzzle=puzzle).encode())
            workspace.puzzle_file(date, fields["mode"]).write_bytes(encode(puzzle))
    a_while_ago = time.time() - 7 * 24 * 3600  # as an archive's folders are
    for folder in workspace.records.iterdir():
        os.utime(folder, (a_while_ago, a_while_ago))
    indexing = timed(lambda: Desk(workspace))[0]
    filled_desk(f"archive-{years}", 7, today)
    return workspace, indexing


def main():
    reviews = list(a_years_reviews())
    (one, one_indexing), (ten, ten_indexing) = archive(1, reviews), archive(10, reviews)
    show(
        "Index ten years, once on each machine",
        f"{ten_indexing:.1f} s",
        f"one year {one_indexing:.1f} s",
    )
    short, long = warm_launches(*([HANDCAP, "--workspace", w.root] for w in (one, ten)))
    beside = f"one year {short * 1000:.0f} ms: {long / short:.2f}x"
    show("Launch with ten years", f"{long * 1000:.0f} ms", beside)
    for name, views in (("", ""), (", after every view", "calendar kids qa words")):
        # The first visit builds an index of the puzzles' words.
        peaks = [
            max(stages(HANDCAP, "--workspace", w.root, VISIT=views)["kilobytes"] for _ in range(2))
            for w in (one, ten)
        ]
        show(
            f"Peak memory with ten years{name}",
            f"{peaks[1] / 1000:.0f} MB",
            f"one year {peaks[0] / 1000:.0f} MB",
        )
    # The host's load drifts during the long run, so the short one is timed on both sides of it.
    runs = [timed(lambda w=w: verifying.verify(Desk(w))) for w in (one, one, ten, one, one)]
    long, many = runs.pop(2)
    short, few = mean(seconds for seconds, _ in runs), runs[0][1]
    beside = f"{few.checked:,} in {short:.1f} s, {len(few.faults)} faults: {long / short:.1f}x"
    show(f"Verify {many.checked:,} puzzles", f"{long:.1f} s", beside)
