"""Turns what the search finds into boards to offer, each with where it falls short.

The search's costs leave out a few checks, such as whether a list repeats an earlier one. So its
best boards are evaluated in full, and that has the last word on their order.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from editor.games.grid.brief import Brief
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.misses import Miss, misses, shortfalls
from editor.games.grid.targets import Need
from editor.games.grid.tiles import MOST_CHANGED, Letters, Path, differences, fingerprint
from editor.games.grid.tracer import is_inside, is_on_board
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
_MOST_FAULTS_NAMED = 3
_UNSAFE_PARTS_TRIED = 5  # of a theme, before settling for the least bad
# What a repair is said to clear, for the checks that are not in the table of targets.
_OTHER_FAULTS = {
    "repeat": "a repeat of another board",
    "nasty_q": "an awkward Q",
    "split_family": "a split family",
    "unvetted": "the wait for the producer",
}


class Problem(NamedTuple):
    message: str
    fault: str  # a phrase for it, once it has been cleared; empty if it is too slight to mention


class Offer:
    """A board on offer, held to a brief."""

    def __init__(self, board: GridEvaluation, brief: Brief) -> None:
        self.board = board
        self.brief = brief

    @cached_property
    def _misses(self) -> list[Miss]:
        return misses(self.board, self.brief)

    @cached_property
    def problems(self) -> dict[str, Problem]:
        """Each thing that is wrong with its letters, by name, the gravest first."""
        errors = [check for check in self.board.checks if check.level is Level.ERROR]
        problems = {c.code: Problem(c.message, _OTHER_FAULTS.get(c.code, "")) for c in errors}
        for target, _, message, words in shortfalls(self._misses):
            named = f" ({some_words(words, 2)})" if target.fault and not target.missed_by else ""
            problems.setdefault(target.name, Problem(message, target.fault + named))
        for check in self.board.flaws:
            problems.setdefault(
                check.code, Problem(check.message, _OTHER_FAULTS.get(check.code, ""))
            )
        return problems

    @property
    def messages(self) -> list[str]:
        return [problem.message for problem in self.problems.values()]

    @cached_property
    def _misses_by_need(self) -> Counter[Need]:
        return Counter(miss.target.need for miss in self._misses)

    @cached_property
    def offences(self) -> int:
        """How many words it has that no board should, apart from those inside a theme's word."""
        theme = self.brief.theme.words
        grave = (miss.words for miss in self._misses if miss.target.need is Need.ALWAYS)
        return sum(not any(is_inside(word, held) for held in theme) for word in chain(*grave))

    @property
    def is_fit(self) -> bool:
        """Whether it is good enough to be proposed without a theme."""
        missed = self._misses_by_need[Need.ALWAYS] + self._misses_by_need[Need.MUST]
        return not (self.board.has_fault or self.board.flaws or missed)

    @property
    def is_ideal(self) -> bool:
        return self.is_fit and not self._misses_by_need[Need.SHOULD]

    @property
    def gravity(self) -> tuple[bool, int, int, int]:
        """How much is wrong with it, for putting offers in order."""
        costs = (
            miss.target.cost * miss.amount
            for miss in self._misses
            if miss.target.need is not Need.LIKES
        )
        warnings = sum(check.code != "band" for check in self.board.flaws)
        return self.board.has_fault, self.offences, warnings, sum(costs)

    def repairs(self, before: "Offer") -> list[str]:
        """A sentence on what was wrong with an earlier board and is not with this, if anything."""
        gone = (problem for name, problem in before.problems.items() if name not in self.problems)
        faults = [problem.fault for problem in gone if problem.fault]
        if len(faults) > _MOST_FAULTS_NAMED:
            faults[_MOST_FAULTS_NAMED - 1 :] = [
                f"{len(faults) - _MOST_FAULTS_NAMED + 1} other faults"
            ]
        return [f"Clears {', and '.join(faults)}."] if faults else []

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
    theme_paths: dict[str, Path]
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
            theme_paths={word: board.entries[word].paths[0] for word in board.theme_words},
            word_of_the_day=board.word_of_the_day,
            to_check=[word for word in board.to_check if word != board.word_of_the_day],
            listed=longest_first(listed),
            gained=longest_first(listed - had),
            lost=longest_first(had - listed),
            repairs=offer.repairs(before) if before else [],
            losses=offer.losses(before) if before else [],
            drawbacks=[
                *([f"It has no room for {some_words(left_out)}."] if left_out else []),
                *offer.messages,
            ],
        )


def longest_first(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))


def new_boards(
    brief: Brief, pattern: Letters, seed: str, wanted: int, evaluate: Evaluate
) -> list[Offer]:
    """Up to `wanted` ways to fill a pattern, the best first. There may be none."""
    from editor.games.grid.search.boards import filled

    # A board that is turned or mirrored is the same board, and one that has been used goes last.
    different: dict[str, Letters] = {}
    for letters in filled(brief, pattern, seed, wanted):
        different.setdefault(fingerprint(letters), letters)
    history = brief.context.history
    in_order = sorted(different, key=lambda name: history.same_board(name) is not None)
    found = _as_asked(map(different.__getitem__, in_order), brief)
    offers: list[Offer] = []
    for letters in islice(found, wanted + _SPARE_NEW_BOARDS):
        offers.append(Offer(evaluate(letters), brief))
        if sum(offer.is_ideal for offer in offers) == wanted:
            break
    return sorted(offers, key=lambda offer: offer.gravity)[:wanted]


def with_most_of_a_theme(
    parts: Iterable[Theme], search: Callable[[Theme], list[Offer]]
) -> list[Offer]:
    """The offers for the first part of a theme that fits without offence.

    Words that are crammed together spell a great deal else, so it is better to leave one out. If
    more of the theme did fit, the best such board comes last, for an editor who insists on it.
    """
    unsafe: list[Offer] = []
    for part in parts:
        if unsafe and len(part.words) == len(unsafe[-1].brief.theme.words):
            continue  # As many other words would be as crammed.
        offers = search(part)
        if safe := [offer for offer in offers if not offer.offences]:
            return [*safe[: OFFERED - 1], unsafe[0]] if unsafe else safe
        unsafe += offers[:1]
        if len(unsafe) == _UNSAFE_PARTS_TRIED:
            break
    return sorted(unsafe, key=lambda offer: offer.offences)


def best_of_searches(search: Callable[[int], list[Offer]], wanted: int, most: int) -> list[Offer]:
    """The best of up to `most` searches, each of which is given its number.

    It stops as soon as there are enough fit boards, and either one is ideal or it has tried a few
    times for that. It gives up at once on a theme that does not fit, or is far too crammed.
    """
    best: list[Offer] = []
    for attempt in range(most):
        best = sorted([*best, *search(attempt)], key=lambda o: (not o.is_fit, o.gravity))[:wanted]
        if not best or (best[0].brief.theme and best[0].offences > 1):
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
