"""The grid game, behind the game protocol."""

from collections import Counter

from editor.errors import BadInput, Refused
from editor.games.grid import adopting, amending, explaining, generator, puzzle, repair, verifying
from editor.games.grid.edits import GridEdit
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import read_words
from editor.games.grid.modes import MODES
from editor.games.grid.play import GridPlay
from editor.games.grid.tiles import changes_between, read_letters, rows_of
from editor.games.history import Signature
from editor.games.protocol import Board, Context, Edited, Game, Prompt
from editor.games.published import JsonObject, Play, PublishedPuzzle
from editor.phrases import some_words
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict


class GridGame(Game[GridEvaluation]):
    name = "grid"
    modes = tuple(MODES.values())
    proposal_keys = ("letters", "listed", "bonus")
    prompt = Prompt(
        "Letters", "STAR/ENIL/DOPE/MUCH", "Type the rows in order, with or without / between them."
    )
    can_amend = True

    propose = staticmethod(generator.propose)
    publish = staticmethod(puzzle.publish)
    repairs = staticmethod(repair.repairs)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)
    resembles = staticmethod(explaining.resembles)
    amend = staticmethod(amending.amend)
    adopt = staticmethod(adopting.adopt)

    def read(self, mode: str, fields: JsonObject) -> JsonObject:
        if fields.get("letters") is None:
            raise BadInput("bad_letters", 'It has no "letters". Give the rows of the board.')
        lists = {
            key: read_words(key, fields[key])
            for key in ("listed", "bonus")
            if fields.get(key) is not None
        }
        if both := sorted(set(lists.get("listed", ())) & set(lists.get("bonus", ()))):
            message = f'Both "listed" and "bonus" hold {some_words(both)}. Keep each word in one.'
            raise BadInput("bad_file", message)
        return {"letters": rows_of(read_letters(fields["letters"], MODES[mode])), **lists}

    def evaluate(self, board: Board, context: Context) -> GridEvaluation:
        return GridEvaluation(board, context)

    def edit(self, evaluation: GridEvaluation, edit: object) -> Edited:
        if not isinstance(edit, GridEdit):
            raise Refused("wrong_game", "That cannot be done to a grid.")
        return edit.apply(evaluation)

    def headline(self, board: Board) -> JsonObject:
        letters = board.work.get("letters")
        return board.proposal | ({"letters": rows_of(letters)} if letters else {})

    def pins(self, evaluation: GridEvaluation) -> list[Lexicon]:
        return [evaluation.context.vocabulary.lexicon]

    def pinned(self, file: JsonObject) -> list[str]:
        return [puzzle.pinned_version(file)]

    def play(self, published: PublishedPuzzle, context: Context) -> Play:
        return GridPlay(published.puzzle)

    def signature_of(self, file: JsonObject) -> Signature:
        return puzzle.Core.of(file).trace

    def carried(self, file: JsonObject) -> dict[str, Verdict]:
        return {w: v for v in reversed(puzzle.ACCEPTED) for w in puzzle.word_list(file, v)}

    def discarded(self, review: JsonObject) -> dict[str, str]:
        words = review.get("words", {}).items()
        return {word: said["reason"] for word, said in words if said["verdict"] == Verdict.DISCARD}

    def account(self, review: JsonObject) -> tuple[str, list[str]]:
        words, letters = review.get("words", {}), "".join(review.get("letters", ()))
        proposed = "".join(review.get("proposed_letters", ())) or letters
        counts = Counter(said["proposed"] for said in words.values())
        split = ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict)
        changes = [
            f"{word.upper()}: {said['reason']}".replace(
                f"moved from {said['proposed']}", f"{said['proposed']} → {said['verdict']}"
            )
            for word, said in words.items()
            if said["verdict"] != said["proposed"] and said["source"] != "amendment"
        ]
        retiled = [f"Letters: {changes_between(proposed, letters)}"] * (proposed != letters)
        changes += [f"Word of the Day: {word.upper()}" for word in [review.get("chosen")] if word]
        board = "/".join(rows_of(proposed)).upper() if proposed else ""
        return f"{board}: {split}" if board else "", [*retiled, *changes]
