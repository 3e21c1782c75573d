"""Gives each puzzle of an archive its date and its mode."""

import contextlib
import datetime as dt
import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from editor.desk.core.desk import Desk
from editor.desk.moving.day_texts import COUNTER
from editor.desk.moving.old_puzzles import GameArchive, OldPuzzle, changes_daily, skeleton
from editor.desk.site.served import is_in_our_shape
from editor.exchange.boards import questions
from editor.exchange.boards.questions import FIRST_DAY, TIME_ZONE, Question, Reply
from editor.exchange.boards.slots import BY_SIZE, mode_in_name
from editor.exchange.dates import DateOrder, date_in_name, order_of, read_date, without_time
from editor.exchange.game_format import patterns
from editor.exchange.game_format.entries import entries
from editor.exchange.game_format.places import name_of, place_text, value_at, walk
from editor.exchange.reading import without_schema
from editor.games.abilities import Traceable
from editor.messages.errors import BadInput
from editor.messages.phrases import full_day, quoted
from editor.store.puzzles import PUZZLE_SCHEMA, Slot, slot_of

_NAMED_LIKE_A_COPY = re.compile("day|daily|latest|current|index|next|last|puzzle|game", re.I)
_MOST_MODES_IN_A_DAY = 6
_SECONDS_IN_A_DAY = 86_400


def give_slots(desk: Desk, archive: GameArchive, found: list[OldPuzzle]) -> None:
    """Puts in the archive each puzzle that has a slot of its own, and leaves out the rest."""
    sound = []
    for puzzle in found:
        try:
            if puzzle.found.fault:
                raise puzzle.found.question or BadInput("bad_file", puzzle.found.fault)
            if type(puzzle.fields.get("schema")) is int:
                without_schema(puzzle.fields, PUZZLE_SCHEMA)
            sound.append(puzzle)
        except BadInput as error:
            archive.leave_out(puzzle.place, error)
    copies = _copies(desk, sound)
    archive.others += [puzzle.file for puzzle in sound if puzzle in copies]
    sound = [puzzle for puzzle in sound if puzzle not in copies]
    written = {puzzle: _date_as_written(puzzle) for puzzle in sound}
    archive.order = archive.order or order_of(written.values())
    undated = [puzzle for puzzle in sound if not written[puzzle]]
    dater = _Dater(desk, archive, undated, has_other_files=len({p.file for p in sound}) > 1)
    dated = []
    for puzzle in sound:
        try:
            puzzle.date = dater.date_of(puzzle, written[puzzle])
            if mode := _mode_of(desk, puzzle, archive.answers):
                puzzle.mode = mode
                dated.append(puzzle)
        except BadInput as error:
            archive.leave_out(puzzle.place, error)
    taken: dict[Slot, OldPuzzle] = {}
    for puzzle in dated:
        first = taken.setdefault(puzzle.slot, puzzle)
        if first is not puzzle:
            archive.leave_out(puzzle.place, _clash(desk, first, puzzle, dated, archive.answers))
    archive.puzzles = sorted(taken.values(), key=lambda puzzle: puzzle.slot)


def _copies(desk: Desk, puzzles: list[OldPuzzle]) -> set[OldPuzzle]:
    """The files that only repeat a puzzle, and are no part of the game's archive.

    One such as today.json repeats a board that has a file or a place of its own. And Handcap may
    have published in its own format beside the game's files, before it knew theirs.
    """

    def board(puzzle: OldPuzzle) -> str:
        fields = str([puzzle.fields.get(key) for key in ("letters", "start", "target")])
        return re.sub("[^a-z]", "", fields.lower())

    def is_handcaps(puzzle: OldPuzzle) -> bool:
        slot = slot_of(puzzle.own_name.name)
        return bool(slot and is_in_our_shape(puzzle.entry) and desk.is_taken(*slot))

    def may_be_a_copy(puzzle: OldPuzzle) -> bool:
        if not puzzle.is_alone or changes_daily(puzzle.file.name):
            return False
        return bool(puzzle.fields.get("date") or _NAMED_LIKE_A_COPY.search(puzzle.file.name))

    likely = set(filter(may_be_a_copy, puzzles))
    boards = {board(puzzle) for puzzle in puzzles if puzzle not in likely} if likely else set()
    copies = {puzzle for puzzle in likely if board(puzzle) in boards}
    theirs = (p for p in puzzles if not (is_in_our_shape(p.entry) or slot_of(p.own_name.name)))
    modes = {str(puzzle.fields.get("mode")) for puzzle in theirs if puzzle not in copies}
    return copies | {p for p in puzzles if str(p.fields.get("mode")) in modes and is_handcaps(p)}


def _date_as_written(puzzle: OldPuzzle) -> object:
    # A game fetches DATE-MODE.json by name, so such a name beats the date inside the file.
    if fetched := slot_of(puzzle.own_name.name):
        return fetched[0]
    if date := puzzle.fields.get("date"):
        return date
    parts = {name_of(place): value for place, value in walk(puzzle.part.document)}
    if all(str(parts.get(part)).isdigit() for part in ("year", "month", "day")):
        return f"{parts['year']}-{parts['month']}-{parts['day']}"
    siblings = value_at(puzzle.file.document, puzzle.part.place[:-1])
    if isinstance(siblings, list) and len(siblings) > _MOST_MODES_IN_A_DAY:
        return None  # A date in the name of such a file is that of the file.
    # A month's file may be keyed by day, so that 2027-01.json and "04" make a date together.
    file, *keys = puzzle.address.split("\n")
    path = PurePosixPath(file).with_suffix("") if keys else PurePosixPath(file)
    return date_in_name(path.joinpath(*(key for key in keys if changes_daily(key))))


def day_of(value: object, order: DateOrder | None) -> dt.date:
    return read_date(without_time(value) if isinstance(value, str) else value, order)


class _Dater:
    """Dates puzzles by what they say or, for the `undated`, by their number or their position."""

    def __init__(
        self, desk: Desk, archive: GameArchive, undated: list[OldPuzzle], *, has_other_files: bool
    ) -> None:
        self._archive = archive
        self._zone = archive.answers.get(TIME_ZONE)
        self._declared: dict[OldPuzzle, dt.date] = {}
        self._numbers: dict[OldPuzzle, int] = {}
        series = defaultdict(list)
        for puzzle in undated:
            series[skeleton(puzzle.address), puzzle.fields.get("mode")].append(puzzle)
        for puzzles in series.values():
            # One file with no number in its name, such as a tutorial, is of no series.
            is_apart = puzzles[0].is_alone and not changes_daily(puzzles[0].file.name)
            if not (is_apart and has_other_files):
                self._numbers |= _numbers(puzzles)
            self._date_by_the_formats(desk, puzzles)

    def _date_by_the_formats(self, desk: Desk, puzzles: list[OldPuzzle]) -> None:
        by_place = {(puzzle.file, puzzle.part.place): puzzle for puzzle in puzzles}
        for form in desk.settings.formats if FIRST_DAY not in self._archive.answers else ():
            for file in {puzzle.file for puzzle in puzzles}:
                if patterns.expression(form.file).fullmatch(file.name):
                    for place, date, _ in entries(form, file.name, file.document):
                        if date and (file, place) in by_place:
                            self._declared[by_place[file, place]] = date

    def date_of(self, puzzle: OldPuzzle, written: object) -> dt.date:
        if written:
            try:
                return day_of(written, self._archive.order)
            except BadInput as error:
                if "is ambiguous" in error.message:
                    raise questions.about_date_order(str(written)) from error
                raise
        if date := self._declared.get(puzzle) or self._by_timestamp(puzzle):
            return date
        if puzzle not in self._numbers:
            fault = 'Neither its content nor its name gives a "date".'
            raise BadInput("bad_file", f"{fault} Name it like 2024-03-05-classic.json.")
        if FIRST_DAY not in self._archive.answers:
            asked = "Which day was the first?"
            if (lowest := min(self._numbers.values())) != 1:
                asked = f"Which day was number 1? These start at number {lowest}."
            raise Question(
                'Nothing gives a "date" for these puzzles, which go by number or by position. '
                + asked,
                "Say so with --first-day DATE.",
                typed=FIRST_DAY,
            )
        first_day = read_date(self._archive.answers[FIRST_DAY])
        return read_date(first_day + dt.timedelta(self._numbers[puzzle] - 1))

    def _by_timestamp(self, puzzle: OldPuzzle) -> dt.date | None:
        for place, value in walk(puzzle.part.document):
            if type(value) is int and re.fullmatch(r"[12]\d{7}00(?:000)?", str(value)):
                seconds = int(str(value)[:10])
                if seconds % _SECONDS_IN_A_DAY and not self._zone:
                    raise questions.about_the_zone(place_text(place), value)
                day = patterns.GameDay(dt.date.min, time_zone=self._zone)
                return patterns.date_in("{timestamp}", str(seconds), day)
        return None


def _numbers(series: list[OldPuzzle]) -> dict[OldPuzzle, int]:
    """Each puzzle's number: from its address, from a field, or else its position from 1."""
    in_addresses = zip(*(re.findall("[0-9]+", puzzle.address) for puzzle in series), strict=False)
    columns = [[*map(int, column)] for column in in_addresses][::-1]
    for place, _ in walk(series[0].part.document):
        if COUNTER.search(name_of(place)):
            values = [str(value_at(puzzle.part.document, place)).lstrip("#") for puzzle in series]
            if all(value.isascii() and value.isdigit() for value in values):
                columns.append([*map(int, values)])
    places = [puzzle.part.place for puzzle in series]
    is_one_list = all(place and isinstance(place[-1], int) for place in places)
    is_one_list &= len({puzzle.file for puzzle in series}) == 1 and not series[0].is_alone
    positions = [int(place[-1]) for place in places] if is_one_list else None
    for column in columns:
        if len(set(column)) == len(series) and column != positions and max(column) < 100_000:
            return dict(zip(series, column, strict=True))
    return {p: at + 1 for p, at in zip(series, positions, strict=True)} if positions else {}


def _labels(puzzle: OldPuzzle) -> list[str]:
    return [*map(str.lower, puzzle.names), *puzzle.texts]


def _mode_of(desk: Desk, puzzle: OldPuzzle, answers: questions.Answers) -> str | None:
    """A puzzle's mode, or None if a person has said to leave its kind out."""
    mode = puzzle.fields.get("mode")
    if any(key.startswith("mode:") for key in answers):
        # An answer is for the game's own name for a mode, or for all that were read as this one.
        labels = [*_labels(puzzle), f"read-as-{mode}"]
        mode = next(filter(None, (answers.get(f"mode:{label}") for label in labels)), mode)
    if not mode:
        fault = 'Neither its content nor its name gives a "mode".'
        raise BadInput("bad_file", f"{fault} Name it like 2024-03-05-classic.json.")
    return None if mode == questions.LEAVE_OUT else desk.catalog.mode(mode).name


def _clash(
    desk: Desk,
    first: OldPuzzle,
    second: OldPuzzle,
    all_: list[OldPuzzle],
    answers: questions.Answers,
) -> BadInput:
    """Why two puzzles have one slot: a question, if the game has two modes of one size."""
    fault = f"{first.place} is for the same date and mode."
    is_a_copy = first.file is not second.file and first.file.content == second.file.content
    if is_a_copy and first.file.content:
        advice = "It is a copy of that file, so choose just the folder that the game loads."
        return BadInput("slot_taken", f"{fault} {advice}")
    taken = BadInput("slot_taken", fault)
    game = desk.catalog.game(second.mode)
    by_size = any(puzzle.found.board.origins.get("mode") == BY_SIZE for puzzle in (first, second))
    board = game.tiles_in(second.fields.get("letters")) if isinstance(game, Traceable) else None
    if not (by_size and board and isinstance(game, Traceable)):
        return taken
    # The name of a mode is a word that one of the two has, and that many other puzzles have.
    pair = [p for p in (second, first) if not any(f"mode:{w}" in answers for w in _labels(p))]
    differing = set(_labels(first)) ^ set(_labels(second))
    counts = Counter(label for puzzle in all_[:200] for label in set(_labels(puzzle)) & differing)
    for puzzle in pair:
        if labels := [label for label in _labels(puzzle) if label in differing]:
            label = max(labels, key=counts.__getitem__)
            replies = [Reply(m.label, f"mode:{label}", m.name) for m in game.modes_for(board)]
            replies.append(Reply("None: leave these out", f"mode:{label}", questions.LEAVE_OUT))
            return Question(
                f"{first.place} and {second.place} are boards of one size for "
                f"{full_day(first.date)}. Which mode is {quoted(label)}? If it is none of "
                "Handcap's, add one in Settings first.",
                f"Say so with --key mode:{label}=MODE.",
                replies,
            )
    return taken


def stated_date(puzzle: OldPuzzle, order: DateOrder | None) -> dt.date:
    """The date inside a file, or else the slot's. If they differ, `verify` will report it."""
    with contextlib.suppress(BadInput):
        return day_of(puzzle.fields.get("date"), order)
    return puzzle.date


def is_misnamed(desk: Desk, puzzle: OldPuzzle, order: DateOrder | None) -> bool:
    """Whether its file's name gives another date or mode than the one that it has."""
    date, mode = puzzle.date, mode_in_name(puzzle.own_name, desk.catalog.modes)
    with contextlib.suppress(BadInput):
        date = read_date(date_in_name(puzzle.own_name), order)
    return date != puzzle.date or (mode != puzzle.mode and mode in desk.catalog.modes)
