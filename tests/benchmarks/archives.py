"""Workspaces that hold a week, a year or ten years of approved puzzles, and a week's queue.

The ten years are one generated year ten times over, with the dates changed and every word on
To check agreed with. So verify reports repeats there, and does all of its other work as well.
"""

import datetime as dt
import functools
import os
import time

from editor.desk.core.desk import Desk
from editor.games.grid.edits import Agree
from editor.store import pins
from editor.store.drafts import Draft
from editor.store.formats import Record, as_json, encode
from editor.store.ledger import slot_chain
from editor.store.proposals import new_proposal
from editor.store.puzzles import puzzle_json
from tests.benchmarks.common import NEW_YEAR, filled_desk, scratch_desk

WEEK, YEAR, TEN_YEARS = 7, 365, 3650


@functools.cache
def approvals(days):
    """Each board of that many generated days: its review, what its record says, and its puzzle."""
    desk = filled_desk("year" if days == YEAR else "week", days)
    approved = []
    for review in desk.reviews.values():
        shown = desk.assess(review)
        agreed = shown.edited(Agree(shown.evaluation.to_check))[0]
        board = desk.evaluate(agreed)
        outcome = {
            "review": as_json(board.log()),
            "trace": board.signature(),
            "rulings": board.judgements(),
        }
        approved.append((agreed, outcome, review.game.publish(board)))
    return approved


def record_on(date, review, outcome, content, catalog):
    # A proposal of its own, since one proposal approved for two dates would be a conflict.
    proposal = new_proposal(review.mode, date, review.proposal.payload, catalog)
    return Record(
        game="grid",
        id=proposal.id,
        date=date,
        mode=review.mode,
        action="approve",
        sequence=1,
        revision=1,
        at=dt.datetime.combine(date, dt.time(9), dt.UTC),
        editor="ada",
        proposal=proposal.file,
        draft=Draft(date=date, work=review.draft.work).to_file(proposal),
        checks=[],
        puzzle=puzzle_json("grid", date, review.mode, 1, content),
        **outcome,
    )


def write_records(days):
    """Writes the days before today straight to disk. Syncing each file would take too long."""
    desk = scratch_desk(f"archive-{days}")
    workspace = desk.workspace
    pins.publish(workspace, desk.context.vocabulary.lexicon)
    period = min(days, YEAR)
    for days_back in range(period, days + 1, period):
        for review, outcome, content in approvals(period):
            date = desk.today + (review.date - NEW_YEAR) - dt.timedelta(days_back)
            record = record_on(date, review, outcome, content, desk.catalog)
            path = workspace.records / f"{slot_chain(date, review.mode)}.1.json"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(record.encode())
            workspace.puzzle_file(date, review.mode).write_bytes(encode(record.puzzle))
    a_while_ago = time.time() - 7 * 24 * 3600  # as an archive's folders are
    for folder in workspace.records.iterdir():
        os.utime(folder, (a_while_ago, a_while_ago))
    return workspace


def archive(days):
    """The workspace, indexed and with its week queued. It is made once a run."""
    desk = scratch_desk(f"archive-{days}")
    if not any(desk.workspace.approved.glob("*.json")):
        write_records(days)
    return filled_desk(f"archive-{days}", WEEK, Desk(desk.workspace).today).workspace
