"""What a board is wanted for: its slot, its theme, and the words to keep on it or off it."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from editor.games.context import Context
from editor.games.grid.hazards import SHORTEST_OFFENCE
from editor.games.grid.modes import GridMode
from editor.games.grid.settings import GridSettings
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters
from editor.games.grid.tracer import is_on_board
from editor.games.grid.word_kinds import NEVER_TO_BE_SPELT, Kind, kinds_and_doubt
from editor.games.models import DifficultyLabel
from editor.games.themes import NO_THEME, Theme, words_in
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.words.house import HouseList
from editor.words.verdict import Verdict

_SHARE_OF_BOARDS = 10  # A word may be listed on one board in so many.
_ALWAYS_ALLOWED = 3  # uses of a word, which is a tenth once there are thirty boards
_FAMILIES_IN_A_STOCK = 490  # a little under a month's
_MOST_AVOIDED = 200
_LONGEST_AVOIDED = 40  # letters


def words_to_avoid(texts: Sequence[str]) -> tuple[str, ...]:
    """Words as a person types them. Each text may hold several. Raises BadInput."""
    words = words_in(texts)
    if texts and not words:
        raise BadInput("usage", "Name a word to keep off the board.")
    if len(words) > _MOST_AVOIDED:
        raise BadInput("usage", f"Name at most {_MOST_AVOIDED} words to keep off the board.")
    for word in words:
        if not (word.isascii() and word.isalpha() and len(word) <= _LONGEST_AVOIDED):
            raise BadInput("usage", f"{quoted(word)} is not a word of the letters A to Z.")
    return words


@dataclass(frozen=True, eq=False)
class Brief:
    """All that the targets and the search need to know, besides a board's letters."""

    mode: GridMode
    date: dt.date | None
    context: Context
    difficulty: DifficultyLabel | None = None
    theme: Theme = NO_THEME
    avoided: tuple[str, ...] = ()  # words that must not be traceable
    insists: bool = False  # whether what a board must meet should outweigh all that is only liked
    # For changing a board that is under review:
    kept: tuple[str, ...] = ()  # words that it would be a pity to lose
    blamed: tuple[str, ...] = ()  # words that a warning names
    verdicts: Mapping[str, Verdict] = field(default_factory=dict)  # those that the editor has set
    must_be_vetted: bool = False  # whether it should leave the Kids producer nothing to read

    @cached_property
    def words_by_kind(self) -> Mapping[Kind, Iterable[str]]:
        """The words of each kind that depends on this brief, or on the boards around it."""
        history, mode = self.context.history, self.mode
        near = history.within_a_year(mode.name, self.date)
        standing = [board for board in near if board.state != "rejected"]
        uses = Counter(chain.from_iterable(board.words for board in standing))
        most = max((len(standing) + 1) // _SHARE_OF_BOARDS, _ALWAYS_ALLOWED)
        frequent = {word: count for word, count in uses.items() if 2 * count >= most}
        this_week = history.uses_in_a_week(self.date, self.context.settings(GridSettings).in_force)
        rejected = (board.words for board in near if board.state == "rejected")
        return {
            Kind.THEME: self.theme.words,
            Kind.AVOIDED: self.avoided,
            Kind.BLAMED: self.blamed,
            Kind.KEPT: self.kept,
            Kind.SEEN: {*uses, *chain(*rejected)},
            Kind.FREQUENT: frequent.keys(),
            Kind.WORN: [word for word, count in frequent.items() if count >= most],
            Kind.ONCE_THIS_WEEK: this_week.keys(),
            Kind.TWICE_THIS_WEEK: [word for word, count in this_week.items() if count >= 2],
            Kind.FEATURED: history.featured_near(mode.name, self.date).keys(),
            Kind.AWAITS_MARK: self._awaiting_marks(),
        }

    @property
    def school_words(self) -> Iterable[str]:
        return self.context.vocabulary.house_list(HouseList.SCHOOL) if self.mode.is_for_kids else ()

    @cached_property
    def stock(self) -> frozenset[str]:
        """The Kids words that are read, or on the list to read, if there are enough to build from.

        Until there are, to shun new words would only make the boards alike, so this is empty.
        """
        if not self.mode.is_for_kids:
            return frozenset()
        vocabulary = self.context.vocabulary
        marked = vocabulary.house_list(HouseList.KIDS_MARKS)
        words = frozenset({*marked, *self.words_by_kind[Kind.AWAITS_MARK]})
        families = {vocabulary.bundled_facts(word).base for word in words}
        return words if len(families) >= _FAMILIES_IN_A_STOCK else frozenset()

    def kinds_among(self, words: Iterable[str]) -> Mapping[str, int]:
        """The kinds in `words_by_kind`, for a few words."""
        wanted = set(words)
        kinds: dict[str, int] = defaultdict(int)
        for kind, its_words in self.words_by_kind.items():
            for word in wanted.intersection(its_words):
                kinds[word] |= kind.value
        return kinds

    def unwanted_on(self, letters: Letters) -> set[str]:
        """The words that these letters spell, and that no board for this brief should."""
        hazards = solve(letters, self.context.vocabulary.hazards.trie, SHORTEST_OFFENCE)
        kinds = {word: kinds_and_doubt(word, self.mode, self.context)[0] for word in hazards}
        avoided = {word for word in self.avoided if is_on_board(word, letters)}
        return avoided | {word for word in hazards if kinds[word] & NEVER_TO_BE_SPELT}

    def _awaiting_marks(self) -> set[str]:
        """The families that queued Kids boards already ask the producer to read."""
        if not self.mode.is_for_kids:
            return set()
        words = {word for board in self.context.history for word in board.unmarked}
        return set(chain(*map(self.context.vocabulary.family, words)))
