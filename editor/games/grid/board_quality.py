"""What makes a generated board good, and how far a board is from that."""

import datetime as dt
import functools
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from editor.games.grid import word_of_the_day
from editor.games.grid.difficulty import points_from, rate
from editor.games.grid.hazards import SHORTEST_OFFENCE, rude_lines, shunned
from editor.games.grid.modes import GridMode
from editor.games.grid.solver import solve
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import Letters, Path
from editor.games.models import DifficultyLabel
from editor.games.protocol import Band, Context
from editor.games.themes import NO_THEME, Theme
from editor.messages.phrases import counted, some_words
from editor.words.facts import Grade, KidsLabel
from editor.words.featuring import good_words_of_the_day
from editor.words.house import HouseList
from editor.words.trie import Trie
from editor.words.verdict import Audience, Strictness, Verdict

_BAND_MARGIN = 2
_SHARE_OF_BOARDS = 10  # a word may be listed on one board in so many
_ALWAYS_ALLOWED = 3  # uses of a word, which is a tenth once there are thirty boards
_OUTWEIGHS_THE_REST = 20
_WORDS_SEEN_A_TRY = 60
_MOST_TRIES_AN_ALLOWANCE = 12
_WITH_BONUS_WORDS = 5  # times as many new families, since most bonus words are new


class Aim(NamedTuple):
    """The targets that a search gives up, bit by bit, when it finds no board."""

    difficulty: DifficultyLabel | None = None
    most_to_sign: int | None = None  # word families that are new to the producer


class QualityTargets:
    """What a generated board must meet for one slot, given the boards around it."""

    def __init__(
        self, mode: GridMode, date: dt.date | None, context: Context, theme: Theme = NO_THEME
    ) -> None:
        self.mode, self.date, self.context, self.theme = mode, date, context, theme
        vocabulary = context.vocabulary
        # What is learned may list more than any one strictness, so the widest is sifted.
        widest = Strictness.BROAD if context.taste else context.strictness
        self._listable = vocabulary.listable(mode.audience, widest).trie
        self._shunned = shunned(vocabulary, mode)
        self._verdict = functools.cache(
            lambda word: (
                Verdict.LISTED
                if word in theme.words
                else context.suggest(word, mode.audience).verdict
            )
        )
        unusual = [word for word in theme.words if word not in self._listable]
        self._listed_by_theme = Trie.of(unusual) if unusual else None
        self.good_words_of_the_day = (
            good_words_of_the_day(vocabulary, context.leaning) if mode.has_word_of_the_day else None
        )
        low, high = self._whole_band = mode.band
        margin = min(_BAND_MARGIN, (high - low) // 2)
        self.band = Band(low + margin, high - margin)
        near = [b for b in context.history.within_a_year(mode.name, date) if b.state != "rejected"]
        self.uses = Counter(chain.from_iterable(board.words for board in near))
        most = max((len(near) + 1) // _SHARE_OF_BOARDS, _ALWAYS_ALLOWED)
        self._worn = {word for word, uses in self.uses.items() if uses >= most} - {*theme.words}
        self.featured = context.history.featured_near(mode.name, date)
        self.is_signed_off = bool(context.verdicts_to_sign_off) and mode.audience is Audience.KIDS
        queued = (board.words for board in near if self.is_signed_off and board.state == "queued")
        self._to_be_signed = {vocabulary.facts(word).base for word in chain(*queued)}
        self._is_grim = functools.cache(self._is_grim_word)
        self.is_new = functools.cache(self._is_new_word)

    def flaws(self, letters: Letters, aim: Aim) -> tuple[int, set[int]]:
        """How far the letters are from good, and the tiles that are most to blame.

        A quick guess that leaves out rulings and the rarer checks; `shortfalls` has the last word.
        """
        words = self._listed_on(letters)
        offences = solve(letters, self._shunned, SHORTEST_OFFENCE)
        dead = set(range(len(letters))).difference(*chain.from_iterable(words.values()))
        glut = max(map(letters.count, set(letters))) - self.mode.size  # six E's look like a slip
        cost = 6 * len(offences) + 2 * max(glut, 0) + self._list_flaws(words, len(dead))
        off_curve = 0
        if aim.difficulty and words:
            rating = rate([*map(self.context.vocabulary.facts, words)], self.mode)
            off_curve = (points_from(rating.score, aim.difficulty) + 2) // 3
        cost += off_curve + self._too_many_to_sign(letters, words, aim)
        unwanted = [paths[0] for paths in offences.values()]
        unwanted += [words[word][0] for word in self._unwanted(words)]
        if self.theme:  # It may never meet every target, so each must count, and the grave most.
            lines = rude_lines(letters, self.context.vocabulary).values()
            unwanted += lines
            grave = len(offences) + len(lines) + sum(map(self._is_grim, words))
            met = (
                not off_curve,
                self.has_a_long_word(words),
                self._has_a_good_word_of_the_day(letters),
            )
            cost += _OUTWEIGHS_THE_REST * grave + 3 * met.count(False)
        elif cost == 0:  # The slower tests wait for a board that has passed the rest.
            unwanted += rude_lines(letters, self.context.vocabulary).values()
            cost += bool(unwanted) or not self._has_a_good_word_of_the_day(letters)
        return cost, dead.union(*unwanted)

    def _is_listed(self, word: str) -> bool:
        return self._verdict(word) is Verdict.LISTED

    def _listed_on(self, letters: Sequence[str]) -> dict[str, list[Path]]:
        found = solve(letters, self._listable, self.mode.min_length)
        if self._listed_by_theme:
            found |= solve(letters, self._listed_by_theme, self.mode.min_length)
        if self.context.taste is None:
            return found
        return {word: paths for word, paths in found.items() if self._is_listed(word)}

    def _is_grim_word(self, word: str) -> bool:
        facts = self.context.vocabulary.facts(word)
        # What is kept from children, such as FUNERAL, passes on most days but jars beside a theme.
        jars = bool(self.theme) and facts.kids is KidsLabel.UNSUITABLE
        return (jars or facts.grade is Grade.GRIM) and word not in self.theme.words

    def _unwanted(self, words: Collection[str]) -> list[str]:
        """Those of these words that a board should not require: the worn and the grim."""
        return [word for word in words if word in self._worn or self._is_grim(word)]

    def _too_many_to_sign(self, letters: Sequence[str], listed: Collection[str], aim: Aim) -> int:
        """By how many families the board is over its allowance of new ones."""
        if aim.most_to_sign is None:
            return 0
        vocabulary, words = self.context.vocabulary, listed
        if Verdict.BONUS in self.context.verdicts_to_sign_off:
            words = solve(letters, vocabulary.lexicon.trie, self.mode.min_length)
        families = {vocabulary.facts(word).base for word in words if self.is_new(word)}
        return max(len(families) - aim.most_to_sign, 0)

    def _is_new_word(self, word: str) -> bool:
        """Whether it would add a row to those that the queue already asks of the producer."""
        needs_mark = self.context.needs_mark(word, self._verdict(word), self.mode.audience)
        return needs_mark and self.context.vocabulary.facts(word).base not in self._to_be_signed

    def allowance(self, candidate: int) -> int | None:
        """How many new families this candidate may have: none at first, and then ever more."""
        if not self.is_signed_off:
            return None
        # The more words the producer has seen, the longer it pays to look among them.
        seen = len(self._to_be_signed) + len(
            self.context.vocabulary.house_list(HouseList.KIDS_MARKS)
        )
        patience = min(1 + seen // _WORDS_SEEN_A_TRY, _MOST_TRIES_AN_ALLOWANCE)
        pace = _WITH_BONUS_WORDS if Verdict.BONUS in self.context.verdicts_to_sign_off else 1
        return candidate * pace // patience

    def has_a_long_word(self, words: Collection[str]) -> bool:
        return any(len(word) >= self.mode.long_word for word in words)

    def may_feature(self, word: str) -> bool:
        """Whether a word will do as the Word of the Day of this slot's generated board."""
        return (
            self.good_words_of_the_day is not None
            and word in self.good_words_of_the_day.trie
            and word not in self.featured
            and word_of_the_day.is_saved_for(word, self.mode)
            and not ((self.context.taste or self.theme) and self._is_listed(word))
        )

    def _has_a_good_word_of_the_day(self, letters: Sequence[str]) -> bool:
        if self.good_words_of_the_day is None:
            return True
        found = solve(letters, self.good_words_of_the_day.trie, self.mode.min_length)
        bonus = [word for word in found if not self._is_listed(word)]
        best = word_of_the_day.candidates(bonus, self.mode, self.date, self.context)
        return bool(best) and self.may_feature(best[0])

    def is_doomed(self, planted: Mapping[int, str], aim: Aim) -> bool:
        """Whether the planted tiles alone spell something that no climbing can take away."""
        letters = [planted.get(tile, "q") for tile in range(self.mode.size**2)]
        words = self._listed_on(letters)
        # A theme's words are given, so whatever worn words come with them must be borne.
        unwanted = any(map(self._is_grim, words)) if self.theme else self._unwanted(words)
        return bool(
            unwanted
            or self._too_many_to_sign(letters, words, aim)
            or solve(letters, self._shunned, SHORTEST_OFFENCE)
        )

    def _s_forms(self, words: Collection[str]) -> int:
        facts = self.context.vocabulary.facts
        return sum(word[-1] == "s" and facts(word).is_form for word in words)

    def _list_flaws(self, words: Collection[str], dead_tiles: int) -> int:
        count = len(words)
        return (
            max(self.band.low - count, count - self.band.high, 0)
            + 4 * max(dead_tiles - self.mode.spare_tiles, 0)
            + 2 * max(self._s_forms(words) - count // 4, 0)
            + 3 * len(self._unwanted(words))
        )

    def shortfalls(self, board: BoardState) -> Iterator[str]:
        """A phrase for each target that a board misses, apart from those that have a warning."""
        listed, dead = board.words(Verdict.LISTED), board.tile_use.count(0)
        count, (low, high) = len(listed), self._whole_band
        if grim := [word for word in listed if self._is_grim(word)]:
            yield f"it lists {some_words(grim)}, which may not suit the theme"
        if low <= count <= high and not self.band.low <= count <= self.band.high:
            yield f"it lists {counted(count, 'word')}, near the limit of {low} to {high}"
        if not self.has_a_long_word(listed):
            yield f"it lists no word of {self.mode.long_word} letters or more"
        if self.good_words_of_the_day and not self.may_feature(board.word_of_the_day or ""):
            yield "its Word of the Day is not among the best"
        if (s_forms := self._s_forms(listed)) > count // 4:
            yield f"{s_forms} of its {count} words are plurals or other -S forms"
        if dead > self.mode.spare_tiles:
            yield f"it has {counted(dead, 'tile')} in no listed word"
        if worn := [word for word in listed if word in self._worn]:
            yield f"it lists {some_words(worn)}, which many other boards list too"
