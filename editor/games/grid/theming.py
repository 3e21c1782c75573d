"""Which of a theme's words a board can hold."""

import functools
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, islice

from editor.games.context import Context
from editor.games.grid.hazards import SHORTEST_OFFENCE
from editor.games.grid.modes import GridMode
from editor.games.themes import MOST_WORDS, Theme
from editor.messages.errors import Refused
from editor.messages.phrases import quoted, some_words
from editor.words.reasons import Reason
from editor.words.suggester import is_off_limits
from editor.words.verdict import Verdict
from editor.words.vocabulary import WordSet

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


def hidden_offence(word: str, mode: GridMode, context: Context) -> str | None:
    """A message if the word has one inside it that is off limits, as GRAPE has on a Kids board."""
    vocabulary = context.vocabulary
    hazards = _hazards_inside(word, vocabulary.hazards)
    inside = [text for text in hazards if is_off_limits(vocabulary.facts(text), mode.audience)]
    return f"Any board with {word.upper()} must spell {some_words(inside)} too." if inside else None


@functools.lru_cache(maxsize=10_000)  # This is asked of every word that a Kids board lists.
def _hazards_inside(word: str, hazards: WordSet) -> tuple[str, ...]:
    pieces = (word[start:end] for start, end in combinations(range(len(word) + 1), 2))
    either_way = {text for piece in pieces for text in (piece, piece[::-1])}
    return tuple(sorted(t for t in either_way if len(t) >= SHORTEST_OFFENCE and t in hazards.trie))


def holder_of(word: str, theme_words: Iterable[str]) -> str | None:
    """A word of the theme that no board can have without spelling `word`, one way or the other."""
    return next((held for held in theme_words if word in held or word[::-1] in held), None)


def require_avoidable(word: str, theme_words: Iterable[str]) -> None:
    """Raises Refused if no board can have the theme's words without spelling `word`."""
    if holder := holder_of(word, theme_words):
        message = f"A board with {holder.upper()} must spell {word.upper()} too."
        raise Refused("cannot_avoid", message)


def advice_on_losing(words: Iterable[str], theme_words: Collection[str]) -> str | None:
    """What to do if the theme keeps one of these words on the board, and otherwise None."""
    for word in words:
        if holder := holder_of(word, theme_words):
            return f"To lose {word.upper()}, take {holder.upper()} out of the theme."
    return None


def why_left_out(words: Iterable[str], mode: GridMode, context: Context) -> list[str]:
    """Sentences on the words of its theme that a board goes without."""
    sentences, no_room = [], []
    for word in words:
        if offence := hidden_offence(word, mode, context):
            sentences.append(f"It leaves out {word.upper()}. {offence}")
        else:
            no_room.append(word)
    if no_room:
        sentences.append(f"It has no room for {some_words(no_room, MOST_WORDS)}.")
    return sentences


def require_listable(theme: Theme, mode: GridMode, context: Context) -> None:
    """Raises Refused if the theme has a word that no board of this mode can list."""
    for word in theme.words:
        if fault := misfit(word, mode, context):
            raise Refused("words_do_not_fit", fault)


def parts_that_may_fit(theme: Theme, mode: GridMode, context: Context) -> Iterator[Theme]:
    """The theme with ever fewer of its words.

    The earlier a word, the longer it is kept. But one with a hidden offence is the first to go.
    """
    words = [word for word in theme.words if not misfit(word, mode, context)]
    words.sort(key=lambda word: bool(hidden_offence(word, mode, context)))
    for count in range(len(words), 0, -1):
        may_fit = (some for some in combinations(words, count) if _has_tiles_for(some, mode))
        for some in islice(may_fit, _SUBSETS_TRIED):
            yield theme.having(word for word in theme.words if word in some)


def _has_tiles_for(words: tuple[str, ...], mode: GridMode) -> bool:
    """Whether the board has tiles enough, if the words share every letter that they can."""
    needed = sum(max(word.count(letter) for word in words) for letter in set("".join(words)))
    return needed <= mode.size**2 + sum(len(tile) - 1 for tile in mode.tiles)
