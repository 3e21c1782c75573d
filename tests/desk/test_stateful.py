"""Any run of moves, undos, redos, approvals and reopenings agrees with a plain model."""

import dataclasses
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from editor.desk.core.desk import Desk
from editor.desk.session import EditorSession
from editor.games.grid.edits import MoveWords
from editor.messages.errors import Refused
from editor.store.workspace import Workspace
from editor.words.verdict import Verdict
from tests.support import MONDAY, Clock, puzzle, puzzle_names, queued

WORDS = ("lane", "line", "pine")  # each is listed until it is moved


@dataclasses.dataclass(frozen=True)
class Board:
    moves: dict
    is_approved: bool = False


class Reviewing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.workspace = Workspace(Path(self.folder.name))
        self.workspace.initialise()
        desk = Desk(self.workspace, "ada", now=Clock())
        queued(desk)
        self.session = EditorSession(desk)
        self.board = Board({})
        self.revision = 0
        self.done = []  # each step is the board before it and after it
        self.undone = []
        self.reopened = []  # approvals that can no longer be undone

    def teardown(self):
        self.session.close()
        self.folder.cleanup()

    def become(self, board):
        if board.is_approved and not self.board.is_approved:
            self.revision += 1
        self.board = board

    def step_to(self, board):
        if board != self.board:
            self.done.append((self.board, board))
            self.undone.clear()
            self.become(board)

    @precondition(lambda self: not self.board.is_approved)
    @rule(word=st.sampled_from(WORDS), to=st.sampled_from(Verdict))
    def move(self, word, to):
        self.session.select("star")
        self.session.edit(MoveWords([word], to))
        self.step_to(Board(self.board.moves | {word: to}))

    @precondition(lambda self: not self.board.is_approved)
    @rule()
    def approve(self):
        self.session.select("star")
        self.session.approve(self.session.open_board, accept_warnings=True)
        self.step_to(Board(self.board.moves, is_approved=True))

    @precondition(lambda self: self.board.is_approved)
    @rule()
    def reopen(self):
        self.session.reopen(MONDAY, "classic")
        self.reopened.append(self.done[-1])
        self.become(Board(self.board.moves))

    @rule()
    def undo(self):
        step = self.done.pop() if self.done else None
        if step is None or any(step is other for other in self.reopened):
            with pytest.raises(Refused):
                self.session.undo()
        else:
            self.session.undo()
            self.undone.append(step)
            self.become(step[0])

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.session.redo()
        self.done.append(self.undone.pop())
        self.become(self.done[-1][1])

    @invariant()
    def this_desk_and_a_new_one_agree_with_the_model(self):
        self.session.desk.writer.wait()
        verdicts = dict.fromkeys(WORDS, "listed") | self.board.moves
        for desk in (self.session.desk, Desk(self.workspace)):
            assert desk.problems == []
            assert list(desk.reviews) == ([] if self.board.is_approved else ["star"])
            ruled = {
                word: ruling.judgement.verdict for (_, word), ruling in desk.context.rulings.items()
            }
            if self.board.is_approved:
                # A discard with no reason does not outlast its board.
                moves = self.board.moves
                assert ruled == {word: to for word, to in moves.items() if to != "discard"}
            else:
                entries = desk.evaluate(desk.review("star")).entries
                assert ({word: entries[word].verdict for word in WORDS}, ruled) == (verdicts, {})
        assert len(puzzle_names(self.workspace)) == (1 if self.board.is_approved else 0)
        if self.board.is_approved:
            published = puzzle(self.workspace)
            shipped = {word: name for name in ("listed", "bonus") for word in published[name]}
            assert {word: shipped.get(word, "discard") for word in WORDS} == verdicts
            assert published["revision"] == self.revision


TestReviewing = Reviewing.TestCase
TestReviewing.settings = settings(max_examples=8, stateful_step_count=20)
