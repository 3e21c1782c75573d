"""A tiny anagram game proves that the desk serves any game through the protocol alone."""

from dataclasses import dataclass
from random import Random

import pytest

from editor.desk import json_output
from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.desk.qa.verifying import verify
from editor.desk.qa.why import why
from editor.desk.session import EditorSession
from editor.errors import BadInput, Refused
from editor.games.catalog import Catalog
from editor.games.history import Signature
from editor.games.protocol import Check, Edited, Evaluation, Game, Level, Mode
from editor.games.published import Explanation, Finding
from tests.support import MONDAY, drop, puzzle


@dataclass
class Scramble(Evaluation):
    answer: str
    clue: str

    @property
    def checks(self):
        return [] if self.clue else [Check("no_clue", Level.ERROR, "It needs a clue.")]

    @property
    def to_check_count(self):
        return len(self.checks)

    def trace(self):
        return Signature(self.answer, (self.answer,))

    def judgements(self):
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

    def verify(self, published, context):
        is_a_word = published.puzzle["answer"] in context.vocabulary.lexicon
        return [] if is_a_word else [Finding("The answer is no word.")]

    def explain(self, published, text, context):
        is_right = text == published.puzzle["answer"]
        return Explanation("right" if is_right else "wrong", published.review["clue"])

    def play(self, published, context):
        raise Refused("no_play", "It is played on paper.")

    def signature_of(self, puzzle):
        return Signature(puzzle["answer"], (puzzle["answer"],))


@pytest.fixture
def desk(workspace, clock):
    return Desk(workspace, "ada", Catalog([ScrambleGame()]), clock)


def test_a_whole_review_of_another_game(desk):
    drop(desk.workspace, date="2027-01-05")
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 1, ["scramble"]))
    session = EditorSession(desk)
    first = session.shown.evaluation.answer
    assert [entry["mode"] for entry in json_output.queue_report(desk)] == ["scramble", "classic"]

    session.reject(session.shown, "dull")
    second = session.shown.evaluation.answer
    assert {first, second} == {"lemon", "melon"}
    with pytest.raises(Refused, match="needs a clue"):
        session.approve(session.shown)
    session.edit("a fruit")
    session.approve(session.shown)
    assert session.selected.id == "star"
    assert session.undo() == "Approve Scramble for 4 Jan"
    assert json_output.review_report(session.shown)["clue"] == "a fruit"
    session.approve(session.shown)

    published = puzzle(desk.workspace, "2027-01-04-scramble")
    envelope = {
        "schema": 1,
        "game": "scramble",
        "date": "2027-01-04",
        "mode": "scramble",
        "revision": 2,
    }
    assert published == envelope | {"tiles": list("elmno"), "answer": second, "clue": "a fruit"}
    assert why(desk, first, MONDAY, "scramble").explanation == Explanation("wrong", "a fruit")
    assert verify(desk).report() == {"checked": 1, "faults": [], "advisories": [], "skipped": ()}
    assert generating.generate(desk, proposing.open_slots(desk, MONDAY, 2, ["scramble"])).unfilled


def test_the_games_own_proof_stops_its_bad_puzzle(desk):
    session = EditorSession(desk)
    session.add(proposing.typed_review(desk, "scramble", {"answer": "zzz"}, MONDAY))
    session.edit("asleep")
    with pytest.raises(Refused, match="The answer is no word"):
        session.approve(session.shown)
