"""The content of a file of puzzles that a format, and not a template, describes.

A new puzzle is written by its format. An adopted one is the game's own text until it is amended,
and then only its words change, with what follows from them.
"""

import re
from functools import partial

from editor.desk.core.desk import Desk
from editor.desk.site.homes import LEARN, Home, Homes, declared_format
from editor.desk.site.templated import Puzzles, published_definition
from editor.desk.site.wanted import Role, WantedFile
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
from editor.exchange.game_format.tables import GameFormat
from editor.exchange.game_format.writing import Writer
from editor.exchange.reading import decode_verbatim
from editor.games.published import JsonObject
from editor.messages.errors import BadInput
from editor.messages.phrases import quoted
from editor.store.formats import encode
from editor.store.ledger import slot_chain
from editor.store.origins import AdoptedFile, Origin
from editor.store.puzzles import Slot


class PuzzleFiles:
    def __init__(self, desk: Desk, homes: Homes) -> None:
        self._desk = desk
        self._homes = homes
        self._parsed: dict[str, object] = {}

    def original(self, file: AdoptedFile) -> object:
        """An adopted file's JSON. One with several puzzles is parsed only once."""
        if len(file.puzzles) == 1:
            return document_in(file.path, file.content)
        if file.path not in self._parsed:
            self._parsed[file.path] = document_in(file.path, file.content)
        return self._parsed[file.path]

    # One puzzle

    def original_entry(self, origin: Origin) -> object:
        return value_at(self.original(origin.file), origin.place)

    def entry(self, slot: Slot, home: Home, puzzle: JsonObject) -> object:
        """A revision of a puzzle as its file should hold it. Raises BadInput."""
        if home.fault:
            raise BadInput("bad_format", home.fault)
        if home.origin is None:
            return self._writer(slot, home.form, puzzle).verified() if home.form else puzzle
        original = self.original_entry(home.origin)
        before = self._homes.as_adopted(slot)
        if puzzle == before:
            return original
        if home.form is None:
            raise BadInput("bad_format", "Handcap cannot tell where the game's file has its words.")
        if not home.form.keys:
            return puzzle
        has_one_list = getattr(home.form, "one_list", False)
        if has_one_list and puzzle["bonus"] and not declared_format(self._desk, slot[1]):
            raise BadInput("bad_format", f"The game's file has no place for bonus words. {LEARN}")
        places = home.form.keys.get("refused")
        if places and isinstance(refused := lower(value_at(original, places[0])), list):
            accepted = [*puzzle["listed"], *puzzle["bonus"]]
            ever = dict.fromkeys([*refused, *before["listed"], *before["bonus"]])
            before = before | {"refused": refused}
            puzzle = puzzle | {"refused": [word for word in ever if word not in accepted]}
        writers = (self._writer(slot, home.form, each) for each in (before, puzzle))
        return amending.amended(original, *writers)

    def _writer(self, slot: Slot, form: GameFormat, puzzle: JsonObject) -> Writer:
        if "refused" in form.keys and "refused" not in puzzle:
            puzzle = puzzle | {"refused": sorted(self._desk.archive.published(*slot).discards)}
        game = self._desk.catalog.game(slot[1])
        return Writer(form, game, puzzle, partial(published_definition, self._desk, slot[1]))

    def untouched_by_amendment(self, slot: Slot) -> list[str]:
        """An advisory on the numbers in an amended file of the game's own that were not redone."""
        home = self._homes.of(slot)
        if not (home.origin and home.form and self._homes.is_amended(slot)) or home.template:
            return []
        original = self.original_entry(home.origin)
        known = home.form.key_places
        for form in filter(None, (home.form, declared_format(self._desk, slot[1]))):
            known += [*form.constants, *form.texts, *form.numbers]
        unknown = outside(original, known).items() if home.form.keys else ()
        keys = [
            quoted(place_text(place)) for place, value in unknown if re.search(r"\d", str(value))
        ]
        if not keys:
            return []
        return [f"Handcap cannot work out {', '.join(keys)}, and left that as it was. Check it."]

    # One file

    def fill(self, file: WantedFile, puzzles: Puzzles, needed: dict[str, list[Slot]]) -> WantedFile:
        """Fills in a file's content, and notes in `needed` the word lists that it names."""
        written: dict[Slot, object] = {}
        for slot in file.slots:
            home = file.home(self._homes, slot)
            try:
                if home.origin is None or self._homes.is_amended(slot):
                    written[slot] = self.entry(slot, home, puzzle := puzzles[slot])
                elif home.form is None or home.form.names_its_word_list:
                    puzzle = puzzles[slot]
                else:
                    continue
                for version in self._lists_named(slot, home, puzzle, written.get(slot)):
                    needed.setdefault(version, []).append(slot)
            except BadInput as error:
                file.faults[slot] = error.message
        home = file.home(self._homes, file.slots[0])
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
        pinned = self._desk.catalog.game(slot[1]).puzzle_type(puzzle).pinned
        return [version for version in pinned if text is None or version in text]

    def _with_entries(self, file: WantedFile, written: dict[Slot, object]) -> bytes | None:
        """The game's own file, or a new one, with these puzzles changed or added."""
        base = self._homes.origins.files.get(file.name)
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
            form = self._homes.of(slot).form
            assert form is not None
            try:
                shared.add(form, *slot, entry)
            except BadInput as error:
                file.faults[slot] = error.message
        held = [slot for slot in file.slots if slot not in file.faults or slot not in new]
        if shared.document is None or not held:
            return None
        form = self._homes.of(held[-1]).form if new else None
        document = shared.wrapped(form, *held[-1], is_new=not base) if form else shared.document
        if base is None:
            return f"{as_text(document)}\n".encode()
        if document == original:
            return base.content
        return rewritten(file.name, base.text or decode_verbatim(base.content), document).encode()

    def _withdrawn_from(self, base: AdoptedFile, file: WantedFile) -> dict[Slot, Place]:
        """The puzzles that were adopted from a file of several, and are no longer to be in it."""
        kept = {slot for slot in file.slots if self._homes.of(slot).origin}
        gone = {}
        for adopted in base.puzzles if len(base.puzzles) > 1 or base.puzzles[0].place else ():
            slot = adopted.date, adopted.mode
            if slot not in kept and not self._homes.former(slot):
                records = self._desk.records.ever(slot_chain(*slot))
                if any(record.former == adopted.digest for record in records):
                    gone[slot] = adopted.place
        return gone

    def _without_entries(self, file: WantedFile, document: object, places: list[Place]) -> object:
        form = self._homes.of(file.slots[0]).form
        if form and form.is_by_position:
            tail = [entry.place for entry in entries(form, file.name, document)][-len(places) :]
            if set(tail) != set(places):
                fault = "The game counts days by their place in the list, and one was withdrawn."
                raise BadInput("bad_format", f"{fault} Approve another puzzle for that day.")
        return without(document, places)
