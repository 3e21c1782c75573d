"""The tables of handcap.toml that describe a game's files: [game_format] and its two kin."""

import datetime as dt
import functools
import json
import re
from collections.abc import Mapping
from itertools import combinations
from typing import Annotated, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    StrictBool,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from editor.exchange.dates import read_date
from editor.exchange.game_format import patterns
from editor.exchange.game_format.patterns import GameDay
from editor.exchange.game_format.places import Place, place_text, read_place
from editor.exchange.game_format.table_parts import (
    ANY_DAY,
    Extras,
    ListFormat,
    Text,
    bad_setting,
    flattened,
    keys_of_an_object,
    refuse_clashes,
)
from editor.games.catalog import Catalog
from editor.games.models import ANY_CASE, must_be, respelt, tidy_key
from editor.games.protocol import DIFFICULTIES, mode_name
from editor.games.published import JsonObject
from editor.messages.errors import errors_about
from editor.messages.phrases import quoted
from editor.system.locations import bundled

OWN_FILE = "{date}-{mode}.json"
LISTS = ("listed", "bonus", "accepted")  # The last is the first two together.
COUNTS = {f"{name}_count": name for name in LISTS}
OF_A_TILE = ("letter", "row", "column", "index")
_NOT_IN_A_NAME = re.compile(r'[\\:*?"<>|\x00-\x1f]')
_Case = Annotated[Literal["lower", "upper", "title"], ANY_CASE, must_be('"upper" or "lower"')]
_Separator = Annotated[
    str, Field(pattern=r"^[\s/|;,>→-]*$"), must_be("a space, a line break, or one of / | ; , > -")
]
_Names = Annotated[dict[str, str], must_be('a table of names, such as { mini = "small" }')]


FirstDay = Annotated[dt.date | None, BeforeValidator(lambda value: read_date(value))]
TimeZone = Annotated[str | None, BeforeValidator(patterns.read_zone)]


def require_inside_the_site(name: str) -> None:
    """Refuses a path, or a pattern for one, that Handcap must not write to."""
    parts = name.split("/")
    plain = re.sub(r"\{[^{}]*\}", "x", name)
    if _NOT_IN_A_NAME.search(plain) or any(part.strip(". ") == "" for part in parts):
        raise bad_setting("It could lead outside the folder. Use plain names with / between them.")
    if parts[0].lower() == "lexicons":
        raise bad_setting("The folder lexicons/ is kept for the word lists.")
    patterns.require_known(name)


@functools.cache
def puzzle_keys(game: str) -> tuple[str, ...]:
    """The keys of a game's puzzle files, by its published schema."""
    name = "puzzle" if game == "grid" else game
    schema = json.loads((bundled("resources/schemas") / f"{name}.schema.json").read_bytes())
    return tuple(schema["properties"])


class GameFormat(Extras):
    """What every game's format has. With no `keys`, each key keeps Handcap's own name."""

    GAME: ClassVar[str]
    TABLE: ClassVar[str]
    NEEDED: ClassVar[tuple[str, ...]]  # the keys without which there is no puzzle
    WORDS: ClassVar[tuple[str, ...]]  # the keys that hold words, and so follow `case`
    DERIVED: ClassVar[tuple[str, ...]] = ("id", "number", "difficulty.label", "difficulty.score")

    file: Text = OWN_FILE
    # Where a puzzle stands in a file that holds several: "days[]" for a list, or "days.{date}".
    entry: Annotated[str | None, must_be('a key in quotes, such as "days[]"')] = None
    newest_first: Annotated[StrictBool, must_be("true or false")] = False
    wrapper: Extras = Field(default_factory=Extras)  # what such a file has besides its puzzles
    first_day: FirstDay = None
    time_zone: TimeZone = None
    case: _Case = "lower"
    dates: Text = "{date}"  # a pattern, or "number" for 20270301
    ids: Text = "{date}-{mode}"  # a pattern for the key "id"
    modes: _Names = Field(default_factory=dict)
    difficulties: _Names = Field(default_factory=dict)
    keys: dict[str, tuple[Place, ...]] = Field(default_factory=dict)

    @field_validator("file")
    @classmethod
    def _stays_in_the_folder(cls, pattern: str) -> str:
        with errors_about(f"file {quoted(pattern)}"):
            require_inside_the_site(pattern)
        return pattern

    @field_validator("entry")
    @classmethod
    def _one_place(cls, entry: str) -> str:
        with errors_about(f"entry {quoted(entry)}"):
            for step in read_place(entry.removesuffix("[]") or "."):
                patterns.require_known(str(step))
        return entry

    @field_validator("wrapper", mode="before")
    @classmethod
    def _known_wrapper(cls, table: object) -> Extras:
        with errors_about("wrapper"):
            return Extras.read(table, "{ constants = { version = 2 } }")

    @field_validator("dates", "ids")
    @classmethod
    def _whole_dates(cls, pattern: str, info: ValidationInfo) -> str:
        if (info.field_name, pattern) != ("dates", "number"):
            with errors_about(f"{info.field_name} {quoted(pattern)}"):
                patterns.require_a_day(pattern)
        return pattern

    @field_validator("modes")
    @classmethod
    def _distinct_modes(cls, names: dict[str, str]) -> dict[str, str]:
        with errors_about("modes"):
            for theirs in names.values():
                if "/" in theirs or _NOT_IN_A_NAME.search(theirs) or not theirs.strip(". "):
                    raise bad_setting(
                        f"{quoted(theirs)} could lead outside the folder. Use a plain name."
                    )
            return _distinct(respelt(names, mode_name))

    @field_validator("difficulties")
    @classmethod
    def _distinct_difficulties(cls, names: dict[str, str]) -> dict[str, str]:
        with errors_about("difficulties"):
            return _distinct(respelt(names, tidy_key, DIFFICULTIES, "a difficulty"))

    @field_validator("keys", mode="before")
    @classmethod
    def _keys_by_place(cls, table: object) -> dict[str, tuple[Place, ...]]:
        known = [*puzzle_keys(cls.GAME), *cls.DERIVED]
        with errors_about("keys"):
            keys = respelt(dict(flattened(table)), tidy_key, known, "one of Handcap's keys")
            return {
                own: tuple(map(read_place, theirs if theirs and type(theirs) is list else [theirs]))
                for own, theirs in keys.items()
            }

    @model_validator(mode="after")
    def _loses_nothing(self) -> Self:
        if lost := self.lost:
            raise bad_setting(
                f"keys: It has no {lost[0]}, which would be lost. Name the game's key for it."
            )
        places = [(own, place) for own, each in self.keys.items() for place in each]
        extras = [*self.constants, *self.texts, *self.numbers]
        refuse_clashes([*places, *(("a constant", place) for place in extras)])
        return self

    @model_validator(mode="after")
    def _tells_the_days_apart(self) -> Self:
        if not (self.is_a_list or patterns.names_a_day(self.slot_pattern)):
            with errors_about(f"file {quoted(self.file)}"):
                patterns.require_a_day(self.file)
        written = [self.slot_pattern, self.dates, self.ids]
        for extras in (self, self.wrapper):
            written += [*extras.texts.values(), *extras.numbers.values()]
        names = {*self.keys}.union(*map(patterns.names_in, written))
        if self.first_day is None and ("number" in names or self.is_by_position):
            raise bad_setting(
                "Its puzzles go by number, so it needs first_day, the date of puzzle 1."
            )
        if self.time_zone is None and names & patterns.OF_A_ZONE:
            raise bad_setting(
                'A time with an offset needs a time_zone, such as "America/New_York".'
            )
        return self

    @field_serializer("keys")
    def _keys_as_written(self, keys: dict[str, tuple[Place, ...]]) -> JsonObject:
        texts = {own: [*map(place_text, places)] for own, places in keys.items()}
        return {own: each[0] if len(each) == 1 else each for own, each in texts.items()}

    @property
    def lost(self) -> list[str]:
        """Those of the keys that a puzzle needs which this format does not write."""
        return [key for key in self.NEEDED if self.keys and key not in self.keys]

    @property
    def key_places(self) -> list[Place]:
        """Every place at which it has one of Handcap's keys."""
        return [place for places in self.keys.values() for place in places]

    @property
    def names_its_word_list(self) -> bool:
        return not self.keys or "lexicon" in self.keys or "dictionary" in self.keys

    @property
    def sole_mode(self) -> str | None:
        """The one mode that the format is for, if it is not for all of its game's."""
        return None

    @property
    def is_foreign(self) -> bool:
        """Whether it has other keys than Handcap's for what a puzzle needs."""
        places = ((own, self.keys.get(own, ((own,),))[0]) for own in self.NEEDED)
        return bool(self.entry) or any(tidy_key(place_text(at)) != own for own, at in places)

    @property
    def has_definitions(self) -> bool:
        return False

    @property
    def is_a_list(self) -> bool:
        return bool(self.entry and self.entry.endswith("[]"))

    @property
    def entry_steps(self) -> Place:
        """The place of a puzzle in its file, or of the list that it is in. Keys are patterns."""
        return read_place((self.entry or "").removesuffix("[]") or ".")

    @property
    def slot_pattern(self) -> str:
        """The file and the keys inside it that lead to a puzzle, as one pattern."""
        return "/".join([self.file, *map(str, self.entry_steps)])

    @property
    def date_patterns(self) -> dict[Place, str]:
        """The values of a puzzle from which its date can be told."""
        dates = "{year}{month}{day}" if self.dates == "number" else self.dates
        own = {"date": dates, "number": "{number}", "id": self.ids}
        keys = self.keys or {"date": (("date",),)}
        found = {keys[key][0]: pattern for key, pattern in own.items() if key in keys}
        extras = (self.texts | self.numbers).items()
        return found | {place: text for place, text in extras if patterns.names_a_day(text)}

    @property
    def is_by_position(self) -> bool:
        """Whether only its place in a list tells a puzzle's date."""
        is_dated = self.date_patterns or patterns.names_a_day(self.slot_pattern)
        return self.is_a_list and not is_dated

    def day(self, date: dt.date = ANY_DAY, mode: str = "") -> GameDay:
        return GameDay(date, self.modes.get(mode, mode), self.first_day, self.time_zone)

    def file_name(self, date: dt.date, mode: str) -> str:
        return patterns.fill(self.file, self.day(date, mode))

    def slot_named(self, name: str) -> tuple[dt.date, str | None] | None:
        """The date that a file's name gives by this format, and the mode if it gives that."""
        date = patterns.date_in(self.file, name, self.day())
        return (date, self.mode_named(self.file, name)) if date else None

    def mode_named(self, pattern: str, text: str) -> str | None:
        """The mode in a text that a pattern gives, or else the one that the format is for."""
        theirs = (patterns.parts_in(pattern, text) or {}).get("mode")
        return self.own_mode(theirs[0]) if theirs else self.sole_mode

    def own_mode(self, theirs: str) -> str:
        return _own_name(self.modes, theirs)

    def own_difficulty(self, theirs: str) -> str:
        return _own_name(self.difficulties, theirs)

    def as_written(self) -> JsonObject:
        """The table as handcap.toml holds it, without what is the default."""
        table = self.model_dump(mode="json", exclude_defaults=True)
        wrapper = {key: value for key, value in table.get("wrapper", {}).items() if value}
        table["wrapper"] = wrapper
        # What names the files comes first, since it is what a person looks for.
        order = sorted(table, key=lambda key: key not in ("file", "entry", "mode"))
        return {key: table[key] for key in order if table[key] not in ({}, [])}


def _distinct(names: dict[str, str]) -> dict[str, str]:
    for (one, here), (other, there) in combinations(names.items(), 2):
        if here.casefold() == there.casefold():
            raise bad_setting(f"{one} and {other} would both be named {quoted(here)}.")
    return names


def _own_name(names: Mapping[str, str], theirs: str) -> str:
    return next((own for own in names if names[own].casefold() == theirs.casefold()), theirs)


class GridFormat(GameFormat):
    GAME, TABLE = "grid", "game_format"
    NEEDED = ("letters", "listed", "bonus")
    WORDS = (*Catalog().games[GAME].word_keys, "refused")
    DERIVED = (
        *(*GameFormat.DERIVED, "points.listed", "points.bonus", "accepted", *COUNTS),
        *("definition", "theme", "theme.title", "theme.words", "points.total", "refused"),
    )

    mode: Annotated[str | None, must_be("a mode's name in quotes")] = None
    letters: Annotated[
        Literal["rows", "tiles", "grid", "string"] | None,
        ANY_CASE,
        must_be('"rows", "tiles", "grid" or "string"'),
    ] = None
    row_separator: _Separator = ""
    tile_separator: _Separator = ""
    tile_keys: dict[str, str] = Field(default_factory=dict)  # if each tile is an object
    steps: Annotated[
        Literal["index", "row-column", "column-row"],
        ANY_CASE,
        must_be('"index", "row-column" or "column-row"'),
    ] = "index"  # how a path names a tile
    word_case: _Case | None = None  # by default, as `case`
    lists: dict[str, ListFormat] = Field(default_factory=dict)
    # A person's word that the game has one list, and takes no bonus words as such.
    one_list: Annotated[StrictBool, must_be("true or false")] = False

    @field_validator("tile_keys", mode="before")
    @classmethod
    def _known_tile_keys(cls, table: object) -> dict[str, str]:
        with errors_about("tile_keys"):
            keys = keys_of_an_object(table, OF_A_TILE, "something about a tile")
            if "letter" not in keys:
                raise bad_setting('It has no "letter", so the letters would be lost.')
            return keys

    @field_validator("lists", mode="before")
    @classmethod
    def _known_lists(cls, tables: object) -> dict[str, ListFormat]:
        if not isinstance(tables, dict):
            raise bad_setting("lists must hold tables, headed like [game_format.lists.listed].")
        read = {}
        for name, table in respelt(tables, tidy_key, LISTS, "a list").items():
            with errors_about(f"lists.{name}"):
                read[name] = ListFormat.read(table, '{ form = "keys" }')
        return read

    @property
    def lost(self) -> list[str]:
        lost = super().lost
        if self.one_list and self.keys.keys() & {"listed", "accepted"}:
            return [key for key in lost if key not in LISTS]
        lists = [key for key in lost if key in LISTS]
        # Beside all of the words, one list or a mark on each word tells the other.
        if "accepted" in self.keys and (len(lists) < 2 or self.list_format("accepted").mark):
            return [key for key in lost if key not in lists]
        return lost

    @property
    def sole_mode(self) -> str | None:
        return self.mode and mode_name(self.mode)

    @property
    def has_definitions(self) -> bool:
        of_each_word = any("definition" in style.places for style in self.lists.values())
        return of_each_word or "definition" in self.keys

    def step(self, tile: int, size: int) -> int | list[int]:
        """A tile as the game's paths name it."""
        row, column = divmod(tile, size)
        pair = [row, column] if self.steps == "row-column" else [column, row]
        return tile if self.steps == "index" else pair

    def list_format(self, name: str) -> ListFormat:
        return self.lists.get(name) or ListFormat()


class LadderFormat(GameFormat):
    GAME, TABLE = "ladder", "ladder_format"
    NEEDED = ("start", "target")
    WORDS = ("start", "target", "route")
    DERIVED = (*GameFormat.DERIVED, "route_length")

    route_separator: _Separator | None = None  # if the route is one text
    route_omits: Annotated[
        tuple[Literal["start", "target"], ...], must_be('a list of "start" and "target"')
    ] = ()
    target: Annotated[str | None, ANY_CASE] = None  # if the game has one, and its files name none

    @property
    def route_slice(self) -> slice:
        """The part of a route that is written."""
        omits = self.route_omits
        return slice(1 if "start" in omits else None, -1 if "target" in omits else None)

    @property
    def lost(self) -> list[str]:
        if "route" in self.keys:
            return [key for key in super().lost if key in self.route_omits]
        return [key for key in super().lost if not (key == "target" and self.target)]


class BridgeFormat(GameFormat):
    GAME, TABLE = "bridge", "bridge_format"
    NEEDED = ("start", "target", "words", "links")
    WORDS = ("start", "target", "route", "hubs", "barred", "words")


FORMAT_TYPES: dict[str, type[GameFormat]] = {
    kind.GAME: kind for kind in (GridFormat, LadderFormat, BridgeFormat)
}
