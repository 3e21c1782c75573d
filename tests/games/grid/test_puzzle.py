import json
import os
from pathlib import Path

import jsonschema
import pytest

from editor.games.grid.formats import Proposal, Puzzle
from editor.games.published import PublishedPuzzle
from editor.locations import bundled
from editor.store.pins import Pins
from tests.support import GRID, STAR, cases, evaluate


def published(context, letters=STAR, mode="classic"):
    board = evaluate(context, letters, mode)
    envelope = {"schema": 1, "game": "grid", "date": "2027-01-04", "mode": mode, "revision": 1}
    return envelope | GRID.publish(board), board.review()


def shipped_as(puzzle, review):
    return PublishedPuzzle(
        puzzle, Pins(Path("nowhere")).get, review, approval="ada on Mon 4 Jan 2027"
    )


def faults(context, puzzle, review):
    return " ".join(finding.message for finding in GRID.verify(shipped_as(puzzle, review), context))


def schema(name):
    return json.loads(bundled(f"resources/schemas/{name}.schema.json").read_text())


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
        (lambda p: p.pop("letters"), "letters: field required"),
    ],
)
def test_the_proof_catches_each_kind_of_damage(context, damage, fault):
    puzzle, review = published(context)
    assert faults(context, puzzle, review) == ""
    damage(puzzle)
    assert fault in faults(context, puzzle, review)


@pytest.mark.parametrize(
    ("letters", "mode", "word"),
    [("SHIT/ANER/LOPD/MUCE", "classic", "shit"), ("GUN/EAT/RMS", "kids-mini", "gun")],
)
def test_the_proof_refuses_a_word_that_may_not_ship(context, letters, mode, word):
    puzzle, review = published(context, letters, mode)
    puzzle["bonus"].append(word)
    assert f"{word.upper()} may not ship" in faults(context, puzzle, review)


@pytest.mark.parametrize("case", cases("player-reports.tsv"), ids=lambda case: case["word"])
def test_player_reports_are_explained(context, case):
    puzzle, review = published(context, case["letters"], case["mode"])
    assert GRID.explain(shipped_as(puzzle, review), case["word"], context).answer == case["answer"]


def test_a_pool_word_that_no_review_explains_is_missing_from_the_file(context):
    puzzle, review = published(context)
    puzzle["listed"].remove("lane")
    assert GRID.explain(shipped_as(puzzle, review), "lane", context).answer == "missing_from_file"


@pytest.mark.parametrize(("name", "model"), [("proposal", Proposal), ("puzzle", Puzzle)])
def test_the_shipped_schemas_match_the_models(name, model):
    wanted = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **model.model_json_schema(),
    }
    if os.environ.get("REMAKE_SCHEMAS"):
        bundled(f"resources/schemas/{name}.schema.json").write_text(
            json.dumps(wanted, indent=2) + "\n"
        )
    assert schema(name) == wanted, "Run the tests once with REMAKE_SCHEMAS=1."


def test_real_files_meet_the_schemas(context):
    for mode in ("classic", "kids-classic"):
        jsonschema.validate(published(context, mode=mode)[0], schema("puzzle"))
    jsonschema.validate(
        {"mode": "classic", "letters": STAR, "listed": ["star"]}, schema("proposal")
    )
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"mode": "kids-mega", "letters": STAR}, schema("proposal"))
