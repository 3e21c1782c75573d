"""Chooses the words to plant before a pattern is filled: the theme's, a treat and a long word.

A Kids board has no treat. A word that is familiar to the team is planted in its place.
"""

import functools
from collections.abc import Iterable
from random import Random

import numpy as np
from numpy.random import RandomState

from editor.games.grid.search.beam import Beam, best_of_each, first_of_each, joined
from editor.games.grid.search.planting import closest, plant
from editor.games.grid.search.scoring import Scorer
from editor.games.grid.search.walk import NO_LETTER, Ints, WordIndex, as_array
from editor.games.grid.tiles import Letters
from editor.games.grid.tracer import is_on_board
from editor.games.grid.word_kinds import Kind
from editor.words.featuring import good_words_of_the_day, plantable_words
from editor.words.vocabulary import WordSet

_PATHS_FOLLOWED = 5  # for each planting of a treat or a long word
_PATHS_FOLLOWED_IF_EARLY = 15  # since few paths are easy for a child to see
# For a theme: the orders in which its words are tried, the layouts kept for each order, and the
# paths followed for each layout.
_ORDERS, _LAYOUTS, _THEME_PATHS_FOLLOWED = 24, 60, 12
_PRICES_ALIKE = 800  # Layouts within this of each other keep their order, which is by room.
# By size: how many words to choose among, for one that shares letters with those planted.
_PARTNERS = {3: 300, 4: 120, 5: 40, 6: 20}
_FEWEST_TREATS = 20  # With fewer left, any good Word of the Day is planted.
_FEWEST_LONG_WORDS = 40  # With fewer that are new, the rest are planted too.
_UNUSABLE = Kind.WORN | Kind.HIDES_AN_OFFENCE
_LONGER_BY = 2  # letters: how much longer than the mode's long word a planted one may be
_SHARE_WITH_A_LONG_TILE = 1 / 3
_NO_WORDS = np.array([], dtype=np.int64)


def starts(scorer: Scorer, pattern: Letters, count: int, seed: str) -> Beam:
    """Ways to begin filling a pattern, the most promising first. None if the theme does not fit.

    A treat and a long word are tried `count` times, and left out where they have no room. Only the
    best outcome of each try is kept, so that the starts differ in their words.
    """
    random = Random(seed)
    numbers = RandomState(random.getrandbits(32))
    layouts = _with_theme(scorer, pattern, random, numbers)
    if not len(layouts):
        return Beam(layouts, _NO_WORDS, _NO_WORDS)
    plain = Beam(layouts, scorer.costs(layouts), count + np.arange(len(layouts))).best(count, 1)
    boards = np.resize(plain.boards, (count, len(pattern)))
    plantings = [plain]
    paths = _PATHS_FOLLOWED_IF_EARLY if scorer.brief.mode.is_early else _PATHS_FOLLOWED
    featured = (
        _familiar_words(scorer) if scorer.brief.mode.is_for_kids else _words_of_the_day(scorer)
    )
    for words in (featured, _long_words(scorer, random)):
        if len(words):
            sample = _PARTNERS[scorer.brief.mode.size] if (boards != NO_LETTER).any() else 1
            chosen = words[closest(boards, scorer.index.letter_counts(words), sample, numbers)]
            spellings = [scorer.index.words[number] for number in chosen]
            fuller, origin = plant(boards, spellings, scorer.alphabet, paths, numbers)
            if len(fuller):
                plantings.append(Beam(fuller, scorer.costs(fuller), origin).best(count, 1))
                # The next word goes beside this one, where it fitted.
                boards[plantings[-1].lines] = plantings[-1].boards
    best = joined(*plantings).best(len(layouts) + count, 1)
    # Boards with the same letters and the same cost are turned or mirrored copies of each other.
    costs_as_bytes = best.costs.view(np.uint8).reshape(len(best.costs), -1)
    return best.rows(first_of_each(np.hstack([np.sort(best.boards), costs_as_bytes])))


def _with_theme(scorer: Scorer, pattern: Letters, random: Random, numbers: RandomState) -> Ints:
    """Ways to lay the theme's words on the pattern. Those that leave most room are preferred."""
    boards = as_array([scorer.alphabet.encode(pattern)])
    words = [word for word in scorer.brief.theme.words if not is_on_board(word, pattern)]
    if not words:
        return boards
    orders = [random.sample(words, len(words)) for _ in range(_ORDERS)]
    order = np.arange(len(orders))
    boards = boards.repeat(len(orders), axis=0)
    for place in range(len(words)):
        next_words = [orders[number][place] for number in order]
        # The first word has one board to go on, so follow enough paths for all of its layouts.
        paths = _THEME_PATHS_FOLLOWED if place else _LAYOUTS
        boards, origin = plant(boards, next_words, scorer.alphabet, paths, numbers)
        if not len(boards):
            return boards
        taken = np.count_nonzero(boards != NO_LETTER, axis=1)
        rank = 4 * taken + numbers.randint(8, size=len(boards), dtype=np.int64)
        kept = best_of_each(order[origin], rank, _LAYOUTS)
        boards, order = boards[kept], order[origin][kept]
        if 0 < place < len(words) - 1:  # Drop those that already spell what they should not.
            kept = best_of_each(order, scorer.prices(boards) // _PRICES_ALIKE, _LAYOUTS // 2)
            boards, order = boards[kept], order[kept]
    return boards[first_of_each(boards)]


def _words_of_the_day(scorer: Scorer) -> Ints:
    """The treats that are free for this slot or, if few are, any good Word of the Day."""
    mode, context = scorer.brief.mode, scorer.brief.context
    good = good_words_of_the_day(context.vocabulary, context.leaning)
    words = _of_lengths(scorer.index, good, mode.min_length, 2 * mode.size + 1)
    words = _of_kinds(scorer, words, Kind.BONUS | Kind.FEATURABLE, unless=Kind.FEATURED)
    treats = _of_kinds(scorer, words, Kind.TREAT)
    return treats if len(treats) >= _FEWEST_TREATS else words


def _familiar_words(scorer: Scorer) -> Ints:
    """The words to plant first on a Kids board: the school's, or else those that are read already.

    Half of the school's are those that the mode has not listed within a year, if there are any.
    """
    brief, size = scorer.brief, scorer.brief.mode.size
    lately_used = Kind.ONCE_THIS_WEEK
    words = _listed_among(
        scorer, brief.school_words, brief.mode.min_length, size**2, unless=lately_used
    )
    if not len(words):
        shortest = brief.mode.min_length + 1
        return _listed_among(scorer, brief.stock, shortest, 2 * size - 1, unless=lately_used)
    return _in_equal_parts(words, _of_kinds(scorer, words, Kind.LISTED, unless=Kind.SEEN))


def _long_words(scorer: Scorer, random: Random) -> Ints:
    """The long words to plant: everyday ones that no board of the mode has listed within a year.

    For Kids, the words that have been read and the school's are chosen far more often.
    """
    mode, theme = scorer.brief.mode, scorer.brief.theme
    if any(len(word) >= mode.long_word for word in theme.words):
        return _NO_WORDS
    longest = mode.long_word + min(_LONGER_BY, mode.size - 2)
    plantable = plantable_words(scorer.brief.context.vocabulary, mode.audience)
    words = _of_lengths(scorer.index, plantable, mode.long_word, longest)
    usable = _of_kinds(scorer, words, Kind.LISTED, unless=Kind.ASKED | _UNUSABLE)
    words = _of_kinds(scorer, usable, Kind.LISTED, unless=Kind.SEEN)
    if len(words) < _FEWEST_LONG_WORDS:
        words = _in_equal_parts(words, usable)
    for familiar in (scorer.brief.stock, scorer.brief.school_words):
        new = _listed_among(scorer, familiar, mode.long_word, longest, Kind.SEEN | Kind.S_FORM)
        words = _in_equal_parts(words, new)
    # A long tile comes only with a planted word, so on some days only such words are planted.
    if mode.tiles and random.random() < _SHARE_WITH_A_LONG_TILE:
        spellings = (scorer.index.words[number] for number in words)
        has_one = [any(tile in word for tile in mode.tiles) for word in spellings]
        if any(has_one):
            return words[has_one]
    return words


@functools.lru_cache(maxsize=16)
def _of_lengths(index: WordIndex, word_set: WordSet, shortest: int, longest: int) -> Ints:
    return index.numbers_of(word for word in word_set.words if shortest <= len(word) <= longest)


def _listed_among(
    scorer: Scorer, words: Iterable[str], shortest: int, longest: int, unless: int
) -> Ints:
    fitting = sorted(word for word in words if shortest <= len(word) <= longest)
    return _of_kinds(scorer, scorer.index.numbers_of(fitting), Kind.LISTED, unless | _UNUSABLE)


def _in_equal_parts(some: Ints, others: Ints) -> Ints:
    """Both lots of words, with the smaller repeated so that each lot is chosen from as often."""
    size = max(len(some), len(others))
    return np.concatenate([np.resize(lot, size) if len(lot) else lot for lot in (some, others)])


def _of_kinds(scorer: Scorer, words: Ints, kinds: Kind, unless: int = 0) -> Ints:
    is_wanted: Ints = scorer.kinds_of(words)[0] & int(kinds | unless) == kinds.value
    return words[is_wanted]
