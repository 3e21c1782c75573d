"""Works out what a batch of boards costs, by the table in `targets`.

There are too many words to price them all whenever the team's context changes, and a search meets
only some. So a word is priced when a board first spells it, in two stages. `_Judged` keeps what the
context says of it, and serves every search in that context. `Scorer` adds what the brief says, and
keeps the result for one search.

A board that still has empty tiles is scored by what it promises: as if those tiles will bring their
share of a typical board's words. So boards that are filled to different extents can be compared.
"""

import functools
import math
from collections.abc import Iterable

import numpy as np

from editor.games.context import Context
from editor.games.grid.brief import Brief
from editor.games.grid.difficulty import percent_of_typical, typical_effort, word_effort
from editor.games.grid.measures import Tally
from editor.games.grid.modes import GridMode
from editor.games.grid.search.walk import (
    BLANK,
    LETTERS,
    NO_LETTER,
    Alphabet,
    Finds,
    Ints,
    WordIndex,
    find_words,
)
from editor.games.grid.targets import targets_for
from editor.games.grid.word_kinds import Kind, kinds_and_doubt, with_verdict
from editor.words.verdict import Verdict
from editor.words.vocabulary import WordSet

# A board's one treat is shown to the editor whatever its doubt. If that doubt counted, the search
# would favour the most obscure treats, so every treat is given the same.
DOUBT_OF_A_TREAT = 30
_A_TREAT = Kind.TREAT | Kind.BONUS
# The rows of `Scorer._values`. A row for each target that counts words comes after these.
_PRICE, _PRICE_IF_STRAIGHT, _LISTED, _EFFORT, _STRAIN, _FIRST_COUNT = range(6)
_TYPICAL_PRICE = 12  # of a listed word that is still to come, with the bonus words that it brings
_EFFORT_FOR_EACH_STRAIN = 3  # in such a word
_PRICE_OF_AN_IDLE_TILE = 60  # on an unfinished board, where a word may yet use it
# Boards to walk at once. More would only fill the memory, and be no quicker.
_BATCH, _BATCH_WITH_BLANKS = 400, 64
_STRAIN_BITS, _SLOT_BITS, _WORD_BITS = 9, 5, 24


@functools.lru_cache(maxsize=2)
def _index_of(word_set: WordSet, more: frozenset[str]) -> WordIndex:
    return WordIndex(WordSet.of({*word_set.words, *more}) if more else word_set)


class _Judged:
    """The kinds, doubts and efforts of the words of an index, for one mode and context."""

    def __init__(self, index: WordIndex, mode: GridMode, context: Context) -> None:
        self._words, self._mode, self._context = index.words, mode, context
        self._kinds = np.zeros(len(index.words), dtype=np.int64)
        self._doubts = np.full(len(index.words), -1, dtype=np.int8)  # -1 until it is judged
        self.efforts = np.zeros(len(index.words), dtype=np.int8)  # of the words judged so far

    def of(self, numbers: Ints) -> tuple[Ints, Ints]:
        for number in numbers[self._doubts[numbers] < 0].tolist():
            word = self._words[number]
            kinds, doubt = kinds_and_doubt(word, self._mode, self._context)
            self.efforts[number] = word_effort(word, self._mode)
            self._kinds[number] = kinds
            self._doubts[number] = doubt
        return self._kinds[numbers], self._doubts[numbers]


_judged = functools.lru_cache(maxsize=8)(_Judged)


class Scorer:
    """Scores boards for one brief. Boards are rows of codes from its `alphabet`."""

    def __init__(self, brief: Brief, tiles: Iterable[str] = ()) -> None:
        """`tiles` are those that a board may have already, in case the mode lacks a long one."""
        self.brief = brief
        self.alphabet = Alphabet(tile for tile in (*brief.mode.tiles, *tiles) if len(tile) > 1)
        every_word = brief.context.vocabulary.spellable
        unknown = frozenset(word for word in brief.avoided if word not in every_word.trie)
        self.index = _index_of(every_word, unknown)
        self._judged = _judged(self.index, brief.mode, brief.context.for_judging_words)

        size = len(self.index.words)
        self._brief_kinds = np.zeros(size, dtype=np.int64)
        for kind, words in brief.words_by_kind.items():
            self._brief_kinds[self.index.numbers_of(words)] |= kind.value
        verdicts = {**brief.verdicts, **dict.fromkeys(brief.theme.words, Verdict.LISTED)}
        self._verdicts = {
            self.index.numbers[word]: verdict
            for word, verdict in verdicts.items()
            if word in self.index.numbers
        }

        self._targets = targets_for(brief)
        by_word = [target for target in self._targets if target.words and not target.missed_by]
        self._counted = [target for target in self._targets if target.words and target.missed_by]
        self._word_costs = np.array([target.cost for target in by_word])
        about_words = [(t.words or 0, t.unless) for t in (*by_word, *self._counted)]
        self._needed = np.array([[int(words)] for words, _ in about_words])
        self._tested = np.array([[int(words | unless)] for words, unless in about_words])
        self._values = np.empty((_FIRST_COUNT + len(self._counted), size), dtype=np.int32)
        self._is_priced = np.zeros(size, dtype=bool)
        self._matters = np.zeros(size, dtype=bool)  # whether any of its values is not 0

    def kinds_of(self, numbers: Ints) -> tuple[Ints, Ints]:
        """The kinds of these words for this brief, and their doubts."""
        kinds, doubts = self._judged.of(numbers)
        if self._verdicts:
            for place in np.flatnonzero(np.isin(numbers, list(self._verdicts))):
                verdict = self._verdicts[int(numbers[place])]
                kinds[place] = with_verdict(int(kinds[place]), verdict, to_check=False)
                doubts[place] = 0
        is_treat = kinds & _A_TREAT == _A_TREAT
        doubts[is_treat] = DOUBT_OF_A_TREAT
        kinds[is_treat] |= Kind.ASKED.value
        return kinds | self._brief_kinds[numbers], doubts

    def costs(self, boards: Ints) -> Ints:
        """What each board costs."""
        return self._in_batches(boards, _BATCH, slots=1)[:, 0]

    def prices(self, boards: Ints) -> Ints:
        """What each board's words cost, one by one. More letters can only add to that."""
        finds, slot = self._finds(boards)
        prices: Ints = self._sums(finds, slot, len(boards), 1)[_PRICE, :, 0]
        return prices

    def costs_by_letter(self, boards: Ints, tiles: Ints) -> Ints:
        """What each board would cost with each letter on one tile: a row of 26 for each board."""
        blanked = boards.copy()
        blanked[np.arange(len(boards)), tiles] = BLANK
        return self._in_batches(blanked, _BATCH_WITH_BLANKS, slots=1 + LETTERS)[:, 1:]

    def _in_batches(self, boards: Ints, most: int, slots: int) -> Ints:
        batches = np.array_split(boards, math.ceil(len(boards) / most))
        return np.concatenate([self._costs(batch, slots) for batch in batches])

    def _costs(self, boards: Ints, slots: int) -> Ints:
        """Each board has `slots` results: first with its blank empty, then with A, B and so on."""
        finds, slot = self._finds(boards)
        sums = self._sums(finds, slot, len(boards), slots)
        unused = self._unused_tiles(boards, finds, slot, slots)

        # The number of words grows about as the square of the number of tiles.
        tiles, lettered = boards.shape[1], (boards != NO_LETTER).sum(axis=1, keepdims=True)
        percent = percent_of_typical(self.brief.difficulty or "medium")
        to_come = percent * (tiles**2 - lettered**2) // tiles**2
        words_to_come = to_come * sum(self.brief.mode.band) // 200
        effort_to_come = to_come * typical_effort(self.brief.mode) // 100
        tally = Tally(
            listed=sums[_LISTED] + words_to_come,
            effort=sums[_EFFORT] + sums[_STRAIN] + effort_to_come,
            strain=sums[_STRAIN] + effort_to_come // _EFFORT_FOR_EACH_STRAIN,
            dead_tiles=unused * (lettered == tiles),
            most_alike=self._most_alike(boards, slots),
        )
        costs: Ints = sums[_PRICE] + _TYPICAL_PRICE * words_to_come
        costs += _PRICE_OF_AN_IDLE_TILE * (unused - tally.dead_tiles)
        counts = dict(zip(self._counted, sums[_FIRST_COUNT:], strict=True))
        for target in self._targets:
            if target.missed_by:
                costs += target.cost * target.missed_by(counts.get(target), tally, self.brief)
        return costs

    def _finds(self, boards: Ints) -> tuple[Finds, Ints]:
        """The paths that bear on the boards' costs, and the slot of each."""
        finds = find_words(boards, self.index, self.alphabet, self.brief.mode.audience)
        self._price(finds.word)
        matters = np.flatnonzero(self._matters.take(finds.word))
        finds = Finds(*(array.take(matters) for array in finds))
        return finds, (finds.blank_letter.astype(np.int64) + 1) % (1 + NO_LETTER)

    def _price(self, words: Ints) -> None:
        """Fills in the values of any of these words that have none yet."""
        new = np.unique(words[~self._is_priced.take(words)])
        kinds, doubts = self.kinds_of(new)
        priced = len(self._word_costs)
        is_about = kinds & self._tested == self._needed  # a row for each target
        if_straight = (kinds | Kind.STRAIGHT.value) & self._tested == self._needed
        price = self._word_costs @ is_about[:priced]
        is_listed = kinds & Kind.LISTED.value != 0
        values = np.vstack(
            [
                price + doubts,
                self._word_costs @ if_straight[:priced] - price,
                is_listed,
                is_listed * self._judged.efforts[new],
                np.zeros_like(new),  # A word's strain depends on its path.
                is_about[priced:],
            ]
        )
        self._values[:, new] = values
        self._matters[new] = values.any(axis=0)
        self._is_priced[new] = True

    def _sums(self, finds: Finds, slot: Ints, boards: int, slots: int) -> Ints:
        """Each row of `_values`, summed over the different words of each board in each slot."""
        # Sorting these keys brings a word's paths together: first those that avoid the blank, then
        # those for each letter, and in each group the easiest first. Keep only that one.
        keys = ((finds.board << _WORD_BITS | finds.word) << _SLOT_BITS | slot) << _STRAIN_BITS
        keys = np.sort(keys | finds.strain)
        keys = keys[_starts_a_run(keys >> _STRAIN_BITS)]
        strain = keys & (1 << _STRAIN_BITS) - 1
        slot = keys >> _STRAIN_BITS & (1 << _SLOT_BITS) - 1
        board_and_word = keys >> _STRAIN_BITS + _SLOT_BITS
        word = board_and_word & (1 << _WORD_BITS) - 1

        # A word that the board has without its blank is in every slot already. A path through
        # the blank can then only make it easier.
        first = np.maximum.accumulate(np.arange(len(keys)) * _starts_a_run(board_and_word))
        is_new = (slot == 0) | (slot.take(first) != 0)
        strain_before = strain.take(first)
        more_strain = np.where(is_new, strain, np.minimum(strain - strain_before, 0))
        # For a child, only the lines that read right or down have no strain. The board's own
        # checks, which have the last word, find a rude word along any other.
        is_newly_straight = (strain == 0) & (is_new | (strain_before != 0))

        values = self._values.take(word, axis=1)
        for_strain = values[_LISTED] * more_strain
        for_straightness = values[_PRICE_IF_STRAIGHT] * is_newly_straight
        values *= is_new
        values[_STRAIN] = for_strain
        values[_PRICE] += for_straightness
        place = (board_and_word >> _WORD_BITS) * slots + slot
        # bincount sums in floats, which are exact for whole numbers of this size.
        sums = np.array([np.bincount(place, row, boards * slots) for row in values], dtype=np.int64)
        sums = sums.reshape(len(values), boards, slots)
        sums[:, :, 1:] += sums[:, :, :1]
        return sums

    def _unused_tiles(self, boards: Ints, finds: Finds, slot: Ints, slots: int) -> Ints:
        """How many lettered tiles are in no listed word."""
        listed = np.flatnonzero(self._values[_LISTED].take(finds.word))
        used = np.zeros(len(boards) * slots, dtype=np.int64)
        np.bitwise_or.at(used, (finds.board * slots + slot).take(listed), finds.tiles.take(listed))
        by_board = used.reshape(-1, slots)
        lettered = np.count_nonzero(boards != NO_LETTER, axis=1, keepdims=True)
        unused: Ints = lettered - np.bitwise_count(by_board | by_board[:, :1])
        return unused

    def _most_alike(self, boards: Ints, slots: int) -> Ints:
        counts = (boards[:, :, None] == np.arange(LETTERS)).sum(axis=1)
        most: Ints = counts.max(axis=1, keepdims=True)
        return most if slots == 1 else np.hstack([most, np.maximum(most, counts + 1)])


def _starts_a_run(ordered: Ints) -> Ints:
    """Whether each item differs from the one before it."""
    starts = np.ones(len(ordered), dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    return starts
