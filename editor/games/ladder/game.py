"""The word ladder, behind the game protocol."""

from editor.games.abilities import Adoptable, Adopted, Amendable, TeamListed
from editor.games.context import Context
from editor.games.ladder import amending, explaining, formats, generator, team_words, verifying
from editor.games.ladder.dictionary import games_own_dictionary
from editor.games.ladder.edits import LadderEdit
from editor.games.ladder.evaluation import LadderEvaluation
from editor.games.ladder.formats import LadderProposal, LadderPuzzle, LadderWork
from editor.games.ladder.play import LadderPlay
from editor.games.ladder.published import PublishedLadder
from editor.games.ladder.settings import LadderSettings
from editor.games.protocol import AnyPuzzle, Board, Game, Level, Mode, Prompt
from editor.games.published import JsonObject, Play
from editor.messages.errors import BadInput
from editor.words.lexicon import Lexicon


class LadderGame(
    Game[LadderProposal, LadderWork, LadderEvaluation, PublishedLadder],
    Adoptable,
    Amendable[LadderWork, PublishedLadder],
    TeamListed,
):
    name = "ladder"
    modes = (Mode("ladder", "Ladder", is_optional=True),)
    prompt = Prompt(
        "Start", "COLD, or COLD WARM", "Type the start word, or a start and a target of one length."
    )
    proposal_model = LadderProposal
    work_model = LadderWork
    log_model = formats.LadderLog
    settings_model = LadderSettings
    edit_type = LadderEdit
    puzzle_type = PublishedLadder
    accepting = "Add it to this ladder's dictionary"
    withdrawing = "Withdraw it from the dictionary as offensive"

    read_proposal = staticmethod(formats.read_proposal)
    prepare = staticmethod(generator.prepare)
    propose = staticmethod(generator.propose)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)
    amend = staticmethod(amending.amend)
    resembles = staticmethod(explaining.resembles)

    def admit(self, board: Board[LadderProposal, LadderWork], context: Context) -> None:
        for check in LadderEvaluation(board, context).checks:
            if check.level is Level.ERROR:
                raise BadInput(check.code, check.message)

    def as_edited(self, board: Board[LadderProposal, LadderWork]) -> LadderProposal:
        proposed, work = board.proposal, board.work
        return LadderProposal(
            start=work.start or proposed.start, target=work.target or proposed.target
        )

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

    def team_list_name(self, context: Context) -> str | None:
        return context.settings(LadderSettings).dictionary

    def team_list_account(self, context: Context) -> list[str]:
        file = team_words.team_list_of(context)
        return team_words.account_of(file, context.vocabulary) if file else []

    def team_list_drift(self, puzzle: AnyPuzzle, context: Context) -> str:
        if self.team_list_name(context) is None:
            return ""
        return verifying.drift(PublishedLadder(puzzle.fields).core, context)

    def adopt(self, mode: str, fields: JsonObject, context: Context) -> Adopted:
        """Takes in another program's ladder, and fills in what it lacks."""
        if {"route", "par", "dictionary"} <= fields.keys():
            return Adopted(fields, PublishedLadder(fields).signature)
        proposal = formats.read_proposal(mode, fields)
        target = proposal.target or context.settings(LadderSettings).target
        dictionary = games_own_dictionary(context, target)
        board = Board(mode, None, proposal, LadderWork())
        evaluation = LadderEvaluation(board, context, dictionary)
        if evaluation.problem:
            code, message = evaluation.problem
            if dictionary.file is None and code != "bad_letters":
                message += " If the game has its own word list, set dictionary under [ladder]."
            raise BadInput(code, message)
        defaults = evaluation.puzzle().model_dump(mode="json")
        defaults["opens_at"] = f"{fields['date']}T{evaluation.settings.opens_at}:00Z"
        # The file's own values win, except that its start and target are put in lower case.
        fields = defaults | fields | {"start": evaluation.start, "target": evaluation.target}
        return Adopted(fields, PublishedLadder(fields).signature, [dictionary.lexicon])
