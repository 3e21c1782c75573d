"""Reads one board's document: in Handcap's keys, in the team's format, or else by inference."""

import contextlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from editor.exchange.boards import ends, slots
from editor.exchange.boards.inference import infer_grid, ladder_in, plain_board
from editor.exchange.boards.slots import GIVE_THE_MODE, BoardOrigin
from editor.exchange.boards.splitting import Part, Splitter
from editor.exchange.dates import date_text
from editor.exchange.game_format import reading
from editor.exchange.game_format.places import Place, outside, own_place, place_text, value_at, walk
from editor.exchange.game_format.tables import FORMAT_TYPES, GameFormat, GridFormat
from editor.exchange.reading import tidy_keys
from editor.games.abilities import Traceable
from editor.games.catalog import Catalog
from editor.games.models import tidy_key
from editor.games.protocol import Mode, mode_name
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, nearest
from editor.messages.phrases import quoted

ENVELOPE_KEYS = ("mode", "date", "game", "id")
_NOTHING: Mapping[str, Any] = MappingProxyType({})
_OPTIONAL = ("date", "mode", "bonus", "word_of_the_day", "min_length")
_LONGEST_NAME = 40
NOT_AN_OBJECT = "A board must be a JSON object, between { and }."
NO_BOARD = "No board was found in it: none of its fields has the letters of a square of 3 to 6."


class ReadBoard(NamedTuple):
    """A board under Handcap's keys, before it is known to be a sound one."""

    fields: JsonObject
    origins: Mapping[str, str] = _NOTHING  # for a key that was worked out, where it came from
    unread: Mapping[str, Any] = _NOTHING  # what is in none of the fields, by the file's own keys
    form: GameFormat | None = None  # the team's, or the one that was inferred

    def not_among(self, used: Collection[str]) -> list[str]:
        """The file's keys that are of no use to a caller who takes only these."""
        unused = (key for key in self.fields if key not in used)
        return [*(self.origins.get(key, key).strip('"') for key in unused), *self.unread]

    def how(self, used: Collection[str]) -> str:
        """How it was read, in a few words. Empty if it is all in Handcap's own keys."""
        origins = ((key, self.origins[key]) for key in self.origins if key in used)
        return ", ".join(f"{key.replace('_', ' ')} from {origin}" for key, origin in origins)


def slip_among(fields: JsonObject, known: Collection[str]) -> tuple[str, str] | None:
    """A key that looks like a slip for a missing one of Handcap's, with the one that was meant."""
    missing = [key for key in known if key not in fields and key not in ("game", "id")]
    for key, value in fields.items():
        meant = None if key in known else nearest(key[:40], missing)
        # "data" and "rate" are only slips if they hold something like a date.
        if meant and (meant != "date" or (isinstance(value, str) and re.search("[0-9]{4}", value))):
            return key, meant
    return None


@dataclass(frozen=True)
class BoardReader:
    """Reads boards for one team: by its modes, those of them that it uses, and its formats."""

    catalog: Catalog = field(default_factory=Catalog)
    enabled: Collection[str] = ()
    formats: Sequence[GameFormat] = ()

    @property
    def _grid(self) -> Traceable:
        return next(game for game in self.catalog.games.values() if isinstance(game, Traceable))

    def mode_named(self, value: object) -> str | None:
        """The mode that a value names, by the game's name for it or by Handcap's."""
        if not isinstance(value, str) or len(value) > _LONGEST_NAME:
            return None
        names = [*(form.own_mode(value) for form in self.formats), value]
        return next((mode.name for mode in map(self.catalog.find, names) if mode), None)

    def has_ends(self, mode: str | None) -> bool:
        """Whether a mode's boards are a start and a target."""
        return bool(mode and tuple(self.catalog.game(mode).proposal_keys[:2]) == ends.ENDS)

    def is_board(self, value: object) -> bool:
        return bool(plain_board(value, self._grid))

    def parts(self, value: object, source: BoardOrigin) -> list[Part]:
        """A document's boards, each as a document of its own."""
        has_ends = self.has_ends(self.mode_named(source.mode))

        def is_whole(value: object) -> bool:
            if not isinstance(value, dict):
                return bool(self.format_of(value))
            mode = self.mode_named(value_at(value, own_place(value, "mode") or ("mode",)))
            if mode and own_place(value, self.catalog.game(mode).proposal_keys[0]):
                return True
            if self.format_of(value):
                return True
            if mode or source.mode:
                return (self.has_ends(mode) if mode else has_ends) and ends.shows_ends(value)
            return source.has_shipped and ends.looks_like_a_ladder(value)

        return Splitter(is_whole, self.is_board, lambda v: bool(self.mode_named(v))).parts(value)

    def read(self, document: object, source: BoardOrigin, *, keeps: bool = True) -> ReadBoard:
        """One board. With `keeps`, one that is in Handcap's keys keeps its other keys too."""
        form = self.format_of(document)
        if keeps and isinstance(document, dict) and self._is_ours(tidy_keys(document), form):
            return ReadBoard(tidy_keys(document))
        if form:
            return self._with_slot(_by_format(form, document), form, source)
        if not isinstance(document, dict):
            raise BadInput("bad_json", NOT_AN_OBJECT)
        if form := self._agreed(document, source) or self.inferred(document, source):
            return self._with_slot(_as_inferred(form, document, keeps=keeps), form, source)
        if not (own_place(document, "mode") or own_place(document, "letters")):
            raise BadInput("bad_file", f"{NO_BOARD} For a ladder or a bridge, {GIVE_THE_MODE}.")
        # It is meant to be in Handcap's keys, and the next reader names what is wrong with them.
        return ReadBoard({"mode": source.mode} | tidy_keys(document))

    def _is_ours(self, fields: JsonObject, form: GameFormat | None) -> bool:
        """Whether there is nothing to work out: Handcap wrote it, or any other key is a slip."""
        if not (mode := self.catalog.find(fields.get("mode"))):
            return False
        game = self.catalog.game(mode.name)
        known, has_board = (*ENVELOPE_KEYS, *game.proposal_keys), game.proposal_keys[0] in fields
        if form:
            return has_board and "schema" in fields and bool(form.keys)
        slip = slip_among(fields, known)
        is_plain = all(key in known and _is_flat(value) for key, value in fields.items())
        return (
            game.name not in FORMAT_TYPES
            or (has_board and (is_plain or ("schema" in fields and "game" in fields)))
            or bool(slip and slip[1] not in slip[0])  # "dateId" is another name, and no slip.
        )

    def format_of(self, document: object) -> GameFormat | None:
        fitting = (
            form
            for form in self.formats
            if (form.keys or own_place(document, "schema")) and reading.fits(form, document)
        )
        return max(fitting, key=lambda form: len(form.keys), default=None)

    def _agreed(self, document: JsonObject, source: BoardOrigin) -> GameFormat | None:
        """The reading of the puzzles that a document came with, if it has those fields too."""
        for form in source.agreed:
            values = {own: value_at(document, places[0]) for own, places in form.keys.items()}
            if isinstance(form, GridFormat):
                lists = [values[name] for name in ("listed", "accepted") if name in values]
                has_lists = bool(lists) and None not in lists
                fits = has_lists and bool(self._grid.tiles_in(values.get("letters")))
            else:
                fits = any(values.get(own) for own in ("start", "route"))
            if fits:
                kept = (own for own in values if values[own] is not None or own not in _OPTIONAL)
                keys = {own: form.keys[own] for own in kept}
                is_dated_otherwise = "date" in form.keys and "date" not in keys
                if is_dated_otherwise and (
                    place := slots.infer_date(document, source.date, source.answers)
                ):
                    keys = {"date": (place,)} | keys
                return form.model_copy(update={"keys": keys})
        return None

    def inferred(self, document: JsonObject, source: BoardOrigin) -> GameFormat | None:
        """The format that a document shows by its content, or None if it has no board."""
        modes = {p: mode for p, value in walk(document) if (mode := self.mode_named(value))}
        own = own_place(document, "mode")
        mode = modes.get(own or ()) or (source.mode and self.catalog.mode(source.mode).name)
        form: GameFormat | None = None
        is_a_ladder = not mode and self._shows_a_ladder(document, source)
        if not (self.has_ends(mode) or is_a_ladder):
            form = infer_grid(document, self._grid, source.answers)
        if form:
            fitting = self._fitting(value_at(document, form.keys["letters"][0]))
            named = own or next((place for place in modes if modes[place] in fitting), None)
            named = named or slots.named_like_a_mode(document)
        else:
            named = own or next((place for place in modes if self.has_ends(modes[place])), None)
            mode = modes.get(named or ()) or mode or source.mode_among(self.catalog.modes)
            mode = "ladder" if is_a_ladder and not self.has_ends(self.mode_named(mode)) else mode
            if not (mode and self.has_ends(self.mode_named(mode))):
                return None
            game = self.catalog.game(mode).name
            found = ends.infer_ends(document, source.answers, is_a_ladder=game == "ladder")
            form = FORMAT_TYPES[game].model_construct(
                keys={own: (found[own],) for own in (*ends.ENDS, "route") if own in found}
            )
            if omitted := ends.omitted_from_route(document, found):
                form = form.model_copy(update={"route_omits": omitted})
        dated = slots.infer_date(document, source.date, source.answers)
        slot = {key: (place,) for key, place in (("date", dated), ("mode", named)) if place}
        return form.model_copy(update={"keys": slot | form.keys}) if form.keys else None

    def _shows_a_ladder(self, document: JsonObject, source: BoardOrigin) -> bool:
        """Whether a document that names no mode has a ladder's route or ends, and no grid."""
        fields = dict(walk(document))
        holders = [value for value in fields.values() if isinstance(value, dict)]
        words = set(ends.words_in(document).values())
        for value in fields.values():
            # A faulty route of three short words makes a board too, but it runs between the ends.
            is_a_route = isinstance(value, list) and {*map(str.lower, map(str, value))} >= words
            if self.is_board(value) and not (is_a_route and len(words) > 1):
                return False
        has_route = any(map(ladder_in, fields.values()))
        return has_route or (source.has_shipped and any(map(ends.looks_like_a_ladder, holders)))

    def _fitting(self, letters: object) -> dict[str, Mode]:
        board = self._grid.tiles_in(letters)
        return {mode.name: mode for mode in self._grid.modes_for(board)} if board else {}

    def _with_slot(self, board: ReadBoard, form: GameFormat, source: BoardOrigin) -> ReadBoard:
        """The board with a mode, and with any date that only its file's name gives."""
        given, slot = board.fields.get("mode"), source.slot_by(form)
        mode, origin = self._mode_of(board, form, source)
        fields, origins = board.fields | {"mode": mode}, dict(board.origins)
        if origin:
            origins["mode"] = origin
        named = slot[0].isoformat() if slot else source.date
        # A board that is wholly in Handcap's keys is undated if it says no date.
        if origins and named and "date" not in fields:
            fields["date"], origins["date"] = named, slots.THE_NAME
        theirs = reading.places_in(form, None).get("mode", ("mode",))
        unread = {place_text(theirs): given} if origin and given else {}
        return ReadBoard(fields, origins, {**board.unread, **unread}, form)

    def _mode_of(
        self, board: ReadBoard, form: GameFormat, source: BoardOrigin
    ) -> tuple[object, str]:
        """A board's mode and, unless the board itself names it, where that comes from."""
        given, slot = board.fields.get("mode"), source.slot_by(form)
        if mode := self.mode_named(given):
            return mode, ""
        if form in self.formats and (mode := self.mode_named(slot and slot[1])):
            return mode, slots.THE_NAME
        if source.mode:
            return self.catalog.mode(source.mode).name, source.mode_from
        if not isinstance(form, GridFormat):
            return self.catalog.games[form.GAME].modes[0].name, "its keys"
        tiles = self._grid.tiles_in(board.fields.get("letters"))
        # Among Handcap's own keys, a mode that it does not know is a slip to be named.
        is_a_slip = not board.origins or nearest(mode_name(given), self.catalog.modes)
        if not tiles or (given and is_a_slip):
            return given, ""
        fitting, hint = self._fitting(tiles), source.mode_among(self.catalog.modes)
        for origin, names in (
            (f"[{form.TABLE}]", [form.sole_mode]),
            ("its keys", map(self.mode_named, reading.places_in(form, None).get("letters", ()))),
            (slots.THE_NAME, [hint]),
        ):
            if mode := next((name for name in names if name in fitting), None):
                return mode, origin
        found = slots.mode_that_fits(
            [*fitting.values()], len(tiles), f"{given} {hint}", self.enabled
        )
        return found.name, slots.BY_SIZE


def _is_flat(value: object) -> bool:
    return not isinstance(value, dict) and not isinstance(value_at(value, (0,)), dict)


def _by_format(form: GameFormat, document: object) -> ReadBoard:
    # A wrapper's key may have given it a date or a mode.
    slot = {key: value for key in ("date", "mode") if (value := value_at(document, (key,)))}
    places = [place for each in form.keys.values() for place in each]
    slot = {k: value for k, value in slot.items() if (k,) not in (*places, *form.constants)}
    used = [*places, *form.constants, *form.texts, *form.numbers, *((key,) for key in slot)]
    places_by_key = reading.places_in(form, document)
    board = places_by_key.get(form.NEEDED[0]) or places_by_key["route"]
    origins = {form.NEEDED[0]: f'"{place_text(board)}" and the rest by [{form.TABLE}]'}
    unread = _unread(form, document, used) if form.keys else {}
    return ReadBoard(slot | reading.read(form, document), origins, unread)


def _as_inferred(form: GameFormat, document: JsonObject, *, keeps: bool) -> ReadBoard:
    places, fields = reading.places_in(form, document), reading.read(form, document)
    # A list or an end that has no field of its own comes from the one that holds them all.
    whole = places.get("accepted") or places.get("route", ())
    origins = {
        key: f'"{place_text(places.get(key, whole))}"'
        for key in fields
        if own_place(document, key) != places.get(key, ())
    }
    if "date" in origins:
        fields["date"] = date_text(fields["date"])
    if "target" in places and not fields.get("target"):
        fault = f"Its target, {quoted(place_text(places['target']))}, cannot be read."
        if places["target"] != own_place(document, "target"):
            raise BadInput("bad_letters", f"{fault} Give it a word.")
    unread = _unread(form, document, places.values())
    if form.NEEDED[0] not in origins:
        # Beside Handcap's own key for the board, its other keys hold whatever was inferred.
        for key in document:
            is_meant = keeps or tidy_key(key) in (*form.NEEDED, "date")
            if is_meant and place_text((key,)) in unread and tidy_key(key) not in fields:
                fields[tidy_key(key)] = unread.pop(place_text((key,)))
    return ReadBoard(fields, origins, unread)


def _unread(form: GameFormat, document: object, used: Collection[Place]) -> dict[str, Any]:
    unread = {place_text(place): value for place, value in outside(document, used).items()}
    if isinstance(form, GridFormat):
        place = reading.places_in(form, document).get("letters", ())
        tile = value_at(document, (*place, 0, 0)) or value_at(document, (*place, 0))
        if isinstance(tile, dict) and not form.tile_keys:
            others = (key for key, value in tile.items() if not str(value).isalpha())
            unread |= {f"{place_text(place)}[].{key}": None for key in others}
        for name, style in form.lists.items():
            place = reading.places_in(form, document).get(name, ())
            with contextlib.suppress(BadInput):
                for _, entry in reading.entries_in(style, value_at(document, place))[:1]:
                    extra = outside(entry, [*style.places.values()])
                    unread |= {f"{place_text(place)}[].{place_text(p)}": None for p in extra}
                    is_bare = not (style.value or isinstance(entry, dict | bool))
                    if style.form == "keys" and is_bare and not extra:
                        unread[f"{place_text(place)}[]"] = None
    return unread
