"""Exported test cases pass a correct game, and catch games that have one fault each."""

import json
from dataclasses import dataclass
from itertools import pairwise, product

import pytest

from editor.desk.qa.adopting import adopt
from editor.desk.qa.path_cases import path_cases
from editor.messages.errors import Refused
from editor.words.lexicon import load_enable
from tests.desk.shipping import KIDS, TREE, discard, old_puzzle, read, ship
from tests.support import MONDAY, STAR

BIG = """
[grid.modes.big]
size = 5
min_length = 5
tiles = ["qu"]
"""
LONG = "[QU]ITES/RENAL/DORST/MUCHE/LATIN"


@dataclass
class Game:
    """A game as a team might write it, with no code of Handcap's."""

    puzzle: dict

    def __post_init__(self):
        self.tiles = [tile for row in self.puzzle["letters"] for tile in row]
        self.size = len(self.puzzle["letters"])

    def shift(self, a, b):
        return b // self.size - a // self.size, b % self.size - a % self.size

    def touches(self, a, b):
        return max(map(abs, self.shift(a, b))) == 1

    def is_fresh(self, path):
        return len(set(path)) == len(path)

    def spell(self, path):
        return "".join(self.tiles[tile] for tile in path)

    def look_up(self, word, path):
        return next((key for key in ("listed", "bonus") if word in self.puzzle[key]), "refused")

    def play(self, path):
        is_legal = self.is_fresh(path) and all(self.touches(*step) for step in pairwise(path))
        return self.look_up(self.spell(path), path) if is_legal else "refused"


def also_touching(rule):
    return {"touches": lambda g, a, b: Game.touches(g, a, b) or (a != b and rule(g, a, b))}


def never_touching(rule):
    return {"touches": lambda g, a, b: Game.touches(g, a, b) and not rule(g, a, b)}


def also_taking(rule):
    def look_up(game, word, path):
        found = Game.look_up(game, word, path)
        return "bonus" if found == "refused" and rule(game, word) else found

    return {"look_up": look_up}


def refusing(rule):
    return {"look_up": lambda g, w, p: "refused" if rule(g, w, p) else Game.look_up(g, w, p)}


FAULTS = {
    "any tile touches": also_touching(lambda g, a, b: True),
    "reaches two tiles": also_touching(lambda g, a, b: max(map(abs, g.shift(a, b))) == 2),
    "checks only rows": also_touching(lambda g, a, b: abs(g.shift(a, b)[0]) <= 1),
    "checks only columns": also_touching(lambda g, a, b: abs(g.shift(a, b)[1]) <= 1),
    "adds flat offsets": also_touching(
        lambda g, a, b: abs(a - b) in (1, g.size - 1, g.size, g.size + 1)
    ),
    "is a torus": also_touching(lambda g, a, b: {*map(abs, g.shift(a, b))} <= {0, 1, g.size - 1}),
    "lets a tile be reused": {"is_fresh": lambda g, path: True},
    "lets a finger stay": {
        "is_fresh": lambda g, path: True,
        "touches": lambda g, a, b: max(map(abs, g.shift(a, b))) <= 1,
    },
    **{
        f"cannot step {shift}": never_touching(lambda g, a, b, shift=shift: g.shift(a, b) == shift)
        for shift in product((-1, 0, 1), repeat=2)
        if any(shift)
    },
    "takes tile 0 for none": refusing(lambda g, word, path: 0 in path),
    "loses the last tile": refusing(lambda g, word, path: len(g.tiles) - 1 in path),
    "forgets bonus words": refusing(lambda g, word, path: word in g.puzzle["bonus"]),
    "wants a letter more": refusing(lambda g, word, path: len(word) <= g.puzzle["min_length"]),
    "takes one path only": refusing(lambda g, w, path: g.puzzle["paths"].get(w, path) != path),
    "bars a letter twice": refusing(lambda g, word, path: len(set(word)) < len(word)),
    "asks the word list": also_taking(
        lambda g, word: word in load_enable() and len(word) >= g.puzzle["min_length"]
    ),
    "takes short words": also_taking(
        lambda g, word: word in load_enable() and len(word) < g.puzzle["min_length"]
    ),
    "matches a word's start": also_taking(
        lambda g, word: any(each.startswith(word) for each in g.puzzle["listed"])
    ),
}
LONG_TILE_FAULTS = {
    "reads QU as Q": {"spell": lambda g, path: "".join(g.tiles[tile][0] for tile in path)},
    "counts tiles": refusing(lambda g, word, path: len(path) < g.puzzle["min_length"]),
}


def faulty_games(faults, puzzle):
    """For each fault's name, a game whose methods are replaced by that fault's."""
    return {name: type(name, (Game,), methods)(puzzle) for name, methods in faults.items()}


def cases_of(desk, mode, date=MONDAY):
    return json.loads(json.dumps(path_cases(desk, date, mode).report()))


def passes(game, found):
    return all(game.play(case["path"]) == case["expect"] for case in found["cases"])


def can_be_told_apart(game, puzzle):
    """Whether any tiles at all that spell an accepted word show the fault. A board may hide it."""
    right = Game(puzzle)
    for word in puzzle["listed"] + puzzle["bonus"]:
        choices = [[n for n, tile in enumerate(right.tiles) if tile == letter] for letter in word]
        if any(game.play(list(p)) != right.play(list(p)) for p in product(*choices)):
            return True
    return False


@pytest.mark.parametrize(
    ("letters", "mode", "discarded"),
    [
        ("CVET/IEOO/GTED/AELA", "classic", "veto"),
        ("LIGDR/MANES/IETIL/DSRAC/SEPES", "mega", "mane"),
        (LONG, "big", "quiet"),
    ],
)
def test_a_correct_game_passes_and_each_faulty_one_fails(desk, letters, mode, discarded):
    desk.workspace.settings_file.write_text(BIG)
    puzzle = read(ship(desk, letters, mode=mode, edits=[discard(discarded)]))
    found = cases_of(desk, mode)
    assert found["letters"] == puzzle["letters"]
    assert all(Game(puzzle).spell(case["path"]) == case["word"] for case in found["cases"])
    assert passes(Game(puzzle), found)
    faults = FAULTS | (LONG_TILE_FAULTS if mode == "big" else {})
    uncaught = [name for name, game in faulty_games(faults, puzzle).items() if passes(game, found)]
    assert uncaught == []


@pytest.mark.parametrize(
    ("letters", "mode"),
    [(TREE, "mini"), ("EDA/SCN/ENT", "mini"), (STAR, "classic"), ("ARF/LOR/HGU", "kids-mini")],
)
def test_a_fault_is_missed_only_where_the_board_hides_it(desk, letters, mode):
    puzzle = read(ship(desk, letters, mode=mode))
    found = cases_of(desk, mode)
    games = faulty_games(FAULTS, puzzle)
    assert passes(Game(puzzle), found)
    assert [n for n, g in games.items() if passes(g, found) and can_be_told_apart(g, puzzle)] == []


def test_a_board_with_no_letter_twice_still_gets_each_kind(desk):
    puzzle = read(ship(desk, KIDS, mode="mini", edits=[discard("dame")]))
    found = cases_of(desk, "mini")
    by_kind = {case["kind"]: case for case in found["cases"]}
    assert {"direction", "edge", "corner", "jump", "wrap", "short", "discard"} <= by_kind.keys()
    assert "No accepted word can be spelt this way" in by_kind["reuse"]["why"]
    assert by_kind["reuse"]["word"] in load_enable()
    assert passes(Game(puzzle), found)


def test_an_adopted_puzzle_is_tested_on_what_can_be_played(desk, tmp_path):
    name = "2027-01-04-mini.json"
    old_puzzle(tmp_path / "old", name, listed=["Tree", "zebra", "e-mail", "at"], bonus=["erg"])
    adopt(desk, tmp_path / "old")
    found = cases_of(desk, "mini")
    assert {c["word"] for c in found["cases"] if c["expect"] != "refused"} == {"tree", "erg"}
    assert passes(Game(read(desk.workspace.approved / name)), found)


@pytest.mark.parametrize(("mode", "code"), [("mini", "no_puzzle"), ("ladder", "wrong_game")])
def test_only_an_approved_grid_has_cases(desk, mode, code):
    with pytest.raises(Refused) as refusal:
        path_cases(desk, MONDAY, mode)
    assert refusal.value.code == code
