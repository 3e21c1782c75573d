"""What makes a generated board good, and how far a board is from that."""

import datetime as dt
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import chain

from editor.games.grid import word_of_the_day
from editor.games.grid.difficulty import points_from, rate
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.modes import GridMode
from editor.games.grid.pool import SHORTEST_OFFENCE
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters
from editor.games.models import DifficultyLabel
from editor.games.protocol import Band, Context, Level
from editor.words.featuring import good_words_of_the_day

_BAND_MARGIN = 2
_SHARE_OF_BOARDS = 10  # a word may be listed on one board in so many
_ALWAYS_ALLOWED = 3  # uses of a word, which is a tenth once there are thirty boards


class QualityTargets:
    """What a generated board must meet for one slot, given the boards around it."""

    def __init__(self, mode: GridMode, date: dt.date | None, context: Context) -> None:
        self.mode, self.date, self.context = mode, date, context
        vocabulary = context.vocabulary
        self.listable = vocabulary.listable(mode.audience, context.strictness)
        self._off_limits = vocabulary.off_limits(mode.audience).trie
        self.good_words_of_the_day = (
            good_words_of_the_day(vocabulary, context.strictness)
            if mode.has_word_of_the_day
            else None
        )
        low, high = self._whole_band = context.bands.get(mode.name, mode.band)
        margin = min(_BAND_MARGIN, (high - low) // 2)
        self.band = Band(low + margin, high - margin)
        near = [b for b in context.history.within_a_year(mode.name, date) if b.state != "rejected"]
        self.uses = Counter(chain.from_iterable(board.words for board in near))
        most = max((len(near) + 1) // _SHARE_OF_BOARDS, _ALWAYS_ALLOWED)
        self._worn = {word for word, uses in self.uses.items() if uses >= most}
        self.featured = context.history.featured_within_a_year(mode.name, date)

    def flaws(self, letters: Letters, difficulty: DifficultyLabel | None) -> tuple[int, set[int]]:
        """How far the letters are from good, and the tiles that are most to blame.

        A quick guess that leaves out rulings and the rarer checks; `are_met` has the last word.
        """
        words = solve(letters, self.listable.trie, self.mode.min_length)
        offences = solve(letters, self._off_limits, SHORTEST_OFFENCE)
        dead = set(range(len(letters))).difference(*chain.from_iterable(words.values()))
        glut = max(map(letters.count, set(letters))) - self.mode.size  # six E's look like a slip
        cost = 6 * len(offences) + 2 * max(glut, 0) + self._list_flaws(words, len(dead))
        if difficulty and words:
            rating = rate([*map(self.context.vocabulary.facts, words)], self.mode, self._whole_band)
            cost += (points_from(rating.score, difficulty) + 2) // 3
        if self.good_words_of_the_day and cost == 0:
            found = solve(letters, self.good_words_of_the_day.trie, self.mode.min_length)
            best = word_of_the_day.candidates(found, self.mode.name, self.date, self.context)
            cost += not best or best[0] in self.featured
        unwanted = [*offences.values(), *(words[word] for word in self._worn & words.keys())]
        return cost, dead.union(*(paths[0] for paths in unwanted))

    def is_doomed(self, planted: Mapping[int, str]) -> bool:
        """Whether the planted tiles alone spell something that no climbing can take away."""
        letters = [planted.get(tile, "q") for tile in range(self.mode.size**2)]
        words = solve(letters, self.listable.trie, self.mode.min_length)
        return bool(self._worn & words.keys() or solve(letters, self._off_limits, SHORTEST_OFFENCE))

    def _list_flaws(self, words: Collection[str], dead_tiles: int) -> int:
        facts, count = self.context.vocabulary.facts, len(words)
        s_forms = sum(word[-1] == "s" and facts(word).is_form for word in words)
        return (
            max(self.band.low - count, count - self.band.high, 0)
            + 4 * max(dead_tiles - self.mode.spare_tiles, 0)
            + 2 * max(s_forms - count // 4, 0)
            + 3 * len(self._worn.intersection(words))
        )

    def are_met(self, board: GridEvaluation) -> bool:
        listed = [entry.word for entry in board.listed]
        return (
            not self._list_flaws(listed, board.tile_use.count(0))
            and (
                self.good_words_of_the_day is None
                or (board.word_of_the_day or "") in self.good_words_of_the_day.trie
            )
            and not board.flaws
            and all(c.level is not Level.ERROR or c.code == "unvetted" for c in board.checks)
        )
