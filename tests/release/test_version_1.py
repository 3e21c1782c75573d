"""Format version 1 must open whole in every later release, so never edit its fixture."""

import datetime as dt
import shutil

from editor.desk.core.desk import Desk
from editor.store.formats import Record, read_stored
from editor.store.workspace import Workspace
from editor.words.verdict import Audience
from tests.support import CHECKOUT


def test_a_version_1_workspace_opens_whole(tmp_path):
    workspace = Workspace(
        shutil.copytree(CHECKOUT / "tests/fixtures/workspace-v1", tmp_path / "v1")
    )
    desk = Desk(workspace)
    assert desk.problems == []
    assert (desk.settings.seed, desk.settings.bands) == (7, {"mini": (10, 28)})

    started = desk.review("started")
    board = desk.evaluate(started)
    assert (started.date, started.draft.note, started.draft.held) == (
        dt.date(2027, 1, 9),
        "Ask about DOPE",
        True,
    )
    assert (board.entries["dope"].verdict, board.entries["snail"].source) == ("discard", "cap")
    assert board.word_of_the_day == "anode"

    ruling = desk.context.rulings[Audience.GENERAL, "lee"]
    assert (ruling.judgement.verdict, ruling.editor) == ("listed", "ada")
    assert (Audience.GENERAL, "erg") not in desk.context.rulings
    outcomes = {(o.action, o.mode, o.revision) for o in desk.records.latest.values()}
    assert outcomes == {("approve", "mini", 2), ("reject", "kids-mini", None)}
    approval = read_stored(Record, workspace.records / "2027-01/2027-01-04-mini.3.json")
    assert desk.ledger.is_in_approved(approval)
