"""Finds the changes of one or two tiles that clear a board's warnings at the least cost."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from editor.games.abilities import Repair
from editor.games.grid.checks import lone_qs, names_allowed
from editor.games.grid.edits import Retile
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.hazards import SHORTEST_OFFENCE, shunned
from editor.games.grid.solver import solve_each_letter
from editor.games.grid.tiles import Letters, changes_between, json_rows, typed, with_tile
from editor.games.grid.tracer import GridDrawing
from editor.games.protocol import Board, Check, Level
from editor.games.published import Explanation
from editor.words.verdict import Audience, Verdict

_OFFERED = 5
# Budgets count work, never seconds. A board's weight is the number of paths on it.
_WEIGHT_TO_SEARCH = 30_000
_WEIGHT_TO_EVALUATE = 14_000
_MOST_EVALUATED = 60
_FIRST_STEPS_KEPT = 5
_SAME_LIST = 0.45
_MOST_UNVETTED = 3  # families; a board with more is for the producer to read


def troubles(board: GridEvaluation) -> list[Check]:
    """What a repair sets out to clear: the flaws, and unvetted words if there are few."""
    families = {board.entries[word].facts.base for word in board.unvetted}
    is_near = len(families) <= _MOST_UNVETTED and set(board.unvetted).isdisjoint(board.theme_words)
    return [*board.flaws, *(c for c in board.checks if c.code == "unvetted" and is_near)]


class _Guess(NamedTuple):
    trouble: int  # what still seems wrong; 0 if it may be clear
    price: float
    letters: Letters
    tile: int


class _Search:
    """Guesses cheaply at which changes of a tile would help, within a budget of work."""

    def __init__(self, board: GridEvaluation) -> None:
        self._board, vocabulary = board, board.context.vocabulary
        self._listable = vocabulary.listable(board.mode.audience, board.context.leaning).trie
        self._shunned = shunned(vocabulary, board.mode)
        is_general = board.mode.audience is Audience.GENERAL
        self._noted = vocabulary.sensitive.trie if is_general else ()  # and not warned of
        self._listed = {entry.word for entry in board.listed}
        self._expected = {word for word in board.entries if word in self._listable}
        self.weight = 12 * len(board.letters) + sum(
            len(entry.paths) for entry in board.entries.values()
        )
        self._tiles_left = _WEIGHT_TO_SEARCH // self.weight + 3
        blamed = {tile for check in board.flaws for tile in check.tiles}
        # A board that is vetted, or nearly, should end with nothing for the producer to read.
        codes = {check.code for check in troubles(board)}
        self.wants_vetted = "unvetted" in codes or not board.unvetted
        if "unvetted" in codes:
            blamed.update(*(board.entries[word].tiles for word in board.unvetted))
        is_too_long = len(board.listed) > board.band.high
        self._order = sorted(
            range(len(board.letters)),
            key=lambda t: (t not in blamed, board.tile_use[t] * (-1 if is_too_long else 1)),
        )

    def changes(self, letters: Letters, searches: int) -> list[_Guess]:
        """Each change of one more tile, the likeliest first, using 1/searches of what is left."""
        untouched = [tile for tile in self._order if letters[tile] == self._board.letters[tile]]
        tiles = untouched[: max(self._tiles_left // searches, 1)]
        self._tiles_left -= len(tiles)
        return sorted(guess for tile in tiles for guess in self._on_tile(letters, tile))

    def _on_tile(self, letters: Letters, tile: int) -> Iterator[_Guess]:
        board, mode = self._board, self._board.mode
        words = solve_each_letter(letters, tile, self._listable, mode.min_length, mode.tiles)
        offences = solve_each_letter(letters, tile, self._shunned, SHORTEST_OFFENCE, mode.tiles)
        unvetted = self._unvetted_counts(letters, tile)
        for letter in words.keys() - {letters[tile], "q"}:
            changed = with_tile(letters, tile, letter)
            if self._left(board.theme_words, changed) < len(board.theme_words):
                continue
            lost, gained = self._expected - words[letter], words[letter] - self._expected
            count = len(self._listed - lost) + len(gained)
            trouble = (
                sum(1 if word in self._noted else 10 for word in offences[letter])
                + 10 * len(lone_qs(changed))
                + max(board.band.low - count, count - board.band.high, 0)
                + 5 * unvetted.get(letter, 0)
                + self._other_trouble(changed, lost, count)
            )
            # A tile that gains nothing is a dead one, and long words are the dearest to lose.
            price = sum(len(word) - 2 for word in lost) - min(len(gained), 8)
            if not gained:
                price += 8
            yield _Guess(trouble, price, changed, tile)

    def _unvetted_counts(self, letters: Letters, tile: int) -> dict[str, int]:
        """For each letter on this tile, how many words would need the producer's mark."""
        board, context, mode = self._board, self._board.context, self._board.mode
        if not (
            self.wants_vetted and context.verdicts_to_sign_off and mode.audience is Audience.KIDS
        ):
            return {}

        @functools.cache
        def needs_mark(word: str) -> bool:
            known = board.entries.get(word) or context.advise(word, mode.audience).suggestion
            return context.needs_mark(word, known.verdict, mode.audience)

        trie = context.vocabulary.lexicon.trie
        pools = solve_each_letter(letters, tile, trie, mode.min_length, mode.tiles)
        return {letter: sum(map(needs_mark, pool)) for letter, pool in pools.items()}

    def _changed(self, letters: Letters) -> set[int]:
        return {tile for tile, letter in enumerate(letters) if letter != self._board.letters[tile]}

    def _left(self, words: Iterable[str], letters: Letters) -> int:
        """How many of the board's words keep one of their paths on these letters."""
        entries, changed = self._board.entries, self._changed(letters)
        return sum(any(map(changed.isdisjoint, entries[w].paths)) for w in words if w in entries)

    def _other_trouble(self, letters: Letters, lost: set[str], count: int) -> int:
        board, changed = self._board, self._changed(letters)
        # A shorter list can make a cluster of names that were none before.
        trouble = max(self._left(board.pool.names, letters) - names_allowed(count), 0)
        for check in board.flaws:
            if check.code == "nasty_q" and "q" in letters and not lone_qs(board.letters):
                trouble += 5
            elif check.code == "repeat" and not check.words:
                shared = len(self._listed - lost)
                if shared > _SAME_LIST * (count + len(self._listed) - shared):
                    trouble += 5
            elif check.code == "rude_line":
                trouble += 10 * sum(map(changed.isdisjoint, board.pool.rude_lines.values()))
            elif check.code not in ("offensive_path", "sensitive_path", "name_cluster"):
                trouble += max(self._left(check.words, letters) - _MAY_REMAIN.get(check.code, 0), 0)
        return trouble


_MAY_REMAIN = {"specialist": 3, "split_family": 1}


def repairs(board: GridEvaluation) -> list[Repair]:
    """The repairs, the best first. None loses a word of the theme.

    If none clears every trouble, those that clear every warning; or else some, adding none.
    """
    codes = {check.code for check in troubles(board)}
    if not codes:
        return []
    search = _Search(board)

    def left_on(after: GridEvaluation) -> set[str]:
        is_held_up = search.wants_vetted and bool(after.unvetted)
        return {check.code for check in after.flaws} | ({"unvetted"} if is_held_up else set())

    singles = search.changes(board.letters, 2)
    allowance = min(_WEIGHT_TO_EVALUATE // search.weight + 3, _MOST_EVALUATED) // 2 + 1
    evaluated = _evaluate_guesses(board, singles, allowance, left_on)
    if sum(not left_on(after) for after in evaluated) < _OFFERED - 2:
        firsts = list({guess.tile: guess for guess in reversed(singles)}.values())
        firsts = sorted(firsts)[:_FIRST_STEPS_KEPT]
        doubles = {
            guess.letters: guess
            for done, first in enumerate(firsts)
            for guess in search.changes(first.letters, len(firsts) - done)
        }
        evaluated += _evaluate_guesses(board, sorted(doubles.values()), allowance, left_on)
    clear = [after for after in evaluated if not left_on(after)]
    unwarned = [after for after in evaluated if _warnings(board) and not _warnings(after)]
    better = [after for after in evaluated if left_on(after) < codes]
    # A short list can be accepted, and an unvetted word cannot.
    vetted = [after for after in evaluated if "unvetted" in codes and left_on(after) == {"band"}]
    return [_offer(board, after) for after in (clear or unwarned or better or vetted)[:_OFFERED]]


def _warnings(board: GridEvaluation) -> list[str]:
    return sorted({check.code for check in board.flaws if check.level is Level.WARNING})


def _evaluate_guesses(
    board: GridEvaluation,
    guesses: list[_Guess],
    allowance: int,
    left_on: Callable[[GridEvaluation], set[str]],
) -> list[GridEvaluation]:
    """The likeliest guesses, evaluated in full. No more than two clear the same tile."""
    evaluated: list[GridEvaluation] = []
    clear_on: list[int] = []
    for guess in guesses:
        if allowance == 0 or len(clear_on) == _OFFERED:
            break
        if clear_on.count(guess.tile) < 2:
            allowance -= 1
            work = Retile(typed(guess.letters)).apply(board).work
            after = GridEvaluation(
                Board(board.mode.name, board.date, board.proposal, work), board.context
            )
            if not after.has_fault:
                evaluated.append(after)
                if not left_on(after):
                    clear_on.append(guess.tile)
    return evaluated


def _offer(before: GridEvaluation, after: GridEvaluation) -> Repair:
    had, has = (set(board.words(Verdict.LISTED)) for board in (before, after))
    summary = changes_between(before.letters, after.letters)
    changed = [tile for tile, letter in enumerate(after.letters) if letter != before.letters[tile]]
    remaining = _warnings(after)
    if after.unvetted:
        remaining.append("unvetted")
    return Repair(
        edit=Retile(typed(after.letters)),
        summary=summary,
        preview=Explanation("repair", summary, drawing=GridDrawing(marked=changed)),
        letters=json_rows(after.letters, after.mode),
        lost=sorted(had - has),
        gained=sorted(has - had),
        remaining=remaining,
    )
