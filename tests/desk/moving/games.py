"""Made-up games: each is a function from some days' puzzles to the files of its site."""

import datetime as dt
import json
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from editor.desk.moving import learning, starters
from editor.desk.qa.adopting import adopt
from tests.desk.shipping import read, ship
from tests.games.ladder.support import drop_ladder
from tests.support import GRID, approve, puzzle

NEW_YORK = ZoneInfo("America/New_York")
FIRST = dt.date(2026, 10, 29)  # The clocks change, and the month, within the archive.
BOARDS = {
    "classic": [
        ("star/enil/dope/much", "lane line nail pile stain star tail", "anil etna pial"),
        ("bran/deli/soup/them", "bran soup them", "anil"),
        ("plan/teri/soud/whem", "plan rain sour toes", "airn"),
        ("fork/meal/stun/wide", "foal fork meal wide", "etui"),
        ("gard/ents/oilp/much", "line rant", "gane"),
    ],
    "mini": [
        ("gre/ste/aln", "green salt tree", "erg"),
        ("zen/bot/ars", "bar net", "ort"),
        ("dam/oen/str", "dam ten toe", "tod"),
        ("pla/ten/ors", "plan ten toe", "lea"),
        ("cat/ore/ins", "cat ore rat", "roc"),
    ],
}
NEW_BOARDS = {"classic": "PERS/LATG/SINE/TERS", "mini": "TRA/ENI/SLD"}
ROUTES = [
    "barn born corn coin",
    "milk mile mole hole",
    "sand band bond pond",
    "cold cord card ward warm",
]


class Day(NamedTuple):
    date: dt.date
    mode: str
    rows: list[str]
    listed: list[str]
    bonus: list[str]

    @property
    def number(self):
        return (self.date - FIRST).days + 71

    @property
    def tiles(self):
        return "".join(self.rows)

    def path(self, word):
        return GRID.path_of(word, [*map(list, self.rows)])

    def at_midnight(self):
        return dt.datetime.combine(self.date, dt.time(), NEW_YORK)


def old_days(modes):
    """A ladder's day has its route as its `rows`."""
    days = []
    for mode in modes:
        boards = BOARDS.get(mode) or [(route.replace(" ", "/"), "", "") for route in ROUTES]
        for at, (rows, listed, bonus) in enumerate(boards):
            date = FIRST + dt.timedelta(at)
            days.append(Day(date, mode, rows.split("/"), listed.split(), bonus.split()))
    return sorted(days)


def new_day(desk, date, mode):
    """Approves a puzzle, and gives it as the made-up games take it."""
    if mode == "ladder":
        drop_ladder(desk.workspace, "cold", date.isoformat())
        desk.refresh()
        approve(desk, "cold")
    else:
        ship(desk, NEW_BOARDS[mode], date, mode)
    return approved_day(desk, date, mode)


def approved_day(desk, date, mode):
    ours = puzzle(desk.workspace, f"{date}-{mode}")
    rows = ours.get("letters") or ours["route"]
    return Day(date, mode, rows, ours.get("listed", []), ours.get("bonus", []))


def up(words):
    return [word.upper() for word in words]


def plain(day):
    return {"face": day.tiles.upper(), "find": up(day.listed), "spare": up(day.bonus)}


def each(name, more=lambda day: {}):
    """A game with a file for each puzzle."""
    return lambda days: {name(day): plain(day) | more(day) for day in days}


def write(folder, files):
    for name, content in files.items():
        path = Path(folder) / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
    return Path(folder)


def served(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {
        path.relative_to(folder).as_posix(): read(path)
        if path.suffix == ".json"
        else path.read_text()
        for path in paths
    }


def move(desk, folder, answers=None):
    """Adopts a folder and saves its format, with any starters that are offered."""
    left_out = adopt(desk, folder, answers).left_out
    assert left_out == [], left_out
    for starter in learning.learn(desk, folder, answers or {}).starters:
        starters.save(desk, starter)
    learning.apply(desk, learning.learn(desk, folder, answers or {}))
