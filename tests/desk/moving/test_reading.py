"""Boards in other programs' keys, read by inference."""

import datetime as dt
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from editor.desk.proposals import importing
from editor.desk.qa.adopting import adopt
from editor.games.models import tidy_key
from editor.messages.errors import BadInput
from tests.desk.moving.shapes import BONUS, DAY, LISTED, ROWS, SHAPES, TILES, save
from tests.support import CHECKOUT, MONDAY, puzzle

CASES = CHECKOUT / "tests/cases/boards"
MARCH = dt.date(2027, 3, 1)


def read(desk, path, mode=None):
    return importing.read(desk, [path], mode=mode).proposals


def content(proposal):
    board = proposal.payload
    return proposal.mode, proposal.date, [*board.letters], sorted(board.listed), sorted(board.bonus)


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_is_imported_adopted_and_read_in_the_queue(desk, name):
    path, wanted = save(name, SHAPES[name]), ("classic", MONDAY, ROWS, LISTED, BONUS)
    assert [*map(content, read(desk, path))] == [wanted]
    save(desk.workspace.queue / f"{DAY}.json", SHAPES[name])
    desk.refresh()
    assert content(desk.review(DAY).proposal) == wanted
    assert adopt(desk, path.resolve()).adopted == [f"{DAY}-classic.json"]
    kept = puzzle(desk.workspace)
    assert (kept["letters"], kept["listed"], kept["bonus"]) == (ROWS, LISTED, BONUS)


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    keys=st.lists(
        st.text("xyzQ_. 7é", min_size=1, max_size=6), min_size=5, max_size=5, unique_by=tidy_key
    ),
    nested=st.lists(st.booleans(), min_size=4, max_size=4),
    letters=st.sampled_from([ROWS, TILES.upper(), [*TILES], [*map(list, ROWS)], "\n".join(ROWS)]),
    order=st.permutations(range(4)),
)
def test_no_key_needs_a_known_name(desk, keys, nested, letters, order):
    values, document = (DAY, letters, LISTED, BONUS), {}
    for at in order:
        (document.setdefault(keys[4], {}) if nested[at] else document)[keys[at]] = values[at]
    [proposal] = read(desk, save("any.json", document))
    assert content(proposal) == ("classic", MONDAY, ROWS, LISTED, BONUS)


@pytest.mark.parametrize(
    ("name", "dates", "listed"),
    [
        ("other-keys.json", [MARCH], {"star", "lane"}),
        ("one-file-archive.json", [MARCH, dt.date(2027, 3, 2)], {"star"}),
        ("one-a-day/2027-03-01.json", [MARCH], {"star"}),
        ("wrapped.json", [None], set()),
        ("bare-grid.csv", [None], set()),
    ],
)
def test_grids_as_public_games_keep_them(desk, name, dates, listed):
    found = read(desk, CASES / name)
    assert [(each.mode, each.date) for each in found] == [("classic", date) for date in dates]
    assert listed <= set(found[0].payload.listed or ())


def test_a_ladder_keeps_its_target(desk):
    def ends(path, mode=None):
        return [(each.payload.start, each.payload.target) for each in read(desk, path, mode)]

    assert ends(CASES / "ladder-end.json") == [("cold", "warm")]
    assert ends(CASES / "ladder-sheet.csv", "ladder") == [("cold", "warm"), ("part", "core")]
    assert ends(save("a.json", {"pair": ["COLD", "WARM"]}), "ladder") == [("cold", "warm")]
    rungs = ["cold", "cord", "card", "ward", "warm"]
    assert ends(save("a.json", {"z": "warm", "a": "cold", "r": rungs})) == [("cold", "warm")]


def test_an_archive_in_one_file_plays_by_its_own_shortest_word(desk):
    done = adopt(desk, CASES / "one-file-archive.json")
    assert done.adopted == ["2027-03-01-classic.json", "2027-03-02-classic.json"]
    assert not any(note.message.startswith("RAT") for note in done.verification.faults)


def test_every_key_that_is_not_read_is_named(desk):
    entries = [{"w": word, "clue": "A clue."} for word in LISTED]
    path = save("a.json", {"v": 1, "all": [{"g": ROWS, "w": entries, "by": {"name": "Zoë"}}]})
    account = importing.read(desk, [path]).account
    assert account.report()["ignored_columns"] == ["v", "all[0].by", "all[0].w[].clue"]
    assert 'letters from "all[0].g"' in account.lines()[0]


@pytest.mark.parametrize(
    ("document", "named"),
    [
        ({"a": ROWS, "b": ["pers", "latg", "sine", "ters"]}, '"a" or "b"'),
        ({"g": ROWS, "a": ["star", "line"], "b": ["nail", "done"]}, '"a" or "b"'),
        ({"g": ROWS, "a": DAY, "b": "2027-01-05"}, '"a" or "b"'),
        ({"g": ["abcdef"] * 6}, "no general mode is 6×6"),
        ({"mode": "clasic", "g": ROWS}, 'Did you mean "classic"'),
    ],
    ids=json.dumps,
)
def test_a_doubt_is_refused_by_name(desk, document, named):
    with pytest.raises(BadInput, match=named):
        read(desk, save("a.json", document))


def test_a_file_with_too_much_to_try_is_refused(desk):
    lists = {f"k{n}": ["star", "line"] for n in range(51)}
    with pytest.raises(BadInput, match="Over 50 fields"):
        read(desk, save("a.json", {"g": ROWS, **lists}))
    with pytest.raises(BadInput, match="over 10,000 keys"):
        read(desk, save("a.json", {f"k{n}": 1 for n in range(10_001)}))


def test_a_wrong_value_in_an_adopted_file_is_told_in_a_sentence(desk):
    fields = {"letters": ROWS, "listed": LISTED, "bonus": BONUS, "difficulty": "Hard"}
    faults = adopt(desk, save(f"old/{DAY}-classic.json", fields).parent).verification.faults
    wanted = 'difficulty: it must be an object with "score" and "label", not "Hard".'
    assert wanted in [note.message for note in faults]
