"""What makes a generated board good, and how far a board is from that."""

import datetime as dt
import functools
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from editor.games.grid import word_of_the_day
from editor.games.grid.difficulty import points_from, rate
from editor.games.grid.evaluation import GridEvaluation
from editor.games.grid.hazards import SHORTEST_OFFENCE, rude_lines, shunned
from editor.games.grid.modes import GridMode
from editor.games.grid.solver import solve
from editor.games.grid.tiles import Letters, Path
from editor.games.models import DifficultyLabel
from editor.games.protocol import Band, Context, Level
from editor.words.facts import Grade
from editor.words.featuring import good_words_of_the_day
from editor.words.verdict import Strictness, Verdict

_BAND_MARGIN = 2
_SHARE_OF_BOARDS = 10  # a word may be listed on one board in so many
_ALWAYS_ALLOWED = 3  # uses of a word, which is a tenth once there are thirty boards


class QualityTargets:
    """What a generated board must meet for one slot, given the boards around it."""

    def __init__(self, mode: GridMode, date: dt.date | None, context: Context) -> None:
        self.mode, self.date, self.context = mode, date, context
        vocabulary = context.vocabulary
        # What is learned may list more than any one strictness, so the widest is sifted.
        widest = Strictness.BROAD if context.taste else context.strictness
        self._listable = vocabulary.listable(mode.audience, widest).trie
        self._shunned = shunned(vocabulary, mode)
        self._is_listed = functools.cache(
            lambda word: context.suggest(word, mode.audience).verdict is Verdict.LISTED
        )
        self.good_words_of_the_day = (
            good_words_of_the_day(vocabulary, context.leaning) if mode.has_word_of_the_day else None
        )
        low, high = self._whole_band = context.bands.get(mode.name, mode.band)
        margin = min(_BAND_MARGIN, (high - low) // 2)
        self.band = Band(low + margin, high - margin)
        near = [b for b in context.history.within_a_year(mode.name, date) if b.state != "rejected"]
        self.uses = Counter(chain.from_iterable(board.words for board in near))
        most = max((len(near) + 1) // _SHARE_OF_BOARDS, _ALWAYS_ALLOWED)
        self._worn = {word for word, uses in self.uses.items() if uses >= most}
        self.featured = context.history.featured_near(mode.name, date)

    def flaws(self, letters: Letters, difficulty: DifficultyLabel | None) -> tuple[int, set[int]]:
        """How far the letters are from good, and the tiles that are most to blame.

        A quick guess that leaves out rulings and the rarer checks; `are_met` has the last word.
        """
        words = self._listed_on(letters)
        offences = solve(letters, self._shunned, SHORTEST_OFFENCE)
        dead = set(range(len(letters))).difference(*chain.from_iterable(words.values()))
        glut = max(map(letters.count, set(letters))) - self.mode.size  # six E's look like a slip
        cost = 6 * len(offences) + 2 * max(glut, 0) + self._list_flaws(words, len(dead))
        if difficulty and words:
            rating = rate([*map(self.context.vocabulary.facts, words)], self.mode, self._whole_band)
            cost += (points_from(rating.score, difficulty) + 2) // 3
        unwanted = [paths[0] for paths in offences.values()]
        unwanted += [words[word][0] for word in self._unwanted(words)]
        if cost == 0:  # The slower tests wait for a board that has passed the rest.
            unwanted += rude_lines(letters, self.context.vocabulary).values()
            cost += bool(unwanted) or not self._has_a_good_word_of_the_day(letters)
        return cost, dead.union(*unwanted)

    def _listed_on(self, letters: Sequence[str]) -> dict[str, list[Path]]:
        found = solve(letters, self._listable, self.mode.min_length)
        if self.context.taste is None:
            return found
        return {word: paths for word, paths in found.items() if self._is_listed(word)}

    def _unwanted(self, words: Collection[str]) -> list[str]:
        """Those of these words that a board should not require: the worn and the grim."""
        facts = self.context.vocabulary.facts
        return [word for word in words if word in self._worn or facts(word).grade is Grade.GRIM]

    def may_feature(self, word: str) -> bool:
        """Whether a word will do as the Word of the Day of this slot's generated board."""
        return (
            self.good_words_of_the_day is not None
            and word in self.good_words_of_the_day.trie
            and word not in self.featured
            and word_of_the_day.is_saved_for(word, self.mode)
            and not (self.context.taste and self._is_listed(word))
        )

    def _has_a_good_word_of_the_day(self, letters: Sequence[str]) -> bool:
        if self.good_words_of_the_day is None:
            return True
        found = solve(letters, self.good_words_of_the_day.trie, self.mode.min_length)
        bonus = [word for word in found if not self._is_listed(word)]
        best = word_of_the_day.candidates(bonus, self.mode, self.date, self.context)
        return bool(best) and self.may_feature(best[0])

    def is_doomed(self, planted: Mapping[int, str]) -> bool:
        """Whether the planted tiles alone spell something that no climbing can take away."""
        letters = [planted.get(tile, "q") for tile in range(self.mode.size**2)]
        words = self._listed_on(letters)
        return bool(self._unwanted(words) or solve(letters, self._shunned, SHORTEST_OFFENCE))

    def _list_flaws(self, words: Collection[str], dead_tiles: int) -> int:
        facts, count = self.context.vocabulary.facts, len(words)
        s_forms = sum(word[-1] == "s" and facts(word).is_form for word in words)
        return (
            max(self.band.low - count, count - self.band.high, 0)
            + 4 * max(dead_tiles - self.mode.spare_tiles, 0)
            + 2 * max(s_forms - count // 4, 0)
            + 3 * len(self._unwanted(words))
        )

    def are_met(self, board: GridEvaluation) -> bool:
        listed = [entry.word for entry in board.listed]
        return (
            not self._list_flaws(listed, board.tile_use.count(0))
            and (
                self.good_words_of_the_day is None or self.may_feature(board.word_of_the_day or "")
            )
            and not board.flaws
            and all(c.level is not Level.ERROR or c.code == "unvetted" for c in board.checks)
        )
