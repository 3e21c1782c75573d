"""An adopted ladder's own par and route are checked, whatever their keys."""

import json
from pathlib import Path

import pytest

from editor.desk.qa.adopting import adopt

GOOD, BAD = ["HAT", "PAT", "PIT", "PIG"], ["HAT", "PAT", "PIG"]
WRONG_PAR = "Par is given as 2, but the shortest route takes 3 steps."
BAD_STEP = "The step from PAT to PIG changes 2 letters."
DAYS = [
    ("COLD", "WARM", 4),
    ("HEAD", "TAIL", 5),
    ("MILK", "HOLE", 3),
    ("SAND", "POND", 3),
    ("BARN", "COIN", 3),
]


def faults(desk, name, text, **answers):
    Path(name).write_text(text)
    result = adopt(desk, Path(name), answers)
    assert result.adopted
    return " ".join(fault.message for fault in result.verification.faults)


def faults_with(desk, keys, **answers):
    text = json.dumps({"first": "HAT", "last": "PIG", **keys})
    return faults(desk, "2026-12-30.json", text, **answers)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"par": "2"}, WRONG_PAR),
        ({"minMoves": 2.0}, WRONG_PAR),
        ({"solution": {"length": 2}}, WRONG_PAR),
        ({"answer": "HAT > PAT > PIG"}, BAD_STEP),
        ({"rungs": ["PAT"]}, BAD_STEP),
        ({"x": [{"word": word, "clue": "A clue"} for word in BAD]}, BAD_STEP),
        ({"solutions": [GOOD, BAD]}, f'In "solutions": {BAD_STEP}'),
    ],
)
def test_a_fault_is_found_under_any_key(desk, keys, fault):
    assert fault in faults_with(desk, keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"maxMoves": 10, "minutes": 5, "bestScore": 950},
        {"solutionLength": 4, "chain": GOOD},
        {"allowed": ["BAG", "BAT", "CAT", "FAT", "FIT", "PAT", "PIT"]},
        {"yesterday": {"steps": 7}},
    ],
)
def test_what_is_no_claim_is_no_fault(desk, keys):
    assert faults_with(desk, keys) == ""


def test_a_person_can_name_the_key(desk):
    assert WRONG_PAR in faults_with(desk, {"n": 2}, par="n")


def test_a_sheet_is_checked_too(desk):
    sheet = "date,first,last,steps,chain\n2026-12-30,HAT,PIG,2,HAT PAT PIG\n"
    found = faults(desk, "ladders.csv", sheet, mode="ladder")
    assert WRONG_PAR in found
    assert BAD_STEP in found


@pytest.mark.parametrize(
    ("key", "errors", "wrong"),
    [("best", [3] * 5, 5), ("best", [4, 1, 1, 1, 1], 1), ("zug", [3, 0, 0, 0, 0], 1)],
    ids=["always wrong", "counts words", "known by its values"],
)
def test_an_archive_shows_which_number_is_par(desk, key, errors, wrong):
    days = [
        {"on": f"2026-12-2{day}", "first": start, "last": target, key: par + errors[day]}
        for day, (start, target, par) in enumerate(DAYS)
    ]
    assert faults(desk, "days.json", json.dumps(days)).count("Par is given as") == wrong
