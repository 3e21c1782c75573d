"""Boards and helpers that many tests share."""

import csv
import datetime as dt
import json
import os
import shutil
import sysconfig
import time
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.proposals.surroundings import Replacement
from editor.desk.qa.verifying import verify
from editor.desk.review import decisions
from editor.desk.schedule import planning
from editor.games.grid.formats import GridWork
from editor.games.grid.game import GridGame
from editor.games.protocol import Board
from editor.system.locations import bundled

STAR = "STAR/ENIL/DOPE/MUCH"
MONDAY = dt.date(2027, 1, 4)
CHECKOUT = Path(__file__).parent.parent
HANDCAP = shutil.which("handcap", path=sysconfig.get_path("scripts"))
GRID = GridGame()


class Clock:
    def __init__(self):
        self.time = dt.datetime(2026, 12, 1, 9, tzinfo=dt.UTC)

    def __call__(self):
        self.time += dt.timedelta(seconds=1)
        return self.time


def cases(name):
    lines = (CHECKOUT / "tests" / "cases" / name).read_text().splitlines()
    return list(
        csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    )


def bundled_schema(name, model):
    """A JSON schema from resources/, once it is known to match its model."""
    path = bundled("resources/schemas") / f"{name}.schema.json"
    wanted = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | model.model_json_schema()
    if os.environ.get("REMAKE_SCHEMAS"):
        path.write_text(json.dumps(wanted, indent=2) + "\n")
    assert json.loads(path.read_text()) == wanted, "Run the tests once with REMAKE_SCHEMAS=1."
    return wanted


def evaluate(context, letters=STAR, mode="classic", work=None, date=MONDAY, **lists):
    proposal = GRID.read_proposal(mode, {"letters": letters, **lists})
    return GRID.evaluate(Board(mode, date, proposal, GridWork.model_validate(work or {})), context)


def edited(board, *edits, **lists):
    for edit in edits:
        work = GRID.edit(board, edit).work
        board = evaluate(board.context, board.letters, board.mode.name, work, board.date, **lists)
    return board


def drop(workspace, name="star", **fields):
    """Puts a proposal in the queue, as an outside generator would."""
    fields = {"mode": "classic", "letters": STAR, "date": MONDAY.isoformat(), **fields}
    (workspace.queue / f"{name}.json").write_text(json.dumps(fields))
    return name


def queued(desk, name="star", **fields):
    drop(desk.workspace, name, **fields)
    desk.refresh()
    return desk.review(name)


def approve(desk, proposal_id="star", date=None):
    return decisions.approve_by_id(desk, proposal_id, date, [], accept_warnings=True)


def reject_open_board(session, reason="dull"):
    """Rejects as the window does when the editor takes the best replacement."""
    search = Replacement.of(session.desk, session.shown)
    return session.reject(session.shown, reason, search.best() if search else None)


def plan_theme(desk, date, theme, modes=()):
    change = planning.theme_for_day(desk, date, theme, modes)
    planning.apply(desk, change)
    return change


def puzzle(workspace, name="2027-01-04-classic"):
    return json.loads((workspace.approved / f"{name}.json").read_bytes())


def faults(workspace):
    return verify(Desk(workspace)).faults


def puzzle_names(workspace):
    return sorted(path.stem for path in workspace.approved.glob("*.json"))


def codes(board):
    return {check.code for check in board.checks}


def eventually(attempt):
    """Tries again until it gives something true. The limit only stops a failure from hanging."""
    deadline = time.monotonic() + 90
    while not (result := attempt()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result
