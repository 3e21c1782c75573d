"""What a person should know about a grid before approving it."""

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
_NEAR_THE_CUT = 0.3  # as listability


def run_checks(board: BoardState) -> list[Check]:
    return [check for rule in _RULES for check in rule(board)]


def _about(code: str, entries: Iterable[Entry], sentence: str) -> Iterator[Check]:
    """A warning about these words, if there are any. They stand in for {} in the sentence."""
    if words := tuple(entry.word for entry in entries):
        yield Check(code, Level.WARNING, sentence.format(some_words(words)), words)


def _on_tiles(code: str, level: Level, paths: Mapping[str, Path], sentence: str) -> Iterator[Check]:
    """A check that marks these words' tiles, if there are any. They stand in for {}."""
    if words := tuple(sorted(paths)):
        tiles = tuple(sorted({tile for path in paths.values() for tile in path}))
        yield Check(code, level, sentence.format(some_words(words)), words, tiles)


def _completeness(board: BoardState) -> Iterator[Check]:
    if refusal := board.pool.refusal:
        yield Check(refusal.code, Level.ERROR, refusal.message)
    elif not board.listed_count:
        message = "No word is listed. List one, or reject the board."
        yield Check(
            "no_listed",
            Level.ERROR,
            message if board.entries else "This board has no words. Reject it.",
        )
    if board.mode.has_word_of_the_day and board.entries and not board.word_of_the_day:
        message = "There is no Word of the Day. Choose a bonus word."
        yield Check("no_word_of_the_day", Level.ERROR, message)
    if words := tuple(board.to_check):
        yield Check("unchecked", Level.WARNING, f"Still to check: {some_words(words, 2)}.", words)


def _outside_pool(board: BoardState) -> Iterator[Check]:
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
        message = f"The proposal names {counted(len(rest), 'more word')} outside the pool."
        yield Check("outside_pool", Level.WARNING, message)


def _offensive(board: BoardState) -> Iterator[Check]:
    vocabulary = board.context.vocabulary
    found = board.pool.offences
    blocked = [word for word in sorted(found) if vocabulary.facts(word).grade is Grade.BLOCKED]
    unsuitable = [word for word in sorted(found) if word not in blocked]
    for code, words, kind in (
        ("offensive_path", blocked, "Blocked"),
        ("not_for_kids", unsuitable, "Unsuitable for Kids"),
    ):
        paths = {word: found[word][0] for word in words}
        yield from _on_tiles(code, Level.WARNING, paths, f"{kind}, but can be traced: {{}}.")
    if board.mode.audience is Audience.KIDS:
        too_old = (entry for entry in board.listed if entry.facts.kids is not KidsLabel.KIDS)
        yield from _about("not_for_kids", too_old, "Listed, but not in the Kids lexicon: {}.")


def _hazards(board: BoardState) -> Iterator[Check]:
    """The checks of the letters themselves, which no verdict or ruling answers."""
    pool = board.pool
    sensitive, missing = (
        {word: paths[0] for word, paths in found.items()}
        for found in (pool.sensitive, pool.missing)
    )
    yield from _on_tiles(
        "rude_line", Level.WARNING, pool.rude_lines, "Rude, and reads in a straight line: {}."
    )
    yield from _on_tiles(
        "missing_word",
        Level.WARNING,
        missing,
        "Players will try {}, which the lexicon lacks. Add to the lexicon, or repair the board.",
    )
    yield from _on_tiles(
        "sensitive_path", Level.NOTE, sensitive, "Sensitive, but can be traced: {}."
    )


def _unvetted(board: BoardState) -> Iterator[Check]:
    if words := board.unvetted:
        message = f"Waiting for the producer to vet {some_words(words)}."
        yield Check("unvetted", Level.ERROR, message, words)


def _unread(board: BoardState) -> Iterator[Check]:
    if words := board.unread:
        message = f"Nobody has read {some_words(words)}."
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
        yield Check("theme_short", Level.NOTE, f"Short of the usual aims: {'; '.join(phrases)}.")


def _everyday_discarded(board: BoardState) -> Iterator[Check]:
    discarded = (e for e in board.having(Verdict.DISCARD) if e.suggested is Verdict.LISTED)
    yield from _about("everyday_discarded", discarded, "The game will refuse everyday words: {}.")


def names_allowed(listed_count: int) -> int:
    """How many well-known names a pool may have before they are a cluster."""
    return max(3, (listed_count - 1) // 8)


def _name_cluster(board: BoardState) -> Iterator[Check]:
    names = [
        e for word in board.pool.names if (e := board.entries[word]).verdict is not Verdict.DISCARD
    ]
    if len(names) > names_allowed(board.listed_count):
        yield from _about("name_cluster", names, "Many of the obvious finds are names: {}.")


def lone_qs(letters: Letters) -> list[int]:
    touching = neighbours(size_of(letters))
    qs = (tile for tile, letter in enumerate(letters) if letter == "q")
    return [tile for tile in qs if not any(letters[other][0] == "u" for other in touching[tile])]


def _nasty_q(board: BoardState) -> Iterator[Check]:
    size = board.mode.size
    for tile in (tile for tile, letter in enumerate(board.letters) if letter == "q"):
        if tile in lone_qs(board.letters):
            fault = "has no U beside it"
        elif not any(
            tile in e.tiles and e.suggested is Verdict.LISTED for e in board.entries.values()
        ):
            fault = "is in no everyday word"
        else:
            continue
        yield Check(
            "nasty_q", Level.WARNING, f"The Q at {place(tile, size)} {fault}.", tiles=(tile,)
        )


def _specialist(board: BoardState) -> Iterator[Check]:
    if board.mode.audience is not Audience.GENERAL:
        return
    well_known = CUTS[board.context.leaning] + _NEAR_THE_CUT
    obscure = [entry for entry in board.listed if entry.listability < well_known]
    if len(obscure) >= max(4, board.listed_count / 4):
        yield from _about("specialist", obscure, "The list leans on little-known words: {}.")


def _band(board: BoardState) -> Iterator[Check]:
    low, high = board.band
    if board.listed_count and not low <= board.listed_count <= high:
        message = (
            f"{board.listed_count:,} listed; a {board.mode.label} board asks for {low} to {high}."
        )
        yield Check("band", Level.WARNING, message)


def _split_family(board: BoardState) -> Iterator[Check]:
    entries = board.entries
    bases = sorted({entry.facts.base for entry in board.listed} & entries.keys())
    pairs = [
        (form, entries[base])
        for base in bases
        if entries[base].verdict is not Verdict.LISTED
        for member in board.pool.families[base]
        if (form := entries[member.word]).verdict is Verdict.LISTED
    ]
    for form, base in pairs:
        # HARRIED may be listed without HARRY: the base is held back for a reason of its own.
        is_held_back = (
            base.source is VerdictSource.LOCK
            or base.facts.grade in _HELD_BACK
            or base.facts.is_name
        )
        # And TIDINGS is better known than TIDING, so the suggestions split them on purpose.
        if not is_held_back and form.listability <= base.listability:
            message = f"{form.word.upper()} is listed, but {base.word.upper()} is not."
            yield Check("split_family", Level.WARNING, message, (base.word, form.word))


def _repeat(board: BoardState) -> Iterator[Check]:
    def which(past: PastBoard) -> str:
        when = f" for {full_day(past.date)}" if past.date else ""
        return f"the {past.mode} board {past.state}{when}"

    history, listed = board.context.history, board.words(Verdict.LISTED)
    if past := history.same_board(fingerprint(board.letters)):
        message = f"Turned or mirrored if need be, this is {which(past)}."
        yield Check("repeat", Level.WARNING, message)
    elif listed:
        for past in history.within_a_year(board.mode.name, board.date):
            # A list more than twice as long as another cannot share half with it.
            shared = (
                len(past.words.intersection(listed)) if len(listed) <= 2 * len(past.words) else 0
            )
            if 2 * shared >= len(listed) + len(past.words) - shared:
                yield Check(
                    "repeat", Level.WARNING, f"The list is much the same as on {which(past)}."
                )
                break
    featured = board.word_of_the_day
    used = history.featured_near(board.mode.name, board.date)
    if featured and featured in used:
        message = f"{featured.upper()} is also the Word of the Day on {which(used[featured])}."
        yield Check("repeat", Level.WARNING, message, (featured,))


def _dead_tiles(board: BoardState) -> Iterator[Check]:
    dead = tuple(tile for tile, uses in enumerate(board.tile_use) if not uses)
    if dead and board.listed_count:
        tiles = (
            f"{board.letters[tile].upper()} at {place(tile, board.mode.size)}" for tile in dead
        )
        yield Check("dead_tile", Level.NOTE, f"In no listed word: {', '.join(tiles)}.", tiles=dead)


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
