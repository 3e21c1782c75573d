"""The bridge game, behind the game protocol."""

from editor.errors import Refused
from editor.games.bridge import explaining, generator, puzzle, settings, verifying
from editor.games.bridge.edits import BridgeEdit
from editor.games.bridge.evaluation import BridgeEvaluation
from editor.games.bridge.formats import Anchors, Wordlist, read_proposal
from editor.games.bridge.play import BridgePlay
from editor.games.bridge.text import chain, split
from editor.games.history import Signature
from editor.games.models import validated
from editor.games.protocol import Board, Context, Edited, Game, Mode, Prompt
from editor.games.published import JsonObject, Play, PublishedPuzzle
from editor.words.verdict import Verdict

MODES = {"bridge": Mode("bridge", "Bridge", is_optional=True)}


class BridgeGame(Game[BridgeEvaluation]):
    name = "bridge"
    modes = tuple(MODES.values())
    proposal_keys = ("start", "target", "vocabulary_seed")
    prompt = Prompt("Anchors", "SALT MUSIC", "Type the two words that are to be joined.")

    read_settings = staticmethod(settings.read_settings)
    prepare = staticmethod(generator.prepare)
    propose = staticmethod(generator.propose)
    publish = staticmethod(puzzle.publish)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)

    def read(self, mode: str, fields: JsonObject) -> JsonObject:
        return read_proposal(fields)

    def evaluate(self, board: Board, context: Context) -> BridgeEvaluation:
        return BridgeEvaluation(board, context)

    def edit(self, evaluation: BridgeEvaluation, edit: object) -> Edited:
        if not isinstance(edit, BridgeEdit):
            raise Refused("wrong_game", "That cannot be done to a bridge.")
        return edit.apply(evaluation)

    def headline(self, board: Board) -> JsonObject:
        return {end: board.work.get(end) or board.proposal[end] for end in ("start", "target")}

    def play(self, published: PublishedPuzzle, context: Context) -> Play:
        return BridgePlay(published, context)

    def signature_of(self, file: JsonObject) -> Signature:
        anchors = validated(Anchors, file)
        return puzzle.signature_of_anchors(anchors.start, anchors.target)

    def carried(self, file: JsonObject) -> dict[str, Verdict]:
        held = validated(Wordlist, file)
        return dict.fromkeys([held.start, held.target, *held.words], Verdict.LISTED)

    def discarded(self, review: JsonObject) -> dict[str, str]:
        return dict.fromkeys(review.get("dropped", ()), "dropped by the editor")

    def account(self, review: JsonObject) -> tuple[str, list[str]]:
        proposed = review.get("proposed", ())
        replaced = [
            f"{end.title()}: {chain([was, review[end]])}"
            for end, was in zip(("start", "target"), proposed, strict=False)
            if review.get(end, was) != was
        ]
        deeds = [
            f"{w.upper()}: {deed}" for deed in ("barred", "dropped") for w in review.get(deed, ())
        ]
        return chain(proposed), [*replaced, *deeds]

    def resembles(self, text: str, fingerprint: str) -> bool:
        """A player may recall one anchor, or both."""
        recalled = set(split(text)) - {"to", "and"}
        return bool(recalled) and recalled <= set(fingerprint.split())
