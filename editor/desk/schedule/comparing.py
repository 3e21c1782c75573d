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
from editor.store.formats import encode
from editor.store.pins import pin_file
from editor.store.puzzles import Slot, json_names, revision_in, slot_of

DAYS_ON_THE_WEB = 30  # each way from the last due date, since every file is a request
_AT_ONCE = 6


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
        return [each.difference for each in self.slots.values() if each.difference]

    def report(self) -> JsonObject:
        return {"checked": len(self.slots), "differences": [d._asdict() for d in self.differences]}

    def describe(self, desk: Desk) -> list[str]:
        found = counted(len(self.differences), "difference")
        return [
            *(
                f"{desk.catalog.label(each.mode)} for {full_day(each.date)}, {each.state}: "
                + each.message
                for each in self.differences
            ),
            f"Compared {counted(len(self.slots), 'puzzle')} with {self.site}: {found}.",
        ]


def compare(
    desk: Desk, site: Site | None = None, start: dt.date | None = None, days: int | None = None
) -> Comparison:
    """Compares a run of days, or else the archive; on the web, its latest and changed parts."""
    site = site or served.published_site(desk)
    if site is None:
        raise BadInput("usage", 'Name a folder or an address, or set "published" in handcap.toml.')
    served.require_agreed_settings(desk)
    serving.require_sound_names(desk)
    if desk.house.damaged:
        problem = desk.house.damaged[0]
        message = "A house change that cannot be read may bar a word that is served."
        raise Refused(problem.error_code, f"{message} {problem.message}")
    approved, barred = [*desk.archive.slots(), *_recorded(desk)], barred_words.by_slot(desk)
    if days is not None:
        dates = set(run_of_days(start or desk.today, days))
    else:
        dates = {date for date, _ in approved if start is None or date >= start}
        if not (start or isinstance(site, Folder)):
            revised = (last.date for last in desk.records.revised if last.date)
            dates = {*_latest(desk, dates), *revised, *(date for date, _ in barred)}
    slots = {slot for slot in approved if slot[0] in dates}
    if isinstance(site, Folder):
        there = _slots_in(desk, site)
        slots |= {s for s in there if (s[0] in dates if days else s[0] >= (start or s[0]))}
    else:
        slots |= {(date, mode) for date in dates for mode in desk.settings.modes}
    found = look_at(desk, site, sorted(slots))
    for slot, state, message in _objections(desk, site, found, barred):
        found[slot] = found[slot]._replace(difference=Difference(*slot, state, message))
    # A slot with no puzzle and no file is a gap for the calendar to show, and no difference.
    kept = {s: each for s, each in found.items() if each.difference or desk.is_taken(*s)}
    return Comparison(site, kept)


def _objections(
    desk: Desk, site: Site, found: dict[Slot, ServedSlot], barred: dict[Slot, list[PuzzleWord]]
) -> Iterator[tuple[Slot, ServedState, str]]:
    """The faults that comparing two files cannot show, and the reasons why a slot is empty."""
    originals = serving.originals_left(desk, site.path) if isinstance(site, Folder) else {}
    for slot, there in found.items():
        is_missing = there.difference is not None and there.difference.state is ServedState.MISSING
        if not (there.is_live or is_missing):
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
    site, dates = served.published_site(desk), filter(desk.may_be_live, run_of_days(start, days))
    due = [(d, mode) for d in dates for mode in desk.catalog.modes if desk.archive.has(d, mode)]
    return {slot: each.is_live for slot, each in look_at(desk, site, due).items()} if site else {}


def _recorded(desk: Desk) -> Iterable[Slot]:
    """The slots that have or once had a puzzle."""
    ends = desk.records.latest.values()
    return ((o.date, o.mode) for o in ends if o.date and o.puzzle and o.mode in desk.catalog.modes)


def _latest(desk: Desk, dates: set[dt.date]) -> set[dt.date]:
    due = sorted(filter(desk.may_be_live, dates))
    return {desk.today, *due[-DAYS_ON_THE_WEB:], *sorted(dates - {*due})[:DAYS_ON_THE_WEB]}


def _slots_in(desk: Desk, folder: Folder) -> set[Slot]:
    folder.require_reachable()
    names = {*json_names(folder.path), *serving.files_in(desk, folder.path)}
    slots = ((serving.slot_of_file(desk, name) or (None, slot_of(name)))[1] for name in names)
    return {slot for slot in slots if slot and slot[1] in desk.catalog.modes}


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

    # One failure ends the map, which drops the requests that wait.
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        contents = list(pool.map(fetch, [serving.file_name(desk, slot) for slot in slots]))
    pairs = zip(slots, contents, strict=True)
    return {slot: _judge(desk, slot, content, has_list) for slot, content in pairs}


def _judge(
    desk: Desk, slot: Slot, content: bytes | BadInput | None, has_list: Callable[[str], bool]
) -> ServedSlot:
    document, is_due = None, desk.may_be_live(slot[0]) and desk.is_taken(*slot)
    try:
        if isinstance(content, BadInput):
            raise content
        document = None if content is None else parse_json(decode(content))
        fault = _fault(desk, slot, document, has_list)
    except BadInput as error:
        # Many servers answer for any name with a page, which gives no puzzle away.
        is_garbled = isinstance(content, bytes) and document is None
        state = ServedState.CHANGED if is_garbled else ServedState.UNKNOWN
        fault = (state, error.message) if is_due or not is_garbled else None
    return ServedSlot(document, fault and Difference(*slot, *fault))


def _fault(
    desk: Desk, slot: Slot, document: object, has_list: Callable[[str], bool]
) -> tuple[ServedState, str] | None:
    is_due, is_approved = desk.may_be_live(slot[0]), desk.is_taken(*slot)
    if document is None:
        return (
            (ServedState.MISSING, "It is due, and is not served.")
            if is_due and is_approved
            else None
        )
    found = served.match(desk, slot, document)
    if not is_approved:
        if found.revisions:
            return ServedState.UNKNOWN, "It was withdrawn, and is still served. Remove it."
        return (
            (ServedState.UNKNOWN, "It is served, and is not approved.")
            if found.is_a_puzzle
            else None
        )
    if not is_due:
        return (ServedState.EARLY, "It is served before it is due.") if found.is_a_puzzle else None
    puzzle = _approved(desk, slot)
    revision = revision_in(puzzle.fields)
    if found.revisions and revision not in found.revisions:
        message = f"Revision {found.revisions[-1]} is served, and revision {revision} is approved."
        return ServedState.STALE, message
    if (found.stated or 0) > revision:
        return (
            ServedState.CHANGED,
            f"Revision {found.stated} is served, which this copy does not have.",
        )
    if not (found.revisions and _is_as_written(desk, slot, puzzle, document)):
        return ServedState.CHANGED, "The file that is served is not the one that was approved."
    for version in serving.lists_needed(desk, slot[1], puzzle.fields):
        if version in str(document) and not has_list(version):
            return ServedState.MISSING, f"The word list that it names, {version}, is not served."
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
