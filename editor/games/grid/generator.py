"""Proposes boards: plant one long everyday word, then climb the other tiles towards a good list."""

import functools
from random import Random

from editor.games.grid import word_of_the_day
from editor.games.grid.checks import SHORTEST_OFFENCE
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.modes import MODES, GridMode
from editor.games.grid.solver import solve
from editor.games.grid.tiles import neighbours, rows_of
from editor.games.protocol import Band, Board, Context, Level, Payload, Request
from editor.words.facts import Grade, KidsLabel
from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import Vocabulary

# Budgets count attempts, never seconds, so that a slow machine makes the same boards.
_CANDIDATES = 400
_CANDIDATES_ON_CURVE = 60  # after these, any difficulty will do
_CLIMB_STEPS = 150
_BAND_MARGIN = 2
# Roughly as in everyday words. Q, which needs its U, comes only with a planted word.
_LETTER_BAG = "".join(
    letter * share
    for letter, share in zip(
        "abcdefghijklmnoprstuvwxyz",
        (16, 5, 7, 7, 20, 4, 5, 6, 13, 1, 3, 10, 6, 10, 14, 6, 12, 7, 12, 8, 2, 4, 1, 4, 1),
        strict=True,
    )
)


def propose(request: Request, context: Context) -> Payload | None:
    mode = MODES[request.mode]
    long_words = _long_words(context.vocabulary, mode, context.strictness)
    recent = {
        word
        for past in context.history.within_a_year(mode.name, request.date)
        for word in past.trace.words
        if len(word) >= mode.long_word
    }
    band = context.bands.get(mode.name, mode.band)
    for candidate in range(_CANDIDATES):
        random = Random(request.seed_for(candidate))
        long_word = random.choice(long_words)
        if long_word in recent:
            continue
        difficulty = request.difficulty if candidate < _CANDIDATES_ON_CURVE else None
        letters = _climb(long_word, mode, _target(band, difficulty), random, context)
        if letters:
            proposal = {"letters": rows_of(letters)}
            board = GridEvaluation(Board(mode.name, request.date, proposal), context)
            if difficulty in (None, board.difficulty.label) and _is_good(board, long_word):
                return proposal
    return None


@functools.cache
def _long_words(vocabulary: Vocabulary, mode: GridMode, strictness: Strictness) -> list[str]:
    longest = mode.long_word + (1 if mode.size == 3 else 2)
    words = vocabulary.listable(mode.audience, strictness).words
    return [
        facts.word
        for facts in (vocabulary.facts(w) for w in words if mode.long_word <= len(w) <= longest)
        if not facts.is_form
        and facts.level <= 35
        and facts.zipf >= 3.0
        and facts.grade is Grade.CLEAN
        and facts.kids in (KidsLabel.KIDS, KidsLabel.OLDER)
    ]


def _target(band: Band, difficulty: str | None) -> Band:
    """The part of the band to aim for: fewer words make an easier day."""
    margin = min(_BAND_MARGIN, (band.high - band.low) // 2)
    low, high = band.low + margin, band.high - margin
    start, stop = {"easy": (0, 0.4), "medium": (0.3, 0.7), "hard": (0.65, 1)}.get(
        difficulty or "", (0, 1)
    )
    return Band(round(low + start * (high - low)), round(low + stop * (high - low)))


def _plant(word: str, size: int, random: Random) -> list[int]:
    while True:
        path = [random.randrange(size * size)]
        while free := [tile for tile in neighbours(size)[path[-1]] if tile not in path]:
            path.append(random.choice(free))
            if len(path) == len(word):
                return path


def _climb(
    long_word: str, mode: GridMode, target: Band, random: Random, context: Context
) -> str | None:
    planted = dict(zip(_plant(long_word, mode.size, random), long_word, strict=True))
    tiles = range(mode.size * mode.size)
    free = [tile for tile in tiles if tile not in planted]
    letters = "".join(planted.get(tile) or random.choice(_LETTER_BAG) for tile in tiles)
    cost, troubled = _flaws(letters, mode, target, context)
    for _ in range(min(_CLIMB_STEPS, 12 * len(free))):
        if cost == 0:
            break
        suspects = [tile for tile in free if tile in troubled]
        tile = random.choice(suspects if suspects and random.random() < 0.6 else free)
        changed = letters[:tile] + random.choice(_LETTER_BAG) + letters[tile + 1 :]
        flaws = _flaws(changed, mode, target, context)
        if flaws[0] <= cost:
            letters, (cost, troubled) = changed, flaws
    return letters if cost == 0 else None


def _flaws(letters: str, mode: GridMode, target: Band, context: Context) -> tuple[int, set[int]]:
    """How far a board is from good, and the tiles that are most to blame."""
    vocabulary = context.vocabulary
    words = solve(
        letters, vocabulary.listable(mode.audience, context.strictness).trie, mode.min_length
    )
    offences = solve(letters, vocabulary.off_limits(mode.audience).trie, SHORTEST_OFFENCE)
    dead = set(range(len(letters))).difference(
        *(path for paths in words.values() for path in paths)
    )
    s_forms = sum(word[-1] == "s" and vocabulary.facts(word).is_form for word in words)
    cost = (
        max(target.low - len(words), len(words) - target.high, 0)
        + 6 * len(offences)
        + 4 * max(len(dead) - (mode.size == 5), 0)
        + 2 * max(s_forms - len(words) // 4, 0)
    )
    return cost, dead.union(*(paths[0] for paths in offences.values()))


def _is_good(board: GridEvaluation, long_word: str) -> bool:
    if board.entries[long_word].verdict is not Verdict.LISTED:
        return False
    if board.mode.audience is Audience.GENERAL:
        featured = board.word_of_the_day
        if not (featured and word_of_the_day.is_a_treat(featured, board.context.vocabulary)):
            return False
    return all(check.level is Level.NOTE or check.code == "unchecked" for check in board.checks)
