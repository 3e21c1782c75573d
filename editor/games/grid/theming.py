"""Which of a theme's words a board can hold."""

from collections.abc import Iterator
from itertools import combinations, islice

from editor.games.grid.modes import GridMode
from editor.games.protocol import Context
from editor.games.themes import Theme
from editor.messages.errors import Refused
from editor.messages.phrases import quoted
from editor.words.suggester import Reason
from editor.words.verdict import Verdict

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


def require_listable(theme: Theme, mode: GridMode, context: Context) -> None:
    """Raises Refused if the theme has a word that no board of this mode can list."""
    for word in theme.words:
        if fault := misfit(word, mode, context):
            raise Refused("words_do_not_fit", fault)


def parts_that_may_fit(theme: Theme, mode: GridMode, context: Context) -> Iterator[Theme]:
    """The theme with ever fewer of its words. The earlier a word, the longer it is kept."""
    words = [word for word in theme.words if not misfit(word, mode, context)]
    for count in range(len(words), 0, -1):
        may_fit = (some for some in combinations(words, count) if _has_tiles_for(some, mode))
        yield from map(theme.having, islice(may_fit, _SUBSETS_TRIED))


def _has_tiles_for(words: tuple[str, ...], mode: GridMode) -> bool:
    """Whether the board has tiles enough, if the words share every letter that they can."""
    needed = sum(max(word.count(letter) for word in words) for letter in set("".join(words)))
    return needed <= mode.size**2 + sum(len(tile) - 1 for tile in mode.tiles)
