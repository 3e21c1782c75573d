"""The bridge game, behind the game protocol."""

from editor.games.abilities import Adoptable, Adopted
from editor.games.bridge import explaining, formats, generator, verifying
from editor.games.bridge.edits import BridgeEdit
from editor.games.bridge.evaluation import BridgeEvaluation
from editor.games.bridge.formats import Proposal, Puzzle, Work
from editor.games.bridge.play import BridgePlay
from editor.games.bridge.published import PublishedBridge
from editor.games.bridge.settings import BridgeSettings
from editor.games.bridge.text import split
from editor.games.protocol import Board, Context, Game, Mode, Prompt
from editor.games.published import JsonObject, Play


class BridgeGame(Game[Proposal, Work, BridgeEvaluation, PublishedBridge], Adoptable):
    name = "bridge"
    modes = (Mode("bridge", "Bridge", is_optional=True),)
    prompt = Prompt("Anchors", "SALT MUSIC", "Type the two words that are to be joined.")
    proposal_model = Proposal
    work_model = Work
    log_model = formats.Log
    settings_model = BridgeSettings
    edit_type = BridgeEdit
    puzzle_type = PublishedBridge

    read_proposal = staticmethod(formats.read_proposal)
    prepare = staticmethod(generator.prepare)
    preload = staticmethod(generator.preload)
    propose = staticmethod(generator.propose)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)

    def as_edited(self, board: Board[Proposal, Work]) -> Proposal:
        work, proposed = board.work, board.proposal
        return Proposal(start=work.start or proposed.start, target=work.target or proposed.target)

    def evaluate(self, board: Board[Proposal, Work], context: Context) -> BridgeEvaluation:
        return BridgeEvaluation(board, context)

    def publish(self, evaluation: BridgeEvaluation) -> Puzzle:
        return evaluation.puzzle()

    def play(self, puzzle: PublishedBridge, context: Context) -> Play:
        return BridgePlay(puzzle, context)

    def resembles(self, text: str, fingerprint: str) -> bool:
        # A player may recall one anchor, or both.
        recalled = set(split(text)) - {"to", "and"}
        return bool(recalled) and recalled <= set(fingerprint.split())

    def adopt(self, mode: str, fields: JsonObject, context: Context) -> Adopted:
        return Adopted(fields, PublishedBridge(fields).signature)
