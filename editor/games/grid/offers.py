"""Turns what the search finds into boards to offer, each with where it falls short.

The search's costs leave out a few checks, such as whether a list repeats an earlier one. So its
best boards are evaluated in full, and that has the last word on their order.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from editor.games.grid.brief import Brief
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.misses import Miss, misses, shortfalls
from editor.games.grid.targets import TARGETS, Need
from editor.games.grid.tiles import MOST_CHANGED, Letters, Path, differences
from editor.games.grid.tracer import is_on_board
from editor.games.protocol import Level
from editor.games.themes import Theme
from editor.messages.phrases import some_words
from editor.words.verdict import Verdict

OFFERED = 5
SEARCHES_FOR_AN_IDEAL_BOARD = 3
Evaluate = Callable[[Letters], GridEvaluation]
"""Gives the board that these letters would make."""

# How many boards may be evaluated, beyond those that are wanted.
_SPARE_NEW_BOARDS, _SPARE_CHANGES = 3, 25
_MOST_PATHS_EVALUATED = 30_000  # in all, since a board of very many words is slow
_CHANGES_TO_THE_SAME_TILES = 2
_FAULTS = {target.name: target.fault for target in TARGETS} | {
    "repeat": "a repeat of another board",
    "nasty_q": "an awkward Q",
    "split_family": "a split family",
    "unvetted": "the words that wait for the producer",
}


class Offer:
    """A board on offer, held to a brief."""

    def __init__(self, board: GridEvaluation, brief: Brief) -> None:
        self.board = board
        self.brief = brief

    @cached_property
    def _misses(self) -> list[Miss]:
        return misses(self.board, self.brief)

    @cached_property
    def problems(self) -> dict[str, str]:
        """A sentence on each thing that is wrong with its letters, by name, the gravest first."""
        checks = self.board.checks
        errors = [check for check in checks if check.level is Level.ERROR]
        dead = [check for check in checks if check.code == "dead_tile"]
        named = [(check.code, check.message) for check in (*errors, *self.board.flaws, *dead)]
        named += [(miss.target.name, miss.message) for miss in shortfalls(self._misses)]
        problems: dict[str, str] = {}
        for name, message in named:
            problems[name] = f"{problems.get(name, '')} {message}".strip()
        return problems

    @cached_property
    def _misses_by_need(self) -> Counter[Need]:
        return Counter(miss.target.need for miss in self._misses)

    @property
    def is_fit(self) -> bool:
        """Whether it is good enough to be proposed without a theme."""
        return not (self.board.has_fault or self.board.flaws or self._misses_by_need[Need.MUST])

    @property
    def is_ideal(self) -> bool:
        return self.is_fit and not self._misses_by_need[Need.SHOULD]

    @property
    def gravity(self) -> tuple[bool, int, int]:
        """How much is wrong with it, for putting offers in order."""
        costs = (
            miss.target.cost * miss.amount
            for miss in self._misses
            if miss.target.need is not Need.LIKES
        )
        warnings = sum(check.code != "band" for check in self.board.flaws)
        return self.board.has_fault, warnings, sum(costs)

    def repairs(self, before: "Offer") -> list[str]:
        """A sentence on what was wrong with an earlier board and is not with this, if anything."""
        gone = (_FAULTS.get(name) for name in before.problems if name not in self.problems)
        faults = [*filter(None, gone)]
        if lost := [word for word in self.brief.avoided if is_on_board(word, before.board.letters)]:
            faults.insert(0, some_words(lost))
        return [f"Clears {'; '.join(faults)}."] if faults else []

    def losses(self, before: "Offer") -> list[str]:
        """Sentences that name an earlier board's long words and Word of the Day, if they go."""
        earlier, listed = before.board, set(self.board.words(Verdict.LISTED))
        lost = longest_first(set(earlier.words(Verdict.LISTED)) - listed)
        longest = max((len(entry.word) for entry in earlier.listed), default=0)
        sentences = []
        if long := [word for word in lost if len(word) >= min(longest, earlier.mode.long_word)]:
            noun = "word" if len(long) == 1 else "words"
            sentences.append(f"Loses the long {noun} {some_words(long)}.")
        if (featured := earlier.word_of_the_day) and featured != self.board.word_of_the_day:
            sentences.append(f"Loses {featured.upper()} as the Word of the Day.")
        return sentences


class Choice(NamedTuple):
    """An offer as an editor sees it. Everything is worked out, so it is quick to show."""

    letters: Letters
    theme: Theme  # as much of it as the board holds
    headline: str
    changed: list[int]  # the tiles, if it is a small change of an earlier board
    theme_paths: list[Path]
    word_of_the_day: str | None
    to_check: list[str]  # apart from the Word of the Day
    listed: list[str]  # the longest first
    gained: list[str]  # if it is a small change
    lost: list[str]  # likewise
    repairs: list[str]
    losses: list[str]
    drawbacks: list[str]

    @classmethod
    def of(cls, offer: Offer, wanted: Theme, before: Offer | None = None) -> "Choice":
        """`wanted` is the whole theme, and `before` is the board that this one would replace."""
        board = offer.board
        listed = set(board.words(Verdict.LISTED))
        changed = differences(board.letters, before.board.letters) if before else []
        if len(changed) > MOST_CHANGED:
            changed = []
        had = set(before.board.words(Verdict.LISTED)) if before and changed else listed
        left_out = [word for word in wanted.words if word not in board.entries]
        return cls(
            letters=board.letters,
            theme=wanted.having(word for word in wanted.words if word not in left_out),
            headline=f"{board.listed_count} listed, {board.difficulty.label}",
            changed=changed,
            theme_paths=[board.entries[word].paths[0] for word in board.theme_words],
            word_of_the_day=board.word_of_the_day,
            to_check=[word for word in board.to_check if word != board.word_of_the_day],
            listed=longest_first(listed),
            gained=longest_first(listed - had),
            lost=longest_first(had - listed),
            repairs=offer.repairs(before) if before else [],
            losses=offer.losses(before) if before else [],
            drawbacks=[
                *([f"It has no room for {some_words(left_out)}."] if left_out else []),
                *offer.problems.values(),
            ],
        )


def longest_first(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))


def new_boards(
    brief: Brief, pattern: Letters, seed: str, wanted: int, evaluate: Evaluate
) -> list[Offer]:
    """Up to `wanted` ways to fill a pattern, the best first. There may be none."""
    from editor.games.grid.search.boards import filled

    offers: list[Offer] = []
    found = _as_asked(filled(brief, pattern, seed, wanted), brief)
    for letters in islice(found, wanted + _SPARE_NEW_BOARDS):
        offers.append(Offer(evaluate(letters), brief))
        if sum(offer.is_ideal for offer in offers) == wanted:
            break
    return sorted(offers, key=lambda offer: offer.gravity)[:wanted]


def best_of_searches(search: Callable[[int], list[Offer]], wanted: int, most: int) -> list[Offer]:
    """The best of up to `most` searches, each of which is given its number.

    It stops as soon as there are enough fit boards, and either one is ideal or it has tried a few
    times for that. If the first search finds nothing, so would the rest.
    """
    best: list[Offer] = []
    for attempt in range(most):
        best = sorted([*best, *search(attempt)], key=lambda o: (not o.is_fit, o.gravity))[:wanted]
        if not best:
            break
        has_enough = len(best) == wanted and best[-1].is_fit
        if has_enough and (best[0].is_ideal or attempt + 1 >= SEARCHES_FOR_AN_IDEAL_BOARD):
            break
    return best


def small_changes(
    brief: Brief,
    letters: Letters,
    evaluate: Evaluate,
    is_enough: Callable[[GridEvaluation], bool],
    locked: Collection[int] = (),
    mend: int | None = None,
) -> list[Offer]:
    """Changes of a tile or two, the best first. It stops once five of them are good enough."""
    from editor.games.grid.search.boards import changed

    offers: list[Offer] = []
    enough: list[Letters] = []
    paths = 0
    for after in _as_asked(changed(brief, letters, locked, mend), brief):
        tiles = differences(letters, after)
        # Offers should differ, and one that only adds to an earlier one is no real choice.
        alike = sum(differences(letters, other) == tiles for other in enough)
        only_adds = any(
            len(differences(letters, other)) == len(differences(other, after)) == len(tiles) - 1
            for other in enough
        )
        if only_adds or (alike >= _CHANGES_TO_THE_SAME_TILES and tiles != [mend]):
            continue
        board = evaluate(after)
        offers.append(Offer(board, brief))
        if is_enough(board):
            enough.append(after)
        paths += sum(len(entry.paths) for entry in board.entries.values())
        is_spent = len(offers) >= OFFERED + _SPARE_CHANGES or paths > _MOST_PATHS_EVALUATED
        if len(enough) == OFFERED or is_spent:
            break
    return [offer for offer in offers if not offer.board.has_fault]


def _as_asked(found: Iterable[Letters], brief: Brief) -> Iterable[Letters]:
    """Those boards that have every word of the theme, and none that is to be avoided."""
    return (
        letters
        for letters in found
        if all(is_on_board(word, letters) for word in brief.theme.words)
        and not any(is_on_board(word, letters) for word in brief.avoided)
    )
