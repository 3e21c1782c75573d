"""Reads a file from the site: which revision of each puzzle it holds, and whether it is known."""

import contextlib
import functools
from collections.abc import Iterator
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.desk.site.homes import NO_ORIGIN, Home, Homes
from editor.desk.site.site_map import SiteMap
from editor.desk.site.wanted import WantedFile
from editor.exchange.game_format import reading
from editor.exchange.game_format.entries import entries
from editor.exchange.game_format.json_text import document_in
from editor.exchange.game_format.places import (
    Place,
    has_place,
    outside,
    place_text,
    value_at,
    walk,
    without,
)
from editor.exchange.game_format.tables import FORMAT_TYPES, GameFormat, GridFormat
from editor.exchange.game_format.writing import Writer
from editor.exchange.reading import parse_json
from editor.exchange.site import Site, site_at
from editor.games.abilities import Adoptable
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, Refused
from editor.messages.phrases import quoted
from editor.store import files
from editor.store.formats import CONFLICT, digest
from editor.store.ledger import slot_chain
from editor.store.puzzles import Slot, envelope, revision_in, slot_of
from editor.store.settings import Settings, read_settings

# Besides its letters and word lists, the fields that can differ between revisions of a grid.
_REVISION_FIELDS = ("word_of_the_day", "revision")
# What a served puzzle takes from the approved one, if the game's format has no place for it.
_NOT_ALWAYS_SERVED = ("mode_rules", "min_length", "lexicon", "revision")
ADOPT_AGAIN = "If the game's own tools changed it, adopt the folder again."


def published_site(desk: Desk) -> Site | None:
    """Where players fetch puzzles from, if the settings say."""
    location = desk.settings.published
    return site_at(location, desk.workspace.root) if location else None


def require_agreed_settings(desk: Desk) -> None:
    """Raises Refused if two versions of the settings differ on what is served, where or when."""

    def serving_settings(settings: Settings) -> object:
        return settings.look_ahead_days, settings.published, settings.formats, settings.site_files

    if conflict := desk.settings_conflict:
        with contextlib.suppress(BadInput):  # A version that cannot be read may say anything.
            versions = (
                read_settings(desk.workspace.root / n, desk.catalog) for n in conflict.files
            )
            in_use = serving_settings(desk.settings)
            if all(serving_settings(version) == in_use for version in versions):
                return
        raise Refused(
            CONFLICT, f"Handcap cannot tell which publishing settings to use. {conflict.refusal}"
        )


def is_in_our_shape(document: object) -> bool:
    return isinstance(document, dict) and {"schema", "game", "mode", "revision"} <= document.keys()


class Held(NamedTuple):
    """What a served file holds for one slot."""

    entry: object = None  # None if it has nothing
    form: GameFormat | None = None  # by which the entry can be read, if any
    puzzles: tuple[JsonObject, ...] = ()  # the slot's revisions that it could be, oldest first
    stated: int | None = None  # the revision that it gives itself
    is_exact: bool = False  # whether a record has this very document

    @property
    def revisions(self) -> list[int]:
        return sorted({*map(revision_in, self.puzzles)})


def held(desk: Desk, slot: Slot, entry: object, form: GameFormat | None) -> Held:
    """Finds which of a slot's revisions a document is, in a known format or in Handcap's own."""
    if entry is None:
        return Held()
    game = desk.catalog.game(slot[1])
    if not (form and reading.has_a_board(form, entry)):
        kind = FORMAT_TYPES.get(game.name)
        form = kind() if kind and is_in_our_shape(entry) else None
    entry_digest = digest(entry)
    puzzles, is_exact = [], False
    for puzzle, digests in _ever_approved(desk, slot):
        compared = _REVISION_FIELDS if isinstance(form, GridFormat) else tuple(puzzle)
        is_exact |= entry_digest in digests
        if entry_digest in digests or (form and Writer(form, game, puzzle).is_in(entry, *compared)):
            puzzles.append(puzzle)
    fields = reading.read(form, entry) if form else {}
    stated = revision_in(fields) if "revision" in fields else None
    return Held(entry, form, tuple(puzzles), stated, is_exact)


def _ever_approved(desk: Desk, slot: Slot) -> Iterator[tuple[JsonObject, list[str]]]:
    """Every puzzle that the slot has had, even one that lost a conflict, with its digests.

    One that cannot be read is left out, so a file that holds it counts as unknown, and is kept.
    """
    records = [record for record in desk.records.ever(slot_chain(*slot)) if record.has_puzzle]
    for summary in records:
        try:
            record = desk.records.record(summary)
        except BadInput:
            continue
        # A file with no record, or one changed by hand, is kept by whatever amended it.
        if record.action == "amend" and not any(other.holds(summary.former) for other in records):
            with contextlib.suppress(BadInput):
                if isinstance(former := parse_json(record.former or ""), dict):
                    yield former, [summary.former]
        if record.puzzle:
            yield record.puzzle, [d for d in (summary.puzzle, summary.former) if summary.holds(d)]
    if not records and desk.archive.has(*slot):
        with contextlib.suppress(BadInput):
            fields = desk.archive.published(*slot).fields
            yield fields, [digest(fields)]


def places_in(homes: Homes, name: str, document: object) -> dict[Slot, tuple[Place, Home]]:
    """Where a file of this name has each puzzle, by the formats and by what adoption recorded."""
    recorded: dict[Slot, tuple[Place, Home]] = {}
    if base := homes.origins.files.get(name):
        for adopted in base.puzzles:
            slot = adopted.date, adopted.mode
            if origin := homes.origins.of(slot, adopted.digest):
                recorded[slot] = adopted.place, Home(name, origin.form, origin)
    # A format finds a puzzle that has moved in its list, so it counts before the recorded place.
    found: dict[Slot, tuple[Place, Home]] = {}
    claimed = set()
    for form, mode in homes.forms_naming(name):
        for place, date, its_mode in entries(form, name, document):
            if date and its_mode in (None, mode) and place not in claimed and (place or not base):
                claimed.add(place)
                found[date, mode] = place, recorded.get((date, mode), (place, Home(name, form)))[1]
    return {slot: pair for slot, pair in recorded.items() if pair[0] not in claimed} | found


def as_a_puzzle(desk: Desk, slot: Slot, entry: object, form: GameFormat | None) -> JsonObject:
    """A served puzzle in Handcap's keys, completed as adoption would. Raises BadInput."""
    is_ours = form is None or (is_in_our_shape(entry) and not reading.has_a_board(form, entry))
    if is_ours and isinstance(entry, dict):
        return entry
    if form is None:
        raise BadInput("bad_file", "It holds no puzzle.")
    game, fields = desk.catalog.game(slot[1]), reading.read(form, entry)
    approved: JsonObject = {}
    with contextlib.suppress(BadInput):
        approved = desk.archive.published(*slot).fields
    for key in form.NEEDED:
        if key not in fields and key != "bonus":
            theirs = place_text(reading.places_in(form, None).get(key, (key,)))
            raise BadInput("bad_file", f"It has no {quoted(theirs)}, which [{form.TABLE}] names.")
    if isinstance(form, GridFormat):
        approved = {key: approved[key] for key in _NOT_ALWAYS_SERVED if key in approved}
    if isinstance(fields.get("difficulty"), dict) and isinstance(approved.get("difficulty"), dict):
        fields["difficulty"] = approved["difficulty"] | fields["difficulty"]
    puzzle = envelope(game.name, *slot, 1) | approved | fields
    if isinstance(game, Adoptable) and form.keys:
        return game.adopt(slot[1], puzzle, desk.context).fields
    return puzzle


class ServedFile:
    """A file as the site has it, beside what it should be. `content` is None if it is not there."""

    def __init__(self, site: SiteMap, wanted: WantedFile, content: bytes | None) -> None:
        self._site = site
        self.wanted = wanted
        self.content = content
        self.held = functools.cache(self._held)

    @functools.cached_property
    def document(self) -> object:
        """Its JSON, or None if it has none."""
        return _document(self.wanted.name, self.content)

    @functools.cached_property
    def wanted_document(self) -> object:
        return _document(self.wanted.name, self.wanted.content)

    @functools.cached_property
    def is_as_wanted(self) -> bool:
        if self.content is None or self.wanted.content is None:
            return False
        if files.with_own_line_ends(self.content) == files.with_own_line_ends(self.wanted.content):
            return True
        return self.document is not None and self.document == self.wanted_document

    @functools.cached_property
    def places(self) -> dict[Slot, tuple[Place, Home]]:
        return self._places_in(self.document)

    @functools.cached_property
    def _wanted_places(self) -> dict[Slot, tuple[Place, Home]]:
        return self._places_in(self.wanted_document)

    def _places_in(self, document: object) -> dict[Slot, tuple[Place, Home]]:
        if document is None:
            return {}
        if self.wanted.slots:
            home = self.wanted.home(self._site.homes, self.wanted.slots[0])
            if not home.is_shared and home.file == self.wanted.name:
                return {self.wanted.slots[0]: ((), home)}
        found = places_in(self._site.homes, self.wanted.name, document)
        if not found and (slot := slot_of(self.wanted.name)):
            return {slot: ((), Home(self.wanted.name))}
        return found

    @property
    def as_adopted(self) -> set[Slot]:
        """The slots whose entry is still that of the adopted file, adopted itself or not."""
        base = self._site.homes.origins.files.get(self.wanted.name)
        original = self._site.puzzle_files.original(base) if base else None
        places = self._places_in(original)
        return {s for s in places if value_at(original, places[s][0]) == self.entry(s)}

    def entry(self, slot: Slot) -> object:
        return value_at(self.document, self.places[slot][0]) if slot in self.places else None

    def _wanted_entry(self, slot: Slot) -> object:
        places = self._wanted_places
        return value_at(self.wanted_document, places[slot][0]) if slot in places else None

    def _held(self, slot: Slot) -> Held:
        form = self.places[slot][1].form if slot in self.places else None
        return held(self._site.desk, slot, self.entry(slot), form)

    def is_current(self, slot: Slot) -> bool:
        """Whether it has the slot's puzzle as it should."""
        if slot in self.wanted.faults or self.content is None:
            return False
        if self.is_as_wanted:
            return True
        if (entry := self.entry(slot)) is not None and entry == self._wanted_entry(slot):
            return True
        # Nothing recorded which file this puzzle was adopted from, so any true copy will do.
        homes, last = self._site.homes, self._site.desk.records.latest.get(slot_chain(*slot))
        if last and homes.adoption(slot) and not homes.origin(slot):
            return last.revision in self.held(slot).revisions and not self.held(slot).stated
        return False

    def loss_if_replaced(self, slot: Slot) -> str:
        """A sentence if replacing a known puzzle would lose what Handcap never wrote."""
        found, home = self.held(slot), self.wanted.home(self._site.homes, slot)
        if found.puzzles and not (home.form or home.origin or is_in_our_shape(found.entry)):
            return NO_ORIGIN if self._site.homes.adoption(slot) else ""
        if found.is_exact or not found.puzzles or home.template:
            return ""
        if is_in_our_shape(found.entry) and home.form:
            return ""
        expected = self._wanted_entry(slot)
        with contextlib.suppress(BadInput):
            expected = self._site.puzzle_files.entry(slot, home, found.puzzles[-1])
        if home.origin and home.form and home.form.keys:
            known = home.form.key_places
            original = self._site.puzzle_files.original_entry(home.origin)
            theirs, *ours = (outside(each, known) for each in (found.entry, expected, original))
            strange = [p for p in theirs if all(each.get(p) != theirs[p] for each in ours)]
        else:
            strange = [place for place, _ in walk(found.entry) if not has_place(expected, place)]
        if not strange:
            return ""
        key = quoted(place_text(strange[0]))
        return f"The file that is served has a {key} that Handcap did not write. {ADOPT_AGAIN}"

    def has_unknown_parts(self) -> bool:
        """Whether a file of several puzzles has anything but known puzzles and its own wrapper."""
        if self.document is None:
            return self.content is not None
        base = self._site.homes.origins.files.get(self.wanted.name)
        expected = self._site.puzzle_files.original(base) if base else self.wanted_document
        theirs, ours = self._remainder(self.document), self._remainder(expected)
        if base or not isinstance(theirs, dict):
            return bool(theirs != ours and (theirs or ours))
        return any(not has_place(ours, place) for place, _ in walk(theirs))

    def _remainder(self, document: object) -> object:
        """A document without the puzzles that have records, or what follows from the last one."""
        desk, places = self._site.desk, []
        for slot, (place, home) in self._places_in(document).items():
            if slot_chain(*slot) in desk.records.latest or desk.archive.has(*slot):
                places.append(place)
                if form := self._site.homes.form_of(slot[1]) or home.form:
                    places += [*form.wrapper.texts, *form.wrapper.numbers]
        return without(document, places)


def _document(name: str, content: bytes | None) -> object:
    with contextlib.suppress(BadInput):
        return None if content is None else document_in(name, content)
    return None
