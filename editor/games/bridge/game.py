"""The bridge game, behind the game protocol."""

from editor.games.abilities import Adoptable, Adopted
from editor.games.bridge import explaining, formats, generator, verifying
from editor.games.bridge.edits import BridgeEdit
from editor.games.bridge.evaluation import BridgeEvaluation
from editor.games.bridge.formats import BridgeProposal, BridgePuzzle, BridgeWork
from editor.games.bridge.play import BridgePlay
from editor.games.bridge.published import PublishedBridge, anchors_of
from editor.games.bridge.settings import BridgeSettings
from editor.games.bridge.text import split
from editor.games.context import Context
from editor.games.protocol import Board, Game, Mode, Prompt
from editor.games.published import JsonObject, Play


class BridgeGame(Game[BridgeProposal, BridgeWork, BridgeEvaluation, PublishedBridge], Adoptable):
    name = "bridge"
    modes = (Mode("bridge", "Bridge", is_optional=True),)
    prompt = Prompt("Anchors", "SALT MUSIC", "Type the two words that are to be joined.")
    proposal_model = BridgeProposal
    work_model = BridgeWork
    log_model = formats.BridgeLog
    settings_model = BridgeSettings
    edit_type = BridgeEdit
    puzzle_type = PublishedBridge

    read_proposal = staticmethod(formats.read_proposal)
    prepare = staticmethod(generator.prepare)
    preload = staticmethod(generator.preload)
    propose = staticmethod(generator.propose)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)

    def as_edited(self, board: Board[BridgeProposal, BridgeWork]) -> BridgeProposal:
        work, proposed = board.work, board.proposal
        return BridgeProposal(
            start=work.start or proposed.start, target=work.target or proposed.target
        )

    def evaluate(
        self, board: Board[BridgeProposal, BridgeWork], context: Context
    ) -> BridgeEvaluation:
        return BridgeEvaluation(board, context)

    def publish(self, evaluation: BridgeEvaluation) -> BridgePuzzle:
        return evaluation.puzzle()

    def play(self, puzzle: PublishedBridge, context: Context) -> Play:
        return BridgePlay(puzzle, context)

    def resembles(self, text: str, fingerprint: str) -> bool:
        # A player may recall one anchor, or both.
        recalled = set(split(text)) - {"to", "and"}
        return bool(recalled) and recalled <= set(anchors_of(fingerprint))

    def adopt(self, mode: str, fields: JsonObject, context: Context) -> Adopted:
        return Adopted(fields, PublishedBridge(fields).signature)
