"""Compares what players are served with what they should be, and changes nothing."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from editor.desk.core.archive import PuzzleWord
from editor.desk.core.days import run_of_days
from editor.desk.core.desk import Desk
from editor.desk.schedule import barred_words, site_notes
from editor.desk.site.leftovers import leftovers, names_below
from editor.desk.site.served import Held, ServedFile, published_site, require_agreed_settings
from editor.desk.site.site_map import SiteMap
from editor.desk.site.wanted import ApprovedPuzzles, Role, WantedFile
from editor.exchange.game_format.json_text import document_in
from editor.exchange.game_format.places import value_at
from editor.exchange.site import UNREACHABLE, Folder, Site
from editor.games.protocol import Progress, no_progress
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import counted
from editor.store.puzzles import Slot, revision_in

DAYS_ON_THE_WEB = 30  # each way from the last due date, since every file is a request
_PARALLEL_REQUESTS = 6
_NOT_AS_APPROVED = "The file that is served is not the one that was approved."


class ServedState(StrEnum):
    MISSING = auto()  # due, and not served
    STALE = auto()  # an earlier revision
    CHANGED = auto()  # no revision that this workspace knows
    EARLY = auto()  # served before it is due
    UNKNOWN = auto()  # served with no approved puzzle, or the server would not say
    BARRED = auto()  # served as approved, with a word that may not ship


_Fault = tuple[ServedState, str]


class Difference(NamedTuple):
    date: dt.date
    mode: str
    state: ServedState
    message: str


class ServedSlot(NamedTuple):
    """What a site has for one slot. `held` is filled in only where there is a difference."""

    is_live: bool = False
    difference: Difference | None = None
    held: Held = Held()


@dataclass(frozen=True)
class Comparison:
    site: Site
    slots: dict[Slot, ServedSlot]
    # Those in other files, such as an index. Each goes by the latest puzzle that it bears on.
    others: list[Difference] = field(default_factory=list)

    @property
    def differences(self) -> list[Difference]:
        in_puzzles = [served.difference for served in self.slots.values() if served.difference]
        return [*in_puzzles, *self.others]

    def report(self) -> JsonObject:
        return {"checked": len(self.slots), "differences": [d._asdict() for d in self.differences]}

    def describe(self, desk: Desk) -> list[str]:
        lines = [
            f"{desk.catalog.title(date, mode)}, {state}: {message}"
            for date, mode, state, message in self.differences
        ]
        puzzles = counted(len(self.slots), "puzzle")
        differences = counted(len(self.differences), "difference")
        return [*lines, f"Compared {puzzles} with {self.site}: {differences}."]


def compare(
    desk: Desk,
    site: Site | None = None,
    start: dt.date | None = None,
    days: int | None = None,
    progress: Progress = no_progress,
) -> Comparison:
    """Compares a site with the approved puzzles: for `days` days, or else all from `start` on.

    Each file on a web site costs a request. So with neither `start` nor `days`, a web site is
    checked only near today, and on dates whose puzzle was revised or has a barred word.
    """
    site = site or published_site(desk)
    if site is None:
        raise BadInput("usage", 'Name a folder or an address, or set "published" in handcap.toml.')
    require_agreed_settings(desk)
    wanted = SiteMap(desk)
    if desk.house.damaged:
        problem = desk.house.damaged[0]
        message = "A change to the house lists cannot be read. It may block a word that is served."
        raise Refused(problem.error_code, f"{message} {problem.message}")
    known = {*desk.archive.slots(), *_recorded(desk)}
    if isinstance(site, Folder):
        known |= _slots_in(wanted, site)
    barred = barred_words.by_slot(desk)
    if days is not None:
        dates = set(run_of_days(start or desk.today, days))
    else:
        dates = {date for date, _ in known if start is None or date >= start}
        if not (start or isinstance(site, Folder)):
            revised = (last.date for last in desk.records.revised if last.date)
            dates = {*_near_today(desk, dates), *revised, *(date for date, _ in barred)}
    slots = {slot for slot in known if slot[0] in dates}
    if not isinstance(site, Folder):
        slots |= {(date, mode) for date in dates for mode in desk.settings.modes}
    look = _Look(wanted, site, sorted(slots), progress, with_other_files=True)
    fetched = look.slots
    for slot, state, message in _objections(desk, site, fetched, barred):
        fetched[slot] = ServedSlot(False, Difference(*slot, state, message))
    # A slot with no puzzle and no file is not a difference. The calendar shows it as a gap.
    kept = {slot: file for slot, file in fetched.items() if file.difference or desk.is_taken(*slot)}
    return Comparison(site, kept, [*look.other_differences()])


def _objections(
    desk: Desk, site: Site, fetched: dict[Slot, ServedSlot], barred: dict[Slot, list[PuzzleWord]]
) -> Iterator[tuple[Slot, ServedState, str]]:
    """The faults that comparing two files cannot show, and the reasons why a slot is empty."""
    for slot, file in fetched.items():
        is_missing = file.difference is not None and file.difference.state is ServedState.MISSING
        if not (file.is_live or is_missing):
            continue
        why = isinstance(site, Folder) and site_notes.tombstone_objection(desk, site.path, slot)
        if why:
            yield slot, ServedState.MISSING if is_missing else ServedState.UNKNOWN, why
        elif slot in barred and is_missing:
            why = barred_words.explain(desk, barred[slot])
            yield slot, ServedState.MISSING, f"It is withheld. {why}"
        elif slot in barred:
            yield slot, ServedState.BARRED, barred_words.explain(desk, barred[slot])


def live_slots(desk: Desk, start: dt.date, days: int) -> dict[Slot, bool]:
    """Whether each due puzzle of these days is served at `published`. Raises BadInput."""
    site = published_site(desk)
    dates = filter(desk.may_be_live, run_of_days(start, days))
    due = [(d, mode) for d in dates for mode in desk.catalog.modes if desk.archive.has(d, mode)]
    if not site:
        return {}
    return {slot: file.is_live for slot, file in look_at(desk, site, due).items()}


def look_at(desk: Desk, site: Site, slots: Sequence[Slot]) -> dict[Slot, ServedSlot]:
    """Fetches and judges some slots. Raises BadInput if the site cannot be reached at all."""
    return _Look(SiteMap(desk), site, slots).slots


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


def _slots_in(wanted: SiteMap, folder: Folder) -> set[Slot]:
    """The slots that have a file in the folder, named in the game's way or in Handcap's."""
    folder.require_reachable()
    slots = (wanted.homes.slot_named(name) for name in names_below(folder.path))
    return {slot for slot in slots if slot and slot[1] in wanted.desk.catalog.modes}


class _Look:
    """One look at a site: it fetches the files that bear on some slots, and judges each slot."""

    def __init__(
        self,
        wanted: SiteMap,
        site: Site,
        slots: Sequence[Slot],
        progress: Progress = no_progress,
        *,
        with_other_files: bool = False,
    ) -> None:
        self._map = wanted
        self._site = site
        self._desk = wanted.desk
        self._asked = set(slots)
        self._due = set(wanted.slots)
        self._errors: dict[str, BadInput] = {}
        homes = [wanted.homes.of(slot) for slot in slots]
        # A file that holds other puzzles can be worked out only together with them.
        needs_all = any(home.is_shared or home.template for home in homes)
        needs_all |= with_other_files and bool(wanted.templates)
        puzzles = ApprovedPuzzles(self._desk, self._due if needs_all else self._due & self._asked)
        files = {
            file.name: file
            for file in wanted.files(puzzles)
            if with_other_files or file.role not in (Role.EXTRA, Role.NOTICE)
        }
        names = {home.file for home in homes}
        files = {
            name: file
            for name, file in files.items()
            if name in names or not file.slots or not self._asked.isdisjoint(file.slots)
        }
        for slot in self._asked - self._due:
            name = wanted.homes.last_file(slot)
            files.setdefault(name, WantedFile(name, Role.PUZZLES, [slot]))
        self._files = self._fetch(list(files.values()), progress)
        self._faults_elsewhere = dict(self._faults_in_lists_and_former_files())
        self.slots = {slot: self._judge(slot) for slot in slots}

    def _fetch(self, files: list[WantedFile], progress: Progress) -> dict[str, ServedFile]:
        def fetch(file: WantedFile) -> ServedFile:
            content = None
            try:
                content = self._site.read(file.name)
            except BadInput as error:
                if error.code == UNREACHABLE:
                    raise
                self._errors[file.name] = error
            return ServedFile(self._map, file, content)

        # One file goes first by itself, so that a server that never answers is asked only once.
        fetched = [*map(fetch, files[:1])]
        # If one request raises, `map` cancels those that have not started.
        with ThreadPoolExecutor(_PARALLEL_REQUESTS) as pool:
            in_turn = map if isinstance(self._site, Folder) else pool.map
            for file in in_turn(fetch, files[1:]):
                progress("Comparing", len(fetched), len(files))
                fetched.append(file)
        return {file.wanted.name: file for file in fetched}

    def _faults_in_lists_and_former_files(self) -> Iterator[tuple[Slot, _Fault]]:
        for name, file in self._files.items():
            role, slots = file.wanted.role, file.wanted.slots
            if file.is_as_wanted:
                continue
            if role is Role.FORMER and file.content is not None:
                fault = f"{name}, from which the puzzle was adopted, is not amended."
                yield from (
                    (s, (ServedState.STALE, fault)) for s in slots if not file.is_current(s)
                )
            elif role is Role.WORD_LIST and name in self._errors:
                fault = f"Its word list, {name}, was not checked. {self._errors[name].message}"
                yield from ((slot, (ServedState.UNKNOWN, fault)) for slot in slots)
            elif role is Role.WORD_LIST:
                words = value_at(file.document, ("words",))
                if not words or words != value_at(file.wanted_document, ("words",)):
                    state = "is not served" if file.content is None else "is damaged on the site"
                    fault = f"The word list that it needs ({name}) {state}."
                    yield from ((slot, (ServedState.MISSING, fault)) for slot in slots)

    def _judge(self, slot: Slot) -> ServedSlot:
        file = self._files.get(self._map.homes.last_file(slot))
        if file is None:  # A template writes it, and has failed.
            message = "It is due, and its file cannot be made."
            return ServedSlot(False, Difference(*slot, ServedState.MISSING, message))
        if error := self._errors.get(file.wanted.name):
            return ServedSlot(False, Difference(*slot, ServedState.UNKNOWN, error.message))
        if slot not in self._due:
            fault = self._not_to_be_served(slot, file.held(slot))
        elif file.is_current(slot):
            fault = self._faults_elsewhere.get(slot)
        else:
            fault = self._not_as_approved(slot, file)
        if fault is None:
            return ServedSlot(is_live=slot in self._due and file.is_current(slot))
        return ServedSlot(False, Difference(*slot, *fault), file.held(slot))

    def _not_to_be_served(self, slot: Slot, held: Held) -> _Fault | None:
        if not (held.form or held.puzzles):
            return None
        if self._desk.is_taken(*slot):
            return ServedState.EARLY, "It is served before it is due."
        if held.puzzles:
            return ServedState.UNKNOWN, "It was withdrawn, and is still served. Remove it."
        return ServedState.UNKNOWN, "It is served, and is not approved."

    def _not_as_approved(self, slot: Slot, file: ServedFile) -> _Fault | None:
        wanted, held = file.wanted, file.held(slot)
        reason = wanted.faults.get(slot, "")
        if held.entry is None and file.content is not None:
            if wanted.template and not file.places:
                return (
                    None  # Nothing can read it, so the whole file is among the other differences.
                )
            try:
                document_in(wanted.name, file.content)
            except BadInput as error:
                return ServedState.CHANGED, error.message
        if held.entry is None:
            return ServedState.MISSING, f"It is due, and is not served. {reason}".strip()
        try:
            revision = revision_in(ApprovedPuzzles(self._desk, [slot])[slot])
        except BadInput as error:
            return ServedState.UNKNOWN, error.message
        if held.revisions and revision not in held.revisions:
            fault = f"Revision {held.revisions[-1]} is served, and revision {revision} is approved."
            return ServedState.STALE, f"{fault} {reason}".strip()
        if (held.stated or 0) > revision:
            fault = f"Revision {held.stated} is served, which this copy does not have."
            return ServedState.CHANGED, fault
        return ServedState.CHANGED, f"{_NOT_AS_APPROVED} {reason}".strip()

    def other_differences(self) -> Iterator[Difference]:
        """What differs in files as a whole, where no one puzzle accounts for it."""
        told = {slot for slot, served in self.slots.items() if served.difference}
        for name, file in self._files.items():
            wanted = file.wanted
            is_whole = wanted.role is Role.PUZZLES and told.isdisjoint(wanted.slots)
            is_whole &= not self._due.isdisjoint(wanted.slots) and (len(file.places) != 1)
            if file.is_as_wanted or not (is_whole or wanted.role in (Role.EXTRA, Role.NOTICE)):
                continue
            slot = max(wanted.slots or self._due)
            if name in self._errors:
                yield Difference(
                    *slot, ServedState.UNKNOWN, f"{name}: {self._errors[name].message}"
                )
            elif wanted.faults:
                yield Difference(
                    *slot, ServedState.UNKNOWN, f"{name}: {wanted.faults[max(wanted.faults)]}"
                )
            elif file.content is None:
                yield Difference(*slot, ServedState.MISSING, f"{name} is not served.")
            elif wanted.role is not Role.NOTICE:
                yield Difference(*slot, ServedState.CHANGED, f"{name} is not as it should be.")
        if isinstance(self._site, Folder):
            names = {*self._files, *(self._map.homes.of(slot).file for slot in self._due)}
            for name, message, behind in leftovers(
                self._map, self._site.path, names, self._map.slots
            ).unkept:
                if behind:
                    yield Difference(*behind, ServedState.STALE, f"{name}: {message}")
