"""Which file each puzzle is served in, and how it is written there."""

import datetime as dt
import functools
from collections.abc import Iterable
from typing import NamedTuple

from editor.desk.core.desk import Desk
from editor.exchange.game_format import patterns
from editor.exchange.game_format.site_files import SiteFile
from editor.exchange.game_format.table_parts import ANY_DAY
from editor.exchange.game_format.tables import GameFormat
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, did_you_mean
from editor.messages.phrases import quoted
from editor.store.ledger import slot_chain
from editor.store.lineage import RecordSummary
from editor.store.origins import Origin, Origins
from editor.store.puzzles import Slot, slot_of
from editor.store.workspace import puzzle_name

LEARN = 'Choose "Move a game onto Handcap", or run "handcap format learn".'
NO_ORIGIN = (
    "A puzzle was adopted from it, and Handcap has no record of how the game loads it. "
    "Adopt this folder again, so that amendments and new days reach the game."
)


class Home(NamedTuple):
    """Where one puzzle is served. With none of the optional parts, it is in Handcap's format."""

    file: str
    form: GameFormat | None = None  # by which the file is read, and unless adopted written
    origin: Origin | None = None  # if it is the game's own file
    template: SiteFile | None = None  # if a template writes the file
    fault: str = ""  # if nothing says how to write it

    @property
    def is_shared(self) -> bool:
        """Whether the file is one that may hold other puzzles too."""
        if self.template and not self.template.is_for_each_puzzle:
            return True
        return bool((self.origin and self.origin.place) or (self.form and self.form.entry))


def declared_format(desk: Desk, mode: str) -> GameFormat | None:
    return desk.settings.format_of(desk.catalog.game(mode).name, mode)


def require_sound_names(desk: Desk, forms: Iterable[GameFormat] | None = None) -> None:
    """Refuses formats that name a mode which the team lacks, or give two of its modes one file.

    `forms` are checked in place of those in the settings.
    """
    settings = desk.settings if forms is None else desk.settings.changed(formats=tuple(forms))
    named = [("site_files", file.mode) for file in settings.site_files]
    named += [(f.TABLE, mode) for f in settings.formats for mode in (*f.modes, f.sole_mode)]
    for table, mode in named:
        if mode and mode not in desk.catalog.modes:
            fault = f"{quoted(mode)} is not a mode.{did_you_mean(mode, desk.catalog.modes)}"
            raise BadInput("bad_settings", f"handcap.toml: {table}: {fault}")
    taken: dict[str, tuple[str, GameFormat | None]] = {}
    for mode in dict.fromkeys([*settings.modes, *(mode for _, mode in desk.archive.slots())]):
        form = settings.format_of(desk.catalog.game(mode).name, mode)
        name = puzzle_name(ANY_DAY, mode)
        if form and form.is_a_list and "mode" in form.keys:
            continue
        if form:
            name = patterns.fill(form.slot_pattern, form.day(ANY_DAY, mode))
        other, others_form = taken.setdefault(name.casefold(), (mode, form))
        if other != mode and (form := form or others_form):
            raise BadInput(
                "bad_settings",
                f"handcap.toml: {form.TABLE}: file {quoted(form.file)} gives {other} and {mode} "
                f"one name, such as {name}. Put {{mode}} in it, and give each mode its own name; "
                f'or, if the game has one mode only, say which: mode = "{other}".',
            )


class Homes:
    """The homes of a workspace's puzzles. Raises BadInput if an adoption's file is damaged."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.origins = Origins(desk.workspace)
        self.templates = [file for file in desk.settings.site_files if file.template]
        self.of = functools.cache(self._home)

    def adoption(self, slot: Slot) -> RecordSummary | None:
        """The record that adopted the slot's puzzle, if the puzzle was adopted."""
        first = self._desk.records.latest.get(slot_chain(*slot))
        if first and first.action == "amend":
            chain = reversed(self._desk.records.chain(first.chain))
            first = next((record for record in chain if record.action != "amend"), None)
        return first if first and first.action == "adopt" else None

    def as_adopted(self, slot: Slot) -> JsonObject:
        """The slot's puzzle before any amendment. It is empty if the puzzle was not adopted."""
        adoption = self.adoption(slot)
        return (adoption and self._desk.records.record(adoption).puzzle) or {}

    def is_amended(self, slot: Slot) -> bool:
        last = self._desk.records.latest.get(slot_chain(*slot))
        return last is not None and last.action == "amend"

    def origin(self, slot: Slot) -> Origin | None:
        adoption = self.adoption(slot)
        return adoption and self.origins.of(slot, adoption.former)

    def _home(self, slot: Slot) -> Home:
        form, origin = declared_format(self._desk, slot[1]), self.origin(slot)
        name = form.file_name(*slot) if form else puzzle_name(*slot)
        if origin and (form is None or name == origin.file.path):
            name = origin.file.path
            # Only a declared format can say what goes in a game's one list.
            is_settled = origin.form and not getattr(origin.form, "one_list", False)
            form = origin.form if is_settled or form is None else form
            return Home(name, form, origin, self._template_for(name, slot[1]))
        if form or not (example := self._games_own.get(slot[1])):
            return Home(name, form, None, self._template_for(name, slot[1]))
        if template := self._template_for(example.file.path, slot[1]):
            name = patterns.fill(template.file, self.day(template, slot))
            return Home(name, example.form, None, template)
        label = self._desk.catalog.label(slot[1])
        fault = f"The game keeps {label} in files such as {example.file.path}"
        return Home(name, fault=f"{fault}, and nothing says how to write a new one. {LEARN}")

    def last_file(self, slot: Slot) -> str:
        """A slot's file or, if its puzzle was adopted and then withdrawn, the one it was in."""
        last = self._desk.records.latest.get(slot_chain(*slot))
        origin = self.origins.of(slot, last.former) if last and not last.has_puzzle else None
        return origin.file.path if origin else self.of(slot).file

    def slot_named(self, name: str) -> Slot | None:
        """The slot whose own file would have this name, by a format or as Handcap names it."""
        for form, mode in self.forms_naming(name):
            if named := form.slot_named(name):
                return named[0], mode
        return slot_of(name)

    def former(self, slot: Slot) -> Home | None:
        """The file that a puzzle was adopted from, if its format has since named another."""
        origin = self.origin(slot)
        if origin and origin.file.path != self.of(slot).file:
            return Home(origin.file.path, origin.form, origin)
        return None

    @functools.cached_property
    def _games_own(self) -> dict[str, Origin]:
        """Each mode's latest adopted puzzle, if its name or its keys are not Handcap's."""
        latest = {slot[1]: (slot, origin) for slot, origin in self.origins.in_date_order()}
        return {
            mode: origin
            for mode, (slot, origin) in latest.items()
            if origin.file.path != puzzle_name(*slot) or (origin.form and origin.form.is_foreign)
        }

    def _template_for(self, name: str, mode: str) -> SiteFile | None:
        for template in self.templates:
            if template.mode in (None, mode) and patterns.expression(template.file).fullmatch(name):
                return template
        return None

    def form_of(self, mode: str) -> GameFormat | None:
        """A mode's declared format, or else the one in which its archive was last read."""
        example = self._games_own.get(mode)
        return declared_format(self._desk, mode) or (example and example.form)

    def day(self, template: SiteFile, slot: Slot) -> patterns.GameDay:
        """What a template's file name and puzzle number are worked out from."""
        return template.day(self.form_of(slot[1]), slot, self._first_dates.get(slot[1], slot[0]))

    @functools.cached_property
    def _first_dates(self) -> dict[str, dt.date]:
        return {mode: date for date, mode in reversed(self._desk.archive.slots())}

    def forms_naming(self, name: str) -> list[tuple[GameFormat, str]]:
        """Each format that can give a file this name, with a mode for which it does."""
        pairs = []
        for mode, form in self._forms.items():
            fits = patterns.expression(form.file).fullmatch(name)
            if fits and form.mode_named(form.file, name) in (None, mode):
                pairs.append((form, mode))
        return pairs

    @functools.cached_property
    def _forms(self) -> dict[str, GameFormat]:
        in_use = self._desk.settings.modes
        modes = sorted(self._desk.catalog.modes, key=lambda mode: mode not in in_use)
        return {mode: form for mode in modes if (form := self.form_of(mode))}
