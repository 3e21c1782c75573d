"""Finds boards that hold a theme's words, and meet the generator's targets as far as they can."""

from collections.abc import Iterator
from itertools import combinations, islice
from random import Random

from editor.games.grid import generator
from editor.games.grid.board_quality import Aim, QualityTargets
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.formats import GridProposal
from editor.games.grid.modes import GridMode
from editor.games.grid.settings import mode_in
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters, fingerprint, with_tile
from editor.games.models import DifficultyLabel
from editor.games.protocol import Context, Level, Request
from editor.messages.errors import Refused
from editor.messages.phrases import quoted, some_words
from editor.words.suggester import Reason
from editor.words.trie import Trie
from editor.words.verdict import Verdict

# Budgets count attempts, never seconds.
_PLANTINGS = 1500
_FREE_TILES_CLIMBED = 250
_SPARES = 2  # boards that are rearranged, beyond the number wanted
_REARRANGEMENTS = 250
_PARTNERS_TRIED = 80
_SUBSETS_TRIED = 3  # of each size, when not all of the words fit


def misfit(word: str, mode: GridMode, context: Context) -> str | None:
    """A message if no board of this mode can list the word, and otherwise None."""
    advice = context.advise(word, mode.audience)
    most = mode.size**2
    verdict, code, reason, *_ = advice.suggestion
    if word not in context.vocabulary.lexicon:
        return f"{quoted(word)} is not in the lexicon."
    if not mode.min_length <= len(word) <= most:
        lengths = f"{mode.min_length} to {most} letters"
        return f"{quoted(word)} does not fit: a {mode.label} word has {lengths}."
    if advice.suggestion.locked or (code is Reason.RULING and verdict is Verdict.DISCARD):
        return f"{quoted(word)} may not ship ({reason})."
    return f"{quoted(word)} may not be listed ({reason})." if advice.is_marked else None


def candidates(
    targets: QualityTargets, difficulty: DifficultyLabel | None, seed: str, wanted: int
) -> list[GridEvaluation]:
    """Up to `wanted` boards that hold all of the theme's words, the best first. Raises Refused."""
    words, mode = targets.theme.words, targets.mode
    for word in words:
        if fault := misfit(word, mode, targets.context):
            raise Refused("words_do_not_fit", fault)
    if found := _search(targets, difficulty, seed, wanted):
        return found
    message = f"No way was found to fit {some_words(words, 6)} on a {mode.label} board."
    raise Refused("words_do_not_fit", f"{message} Try fewer or shorter words.")


def propose(request: Request, context: Context) -> GridProposal | None:
    """A board for a slot. If it has a theme, the board holds as many of those words as fit."""
    mode, theme = mode_in(context, request.mode), request.theme
    words = [word for word in theme.words if not misfit(word, mode, context)]
    # Each rejection has the search start afresh, or it would find the same few boards again.
    seed = request.seed_for(
        sum(past.date == request.date for past in context.history.ever(mode.name))
    )
    for count in range(len(words), 0, -1):
        may_fit = (some for some in combinations(words, count) if _may_fit(some, mode))
        for some in islice(may_fit, _SUBSETS_TRIED):
            targets = QualityTargets(mode, request.date, context, theme.having(some))
            if found := _search(targets, request.difficulty, seed, 1):
                return GridProposal.of(found[0].letters, theme)
    plain = generator.propose(request, context)
    return plain and GridProposal.of(plain.tiles, theme)


def _may_fit(words: tuple[str, ...], mode: GridMode) -> bool:
    """Whether the board has tiles enough, if the words share every letter that they can."""
    needed = sum(max(word.count(letter) for word in words) for letter in set("".join(words)))
    return needed <= mode.size**2 + sum(len(tile) - 1 for tile in mode.tiles)


def _search(
    targets: QualityTargets, difficulty: DifficultyLabel | None, seed: str, wanted: int
) -> list[GridEvaluation]:
    random, history, aim = Random(seed), targets.context.history, Aim(difficulty)
    climbed: list[tuple[int, Letters]] = []
    budget = _FREE_TILES_CLIMBED
    for planted in _plantings(targets, aim, random):
        letters, cost = generator.climb(planted, targets, aim, random)
        climbed.append((cost, letters))
        budget -= len(letters) - len(planted) + 1
        if budget <= 0 or sum(cost == 0 for cost, _ in climbed) > wanted:
            break
    best = sorted(
        _rearranged(*each, targets, aim, random) for each in sorted(climbed)[: wanted + _SPARES]
    )
    distinct = {fingerprint(letters): letters for _, letters in best}
    fresh = [letters for name, letters in distinct.items() if not history.same_board(name)]
    boards = [generator.evaluated(letters, targets) for letters in fresh or distinct.values()]
    return sorted(boards, key=_gravity)[:wanted]


def _rearranged(
    cost: int, letters: Letters, targets: QualityTargets, aim: Aim, random: Random
) -> tuple[int, Letters]:
    """Climbs on by swapping or changing any tiles, so long as the theme's words can be traced.

    This moves the words themselves, whose first layout may spell what it should not.
    """
    words, steps = targets.theme.words, _REARRANGEMENTS
    trie = Trie.of(sorted(words))
    for _ in range(_REARRANGEMENTS * 6):
        if not (cost and steps):
            break
        first, second = random.sample(range(len(letters)), 2)
        other = letters[first] if random.random() < 0.7 else generator.random_letter(random)
        changed = with_tile(with_tile(letters, first, letters[second]), second, other)
        if changed != letters and len(solve(changed, trie, 1)) == len(words):
            steps -= 1
            if (after := targets.flaws(changed, aim)[0]) <= cost:
                cost, letters = after, changed
    return cost, letters


def _gravity(board: GridEvaluation) -> tuple[bool, int]:
    """How much is wrong that the climb's quick guess does not see."""
    warnings = sum(check.level is Level.WARNING and check.code != "band" for check in board.flaws)
    return board.has_fault, warnings


def _plantings(targets: QualityTargets, aim: Aim, random: Random) -> Iterator[dict[int, str]]:
    """Ways to lay out the theme's words, with a long word and a Word of the Day where they fit.

    Those that spell something grim or offensive come last, to be rearranged.
    """
    words, mode = targets.theme.words, targets.mode
    long_words = [] if targets.has_a_long_word(words) else generator.fresh_long_words(targets)
    partners = [*filter(None, [long_words, generator.fresh_words_of_the_day(targets)])]
    doomed = []
    for _ in range(_PLANTINGS if _may_fit(words, mode) else 0):
        planted = generator.plant(random.sample(words, len(words)), mode, random)
        if planted is None:
            continue
        if targets.is_doomed(planted, aim):
            doomed.append(planted)
            continue
        for choices in partners:
            some = random.choices(choices, k=_PARTNERS_TRIED)
            partner = generator.closest(some, "".join(planted.values()))
            fuller = generator.plant([partner], mode, random, planted)
            planted = fuller if fuller and not targets.is_doomed(fuller, aim) else planted
        yield planted
    yield from doomed
