"""A tiny anagram game proves that the desk serves any game through the protocol alone."""

from dataclasses import dataclass
from random import Random

import pytest

from editor.desk import generating, proposing, reports
from editor.desk.desk import Desk
from editor.desk.sitting import Sitting
from editor.desk.verifying import verify
from editor.desk.why import why
from editor.errors import BadInput, Refused
from editor.games.catalog import Catalog
from editor.games.history import Trace
from editor.games.protocol import Check, Edited, Evaluation, Game, Level, Mode
from editor.games.shipped import Explanation, Finding
from tests.support import MONDAY, drop, puzzle


@dataclass
class Scramble(Evaluation):
    answer: str
    clue: str

    @property
    def checks(self):
        return [] if self.clue else [Check("no_clue", Level.ERROR, "It needs a clue.")]

    @property
    def attention(self):
        return len(self.checks)

    def trace(self):
        return Trace(self.answer, (self.answer,))

    def calls(self):
        return []

    def report(self):
        return {"answer": self.answer, "clue": self.clue}

    review = report

    def describe(self):
        return [self.answer]


class ScrambleGame(Game):
    name = "scramble"
    modes = (Mode("scramble", "Scramble"),)
    proposal_keys = ("answer",)

    def read(self, mode, fields):
        if not isinstance(fields.get("answer"), str):
            raise BadInput("bad_file", "It needs an answer.")
        return {"answer": fields["answer"]}

    def propose(self, request, context):
        fresh = [word for word in ("lemon", "melon") if not context.history.same_board(word)]
        return {"answer": Random(request.seed_for(0)).choice(fresh)} if fresh else None

    def evaluate(self, board, context):
        return Scramble(board.proposal["answer"], board.work.get("clue", ""))

    def edit(self, evaluation, edit):
        return Edited({"clue": edit}, "Write the clue")

    def publish(self, evaluation):
        return {"tiles": sorted(evaluation.answer), **evaluation.report()}

    def verify(self, shipped, context):
        is_a_word = shipped.puzzle["answer"] in context.vocabulary.lexicon
        return [] if is_a_word else [Finding("The answer is no word.")]

    def explain(self, shipped, text, context):
        is_right = text == shipped.puzzle["answer"]
        return Explanation("right" if is_right else "wrong", shipped.review["clue"])

    def play(self, shipped, context):
        raise Refused("no_play", "It is played on paper.")

    def trace_of(self, puzzle):
        return Trace(puzzle["answer"], (puzzle["answer"],))


@pytest.fixture
def desk(workspace, clock):
    return Desk(workspace, "ada", Catalog([ScrambleGame()]), clock)


def test_a_whole_review_of_another_game(desk):
    drop(desk.workspace, date="2027-01-05")
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 1, ["scramble"]))
    sitting = Sitting(desk)
    first = sitting.shown.evaluation.answer
    assert [entry["mode"] for entry in reports.queue_report(desk)] == ["scramble", "classic"]

    sitting.reject(sitting.shown, "dull")
    second = sitting.shown.evaluation.answer
    assert {first, second} == {"lemon", "melon"}
    with pytest.raises(Refused, match="needs a clue"):
        sitting.approve(sitting.shown)
    sitting.edit("a fruit")
    sitting.approve(sitting.shown)
    assert sitting.selected.id == "star"
    assert sitting.undo() == "Approve Scramble for 4 Jan"
    assert reports.review_report(sitting.shown)["clue"] == "a fruit"
    sitting.approve(sitting.shown)

    shipped = puzzle(desk.workspace, "2027-01-04-scramble")
    envelope = {
        "schema": 1,
        "game": "scramble",
        "date": "2027-01-04",
        "mode": "scramble",
        "revision": 2,
    }
    assert shipped == envelope | {"tiles": list("elmno"), "answer": second, "clue": "a fruit"}
    assert why(desk, first, MONDAY, "scramble").explanation == Explanation("wrong", "a fruit")
    assert verify(desk).report() == {"checked": 1, "faults": [], "advisories": [], "skipped": ()}
    assert generating.generate(desk, proposing.open_slots(desk, MONDAY, 2, ["scramble"])).unfilled


def test_the_games_own_proof_stops_its_bad_puzzle(desk):
    sitting = Sitting(desk)
    sitting.add(proposing.typed_review(desk, "scramble", {"answer": "zzz"}, MONDAY))
    sitting.edit("asleep")
    with pytest.raises(Refused, match="The answer is no word"):
        sitting.approve(sitting.shown)
