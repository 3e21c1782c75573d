"""The site as a function of the workspace: every path and content that should be served."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from editor.desk.core.desk import Desk
from editor.desk.site.homes import Homes, require_sound_names
from editor.desk.site.puzzle_files import PuzzleFiles
from editor.desk.site.templated import Puzzles, Template
from editor.desk.site.wanted import ApprovedPuzzles, Role, WantedFile
from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.reading import read_text
from editor.messages.errors import BadInput
from editor.store import pins
from editor.store.puzzles import Slot
from editor.system.locations import bundled

WORDNET_NOTICE = "WORDNET-LICENSE.txt"


class SiteMap:
    """What one workspace should serve now. Raises BadInput if its settings cannot say."""

    def __init__(self, desk: Desk) -> None:
        require_sound_names(desk)
        self.desk = desk
        self.homes = Homes(desk)
        self.templates = {table: self._template(table) for table in self.homes.templates}
        self.puzzle_files = PuzzleFiles(desk, self.homes)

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
            if (home := self.homes.former(slot)) and self.homes.is_amended(slot):
                former[home.file].append(slot)
        lists: dict[str, WantedFile] = {}
        for name, slots in by_file.items():
            if not self.homes.of(slots[0]).template:
                needed: dict[str, list[Slot]] = defaultdict(list)
                file = self.puzzle_files.fill(
                    WantedFile(name, Role.PUZZLES, slots), puzzles, needed
                )
                yield from self._word_lists(needed, lists)
                yield file
        for name in former.keys() - by_file.keys():
            yield self.puzzle_files.fill(WantedFile(name, Role.FORMER, former[name]), puzzles, {})
        for template in self.templates.values():
            for file in self._templated(template, puzzles, by_file):
                named = re.findall(rb"(?:enable|house|ladder)-[0-9a-f]{8,12}", file.content or b"")
                yield from self._word_lists({name.decode(): file.slots for name in named}, lists)
                yield file
        if self._has_definitions(puzzles):
            yield WantedFile(WORDNET_NOTICE, Role.NOTICE, content=_wordnet_notice())

    @functools.cached_property
    def adopted(self) -> Puzzles:
        """The puzzles of the game's own files, as they were when it was adopted."""
        slots = [
            slot for slot, _ in self.homes.origins.in_date_order() if self.desk.is_taken(*slot)
        ]
        amended = (
            slot for slot in slots if self.homes.is_amended(slot) and self.homes.origin(slot)
        )
        return ApprovedPuzzles(
            self.desk, slots, {slot: self.homes.as_adopted(slot) for slot in amended}
        )

    def replay(self, template: Template) -> dict[str, str]:
        """The first difference in each adopted file that a template is to write, and does not."""
        origins = (self.homes.of(slot) for slot in self.adopted)
        files = {
            h.file: h.origin.file for h in origins if h.origin and h.template == template.table
        }
        return template.replay(self.adopted, {name: file.content for name, file in files.items()})

    def _templated(
        self, template: Template, puzzles: Puzzles, by_file: Mapping[str, list[Slot]]
    ) -> Iterable[WantedFile]:
        """A template's files. `by_file` has the puzzles whose home each file is."""
        homes = self.homes
        is_a_home = any(homes.of(slot).template == template.table for slot in puzzles)
        seen, damaged = {}, {}
        for slot in puzzles:
            # An index must not tell of a day that is not due, even if the game's own file has it.
            if (is_a_home or self.desk.may_be_live(slot[0])) and not homes.of(slot).fault:
                try:
                    seen[slot] = puzzles[slot]
                except BadInput as error:
                    damaged[slot] = error.message
        files = {}
        for name, sharing in template.names([*seen, *damaged]).items():
            if name in by_file:
                file = files[name] = WantedFile(
                    name, Role.PUZZLES, by_file[name], template=template
                )
                file.faults = {slot: damaged[slot] for slot in file.slots if slot in damaged}
                file.content = None if file.faults else self._unchanged_original(file)
            elif readable := [slot for slot in sharing if slot in seen]:
                files[name] = WantedFile(name, Role.EXTRA, readable, template=template)
        changed = [name for name, file in files.items() if not (file.content or file.faults)]
        changed += self._changed_by_other_days(template, seen, files.values())
        for name, (content, _) in template.render(seen, changed).items():
            file = files[name]
            if isinstance(content, BadInput):
                file.content, file.faults[file.slots[-1]] = None, content.message
            elif file.role is Role.PUZZLES and (lost := _left_out(content, file.slots, seen)):
                fault = f"{template.table.template} would leave the puzzle for {lost[0]} out of"
                file.content, file.faults[file.slots[-1]] = None, f"{fault} {name}, its only file."
            else:
                file.content = content
        return files.values()

    def _changed_by_other_days(
        self, template: Template, seen: Puzzles, files: Iterable[WantedFile]
    ) -> list[str]:
        """The adopted files that tell of other days, such as yesterday's answers, and are stale."""
        names = [file.name for file in files if file.content]
        if not (names and template.sees_every_puzzle):
            return []
        before = {slot: self.adopted[slot] for slot in self.adopted if slot in seen}
        if before == seen:
            return []
        then, now = template.render(before, names), template.render(seen, names)
        return [name for name in then if then[name].content != now[name].content]

    def _unchanged_original(self, file: WantedFile) -> bytes | None:
        """An adopted file's own bytes, unless a puzzle in it has since changed, come or gone."""
        homes, base = self.homes, self.homes.origins.files.get(file.name)
        if base is None or len(base.puzzles) != len(file.slots):
            return None
        is_unchanged = all(homes.of(s).origin and not homes.is_amended(s) for s in file.slots)
        return base.content if is_unchanged else None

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
        ours = (
            slot
            for slot in puzzles
            if self.homes.is_amended(slot) or not self.homes.of(slot).origin
        )
        forms = {slot[1]: self.homes.of(slot).form for slot in ours}.values()
        is_templated = any(template.has_definitions for template in self.templates.values())
        return any(is_templated or (form and form.has_definitions) for form in forms)


def serves_its_dictionary(desk: Desk, slot: Slot) -> bool:
    """Whether the site names a puzzle's dictionary. If it does not, the game has its own."""
    site = SiteMap(desk)
    templates = (each for table, each in site.templates.items() if table.mode in (None, slot[1]))
    if any(template.names_a_dictionary for template in templates):
        return True
    home = site.homes.of(slot)
    if home.template or home.fault:
        return False
    return home.form.names_its_word_list if home.form else home.origin is None


def _left_out(content: bytes, slots: list[Slot], puzzles: Puzzles) -> Slot | None:
    """A puzzle whose words are not in a file that should hold it along with others."""
    if len(slots) == 1:
        return None
    words = set(re.findall("[a-z]+", content.decode().lower()))
    for slot in slots:
        puzzle = puzzles[slot]
        if not words.issuperset(puzzle["listed"] if "listed" in puzzle else [puzzle.get("start")]):
            return slot
    return None


def _wordnet_notice() -> bytes:
    """WordNet's licence, which must go with every copy of its definitions."""
    licence = read_text(bundled("lexicons/SOURCES.md")).split("### WordNet 3.0")[1].split("```")[1]
    return f"The definitions in these puzzles are based on WordNet 3.0.\n{licence}".encode()
