"""Verifying and explaining a grid puzzle's file, and its JSON Schemas."""

from pathlib import Path

import jsonschema
import pytest

from editor.games.grid.formats import GridProposalFile, GridPuzzleFile
from editor.games.grid.published import PublishedGrid
from editor.store.pins import Pins
from editor.store.puzzles import puzzle_json
from tests.support import GRID, MONDAY, STAR, bundled_schema, cases, evaluate


def published(context, letters=STAR, mode="classic"):
    board = evaluate(context, letters, mode)
    return puzzle_json("grid", MONDAY, mode, 1, GRID.publish(board)), board.log()


def with_log(puzzle, log):
    return PublishedGrid(puzzle, Pins(Path("nowhere")).get, log, approval="ada on Mon 4 Jan 2027")


def faults(context, puzzle, log):
    return " ".join(finding.message for finding in GRID.verify(with_log(puzzle, log), context))


@pytest.mark.parametrize(
    ("damage", "fault"),
    [
        (lambda p: p["bonus"].append("zebra"), "ZEBRA needs Z and B"),
        (lambda p: p["bonus"].append("stone"), "STONE stops after"),
        (lambda p: p["bonus"].append("rat"), "too short"),
        (lambda p: p["bonus"].append("nilp"), "not in the word list"),
        (lambda p: p["bonus"].append("star"), "both listed and bonus"),
        (lambda p: p["listed"].reverse(), "not sorted"),
        (lambda p: p["paths"].update(star=[0, 1, 2, 99]), "does not spell STAR"),
        (lambda p: p["paths"].pop("star"), "STAR has no stored path"),
        (lambda p: p["paths"].update(tirl=[1, 6, 3, 7]), "has a path but is not listed"),
        (lambda p: p["points"].update(listed=1), "points do not match"),
        (lambda p: p.update(word_of_the_day="star"), "not one of the bonus words"),
        (lambda p: p.update(size=5), "that of Classic is 4"),
        (lambda p: p.update(lexicon="other"), "not the name of a lexicon version"),
        (lambda p: p.pop("letters"), "letters: it is missing"),
    ],
)
def test_verify_catches_each_kind_of_damage(context, damage, fault):
    puzzle, log = published(context)
    assert faults(context, puzzle, log) == ""
    damage(puzzle)
    assert fault in faults(context, puzzle, log)


@pytest.mark.parametrize(
    ("letters", "mode", "word"),
    [("SHIT/ANER/LOPD/MUCE", "classic", "shit"), ("GUN/EAT/RMS", "kids-mini", "gun")],
)
def test_verify_refuses_a_word_that_may_not_ship(context, letters, mode, word):
    puzzle, log = published(context, letters, mode)
    puzzle["bonus"].append(word)
    assert f"{word.upper()} may not ship" in faults(context, puzzle, log)


@pytest.mark.parametrize("case", cases("player-reports.tsv"), ids=lambda case: case["word"])
def test_player_reports_are_explained(context, case):
    puzzle, log = published(context, case["letters"], case["mode"])
    assert GRID.explain(with_log(puzzle, log), case["word"], context).answer == case["answer"]


def test_a_pool_word_that_no_review_explains_is_missing_from_the_file(context):
    puzzle, log = published(context)
    puzzle["listed"].remove("lane")
    assert GRID.explain(with_log(puzzle, log), "lane", context).answer == "missing_from_file"


def test_real_files_meet_the_schemas(context):
    proposal = bundled_schema("proposal", GridProposalFile)
    for mode in ("classic", "kids-classic"):
        jsonschema.validate(
            published(context, mode=mode)[0], bundled_schema("puzzle", GridPuzzleFile)
        )
    jsonschema.validate({"mode": "classic", "letters": STAR, "listed": ["star"]}, proposal)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"mode": "kids-mega", "letters": STAR}, proposal)
