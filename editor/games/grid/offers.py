"""A board on offer: what is wrong with it, and what it would clear or lose."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from editor.games.grid.brief import Brief
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.misses import Miss, misses, shortfalls
from editor.games.grid.targets import Need
from editor.games.grid.theming import holder_of, why_left_out
from editor.games.grid.tiles import MOST_CHANGED, Letters, Path, differences
from editor.games.grid.word_kinds import Kind
from editor.games.protocol import Level
from editor.games.themes import Theme
from editor.messages.phrases import some_words
from editor.words.verdict import Verdict

OFFERED = 5
_MOST_FAULTS_NAMED = 3
_OFF_LIMITS = (Kind.BLOCKED, Kind.NOT_FOR_KIDS)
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
        """How many words it has that no board should.

        One inside a theme's word is excused, as DIE is in DIET, unless it is off limits.
        """
        return sum(
            miss.target.words in _OFF_LIMITS or not holder_of(word, self.brief.theme.words)
            for miss in self._misses
            if miss.target.need is Need.ALWAYS
            for word in miss.words
        )

    @property
    def is_usable(self) -> bool:
        """Whether it has no offence, and repeats the letters or list of no other board."""
        # A `repeat` that names a word is about the Word of the Day alone.
        repeats = any(check.code == "repeat" and not check.words for check in self.board.flaws)
        return not (self.offences or repeats)

    @property
    def is_fit(self) -> bool:
        """Whether it is good enough to be proposed without a theme."""
        missed = self._misses_by_need[Need.ALWAYS] + self._misses_by_need[Need.MUST]
        return not (self.board.has_fault or self.board.flaws or missed)

    @property
    def is_ideal(self) -> bool:
        return self.is_fit and not self._misses_by_need[Need.SHOULD]

    @property
    def is_hopeless(self) -> bool:
        """Whether it is so far off that another search for the same brief would be too."""
        is_crammed = bool(self.brief.theme) and self.offences > 1
        return is_crammed or self.board.listed_count < self.board.band.low // 2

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
        return [f"Clears {'; '.join(faults)}."] if faults else []

    def losses(self, before: "Offer") -> list[str]:
        """Sentences that name an earlier board's long words and Word of the Day, if they go."""
        earlier, listed = before.board, set(self.board.words(Verdict.LISTED))
        lost = longest_first(set(earlier.words(Verdict.LISTED)) - listed)
        longest = max((len(entry.word) for entry in earlier.listed), default=0)
        sentences = []
        if long := [word for word in lost if len(word) >= min(longest, earlier.mode.long_word)]:
            kind = "the long" if longest >= earlier.mode.long_word else "its longest"
            noun = "word" if len(long) == 1 else "words"
            sentences.append(f"Loses {kind} {noun} {some_words(long)}.")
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
    def of(
        cls,
        offer: Offer,
        wanted: Theme,
        before: Offer | None = None,
        locked: frozenset[int] = frozenset(),
    ) -> "Choice":
        """`wanted` is the whole theme, and `before` is the board that this one would replace.

        Of a theme word's paths, it shows the one on the most `locked` tiles, where it was drawn.
        """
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
            theme_paths={
                word: max(
                    board.entries[word].paths, key=lambda path: len(locked.intersection(path))
                )
                for word in wanted.words
                if word in board.theme_words
            },
            word_of_the_day=board.word_of_the_day,
            to_check=[word for word in board.to_check if word != board.word_of_the_day],
            listed=longest_first(listed),
            gained=longest_first(listed - had),
            lost=longest_first(had - listed),
            repairs=offer.repairs(before) if before else [],
            losses=offer.losses(before) if before else [],
            drawbacks=[*why_left_out(left_out, board.mode, board.context), *offer.messages],
        )


def longest_first(words: Iterable[str]) -> list[str]:
    return sorted(words, key=lambda word: (-len(word), word))
