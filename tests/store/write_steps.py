"""Every operation that writes, and a way to cut one short at any of its calls to the system."""

import datetime as dt
import itertools
import os
import re
import shutil
from pathlib import Path

from editor.desk.core.desk import Desk
from editor.desk.proposals import importing
from editor.desk.qa import revisions
from editor.desk.review import decisions, settling
from editor.desk.words import house
from editor.games.grid.edits import MoveWords
from editor.store.house_changes import WordChange
from editor.store.settings import start_workspace
from editor.store.workspace import Workspace
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from tests.desk.copies import SyncTool
from tests.support import MONDAY, approve, queued

NOW = dt.datetime(2026, 12, 1, 9, tzinfo=dt.UTC)


def open_desk(root):
    return Desk(Workspace(Path(root)), "ada", now=lambda: NOW)


def reject(desk):
    decisions.reject(desk, desk.review("star"), "dull")


def undo(desk):
    [last] = desk.records.latest.values()
    decisions.undo(desk, desk.records.record(last))


def import_boards(desk):
    importing.queue_all(desk, importing.read(desk, [desk.workspace.root / "boards.txt"]))


def change_house(desk):
    house.change(desk, [WordChange(HouseList.RULINGS, word, "bonus") for word in ("line", "pine")])


def queue_kids_board(desk):
    queued(desk, "kids", letters="ARF/LOR/HGU", mode="kids-mini")


def approve_kids_board(desk):
    queue_kids_board(desk)
    approve(desk, "kids")


def approve_rivals(desk):
    """Two copies each approve another board for one slot, and then sync."""
    queued(desk, "rival", letters="MACK/LERE/STON/IDUP")
    tool = SyncTool(desk)
    pat = tool.clone(desk, "pat")
    pat.edit_and_save("rival", MoveWords(["stone"], Verdict.BONUS))
    approve(desk)
    approve(pat, "rival")
    tool.sync(desk, pat)
    desk.archive.clear_copies()


def settle(desk):
    [conflict] = desk.conflicts
    settling.settle(desk, conflict.id, conflict.files[0])


# Each has a step that sets it up, or None, and then the operation itself.
OPERATIONS = {
    "move": (None, lambda desk: desk.edit_and_save("star", MoveWords(["pine"], Verdict.BONUS))),
    "approve": (None, approve),
    "reject": (None, reject),
    "undo approval": (approve, undo),
    "undo rejection": (reject, undo),
    "reopen": (approve, lambda desk: revisions.reopen(desk, MONDAY, "classic")),
    "amend": (
        approve,
        lambda desk: revisions.amend(desk, MONDAY, "classic", "pine", Verdict.BONUS, "odd"),
    ),
    "approve unread": (queue_kids_board, lambda desk: approve(desk, "kids")),
    "undo unread": (approve_kids_board, undo),
    "settle": (approve_rivals, settle),
    "import": (None, import_boards),
    "house change": (None, change_house),
}


def prepare(root, name):
    start_workspace(Workspace(root))
    (root / "boards.txt").write_text("mini CAT/DOG/SUN\nmini TAE/RNS/IOL")
    desk = open_desk(root)
    queued(desk)
    desk.edit_and_save("star", MoveWords(["lane"], Verdict.BONUS))
    if first := OPERATIONS[name][0]:
        first(desk)
    return root


def copy(root, name):
    return shutil.copytree(root, root.with_name(str(name)))


def interrupt(patch, root, number, fail):
    """Calls `fail` in place of the numbered step, and of every later one.

    A step is a sync, link, rename or removal, so one falls on each side of every change.
    """
    steps = itertools.count(1)
    scratch = str(root / "queue" / "tmp")

    def guard(name, real):
        def step(*arguments, **options):
            path = str(arguments[0])
            is_tidying = name == "unlink" and path.startswith(scratch)
            is_ours = name == "fsync" or (path.startswith(str(root)) and not is_tidying)
            if is_ours and next(steps) >= number:
                fail()
            return real(*arguments, **options)

        return step

    for name in ("fsync", "link", "rename", "replace", "unlink"):
        patch.setattr(os, name, guard(name, getattr(os, name)))


def contents(folder):
    """Every file's bytes, but for the empty lock file, which is not kept on Windows."""
    files = (path for path in folder.rglob("*") if path.is_file() and not path.match("tmp/lock"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def next_start(root):
    """Returns what a new desk finds: the files and the house entries, without random names."""
    desk = open_desk(root)
    assert [problem for problem in desk.problems if problem.error_code != "conflict"] == []
    # A pinned lexicon is published ahead of its puzzle, and does no harm alone.
    passed_over = ("queue/tmp/", "approved/lexicons/", "lexicons/house/changes/")
    files = {
        name: re.sub(rb"T\d{12}-[0-9a-f]{8}", b"", content)
        for name, content in contents(root).items()
        if not name.startswith(passed_over)
    }
    return files, [entry._replace(file="") for entry in desk.house.entries]
