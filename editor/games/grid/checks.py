"""The errors, warnings and notes on a grid under review.

Each rule is a function that yields `Check`s. `_RULES`, at the end, lists them in the order in
which their checks are shown.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping

from editor.games.grid.board_quality import QualityTargets
from editor.games.grid.entries import Entry, VerdictSource
from editor.games.grid.state import BoardState
from editor.games.grid.tiles import Letters, Path, fingerprint, neighbours, place, size_of
from editor.games.grid.tracer import obstacle
from editor.games.history import PastBoard
from editor.games.protocol import UNREAD, Check, Level
from editor.messages.phrases import counted, full_day, quoted, some_words
from editor.words.facts import Grade, KidsLabel
from editor.words.familiarity import CUTS
from editor.words.verdict import Audience, Verdict

_MOST_STRAYS_NAMED = 20
_HELD_BACK = (Grade.SENSITIVE, Grade.GRIM)
_NEAR_THE_CUT = (
    0.3  # A listed word is little known unless its listability is this far above the cut.
)


def run_checks(board: BoardState) -> list[Check]:
    return [check for rule in _RULES for check in rule(board)]


def _about(code: str, entries: Iterable[Entry], sentence: str) -> Iterator[Check]:
    """A warning about these words, if there are any. They replace {} in the sentence."""
    if words := tuple(entry.word for entry in entries):
        yield Check(code, Level.WARNING, sentence.format(some_words(words)), words)


def _on_tiles(code: str, level: Level, paths: Mapping[str, Path], sentence: str) -> Iterator[Check]:
    """A check that marks these words' tiles, if there are any. The words replace {}."""
    if words := tuple(sorted(paths)):
        tiles = tuple(sorted({tile for path in paths.values() for tile in path}))
        yield Check(code, level, sentence.format(some_words(words)), words, tiles)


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


def _offensive(board: BoardState) -> Iterator[Check]:
    vocabulary = board.context.vocabulary
    blocked, unsuitable = {}, {}
    for word, paths in board.pool.offences.items():
        if vocabulary.facts(word).grade is Grade.BLOCKED:
            blocked[word] = paths[0]
        else:
            unsuitable[word] = paths[0]
    sentence = "Blocked as offensive, but players can trace: {}. Repair the board."
    yield from _on_tiles("offensive_path", Level.WARNING, blocked, sentence)
    sentence = "Unsuitable for Kids, but players can trace: {}. Repair the board."
    yield from _on_tiles("not_for_kids", Level.WARNING, unsuitable, sentence)
    if board.mode.audience is Audience.KIDS:
        too_old = (entry for entry in board.listed if entry.facts.kids is not KidsLabel.KIDS)
        yield from _about("not_for_kids", too_old, "Listed, but not in the Kids lexicon: {}.")


def _hazards(board: BoardState) -> Iterator[Check]:
    """The checks on the letters themselves, which no move or ruling can clear."""
    pool = board.pool
    sentence = "Rude, and reads in a straight line: {}. Repair the board."
    yield from _on_tiles("rude_line", Level.WARNING, pool.rude_lines, sentence)

    missing = {word: paths[0] for word, paths in pool.missing.items()}
    sentence = (
        "Players will try {}, which the lexicon lacks. Add to the lexicon, or repair the board."
    )
    yield from _on_tiles("missing_word", Level.WARNING, missing, sentence)

    sensitive = {word: paths[0] for word, paths in pool.sensitive.items()}
    sentence = "May upset some players, and can be traced: {}."
    yield from _on_tiles("sensitive_path", Level.NOTE, sensitive, sentence)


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
    targets = QualityTargets(board.mode, board.date, board.context, board.theme)
    no_room = [f"it has no room for {some_words(left_out)}"] if left_out else []
    if phrases := [*no_room, *targets.shortfalls(board)]:
        message = f"This themed board is weaker than usual: {'; '.join(phrases)}."
        yield Check("theme_short", Level.NOTE, message)


def _everyday_discarded(board: BoardState) -> Iterator[Check]:
    discarded = (
        entry for entry in board.having(Verdict.DISCARD) if entry.suggested is Verdict.LISTED
    )
    yield from _about("everyday_discarded", discarded, "The game will refuse everyday words: {}.")


def names_allowed(listed_count: int) -> int:
    """How many well-known names a board may have before it gets the `name_cluster` warning."""
    return max(3, (listed_count - 1) // 8)


def _name_cluster(board: BoardState) -> Iterator[Check]:
    entries = (board.entries[word] for word in board.pool.names)
    names = [entry for entry in entries if entry.verdict is not Verdict.DISCARD]
    if len(names) > names_allowed(board.listed_count):
        yield from _about(
            "name_cluster", names, "Many of the words that players will try are names: {}."
        )


def lone_qs(letters: Letters) -> list[int]:
    """The Q tiles that touch no U."""
    touching = neighbours(size_of(letters))
    qs = (tile for tile, letter in enumerate(letters) if letter == "q")
    return [tile for tile in qs if not any(letters[other][0] == "u" for other in touching[tile])]


def _nasty_q(board: BoardState) -> Iterator[Check]:
    size = board.mode.size
    for tile in (tile for tile, letter in enumerate(board.letters) if letter == "q"):
        if tile in lone_qs(board.letters):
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


def _specialist(board: BoardState) -> Iterator[Check]:
    """Warns if a quarter of the listed words, and at least four, are little known."""
    if board.mode.audience is not Audience.GENERAL:
        return
    well_known = CUTS[board.context.leaning] + _NEAR_THE_CUT
    obscure = [entry for entry in board.listed if entry.listability < well_known]
    if len(obscure) >= max(4, board.listed_count / 4):
        yield from _about("specialist", obscure, "Many listed words are little known: {}.")


def _band(board: BoardState) -> Iterator[Check]:
    low, high = board.band
    if board.listed_count and not low <= board.listed_count <= high:
        listed = counted(board.listed_count, "word")
        message = f"It lists {listed}, but a {board.mode.label} board asks for {low} to {high}."
        yield Check("band", Level.WARNING, message)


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


def _dead_tiles(board: BoardState) -> Iterator[Check]:
    dead = tuple(tile for tile, uses in enumerate(board.tile_use) if not uses)
    if dead and board.listed_count:
        tiles = (
            f"{board.letters[tile].upper()} at {place(tile, board.mode.size)}" for tile in dead
        )
        message = f"No listed word uses {', '.join(tiles)}."
        yield Check("dead_tile", Level.NOTE, message, tiles=dead)


_RULES: tuple[Callable[[BoardState], Iterator[Check]], ...] = (
    _completeness,
    _unvetted,
    _unread,
    _offensive,
    _hazards,
    _theme,
    _outside_pool,
    _everyday_discarded,
    _band,
    _repeat,
    _nasty_q,
    _name_cluster,
    _specialist,
    _split_family,
    _dead_tiles,
)
