"""The word ladder, behind the game protocol."""

from editor.games.abilities import Adoptable, Adopted
from editor.games.context import Context
from editor.games.ladder import explaining, formats, generator, verifying
from editor.games.ladder.edits import LadderEdit
from editor.games.ladder.evaluation import LadderEvaluation
from editor.games.ladder.formats import LadderProposal, LadderPuzzle, LadderWork
from editor.games.ladder.play import LadderPlay
from editor.games.ladder.published import PublishedLadder
from editor.games.ladder.settings import LadderSettings
from editor.games.protocol import Board, Game, Level, Mode, Prompt
from editor.games.published import JsonObject, Play
from editor.messages.errors import BadInput
from editor.words.lexicon import Lexicon


class LadderGame(Game[LadderProposal, LadderWork, LadderEvaluation, PublishedLadder], Adoptable):
    name = "ladder"
    modes = (Mode("ladder", "Ladder", is_optional=True),)
    prompt = Prompt("Start", "COLD", "Type the start word. It must be as long as the target.")
    proposal_model = LadderProposal
    work_model = LadderWork
    log_model = formats.LadderLog
    settings_model = LadderSettings
    edit_type = LadderEdit
    puzzle_type = PublishedLadder

    read_proposal = staticmethod(formats.read_proposal)
    prepare = staticmethod(generator.prepare)
    propose = staticmethod(generator.propose)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)
    resembles = staticmethod(explaining.resembles)

    def admit(self, board: Board[LadderProposal, LadderWork], context: Context) -> None:
        for check in LadderEvaluation(board, context).checks:
            if check.level is Level.ERROR:
                raise BadInput(check.code, check.message)

    def as_edited(self, board: Board[LadderProposal, LadderWork]) -> LadderProposal:
        proposed = board.proposal
        return LadderProposal(start=board.work.start or proposed.start, target=proposed.target)

    def evaluate(
        self, board: Board[LadderProposal, LadderWork], context: Context
    ) -> LadderEvaluation:
        return LadderEvaluation(board, context)

    def publish(self, evaluation: LadderEvaluation) -> LadderPuzzle:
        return evaluation.puzzle()

    def pins(self, evaluation: LadderEvaluation) -> list[Lexicon]:
        return [evaluation.dictionary.lexicon]

    def play(self, puzzle: PublishedLadder, context: Context) -> Play:
        return LadderPlay(puzzle, context.vocabulary)

    def adopt(self, mode: str, fields: JsonObject, context: Context) -> Adopted:
        """Takes in another program's ladder, filling in what it lacks from today's dictionary."""
        if not {"route", "par", "dictionary"} <= fields.keys():
            board = Board(mode, None, formats.read_proposal(mode, fields), LadderWork())
            evaluation = LadderEvaluation(board, context)
            if evaluation.problem:
                raise BadInput(*evaluation.problem)
            defaults = evaluation.puzzle().model_dump(mode="json")
            defaults["opens_at"] = f"{fields['date']}T{evaluation.settings.opens_at}:00Z"
            # The file's own values win, except that its start and target are put in lower case.
            fields = defaults | fields | {"start": evaluation.start, "target": evaluation.target}
        return Adopted(fields, PublishedLadder(fields).signature)
