"""A tiny anagram game shows that the desk serves any game through the protocol alone."""

from dataclasses import dataclass
from random import Random

import pytest

from editor.desk import json_output
from editor.desk.core.desk import Desk
from editor.desk.proposals import generating, proposing
from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.qa.verifying import verify
from editor.desk.qa.why import why
from editor.desk.review import editing
from editor.desk.session import EditorSession
from editor.games.catalog import Catalog
from editor.games.grid.edits import ResetBoard
from editor.games.history import Signature
from editor.games.models import Model, validated
from editor.games.protocol import Check, Edit, Edited, Evaluation, Game, Level, Mode
from editor.games.published import Explanation, Finding, PublishedPuzzle, ReviewLog
from editor.messages.errors import Refused
from editor.words.verdict import Verdict
from tests.support import MONDAY, drop, puzzle, reject_open_board


class Proposal(Model):
    answer: str


class Work(Model):
    clue: str = ""


class Log(ReviewLog):
    clue: str = ""


class Puzzle(Model):
    tiles: list[str]
    answer: str
    clue: str


@dataclass
class WriteClue(Edit):
    clue: str

    def apply(self, evaluation):
        return Edited(Work(clue=self.clue), "Write the clue")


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

    def signature(self):
        return Signature(self.answer, (self.answer,))

    def log(self):
        return Log(clue=self.clue)

    def report(self):
        return {"answer": self.answer, "clue": self.clue}

    def describe(self):
        return [self.answer]


class PublishedScramble(PublishedPuzzle):
    @property
    def signature(self):
        return Signature(self.fields["answer"], (self.fields["answer"],))


class ScrambleGame(Game):
    name = "scramble"
    modes = (Mode("scramble", "Scramble"),)
    proposal_model = Proposal
    work_model = Work
    log_model = Log
    edit_type = WriteClue
    puzzle_type = PublishedScramble

    def read_proposal(self, mode, fields):
        return validated(Proposal, {"answer": fields.get("answer")})

    def propose(self, request, context):
        fresh = [word for word in ("lemon", "melon") if not context.history.same_board(word)]
        return Proposal(answer=Random(request.seed_for(0)).choice(fresh)) if fresh else None

    def evaluate(self, board, context):
        return Scramble(board.proposal.answer, board.work.clue)

    def publish(self, evaluation):
        return Puzzle(tiles=sorted(evaluation.answer), **evaluation.report())

    def verify(self, puzzle, context):
        is_a_word = puzzle.fields["answer"] in context.vocabulary.lexicon
        return [] if is_a_word else [Finding("The answer is no word.")]

    def explain(self, puzzle, text, context):
        return Explanation("right" if text in puzzle.words else "wrong", puzzle.log.clue)

    def play(self, puzzle, context):
        raise Refused("no_play", "It is played on paper.")


@pytest.fixture
def desk(workspace, clock):
    return Desk(workspace, "ada", Catalog([ScrambleGame()]), clock)


def test_a_whole_review_of_another_game(desk):
    drop(desk.workspace, date="2027-01-05")
    generating.generate(desk, proposing.open_slots(desk, MONDAY, 1, ["scramble"]))
    session = EditorSession(desk)
    first = session.shown.evaluation.answer
    assert [entry["mode"] for entry in json_output.queue_report(desk)] == ["scramble", "classic"]

    reject_open_board(session)
    second = session.shown.evaluation.answer
    assert {first, second} == {"lemon", "melon"}
    with pytest.raises(Refused, match="needs a clue"):
        session.approve(session.shown)
    session.edit(WriteClue("a fruit"))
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


def test_the_games_own_verification_stops_its_bad_puzzle(desk):
    session = EditorSession(desk)
    session.add(proposing.typed_review(desk, "scramble", {"answer": "zzz"}, MONDAY))
    session.edit(WriteClue("asleep"))
    with pytest.raises(Refused, match="The answer is no word"):
        session.approve(session.shown)


def test_each_ability_that_a_game_lacks_is_refused_with_a_reason(desk, tmp_path):
    session = EditorSession(desk)
    session.add(proposing.typed_review(desk, "scramble", {"answer": "lemon"}, MONDAY))
    assert editing.repairs(session.shown) == []
    with pytest.raises(Refused, match="cannot be done to a scramble"):
        editing.repairs(session.shown, lose=["lemon"])
    with pytest.raises(Refused, match="cannot be done to a scramble"):
        editing.word_edits(desk, session.shown.review.id)
    with pytest.raises(Refused, match="cannot be done to a scramble"):
        session.edit(ResetBoard())
    session.edit(WriteClue("a fruit"))
    session.approve(session.shown)
    with pytest.raises(Refused, match="no words to amend"):
        revisions.amend(desk, MONDAY, "scramble", "melon", Verdict.BONUS, "It fits.")
    (tmp_path / "old").mkdir()
    (tmp_path / "old/2020-01-01-scramble.json").write_text('{"answer": "melon"}')
    [note] = adopt(desk, tmp_path / "old").left_out
    assert note.message == "A scramble puzzle cannot be adopted."
