"""The errors, warnings and notes on a grid under review.

Each rule is a function that yields `Check`s. `_RULES`, at the end, lists them in the order in
which their checks are shown.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from editor.games.grid.brief import Brief
from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.misses import misses, misses_to_check, shortfalls
from editor.games.grid.state import BoardState
from editor.games.grid.targets import REPAIR_IT
from editor.games.grid.theming import advice_on_losing, why_left_out
from editor.games.grid.tiles import Letters, fingerprint, neighbours, place, size_of
from editor.games.grid.tracer import obstacle
from editor.games.history import PastBoard
from editor.games.protocol import UNREAD, Check, Level
from editor.messages.phrases import counted, full_day, quoted, some_words
from editor.words.facts import Grade
from editor.words.suggester import is_off_limits
from editor.words.verdict import Verdict

_MOST_STRAYS_NAMED = 20
_HELD_BACK = (Grade.SENSITIVE, Grade.GRIM, Grade.BODILY)


def run_checks(board: BoardState) -> list[Check]:
    return [check for rule in _RULES for check in rule(board)]


def _about(code: str, entries: Iterable[Entry], sentence: str) -> Iterator[Check]:
    """A warning about these words, if there are any. They replace {} in the sentence."""
    if words := tuple(entry.word for entry in entries):
        yield Check(code, Level.WARNING, sentence.format(some_words(words)), words)


def _completeness(board: BoardState) -> Iterator[Check]:
    if refusal := board.pool.refusal:
        yield Check(refusal.code, Level.ERROR, refusal.message)
    elif not board.entries:
        yield Check("no_listed", Level.ERROR, "This board has no words. Reject it.")
    elif not board.listed_count:
        yield Check("no_listed", Level.ERROR, "No word is listed. List one, or reject the board.")
    if board.mode.has_word_of_the_day and board.entries and not board.word_of_the_day:
        message = "There is no Word of the Day. Choose a bonus word."
        yield Check("no_word_of_the_day", Level.ERROR, message)
    if words := tuple(board.to_check):
        yield Check("unchecked", Level.WARNING, f"Still to check: {some_words(words, 2)}.", words)


def _outside_pool(board: BoardState) -> Iterator[Check]:
    """Warns of words in the proposal's own lists that cannot be played on its board."""
    lexicon = board.context.vocabulary.lexicon
    named = (board.split.listed or frozenset()) | board.split.bonus
    # A word that the editor's own change of letters has lost is no fault of the proposal.
    causes = (
        (word, obstacle(word, board.proposed_letters, board.mode, lexicon))
        for word in sorted(named)
        if word not in board.entries
    )
    strays = [(word, cause) for word, cause in causes if cause]
    for word, cause in strays[:_MOST_STRAYS_NAMED]:
        message = f"The proposal names {quoted(word)}, which will not ship."
        yield Check("outside_pool", Level.WARNING, f"{message} {cause.message}")
    if rest := strays[_MOST_STRAYS_NAMED:]:
        message = f"The proposal names {counted(len(rest), 'more word')} that cannot be played."
        yield Check("outside_pool", Level.WARNING, message)


def _targets(board: BoardState) -> Iterator[Check]:
    """The checks on how good the letters are, which come from the table in `targets`."""
    for target, _, sentence, words in misses_to_check(board):
        assert target.level is not None
        advice = target.advice
        if advice == REPAIR_IT:  # No repair can lose a word that is inside one of the theme's.
            advice = advice_on_losing(words, board.theme_words) or advice
        message = f"{sentence} {advice}".strip()
        if words:
            # A word that should not be spelt at all may not be in the pool, so mark its tiles.
            paths = [] if target.missed_by else filter(None, map(board.pool.hazards.get, words))
            yield Check(
                target.name, target.level, message, words, tuple(sorted(set(chain(*paths))))
            )
        elif board.listed_count:  # With nothing listed, there is an error that says so.
            tiles = board.dead_tiles if target.name == "dead_tile" else ()
            yield Check(target.name, target.level, message, tiles=tiles)


def _unvetted(board: BoardState) -> Iterator[Check]:
    if words := board.unvetted:
        message = f"Waiting for the producer to vet {some_words(words)}."
        yield Check("unvetted", Level.ERROR, message, words)


def _unread(board: BoardState) -> Iterator[Check]:
    if words := board.unread:
        message = f"Nobody has read {some_words(words)}. Check that each suits children."
        yield Check(UNREAD, Level.WARNING, message, words)


def _theme(board: BoardState) -> Iterator[Check]:
    if not board.theme:
        return
    absent = [word for word in board.theme.words if word not in board.theme_words]
    # The generator leaves out what it has no room for. Any other word has been lost since.
    left_out = [
        word
        for word in absent
        if board.work.theme is None and obstacle(word, board.proposed_letters, board.mode, None)
    ]
    if lost := tuple(word for word in absent if word not in left_out):
        message = f"In the theme, but no longer listed: {some_words(lost)}."
        yield Check("theme_word", Level.WARNING, message, lost)
    brief = Brief(board.mode, board.date, board.context, theme=board.theme)
    sentences = why_left_out(left_out, board.mode, board.context)
    missed = shortfalls(misses(board, brief))
    sentences += [miss.message for miss in missed if not miss.target.level]  # The rest are checks.
    if sentences:
        message = " ".join(["This themed board is weaker than usual.", *sentences])
        yield Check("theme_short", Level.NOTE, message)


def _theme_title(board: BoardState) -> Iterator[Check]:
    """Players see a theme's title, so it is screened as the board's words are."""
    facts = board.context.vocabulary.facts
    in_title = dict.fromkeys(re.findall("[a-z]+", board.theme.title.lower()))
    if words := [word for word in in_title if is_off_limits(facts(word), board.mode.audience)]:
        message = f"The theme's title has {some_words(words)}, which does not suit these players."
        yield Check("theme_title", Level.WARNING, message)


def _everyday_discarded(board: BoardState) -> Iterator[Check]:
    discarded = (
        entry for entry in board.having(Verdict.DISCARD) if entry.suggested is Verdict.LISTED
    )
    yield from _about("everyday_discarded", discarded, "The game will refuse everyday words: {}.")


def _lone_qs(letters: Letters) -> list[int]:
    """The Q tiles that touch no U."""
    touching = neighbours(size_of(letters))
    qs = (tile for tile, letter in enumerate(letters) if letter == "q")
    return [tile for tile in qs if not any(letters[other][0] == "u" for other in touching[tile])]


def _nasty_q(board: BoardState) -> Iterator[Check]:
    size = board.mode.size
    for tile in (tile for tile, letter in enumerate(board.letters) if letter == "q"):
        if tile in _lone_qs(board.letters):
            fault = "has no U beside it"
        elif not any(
            tile in entry.tiles and entry.suggested is Verdict.LISTED
            for entry in board.entries.values()
        ):
            fault = "is in no everyday word"
        else:
            continue
        yield Check(
            "nasty_q", Level.WARNING, f"The Q at {place(tile, size)} {fault}.", tiles=(tile,)
        )


def _split_family(board: BoardState) -> Iterator[Check]:
    """Warns where a form of a word is listed and the word itself is not: LANES without LANE."""
    entries = board.entries
    for base_word in sorted({entry.facts.base for entry in board.listed} & entries.keys()):
        base = entries[base_word]
        # HARRIED may be listed without HARRY: the base is held back for a reason of its own.
        is_held_back = (
            base.source is VerdictSource.LOCK
            or base.facts.grade in _HELD_BACK
            or base.facts.is_name
        )
        if base.verdict is Verdict.LISTED or is_held_back:
            continue
        for member in board.pool.families[base_word]:
            form = entries[member.word]
            # TIDINGS is better known than TIDING, so the suggestions split them on purpose.
            if form.verdict is Verdict.LISTED and form.listability <= base.listability:
                message = f"{form.word.upper()} is listed, but {base.word.upper()} is not."
                yield Check("split_family", Level.WARNING, message, (base.word, form.word))


def _repeat(board: BoardState) -> Iterator[Check]:
    """Warns if another board has the same letters, a similar list, or this Word of the Day."""
    history = board.context.history
    listed = board.words(Verdict.LISTED)
    if past := history.same_board(fingerprint(board.letters)):
        message = f"It has the same letters, perhaps turned or mirrored, as {_named(past)}."
        yield Check("repeat", Level.WARNING, message)
    elif listed:
        for past in history.within_a_year(board.mode.name, board.date):
            if _share_half(listed, past.words):
                message = f"The list is much the same as on {_named(past)}."
                yield Check("repeat", Level.WARNING, message)
                break
    featured = board.word_of_the_day
    used = history.featured_near(board.mode.name, board.date)
    if featured and featured in used:
        message = f"{featured.upper()} is also the Word of the Day on {_named(used[featured])}."
        yield Check("repeat", Level.WARNING, message, (featured,))


def _share_half(listed: list[str], other: frozenset[str]) -> bool:
    """Whether at least half of all the words in two lists are in both."""
    if len(listed) > 2 * len(other):  # They cannot be, so skip comparing them.
        return False
    in_both = len(other.intersection(listed))
    in_either = len(listed) + len(other) - in_both
    return 2 * in_both >= in_either


def _named(past: PastBoard) -> str:
    """Such as "the classic board approved for Mon 4 Jan 2027"."""
    when = f" for {full_day(past.date)}" if past.date else ""
    return f"the {past.mode} board {past.state}{when}"


_RULES: tuple[Callable[[BoardState], Iterator[Check]], ...] = (
    _completeness,
    _unvetted,
    _unread,
    _targets,
    _theme,
    _theme_title,
    _outside_pool,
    _everyday_discarded,
    _repeat,
    _nasty_q,
    _split_family,
)
