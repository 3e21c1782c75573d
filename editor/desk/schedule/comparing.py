"""Compares what players are served with what is approved, and changes nothing."""

import datetime as dt
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.game_format import serving
from editor.desk.schedule import barred_words, served, tombstones
from editor.exchange.reading import decode, parse_json
from editor.exchange.site import UNREACHABLE, Folder, Site
from editor.games.protocol import AnyPuzzle
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import counted, full_day
from editor.store.formats import digest, encode
from editor.store.ledger import slot_chain
from editor.store.pins import pin_file
from editor.store.puzzles import Slot, json_names, revision_in, slot_of

DAYS_ON_THE_WEB = 30  # each way from the last due date, since every file is a request
_PARALLEL_REQUESTS = 6


class ServedState(StrEnum):
    MISSING = auto()  # due, and not served
    STALE = auto()  # an earlier revision
    CHANGED = auto()  # no revision that this workspace knows
    EARLY = auto()  # served before it is due
    UNKNOWN = auto()  # served with no approved puzzle, or the server would not say
    BARRED = auto()  # served as approved, with a word that may not ship


class Difference(NamedTuple):
    date: dt.date
    mode: str
    state: ServedState
    message: str


class ServedSlot(NamedTuple):
    """What a site has for one slot."""

    document: object  # None if there is no file, or it is not JSON
    difference: Difference | None

    @property
    def is_live(self) -> bool:
        return self.document is not None and self.difference is None


@dataclass(frozen=True)
class Comparison:
    site: Site
    slots: dict[Slot, ServedSlot]

    @property
    def differences(self) -> list[Difference]:
        return [served.difference for served in self.slots.values() if served.difference]

    def report(self) -> JsonObject:
        return {"checked": len(self.slots), "differences": [d._asdict() for d in self.differences]}

    def describe(self, desk: Desk) -> list[str]:
        lines = [
            f"{desk.catalog.label(mode)} for {full_day(date)}, {state}: {message}"
            for date, mode, state, message in self.differences
        ]
        puzzles = counted(len(self.slots), "puzzle")
        differences = counted(len(self.differences), "difference")
        return [*lines, f"Compared {puzzles} with {self.site}: {differences}."]


def compare(
    desk: Desk, site: Site | None = None, start: dt.date | None = None, days: int | None = None
) -> Comparison:
    """Compares a site with the approved puzzles: for `days` days, or else all from `start` on.

    Each file on a web site costs a request. So with neither `start` nor `days`, a web site is
    checked only near today, and on dates whose puzzle was revised or has a barred word.
    """
    site = site or served.published_site(desk)
    if site is None:
        raise BadInput("usage", 'Name a folder or an address, or set "published" in handcap.toml.')
    served.require_agreed_settings(desk)
    serving.require_sound_names(desk)
    if desk.house.damaged:
        problem = desk.house.damaged[0]
        message = "A change to the house lists cannot be read. It may block a word that is served."
        raise Refused(problem.error_code, f"{message} {problem.message}")
    approved = [*desk.archive.slots(), *_recorded(desk)]
    barred = barred_words.by_slot(desk)
    if days is not None:
        dates = set(run_of_days(start or desk.today, days))
    else:
        dates = {date for date, _ in approved if start is None or date >= start}
        if not (start or isinstance(site, Folder)):
            revised = (last.date for last in desk.records.revised if last.date)
            dates = {*_near_today(desk, dates), *revised, *(date for date, _ in barred)}
    slots = {slot for slot in approved if slot[0] in dates}
    if isinstance(site, Folder):
        on_site = _slots_in(desk, site)
        if days:
            slots |= {(date, mode) for date, mode in on_site if date in dates}
        else:
            slots |= {(date, mode) for date, mode in on_site if start is None or date >= start}
    else:
        slots |= {(date, mode) for date in dates for mode in desk.settings.modes}
    fetched = look_at(desk, site, sorted(slots))
    for slot, state, message in _objections(desk, site, fetched, barred):
        fetched[slot] = fetched[slot]._replace(difference=Difference(*slot, state, message))
    # A slot with no puzzle and no file is not a difference. The calendar shows it as a gap.
    kept = {slot: file for slot, file in fetched.items() if file.difference or desk.is_taken(*slot)}
    return Comparison(site, kept)


def _objections(
    desk: Desk, site: Site, fetched: dict[Slot, ServedSlot], barred: dict[Slot, list[PuzzleWord]]
) -> Iterator[tuple[Slot, ServedState, str]]:
    """The faults that comparing two files cannot show, and the reasons why a slot is empty."""
    originals = serving.originals_left(desk, site.path) if isinstance(site, Folder) else {}
    for slot, file in fetched.items():
        is_missing = file.difference is not None and file.difference.state is ServedState.MISSING
        if not (file.is_live or is_missing):
            continue
        if isinstance(site, Folder) and (why := tombstones.objection(desk, site.path, slot)):
            yield slot, ServedState.MISSING if is_missing else ServedState.UNKNOWN, why
        elif slot in barred and is_missing:
            yield (
                slot,
                ServedState.MISSING,
                f"It is withheld. {barred_words.explain(desk, barred[slot])}",
            )
        elif slot in barred:
            yield slot, ServedState.BARRED, barred_words.explain(desk, barred[slot])
        elif slot in originals and not is_missing:
            yield slot, ServedState.STALE, originals[slot][1]


def live_slots(desk: Desk, start: dt.date, days: int) -> dict[Slot, bool]:
    """Whether each due puzzle of these days is served at `published`. Raises BadInput."""
    site = served.published_site(desk)
    dates = filter(desk.may_be_live, run_of_days(start, days))
    due = [(d, mode) for d in dates for mode in desk.catalog.modes if desk.archive.has(d, mode)]
    if not site:
        return {}
    return {slot: file.is_live for slot, file in look_at(desk, site, due).items()}


def _recorded(desk: Desk) -> Iterable[Slot]:
    """The slots that have or once had a puzzle."""
    for last in desk.records.latest.values():
        if last.date and last.puzzle and last.mode in desk.catalog.modes:
            yield last.date, last.mode


def _near_today(desk: Desk, dates: set[dt.date]) -> set[dt.date]:
    """Today, the last few of these dates that are due, and the first few that are not."""
    due = sorted(filter(desk.may_be_live, dates))
    not_due = sorted(dates.difference(due))
    return {desk.today, *due[-DAYS_ON_THE_WEB:], *not_due[:DAYS_ON_THE_WEB]}


def _slots_in(desk: Desk, folder: Folder) -> set[Slot]:
    """The slots that have a file in the folder, named in the game's way or in Handcap's."""
    folder.require_reachable()
    slots = set()
    for name in {*json_names(folder.path), *serving.files_in(desk, folder.path)}:
        format_and_slot = serving.slot_of_file(desk, name)
        slot = format_and_slot[1] if format_and_slot else slot_of(name)
        if slot and slot[1] in desk.catalog.modes:
            slots.add(slot)
    return slots


def look_at(desk: Desk, site: Site, slots: Sequence[Slot]) -> dict[Slot, ServedSlot]:
    """Fetches and judges some slots. Raises BadInput if the site cannot be reached at all."""

    def fetch(name: str) -> bytes | BadInput | None:
        try:
            return site.read(name)
        except BadInput as error:
            if error.code == UNREACHABLE:
                raise
            return error

    @functools.cache
    def has_list(version: str) -> bool:
        return fetch(pin_file(Path(), version).as_posix()) is not None

    # If one request raises, `map` cancels those that have not started.
    with ThreadPoolExecutor(_PARALLEL_REQUESTS) as pool:
        contents = list(pool.map(fetch, [serving.file_name(desk, slot) for slot in slots]))
    pairs = zip(slots, contents, strict=True)
    return {slot: _judge(desk, slot, content, has_list) for slot, content in pairs}


def _judge(
    desk: Desk, slot: Slot, content: bytes | BadInput | None, has_list: Callable[[str], bool]
) -> ServedSlot:
    """Judges what was fetched for a slot: its bytes, an error, or None if there is no file."""
    document = None
    is_due = desk.may_be_live(slot[0]) and desk.is_taken(*slot)
    try:
        if isinstance(content, BadInput):
            raise content
        document = None if content is None else parse_json(decode(content))
        fault = _fault(desk, slot, document, has_list)
    except BadInput as error:
        # Many servers send a web page for a name that they lack. That matters only if it is due.
        is_garbled = isinstance(content, bytes) and document is None
        state = ServedState.CHANGED if is_garbled else ServedState.UNKNOWN
        fault = (state, error.message) if is_due or not is_garbled else None
    return ServedSlot(document, Difference(*slot, *fault) if fault else None)


def _fault(
    desk: Desk, slot: Slot, document: object, has_list: Callable[[str], bool]
) -> tuple[ServedState, str] | None:
    is_due, is_approved = desk.may_be_live(slot[0]), desk.is_taken(*slot)
    if document is None:
        if is_due and is_approved:
            return ServedState.MISSING, "It is due, and is not served."
        return None
    if is_due and isinstance(document, dict) and _is_exactly_as_approved(desk, slot, document):
        return _missing_word_list(desk, slot, document, document, has_list)
    matched = served.match(desk, slot, document)
    if not is_approved:
        if matched.revisions:
            return ServedState.UNKNOWN, "It was withdrawn, and is still served. Remove it."
        if matched.is_a_puzzle:
            return ServedState.UNKNOWN, "It is served, and is not approved."
        return None
    if not is_due:
        return (
            (ServedState.EARLY, "It is served before it is due.") if matched.is_a_puzzle else None
        )
    puzzle = _approved(desk, slot)
    revision = revision_in(puzzle.fields)
    if matched.revisions and revision not in matched.revisions:
        message = (
            f"Revision {matched.revisions[-1]} is served, and revision {revision} is approved."
        )
        return ServedState.STALE, message
    if (matched.stated or 0) > revision:
        message = f"Revision {matched.stated} is served, which this copy does not have."
        return ServedState.CHANGED, message
    if not (matched.revisions and _is_as_written(desk, slot, puzzle, document)):
        return ServedState.CHANGED, "The file that is served is not the one that was approved."
    return _missing_word_list(desk, slot, puzzle.fields, document, has_list)


def _is_exactly_as_approved(desk: Desk, slot: Slot, document: JsonObject) -> bool:
    """Tells the usual case from the index alone, which spares reading the puzzle's record."""
    last = desk.records.latest.get(slot_chain(*slot))
    if last is None or last.action != "approve" or serving.format_for(desk, slot[1]):
        return False
    return last.holds(digest(document))


def _missing_word_list(
    desk: Desk, slot: Slot, puzzle: JsonObject, document: object, has_list: Callable[[str], bool]
) -> tuple[ServedState, str] | None:
    for version in serving.lists_needed(desk, slot[1], puzzle):
        if version in str(document) and not has_list(version):
            return (
                ServedState.MISSING,
                f"The word list that it needs (lexicons/{version}.json) is not served.",
            )
    return None


def _is_as_written(desk: Desk, slot: Slot, puzzle: AnyPuzzle, document: object) -> bool:
    content = serving.content_for(desk, slot, puzzle, encode(puzzle.fields), document)
    return content is None or parse_json(decode(content)) == document


def _approved(desk: Desk, slot: Slot) -> AnyPuzzle:
    """The slot's puzzle as its record has it, whatever has become of its file."""
    record = desk.archive.record(*slot)
    if record is None or record.puzzle is None:
        return desk.archive.published(*slot)
    game = desk.catalog.game(slot[1])
    return desk.archive.with_record(game, record.puzzle, record, desk.archive.pins)
