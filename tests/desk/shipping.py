"""Small boards for tests, and helpers that approve them or damage the approved files."""

import datetime as dt
import json

from editor.desk.qa import revisions
from editor.desk.qa.verifying import verify
from editor.desk.review import decisions
from editor.desk.words import house
from editor.games.grid.edits import ChooseWordOfTheDay, MoveWords
from editor.store.workspace import puzzle_name
from editor.words.house import HouseList
from editor.words.verdict import Verdict
from tests.support import MONDAY, queued

TREE = "GRE/STE/ALN"
ZEN = "ZEN/BOT/ARS"
RUDE = "SHI/ART/LEN"
KIDS = "DAM/OEN/STR"
DAY = dt.timedelta(days=1)
NAME = "2027-01-04-mini.json"


def ship(desk, letters=TREE, date=MONDAY, mode="mini", edits=(), featured=None):
    """Queues a board and approves it. Returns the puzzle's path."""
    name = f"{date}-{mode}"
    queued(desk, name, letters=letters, mode=mode, date=date.isoformat())
    edits = list(edits)
    if featured:
        edits.append(ChooseWordOfTheDay(featured))
    decisions.approve_by_id(desk, name, None, edits, accept_warnings=True)
    return desk.workspace.approved / puzzle_name(date, mode)


def discard(word, reason="too obscure"):
    return MoveWords([word], Verdict.DISCARD, once=True, reason=reason)


def read(path):
    return json.loads(path.read_bytes())


def damage(path, change):
    fields = read(path)
    change(fields)
    path.write_text(json.dumps(fields))


def set_house(desk, name, word, value):
    house.change(desk, house.lines_for(desk, HouseList(name), [word], value))


def forget_marks(desk):
    """Leaves approved Kids boards unread, as adopting them or an earlier release does."""
    marked = desk.house.values(HouseList.KIDS_MARKS)
    house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, marked, None))


def withdraw(desk, word, date=MONDAY):
    """Amends a Mini to discard a word, which is blocked just while that is done."""
    set_house(desk, "grades", word, "blocked")
    try:
        return revisions.amend(desk, date, "mini", word, Verdict.DISCARD, "unkind")
    finally:
        set_house(desk, "grades", word, None)


def set_time(clock, text):
    """Sets the test clock. Its next reading is one second later than this."""
    clock.time = dt.datetime.fromisoformat(text)


def faults(desk, folder=None):
    desk.refresh()
    return [f"{note.file}: {note.message}" for note in verify(desk, folder).faults]


def old_puzzle(folder, name="2024-03-05-mini.json", **fields):
    """Writes a puzzle as a game had it before Handcap: its letters and a few of its words."""
    fields = {"letters": TREE, "listed": ["Tree", "green"], "bonus": ["erg"], **fields}
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(fields))
    return path
