"""Proposes boards: plant a long word and a Word of the Day, then climb the other tiles."""

import dataclasses
import functools
from collections.abc import Iterable, Mapping
from random import Random

from editor.games.grid.board_quality import Aim, QualityTargets
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import GridProposal, GridWork
from editor.games.grid.modes import GridMode
from editor.games.grid.settings import mode_in
from editor.games.grid.tiles import Letters, Path, neighbours, tiles_in, with_tile
from editor.games.protocol import Board, Context, Request
from editor.words.featuring import plantable_words
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

# Budgets count attempts, never seconds, so that a slow machine makes the same boards.
_CANDIDATES = 1500
_CANDIDATES_ON_CURVE = 500  # after these, any difficulty will do
_CANDIDATES_WITH_A_LONG_TILE = 100
_CANDIDATES_IN_TASTE = {3: 1500, 4: 600, 5: 200, 6: 100}  # by size, as a large one costs more
# After so many for each treat that is left, or in all, a plainer Word of the Day will do.
_CANDIDATES_A_TREAT, _CANDIDATES_WITH_ANY = 4, 1000
_SHARE_WITH_A_LONG_TILE = 1 / 3
_STEPS_A_FREE_TILE = 10
# By size: a small board needs words that share letters.
_PARTNERS_TRIED = {3: 60, 4: 25, 5: 8, 6: 4}
# Roughly as in everyday words. Q, which needs its U, comes only with a planted word.
_LETTER_BAG = "".join(
    letter * share
    for letter, share in zip(
        "abcdefghijklmnoprstuvwxyz",
        (16, 5, 7, 7, 18, 4, 5, 6, 13, 1, 4, 10, 6, 10, 14, 6, 12, 7, 12, 8, 2, 4, 1, 4, 1),
        strict=True,
    )
)
_MOST_STEPS = 300


def propose(request: Request, context: Context) -> GridProposal | None:
    mode = mode_in(context, request.mode)
    if context.taste and mode.audience is Audience.GENERAL:
        if found := _search(request, mode, context, _CANDIDATES_IN_TASTE[mode.size]):
            return found
        # One odd review can teach a taste that no board meets, and only more boards unteach it.
        context = dataclasses.replace(context, taste=None, strictness=context.leaning)
    return _search(request, mode, context, _CANDIDATES)


def _search(
    request: Request, mode: GridMode, context: Context, candidates: int
) -> GridProposal | None:
    targets = QualityTargets(mode, request.date, context)
    long_words, good_words_of_the_day = fresh_long_words(targets), fresh_words_of_the_day(targets)
    if not long_words:
        return None
    # A long tile comes only with a planted word, so on some days such words are tried first.
    wanted = mode.tiles if Random(request.seed_for(-1)).random() < _SHARE_WITH_A_LONG_TILE else ()
    favoured = [word for tile in wanted for word in long_words if tile in word] or long_words
    for candidate in range(candidates):
        # The last treats of a year are left because they fit no board.
        if candidate >= min(_CANDIDATES_A_TREAT * len(good_words_of_the_day), _CANDIDATES_WITH_ANY):
            good_words_of_the_day, targets.good_words_of_the_day = [], None
        random = Random(request.seed_for(candidate))
        choices = favoured if candidate < _CANDIDATES_WITH_A_LONG_TILE else long_words
        words = _words_to_plant(choices, good_words_of_the_day, mode, random)
        difficulty = request.difficulty if candidate < _CANDIDATES_ON_CURVE else None
        aim = Aim(difficulty, targets.allowance(candidate))
        planted = plant(words, mode, random)
        if planted is None or targets.is_doomed(planted, aim):
            continue
        letters, cost = climb(planted, targets, aim, random)
        if cost == 0:
            board = evaluated(letters, targets)
            if (
                difficulty in (None, board.difficulty.label)
                and board.entries[words[0]].verdict is Verdict.LISTED
                and not (board.flaws or board.has_fault or any(targets.shortfalls(board)))
            ):
                return GridProposal.of(letters)
    return None


def evaluated(letters: Letters, targets: QualityTargets) -> GridEvaluation:
    board = Board(
        targets.mode.name, targets.date, GridProposal.of(letters, targets.theme), GridWork()
    )
    return GridEvaluation(board, targets.context)


def fresh_long_words(targets: QualityTargets) -> list[str]:
    """The long words to plant: those on no board of the mode within a year, even a rejected one."""
    context, mode = targets.context, targets.mode
    near = context.history.within_a_year(mode.name, targets.date)
    rejected = {word for past in near if past.state == "rejected" for word in past.words}
    every = _long_words(context.vocabulary, mode, context.leaning)
    return [word for word in every if word not in targets.uses and word not in rejected]


def fresh_words_of_the_day(targets: QualityTargets) -> list[str]:
    return [
        word
        for word in (targets.good_words_of_the_day.words if targets.good_words_of_the_day else ())
        if len(word) <= targets.mode.size * 2 + 1 and targets.may_feature(word)
    ]


@functools.lru_cache(maxsize=10)
def _long_words(vocabulary: Vocabulary, mode: GridMode, strictness: Strictness) -> list[str]:
    longest = mode.long_word + (1 if mode.size == 3 else 2)
    listable = set(vocabulary.listable(mode.audience, strictness).words)
    words = plantable_words(vocabulary).words
    return [word for word in words if mode.long_word <= len(word) <= longest and word in listable]


def _words_to_plant(
    long_words: list[str], good_words_of_the_day: list[str], mode: GridMode, random: Random
) -> list[str]:
    long_word = random.choice(long_words)
    if not good_words_of_the_day:
        return [long_word]
    partners = random.choices(good_words_of_the_day, k=_PARTNERS_TRIED[mode.size])
    return [long_word, closest(partners, long_word)]


def closest(words: Iterable[str], letters: str) -> str:
    """The word that needs the fewest tiles besides these letters."""
    return min(words, key=lambda w: sum(max(w.count(c) - letters.count(c), 0) for c in set(w)))


def random_letter(random: Random) -> str:
    return random.choice(_LETTER_BAG)


def climb(
    planted: dict[int, str], targets: QualityTargets, aim: Aim, random: Random
) -> tuple[Letters, int]:
    """The best letters reached around the planted words, and how flawed they still are."""
    tiles = range(targets.mode.size**2)
    free = [tile for tile in tiles if tile not in planted]
    letters = tuple(planted.get(tile) or random_letter(random) for tile in tiles)
    cost, troubled = targets.flaws(letters, aim)
    steps = _STEPS_A_FREE_TILE * len(free)
    for step in range(steps):
        # One that is still far off half way will not get there; a fresh start is cheaper.
        if cost == 0 or (cost > 3 + (steps - step) // 2 and step > len(free) * 2):
            break
        suspects = [tile for tile in free if tile in troubled]
        tile = random.choice(suspects if suspects and random.random() < 0.6 else free)
        changed = with_tile(letters, tile, random_letter(random))
        flaws = targets.flaws(changed, aim)
        if flaws[0] <= cost:
            letters, (cost, troubled) = changed, flaws
    return letters, cost


def plant(
    words: Iterable[str], mode: GridMode, random: Random, beside: Mapping[int, str] | None = None
) -> dict[int, str] | None:
    """The letter on each tile that the words use, or None if this try did not fit them."""
    planted = dict(beside or {})
    for word in words:
        tiles = tiles_in(word, mode.tiles)
        path = _path_for(tiles, planted, mode.size, random)
        if path is None:
            return None
        planted.update(zip(path, tiles, strict=True))
    return planted


def _path_for(word: Letters, planted: dict[int, str], size: int, random: Random) -> Path | None:
    """Of the paths that a short search meets, one that takes the fewest empty tiles."""
    touching, best, fewest = neighbours(size), None, size * size + 1
    least_possible = len(set(word) - set(planted.values())) if planted else len(word)
    waiting: list[tuple[Path, int]] = [((), 0)]
    for _ in range(_MOST_STEPS):
        if not waiting or fewest <= least_possible:
            break
        path, taken = waiting.pop()
        if taken >= fewest:
            continue
        if len(path) == len(word):
            best, fewest = path, taken
            continue
        choices = [t for t in (touching[path[-1]] if path else range(size * size)) if t not in path]
        empty = [tile for tile in choices if tile not in planted]
        random.shuffle(empty)
        waiting += [((*path, tile), taken + 1) for tile in empty]
        waiting += [((*path, t), taken) for t in choices if planted.get(t) == word[len(path)]]
    return best
