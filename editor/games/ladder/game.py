"""The word ladder, behind the game protocol."""

from editor.errors import BadInput, Refused
from editor.games.history import Signature
from editor.games.ladder import explaining, generator, puzzle, settings, verifying
from editor.games.ladder.edits import LadderEdit
from editor.games.ladder.evaluation import LadderEvaluation
from editor.games.ladder.formats import Core
from editor.games.ladder.graph import read_word, route_text
from editor.games.ladder.play import LadderPlay
from editor.games.models import validated
from editor.games.protocol import Board, Context, Edited, Game, Level, Mode, Prompt
from editor.games.published import JsonObject, Play, PublishedPuzzle
from editor.words.lexicon import Lexicon

MODES = {"ladder": Mode("ladder", "Ladder", is_optional=True)}


class LadderGame(Game[LadderEvaluation]):
    name = "ladder"
    modes = tuple(MODES.values())
    proposal_keys = ("start", "target")
    prompt = Prompt("Start", "COLD", "Type the four-letter word to start from.")

    read_settings = staticmethod(settings.read_settings)
    prepare = staticmethod(generator.prepare)
    propose = staticmethod(generator.propose)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)
    resembles = staticmethod(explaining.resembles)

    def read(self, mode: str, fields: JsonObject) -> JsonObject:
        if fields.get("start") is None:
            raise BadInput("bad_letters", 'It has no "start". Give a word of four letters.')
        ends = {"start": read_word(fields["start"], "The start")}
        if fields.get("target") not in (None, ""):
            ends["target"] = read_word(fields["target"], "The target")
        return ends

    def evaluate(self, board: Board, context: Context) -> LadderEvaluation:
        return LadderEvaluation(board, context)

    def edit(self, evaluation: LadderEvaluation, edit: object) -> Edited:
        if not isinstance(edit, LadderEdit):
            raise Refused("wrong_game", "That cannot be done to a ladder.")
        return edit.apply(evaluation)

    def publish(self, evaluation: LadderEvaluation) -> JsonObject:
        return evaluation.puzzle()

    def admit(self, board: Board, context: Context) -> None:
        for check in LadderEvaluation(board, context).checks:
            if check.level is Level.ERROR:
                raise BadInput(check.code, check.message)

    def headline(self, board: Board) -> JsonObject:
        return board.proposal | {"start": board.work.get("start") or board.proposal["start"]}

    def pins(self, evaluation: LadderEvaluation) -> list[Lexicon]:
        return [evaluation.dictionary.lexicon]

    def pinned(self, file: JsonObject) -> list[str]:
        return [puzzle.pinned_version(file)]

    def play(self, published: PublishedPuzzle, context: Context) -> Play:
        return LadderPlay(published, context.vocabulary)

    def signature_of(self, file: JsonObject) -> Signature:
        core = validated(Core, file)
        return puzzle.trace(core.start, core.target, tuple(core.route))

    def account(self, review: JsonObject) -> tuple[str, list[str]]:
        if "proposed_start" not in review:
            return "", []  # An adopted puzzle had no review.
        proposed, start, route = review["proposed_start"], review["start"], review["route"]
        changes = [
            *[f"Start: {route_text((proposed, start))}"] * (start != proposed),
            *[f"Route shown: {route_text(route)}"] * (route != review["suggested_route"]),
        ]
        return f"{proposed.upper()} to {review['target'].upper()}", changes
