"""The site as a function of the workspace: every path and content that should be served."""

import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial

from editor.desk.core.desk import Desk
from editor.desk.site.homes import Home, Homes, declared_format, require_sound_names
from editor.desk.site.templated import Puzzles, Template, published_definition
from editor.exchange.game_format import amending
from editor.exchange.game_format.entries import SharedFile, entries
from editor.exchange.game_format.json_text import as_text, document_in, rewritten
from editor.exchange.game_format.places import (
    Place,
    outside,
    place_text,
    value_at,
    with_value,
    without,
)
from editor.exchange.game_format.reading import lower
from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.game_format.tables import GameFormat
from editor.exchange.game_format.writing import Writer
from editor.exchange.reading import decode_verbatim, read_text
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.store import pins
from editor.store.formats import digest, encode
from editor.store.ledger import slot_chain
from editor.store.origins import AdoptedFile
from editor.store.puzzles import Slot, parse_puzzle, puzzle_text
from editor.system.locations import bundled

WORDNET_NOTICE = "WORDNET-LICENSE.txt"


class Role(Enum):
    PUZZLES = auto()  # the home of its slots
    FORMER = auto()  # a file that puzzles were adopted from, which is kept up only where it is
    EXTRA = auto()  # any other file that a template writes
    WORD_LIST = auto()
    NOTICE = auto()


@dataclass
class WantedFile:
    """One file as it should be served."""

    name: str
    role: Role
    slots: list[Slot] = field(default_factory=list)  # those that it holds, or is needed by
    content: bytes | None = None  # None if it cannot be made
    faults: dict[Slot, str] = field(default_factory=dict)  # the puzzles that are not in it, and why
    template: Template | None = None  # if one writes it


class ApprovedPuzzles(Mapping[Slot, JsonObject]):
    """Some slots' puzzles as their records have them, each read when it is asked for.

    `instead` has puzzles to give in place of the approved ones.
    """

    def __init__(self, desk: Desk, slots: Iterable[Slot], instead: Puzzles | None = None) -> None:
        self._desk = desk
        self._slots = dict.fromkeys(sorted(slots))
        self._instead = instead or {}

    def __iter__(self) -> Iterator[Slot]:
        return iter(self._slots)

    def __len__(self) -> int:
        return len(self._slots)

    def __contains__(self, slot: object) -> bool:
        return slot in self._slots

    def __getitem__(self, slot: Slot) -> JsonObject:
        if slot in self._instead:
            return self._instead[slot]
        if slot not in self._slots:
            raise KeyError(slot)
        desk = self._desk
        desk.archive.require_readable_records(*slot)
        last = desk.records.latest.get(slot_chain(*slot))
        if last is None or not last.has_puzzle:
            return desk.archive.published(*slot).fields
        with contextlib.suppress(BadInput):  # The file is much quicker to read than the record.
            fields = parse_puzzle(puzzle_text(desk.workspace.puzzle_file(*slot)))
            if digest(fields) == last.puzzle:
                return fields
        return desk.records.record(last).puzzle or {}


class SiteMap:
    """What one workspace should serve now. Raises BadInput if its settings cannot say."""

    def __init__(self, desk: Desk) -> None:
        require_sound_names(desk)
        self.desk = desk
        self.homes = Homes(desk)
        self.templates = {table: self._template(table) for table in self.homes.templates}
        self._parsed: dict[str, object] = {}

    def _template(self, table: SiteFile) -> Template:
        homes = self.homes
        return Template(self.desk, table, partial(homes.day, table), lambda s: homes.of(s).file)

    @functools.cached_property
    def slots(self) -> list[Slot]:
        """The puzzles to serve: those that are due, and any that were adopted in the same file."""
        desk, homes = self.desk, self.homes
        slots = {*desk.archive.slots()}
        for last in desk.records.latest.values():
            if last.has_puzzle and last.date and last.mode in desk.catalog.modes:
                slots.add((last.date, last.mode))
        due = {slot for slot in slots if desk.may_be_live(slot[0])}
        ahead = {slot: homes.of(slot).file for slot in slots - due if homes.of(slot).origin}
        served = {homes.of(slot).file for slot in due} if ahead else set()
        return sorted(due | {slot for slot, name in ahead.items() if name in served})

    def files(self, puzzles: Puzzles | None = None) -> Iterator[WantedFile]:
        """Every file that should be served. Each puzzle's word list comes before it.

        By default that is for all of `slots`. `puzzles` may be fewer, or earlier revisions.
        """
        puzzles = ApprovedPuzzles(self.desk, self.slots) if puzzles is None else puzzles
        by_file, former = defaultdict(list), defaultdict(list)
        for slot in puzzles:
            by_file[self.homes.of(slot).file].append(slot)
            if (home := self.homes.former(slot)) and self.is_amended(slot):
                former[home.file].append(slot)
        lists: dict[str, WantedFile] = {}
        for name, slots in by_file.items():
            if not self.homes.of(slots[0]).template:
                needed: dict[str, list[Slot]] = defaultdict(list)
                file = self._puzzle_file(WantedFile(name, Role.PUZZLES, slots), puzzles, needed)
                yield from self._word_lists(needed, lists)
                yield file
        for name in former.keys() - by_file.keys():
            yield self._puzzle_file(WantedFile(name, Role.FORMER, former[name]), puzzles, {})
        for template in self.templates.values():
            for file in self._templated(template, puzzles, by_file):
                named = re.findall(rb"(?:enable|house|ladder)-[0-9a-f]{8,12}", file.content or b"")
                yield from self._word_lists({name.decode(): file.slots for name in named}, lists)
                yield file
        if self._has_definitions(puzzles):
            yield WantedFile(WORDNET_NOTICE, Role.NOTICE, content=_wordnet_notice())

    def is_amended(self, slot: Slot) -> bool:
        last = self.desk.records.latest.get(slot_chain(*slot))
        return last is not None and last.action == "amend"

    def is_declared(self, slot: Slot) -> bool:
        return declared_format(self.desk, slot[1]) is not None

    def home_in(self, file: WantedFile, slot: Slot) -> Home:
        return (file.role is Role.FORMER and self.homes.former(slot)) or self.homes.of(slot)

    # One puzzle

    def entry(self, slot: Slot, home: Home, puzzle: JsonObject) -> object:
        """A revision of a puzzle as its file should hold it. Raises BadInput."""
        if home.fault:
            raise BadInput("bad_format", home.fault)
        if home.origin is None:
            return self.writer(slot, home.form, puzzle).verified() if home.form else puzzle
        original = value_at(self.original(home.origin.file), home.origin.place)
        before = self.as_adopted(slot)
        if puzzle == before:
            return original
        if home.form is None:
            raise BadInput("bad_format", "Handcap cannot tell where the game's file has its words.")
        if not home.form.keys:
            return puzzle
        if getattr(home.form, "one_list", False) and puzzle["bonus"] and not self.is_declared(slot):
            fault = "The game's file has no place for bonus words."
            raise BadInput(
                "bad_format", f'{fault} To say where they go, run "handcap format learn".'
            )
        places = home.form.keys.get("refused")
        if places and isinstance(refused := lower(value_at(original, places[0])), list):
            accepted = [*puzzle["listed"], *puzzle["bonus"]]
            ever = dict.fromkeys([*refused, *before["listed"], *before["bonus"]])
            before = before | {"refused": refused}
            puzzle = puzzle | {"refused": [word for word in ever if word not in accepted]}
        writers = (self.writer(slot, home.form, each) for each in (before, puzzle))
        return amending.amended(original, *writers)

    def as_adopted(self, slot: Slot) -> JsonObject:
        adoption = self.homes.adoption(slot)
        return (adoption and self.desk.records.record(adoption).puzzle) or {}

    @functools.cached_property
    def adopted(self) -> Puzzles:
        """The puzzles of the game's own files, as they were when it was adopted."""
        slots = [
            slot for slot, _ in self.homes.origins.in_date_order() if self.desk.is_taken(*slot)
        ]
        amended = (slot for slot in slots if self.is_amended(slot) and self.homes.origin(slot))
        return ApprovedPuzzles(self.desk, slots, {slot: self.as_adopted(slot) for slot in amended})

    def replay(self, template: Template) -> dict[str, str]:
        """The first difference in each adopted file that a template is to write, and does not."""
        origins = (self.homes.of(slot) for slot in self.adopted)
        files = {
            h.file: h.origin.file for h in origins if h.origin and h.template == template.table
        }
        return template.replay(self.adopted, {name: file.content for name, file in files.items()})

    def untouched_by_amendment(self, slot: Slot) -> list[str]:
        """An advisory on the numbers in an amended file of the game's own that were not redone."""
        home = self.homes.of(slot)
        if not (home.origin and home.form and self.is_amended(slot)) or home.template:
            return []
        original = value_at(self.original(home.origin.file), home.origin.place)
        known = [place for places in home.form.keys.values() for place in places]
        known += [*home.form.constants, *home.form.texts, *home.form.numbers]
        unknown = outside(original, known).items() if home.form.keys else ()
        keys = [
            quoted(place_text(place)) for place, value in unknown if re.search(r"\d", str(value))
        ]
        if not keys:
            return []
        return [f"Handcap cannot work out {', '.join(keys)}, and left that as it was. Check it."]

    def writer(self, slot: Slot, form: GameFormat, puzzle: JsonObject) -> Writer:
        if "refused" in form.keys and "refused" not in puzzle:
            puzzle = puzzle | {"refused": sorted(self.desk.archive.published(*slot).discards)}
        game = self.desk.catalog.game(slot[1])
        return Writer(form, game, puzzle, partial(published_definition, self.desk, slot[1]))

    def original(self, file: AdoptedFile) -> object:
        if len(file.puzzles) == 1:
            return document_in(file.path, file.content)
        if file.path not in self._parsed:
            self._parsed[file.path] = document_in(file.path, file.content)
        return self._parsed[file.path]

    # One file

    def _puzzle_file(
        self, file: WantedFile, puzzles: Puzzles, needed: dict[str, list[Slot]]
    ) -> WantedFile:
        """Fills in a file's content, and notes in `needed` the word lists that it names."""
        written: dict[Slot, object] = {}
        for slot in file.slots:
            home = self.home_in(file, slot)
            try:
                if home.origin is None or self.is_amended(slot):
                    written[slot] = self.entry(slot, home, puzzle := puzzles[slot])
                elif home.form is None or home.form.names_its_word_list:
                    puzzle = puzzles[slot]
                else:
                    continue
                for version in self._lists_named(slot, home, puzzle, written.get(slot)):
                    needed.setdefault(version, []).append(slot)
            except BadInput as error:
                file.faults[slot] = error.message
        home = self.home_in(file, file.slots[0])
        try:
            if home.is_shared or home.origin:
                file.content = self._with_entries(file, written)
            elif written:
                [document] = written.values()
                if home.form is None and isinstance(document, dict):
                    file.content = encode(document)
                else:
                    file.content = f"{as_text(document)}\n".encode()
        except BadInput as error:
            file.faults |= dict.fromkeys(written or file.slots[-1:], error.message)
        if not home.is_shared and file.faults:
            file.content = None
        return file

    def _lists_named(self, slot: Slot, home: Home, puzzle: JsonObject, entry: object) -> list[str]:
        if home.form and not home.form.names_its_word_list:
            return []
        text = (home.origin.file.text or "") if home.origin and entry is None else None
        pinned = self.desk.catalog.game(slot[1]).puzzle_type(puzzle).pinned
        return [version for version in pinned if text is None or version in text]

    def _with_entries(self, file: WantedFile, written: dict[Slot, object]) -> bytes | None:
        """The game's own file, or a new one, with these puzzles changed or added."""
        base = self.homes.origins.files.get(file.name)
        gone = self._withdrawn_from(base, file) if base and file.role is Role.PUZZLES else {}
        if base and not (written or gone):
            return base.content
        original = document = self.original(base) if base else None
        # A file that was adopted again may hold puzzles that Handcap had put there.
        places = {(each.date, each.mode): each.place for each in base.puzzles} if base else {}
        new = {}
        for slot, entry in written.items():
            if slot in places:
                document = with_value(document, places[slot], entry)
            else:
                new[slot] = entry
        if removed := [place for slot, place in gone.items() if slot not in written]:
            document = self._without_entries(file, document, removed)
        shared = SharedFile(file.name, document)
        for slot, entry in new.items():
            form = self.homes.of(slot).form
            assert form is not None
            try:
                shared.add(form, *slot, entry)
            except BadInput as error:
                file.faults[slot] = error.message
        held = [slot for slot in file.slots if slot not in file.faults or slot not in new]
        if shared.document is None or not held:
            return None
        form = self.homes.of(held[-1]).form if new else None
        document = shared.wrapped(form, *held[-1], is_new=not base) if form else shared.document
        if base is None:
            return f"{as_text(document)}\n".encode()
        if document == original:
            return base.content
        return rewritten(file.name, base.text or decode_verbatim(base.content), document).encode()

    def _withdrawn_from(self, base: AdoptedFile, file: WantedFile) -> dict[Slot, Place]:
        """The puzzles that were adopted from a file of several, and are no longer to be in it."""
        kept = {slot for slot in file.slots if self.homes.of(slot).origin}
        gone = {}
        for adopted in base.puzzles if len(base.puzzles) > 1 or base.puzzles[0].place else ():
            slot = adopted.date, adopted.mode
            if slot not in kept and not self.homes.former(slot):
                records = self.desk.records.ever(slot_chain(*slot))
                if any(record.former == adopted.digest for record in records):
                    gone[slot] = adopted.place
        return gone

    def _without_entries(self, file: WantedFile, document: object, places: list[Place]) -> object:
        form = self.homes.of(file.slots[0]).form
        if form and form.is_by_position:
            tail = [entry.place for entry in entries(form, file.name, document)][-len(places) :]
            if set(tail) != set(places):
                fault = "The game counts days by their place in the list, and one was withdrawn."
                raise BadInput("bad_format", f"{fault} Approve another puzzle for that day.")
        return without(document, places)

    def _templated(
        self, template: Template, puzzles: Puzzles, by_file: Mapping[str, list[Slot]]
    ) -> Iterator[WantedFile]:
        """A template's files. One that was adopted stays as it is until a puzzle in it changes."""
        is_a_home = any(self.homes.of(slot).template == template.table for slot in puzzles)
        # An index must not tell of a day that is not due, even if the game's own file has it.
        slots = [slot for slot in puzzles if is_a_home or self.desk.may_be_live(slot[0])]
        seen = {}
        for slot in slots:
            with contextlib.suppress(BadInput):  # Its own file reports a puzzle that is damaged.
                if not self.homes.of(slot).fault:
                    seen[slot] = puzzles[slot]
        files = {}
        for name, sharing in template.names(list(seen)).items():
            role = Role.PUZZLES if name in by_file else Role.EXTRA
            file = files[name] = WantedFile(
                name, role, by_file.get(name, sharing), template=template
            )
            base = self.homes.origins.files.get(name)
            as_adopted = [
                s for s in file.slots if self.homes.of(s).origin and not self.is_amended(s)
            ]
            if (
                base
                and role is Role.PUZZLES
                and len(base.puzzles) == len(file.slots) == len(as_adopted)
            ):
                file.content = base.content
        changed = [name for name, file in files.items() if file.content is None]
        for name, (content, _) in template.render(seen, changed).items():
            if isinstance(content, BadInput):
                files[name].faults[files[name].slots[-1]] = content.message
            else:
                files[name].content = content
        yield from files.values()

    def _word_lists(
        self, needed: Mapping[str, list[Slot]], made: dict[str, WantedFile]
    ) -> Iterator[WantedFile]:
        """The word lists that are not yet `made`. Each notes all the puzzles that need it."""
        for version, slots in needed.items():
            if version in made:
                made[version].slots += slots
                continue
            file = made[version] = WantedFile(f"lexicons/{version}.json", Role.WORD_LIST, [*slots])
            try:
                words = pins.read_published(self.desk.workspace.approved, version)
                file.content = pins.encoded(version, words)
            except BadInput as error:
                file.faults[slots[0]] = error.message
            yield file

    def _has_definitions(self, puzzles: Puzzles) -> bool:
        """Whether any file has definitions that Handcap wrote."""
        ours = (slot for slot in puzzles if self.is_amended(slot) or not self.homes.of(slot).origin)
        forms = {slot[1]: self.homes.of(slot).form for slot in ours}.values()
        is_templated = any(template.has_definitions for template in self.templates.values())
        return any(is_templated or (form and form.has_definitions) for form in forms)


def _wordnet_notice() -> bytes:
    """WordNet's licence, which must go with every copy of its definitions."""
    licence = read_text(bundled("lexicons/SOURCES.md")).split("### WordNet 3.0")[1].split("```")[1]
    return f"The definitions in these puzzles are based on WordNet 3.0.\n{licence}".encode()
