"""The grid game, behind the game protocol."""

from collections.abc import Sequence

from editor.games.abilities import Adoptable, Amendable, Repairable, Teaching, WordEditable
from editor.games.grid import (
    adopting,
    amending,
    edits,
    explaining,
    formats,
    generator,
    lessons,
    repair,
    verifying,
)
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import Proposal, Puzzle, Work
from editor.games.grid.modes import MODES
from editor.games.grid.play import GridPlay
from editor.games.grid.published import PublishedGrid
from editor.games.grid.tiles import rows_of
from editor.games.protocol import Board, Context, Edit, Game, Prompt
from editor.games.published import Play
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict


class GridGame(
    Game[Proposal, Work, GridEvaluation, PublishedGrid],
    WordEditable,
    Repairable[GridEvaluation],
    Amendable[Work, PublishedGrid],
    Adoptable,
    Teaching[Work, PublishedGrid],
):
    name = "grid"
    modes = tuple(MODES.values())
    prompt = Prompt(
        "Letters", "STAR/ENIL/DOPE/MUCH", "Type the rows in order, with or without / between them."
    )
    proposal_model = Proposal
    work_model = Work
    log_model = formats.Log
    edit_type = edits.GridEdit
    puzzle_type = PublishedGrid

    read_proposal = staticmethod(formats.read_proposal)
    propose = staticmethod(generator.propose)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)
    resembles = staticmethod(explaining.resembles)
    repairs = staticmethod(repair.repairs)
    amend = staticmethod(amending.amend)
    adopt = staticmethod(adopting.adopt)
    lesson = staticmethod(lessons.lesson)

    def as_edited(self, board: Board[Proposal, Work]) -> Proposal:
        letters = board.work.letters
        return board.proposal.model_copy(update={"letters": rows_of(letters)} if letters else {})

    def evaluate(self, board: Board[Proposal, Work], context: Context) -> GridEvaluation:
        return GridEvaluation(board, context)

    def publish(self, evaluation: GridEvaluation) -> Puzzle:
        return evaluation.puzzle()

    def pins(self, evaluation: GridEvaluation) -> list[Lexicon]:
        return [evaluation.context.vocabulary.lexicon]

    def play(self, puzzle: PublishedGrid, context: Context) -> Play:
        return GridPlay(puzzle.core)

    def needs_repair(self, evaluation: GridEvaluation) -> bool:
        return bool(evaluation.flaws)

    def move_words(
        self, words: Sequence[str], to: Verdict, once: bool, reason: str, with_family: bool
    ) -> Edit:
        return edits.MoveWords(words, to, once, reason, with_family)

    def choose_word_of_the_day(self, word: str) -> Edit:
        return edits.ChooseWordOfTheDay(word)

    def retype(self, letters: str) -> Edit:
        return edits.Retile(letters)

    def build_around(self, words: Sequence[str]) -> Edit:
        return edits.BuildAround(words)
