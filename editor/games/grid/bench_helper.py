"""What Handcap can tell an editor about a `Bench`: its words, a tile's letters, boards to offer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from editor.games.context import Context
from editor.games.grid.bench import Bench
from editor.games.grid.brief import Brief
from editor.games.grid.edits import Rebuild
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.finding import (
    SEARCHES_FOR_AN_IDEAL_BOARD,
    best_of_searches,
    new_boards,
    with_most_of_a_theme,
)
from editor.games.grid.offers import OFFERED, Choice, Offer, longest_first
from editor.games.grid.repair import best_changes, brief_for_changing
from editor.games.grid.solver import solve
from editor.games.grid.theming import parts_that_may_fit, require_listable
from editor.games.grid.tiles import (
    Letters,
    Path,
    empty_board,
    read_letters,
    tiles_in,
    typed,
    with_tile,
)
from editor.games.models import DifficultyLabel
from editor.games.themes import NO_THEME, Theme, no_room_for, title_in, words_in
from editor.messages.errors import Refused
from editor.words.verdict import Verdict

_LETTERS_OFFERED = 8


class LetterChoice(NamedTuple):
    """A letter for one tile, with the listed words that it brings and takes away."""

    letter: str
    gained: list[str]
    lost: list[str]
    lost_from_theme: list[str]
    unwanted: list[str]  # words that no board should spell, and that it brings


class BenchHelper:
    """Answers questions about benches that began as one board under review.

    It holds only plain data, so its searches can be run on another thread.
    """

    def __init__(
        self,
        board: GridEvaluation,
        difficulty: DifficultyLabel | None,
        with_the_queue: Callable[[], Context],
    ) -> None:
        """`with_the_queue` gives the board's context with the queued boards in its history."""
        self.board = board
        self._difficulty = difficulty
        self._with_the_queue = with_the_queue

    def with_pattern(self, bench: Bench, text: str) -> Bench:
        """The bench with letters as a person types them. Raises BadInput."""
        return bench.with_pattern(read_letters(text, self.board.mode, is_pattern=True))

    def with_theme(self, bench: Bench, title: str, words: str) -> Bench:
        """The bench with a theme as a person types it, which may have no words. Raises Refused."""
        if not words_in([words]):
            # Emptying the words takes the theme off, title and all.
            return bench.with_theme(NO_THEME if bench.theme else Theme(title=title_in(title)))
        theme = Theme.typed(title, [words])
        require_listable(theme, self.board.mode, self.board.context)
        return bench.with_theme(theme)

    def tiles_to_draw(self, text: str) -> Letters:
        """The tiles of a word that a person typed. Raises Refused if it could not be listed."""
        if len(words_in([text])) != 1:
            raise Refused("words_do_not_fit", "Type one word to draw.")
        theme = Theme.typed("", [text])
        require_listable(theme, self.board.mode, self.board.context)
        return tiles_in(theme.words[0], self.board.mode.tiles)

    def problems_of(self, bench: Bench) -> list[str]:
        """Sentences on what is wrong with the bench's letters, or one to say that nothing is."""
        if not bench.is_a_board:
            return ["The board is checked once every tile is filled and the theme is on it."]
        board = self.evaluate(bench)
        brief = Brief(board.mode, board.date, board.context, self._difficulty, bench.theme)
        return Offer(board, brief).messages or ["These letters meet every target."]

    def edit_for(self, bench: Bench) -> Rebuild:
        """The edit that turns the board under review into a finished bench."""
        is_same_theme = bench.theme == Bench.of(self.board).theme
        return Rebuild(bench.letters, self.board.theme if is_same_theme else bench.theme)

    def evaluate(self, bench: Bench, context: Context | None = None) -> GridEvaluation:
        return self.board.with_work(self.edit_for(bench).apply(self.board).work, context)

    def words_on(self, bench: Bench) -> dict[str, tuple[Verdict, Path]]:
        """Each word of a bench, finished or not, with its verdict and a path.

        Raises BadInput if its letters are past the solver's limit.
        """
        if not bench.empty_tiles:
            whole = self.evaluate(bench)
            whole.require_within_limits()
            return {word: (entry.verdict, entry.paths[0]) for word, entry in whole.entries.items()}
        board, settled = self.board, self.board.settled_verdicts
        found = solve(bench.letters, board.context.vocabulary.lexicon.trie, board.mode.min_length)

        def verdict(word: str) -> Verdict:
            advice = board.context.advise(word, board.mode.audience, board.mode.reading_level)
            advised = advice.suggestion.verdict
            return Verdict.LISTED if word in bench.theme.words else settled.get(word, advised)

        return {word: (verdict(word), found[word][0]) for word in sorted(found)}

    def best_letters(self, bench: Bench, tile: int) -> list[LetterChoice]:
        """The best other letters for a tile, the best first."""
        from editor.games.grid.search.boards import letters_for

        def listed_on(letters: Letters) -> set[str]:
            words = self.words_on(replace(bench, letters=letters))
            return {word for word, (verdict, _) in words.items() if verdict is Verdict.LISTED}

        had = listed_on(bench.letters)
        held = bench.theme.having(word for word in bench.theme.words if word in had)
        brief = replace(self._brief(bench, held), kept=tuple(had))
        spelt_now = brief.unwanted_on(bench.letters)
        choices = []
        others = [
            text for text in letters_for(brief, bench.letters, tile) if text != bench.letters[tile]
        ]
        for letter in others[:_LETTERS_OFFERED]:
            letters = with_tile(bench.letters, tile, letter)
            has = listed_on(letters)
            unwanted = sorted(brief.unwanted_on(letters) - spelt_now)
            choices.append(
                LetterChoice(
                    letter,
                    longest_first(has - had),
                    longest_first(had - has),
                    [word for word in held.words if word not in has],
                    unwanted,
                )
            )
        return choices

    def choices(self, bench: Bench, before: Bench, attempt: int = 0) -> list[Choice]:
        """Up to five boards that answer the bench's `purpose`, the best first.

        They are compared with `before`, the last bench that was a board. A higher `attempt` gives
        other new boards. Raises BadInput for letters that are past the solver's limit.
        """
        board = self.evaluate(before, self._with_the_queue())
        if bench.is_a_board:
            brief = brief_for_changing(board, self._difficulty, bench.avoided)
            evaluate = partial(self._evaluate_letters, bench.theme)
            offers = best_changes(board, brief, evaluate, bench.locked, bench.mending)
        else:
            offers = self._with_what_fits(bench, attempt)
            brief = self._brief(bench, bench.theme)
        # Every board is held to the day's difficulty here, even if the search did not aim for it.
        brief = replace(brief, difficulty=self._difficulty)
        earlier = Offer(board, replace(brief, theme=before.theme))
        held = (Offer(offer.board, brief) for offer in offers)
        return [Choice.of(offer, bench.theme, earlier, bench.locked) for offer in held]

    def _with_what_fits(self, bench: Bench, attempt: int) -> list[Offer]:
        """New boards that hold as much of the bench's theme as they can."""
        if not bench.theme:
            return self.new_boards(bench, OFFERED, attempt)
        return with_most_of_a_theme(
            parts_that_may_fit(bench.theme, self.board.mode, self.board.context),
            lambda part: self.new_boards(bench.with_theme(part), OFFERED, attempt),
            OFFERED,
        )

    def new_boards(self, bench: Bench, wanted: int, attempt: int) -> list[Offer]:
        """Boards that fill the empty tiles or, if there are none, all that are not locked."""
        pattern = bench.letters if bench.empty_tiles else bench.locked_letters
        seed = f"{typed(self.board.letters)} {attempt}"
        evaluate = partial(self._evaluate_letters, bench.theme)
        return new_boards(self._brief(bench, bench.theme), pattern, seed, wanted, evaluate)

    def _evaluate_letters(self, theme: Theme, letters: Letters) -> GridEvaluation:
        return self.evaluate(Bench(letters, theme), self._with_the_queue())

    def _brief(self, bench: Bench, theme: Theme) -> Brief:
        board = self.board
        moved = {word: move.verdict for word, move in board.work.moves.items()}
        context = self._with_the_queue()
        return Brief(
            board.mode, board.date, context, self._difficulty, theme, bench.avoided, verdicts=moved
        )


def build_around(
    board: GridEvaluation,
    theme: Theme,
    difficulty: DifficultyLabel | None,
    with_the_queue: Context,
    *,
    whole: bool = False,
) -> Rebuild:
    """The edit that gives a board the best new letters for a theme. Raises Refused.

    Unless it must be `whole`, they hold as much of the theme as fits without offence.
    """
    helper = BenchHelper(board, difficulty, lambda: with_the_queue)

    def around(part: Theme) -> list[Offer]:
        search = partial(helper.new_boards, Bench(empty_board(board.mode), part), 1)
        return best_of_searches(search, wanted=1, most=SEARCHES_FOR_AN_IDEAL_BOARD)

    parts = [theme] if whole else parts_that_may_fit(theme, board.mode, with_the_queue)
    if offers := with_most_of_a_theme(parts, around, wanted=1):
        return Rebuild(offers[0].board.letters, offers[0].brief.theme)
    raise no_room_for(theme, board.mode.label)
