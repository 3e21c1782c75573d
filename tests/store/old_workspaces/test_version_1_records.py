"""A workspace with version 1 of records, as release 398be8b wrote them, opens whole."""

import datetime as dt

from editor.desk.core.desk import Desk
from editor.store.formats import Note, Record, read_stored
from editor.words.verdict import Audience
from tests.store.old_workspaces.frozen import copy_of


def test_a_version_1_workspace_opens_whole(tmp_path):
    workspace = copy_of("workspace-v1", tmp_path)
    desk = Desk(workspace)
    assert desk.problems == []
    assert (desk.settings.seed, desk.catalog.modes["mini"].band) == (7, (10, 28))

    started = desk.review("started")
    board = desk.evaluate(started)
    assert (started.date, started.draft.notes, started.draft.held) == (
        dt.date(2027, 1, 9),
        (Note(text="Ask about DOPE"),),
        True,
    )
    assert (board.entries["dope"].verdict, board.entries["snail"].source) == ("discard", "cap")
    assert board.word_of_the_day == "anode"

    ruling = desk.context.rulings[Audience.GENERAL, "lee"]
    assert (ruling.judgement.verdict, ruling.editor) == ("listed", "ada")
    assert (Audience.GENERAL, "erg") not in desk.context.rulings
    latest = {(last.action, last.mode, last.revision) for last in desk.records.latest.values()}
    assert latest == {("approve", "mini", 2), ("reject", "kids-mini", None)}
    approval = read_stored(Record, workspace.records / "2027-01/2027-01-04-mini.3.json")
    assert desk.ledger.is_in_approved(approval)
