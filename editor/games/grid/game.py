"""`GridGame`, which connects the modules of this package to the game protocol."""

from collections.abc import Sequence
from typing import Self

from editor.games.abilities import (
    Adoptable,
    Amendable,
    Configurable,
    Fillable,
    Mendable,
    PathTested,
    Realignable,
    Repairable,
    Teaching,
    Themeable,
    TileRows,
    Traceable,
    WordEditable,
)
from editor.games.context import Context
from editor.games.grid import (
    adopting,
    amending,
    bench_helper,
    edits,
    explaining,
    formats,
    generator,
    lessons,
    mending,
    path_cases,
    realigning,
    repair,
    theming,
    verifying,
)
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import GridProposal, GridPuzzle, GridWork, theme_of
from editor.games.grid.modes import USUAL_POINTS, GridMode
from editor.games.grid.play import GridPlay
from editor.games.grid.published import PublishedGrid, shipped_mode
from editor.games.grid.settings import GridSettings
from editor.games.grid.solver import solve
from editor.games.grid.tiles import board_in, json_rows, spelt, tile_rows, tiles_in
from editor.games.grid.tracer import is_path_of, longest_attempt
from editor.games.models import SettingsTable, table_of
from editor.games.protocol import Board, Edit, Game, Mode, Prompt
from editor.games.published import JsonObject, Play
from editor.words.lexicon import Lexicon
from editor.words.verdict import Verdict

# No board up to this size has been found to exceed the solver's limit on paths, so importing many
# of them need not solve each one.
_LARGEST_SAFE_SIZE = 5


class GridGame(
    Game[GridProposal, GridWork, GridEvaluation, PublishedGrid],
    WordEditable,
    Themeable[GridProposal, GridWork, GridEvaluation],
    Fillable[GridProposal],
    Repairable[GridEvaluation],
    Mendable[GridEvaluation],
    Amendable[GridWork, PublishedGrid],
    Realignable[GridWork, PublishedGrid],
    Adoptable,
    Teaching[GridWork, PublishedGrid],
    Configurable,
    Traceable,
    PathTested[PublishedGrid],
):
    name = "grid"
    prompt = Prompt(
        "Letters", "STAR/ENIL/DOPE/MUCH", "Type the rows in order, with or without / between them."
    )
    proposal_model = GridProposal
    work_model = GridWork
    log_model = formats.GridLog
    settings_model = GridSettings
    edit_type = edits.GridEdit
    puzzle_type = PublishedGrid
    word_keys = formats.WORD_KEYS
    starting_settings = '[grid.modes.kids-mini]\nreading_level = "early"\n'

    propose = staticmethod(generator.propose)
    fill = staticmethod(generator.fill)
    build_around = staticmethod(bench_helper.build_around)
    verify = staticmethod(verifying.verify)
    explain = staticmethod(explaining.explain)
    resembles = staticmethod(explaining.resembles)
    path_cases = staticmethod(path_cases.path_cases)
    repairs = staticmethod(repair.repairs)
    breakages = staticmethod(mending.breakages)
    mend = staticmethod(mending.mend)
    amend = staticmethod(amending.amend)
    own_choices = staticmethod(realigning.own_choices)
    realign = staticmethod(realigning.realign)
    adopt = staticmethod(adopting.adopt)
    theme_of = staticmethod(theme_of)
    lesson = staticmethod(lessons.lesson)

    def __init__(self, tables: Sequence[SettingsTable] = ()) -> None:
        self._settings = table_of(GridSettings, tables)
        self._modes = self._settings.in_force
        self.modes = tuple(self._modes.values())

    def configured(self, tables: Sequence[SettingsTable]) -> Self:
        return type(self)(tables)

    def advice_on(self, mode: str) -> str:
        return self._settings.advice_on_levels if mode == "kids-mini" else ""

    def shipped_mode(self, puzzle: JsonObject) -> GridMode | None:
        return shipped_mode(puzzle) if puzzle.get("game") == self.name else None

    def read_proposal(self, mode: str, fields: JsonObject) -> GridProposal:
        return formats.read_proposal(self._modes[mode], fields)

    def admit(self, board: Board[GridProposal, GridWork], context: Context) -> None:
        mode = self._modes[board.mode]
        if mode.size > _LARGEST_SAFE_SIZE:
            # Only to raise TooManyPaths; the words are not needed.
            solve(board.proposal.tiles, context.vocabulary.lexicon.trie, mode.min_length)

    def as_edited(self, board: Board[GridProposal, GridWork]) -> GridProposal:
        letters = tiles_in(board.work.letters or "") or board.proposal.tiles
        rows = json_rows(letters, self._modes[board.mode])
        edited = {"letters": rows, "built_around": theme_of(board) or None}
        return board.proposal.model_copy(update=edited)

    def evaluate(self, board: Board[GridProposal, GridWork], context: Context) -> GridEvaluation:
        return GridEvaluation(board, context)

    def publish(self, evaluation: GridEvaluation) -> GridPuzzle:
        return evaluation.puzzle()

    def pins(self, evaluation: GridEvaluation) -> list[Lexicon]:
        return [evaluation.context.vocabulary.lexicon]

    def play(self, puzzle: PublishedGrid, context: Context) -> Play:
        return GridPlay(puzzle.core)

    def tiles_in(self, value: object) -> TileRows | None:
        letters = board_in(value, {tile for mode in self._modes.values() for tile in mode.tiles})
        return tile_rows(letters) if letters else None

    def modes_for(self, board: TileRows) -> list[Mode]:
        long_tiles = {tile for row in board for tile in row if len(tile) > 1}
        sized = [mode for mode in self._modes.values() if mode.size == len(board)]
        with_the_tiles = [mode for mode in sized if long_tiles.issubset(mode.tiles)]
        return list(with_the_tiles or sized)

    def path_of(self, word: str, board: TileRows) -> list[int] | None:
        letters = [tile for row in board for tile in row]
        path = longest_attempt(word, letters)
        return list(path) if spelt(path, letters) == word else None

    def spelt_by(self, path: Sequence[int], board: TileRows) -> str | None:
        letters = [tile for row in board for tile in row]
        word = spelt((tile for tile in path if 0 <= tile < len(letters)), letters)
        return word if is_path_of(word, tuple(path), letters) else None

    def shortest_word(self, puzzle: JsonObject) -> int:
        return PublishedGrid(puzzle).core.mode.min_length

    def points_for(self, word: str, verdict: Verdict, puzzle: JsonObject) -> int:
        mode = shipped_mode(puzzle)
        return (mode.points if mode else USUAL_POINTS).of(word, verdict)

    def move_words(
        self, words: Sequence[str], to: Verdict, once: bool, reason: str, with_family: bool
    ) -> Edit:
        return edits.MoveWords(words, to, once, reason, with_family)

    def choose_word_of_the_day(self, word: str) -> Edit:
        return edits.ChooseWordOfTheDay(word)

    def retype(self, letters: str) -> Edit:
        return edits.Retile(letters)

    def misfit(self, word: str, mode: str, context: Context) -> str | None:
        return theming.misfit(word, self._modes[mode], context)

    def hidden_offence(self, word: str, mode: str, context: Context) -> str | None:
        return theming.hidden_offence(word, self._modes[mode], context)

    def remove_theme(self) -> Edit:
        return edits.RemoveTheme()
