"""The parts that a format's table is made of: how a list is written, and the game's other keys."""

import datetime as dt
import json
import re
from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)

from editor.exchange.game_format import patterns
from editor.exchange.game_format.patterns import GameDay
from editor.exchange.game_format.places import Place, overlap, place_text, read_place
from editor.games.models import ANY_CASE, SettingsTable, must_be, respelt, tidy_key
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted

ANY_DAY = dt.date(2027, 1, 4)
MARKS = ("is_listed", "is_bonus", "verdict")  # Any of these tells which list a word is in.
OF_A_WORD = ("word", "path", "points", "length", "definition", *MARKS)
Text = Annotated[str, must_be("text in quotes")]


def bad_setting(message: str) -> BadInput:
    return BadInput("bad_settings", message)


def flattened(table: object, above: str = "") -> Iterator[tuple[str, Any]]:
    """A table's values by their dotted keys, since TOML makes a nested table of `a.b = 1`."""
    if not isinstance(table, dict):
        raise bad_setting(
            f'It must be a table, such as {{ date = "printDate" }}, not {quoted(table)}.'
        )
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from flattened(value, f"{above}{key}.")
        else:
            yield f"{above}{key}", value


def refuse_clashes(named: list[tuple[str, Place]]) -> None:
    for (one, here), (other, there) in combinations(named, 2):
        # An object and a list cannot stand at one place either.
        split = next((pair for pair in zip(here, there, strict=False) if pair[0] != pair[1]), None)
        if overlap(here, there) or (split and type(split[0]) is not type(split[1])):
            where = quoted(place_text(min(here, there, key=len)))
            raise bad_setting(f"{one} and {other} both go at {where}, so one would be lost.")


def keys_of_an_object(table: object, known: tuple[str, ...], kind: str) -> dict[str, str]:
    keys = respelt(dict(flattened(table)), tidy_key, known, kind)
    refuse_clashes([(own, read_place(theirs)) for own, theirs in keys.items()])
    return keys


class ListFormat(SettingsTable):
    """How one list of words is written."""

    form: Annotated[
        Literal["strings", "objects", "keys", "by-length", "text"],
        ANY_CASE,
        must_be('"strings", "objects", "keys", "by-length" or "text"'),
    ] = "strings"
    keys: dict[str, str] = Field(default_factory=dict)  # of each word's object
    value: Annotated[str | None, must_be(f"one of {', '.join(OF_A_WORD)}")] = Field(
        None, pattern=f"^(?:{'|'.join(OF_A_WORD)})$"
    )  # what stands beside each word as a key, if that is no object
    constants: Annotated[dict[str, Any], must_be("a table, such as { found = false }")] = Field(
        default_factory=dict
    )  # in each word's object
    separator: Text = " "  # between the words of a text
    verdicts: Annotated[
        tuple[str | int, str | int], must_be('two marks, listed first, such as ["main", "extra"]')
    ] = ("listed", "bonus")

    @field_validator("keys", mode="before")
    @classmethod
    def _known_keys(cls, table: object) -> dict[str, str]:
        with errors_about("keys"):
            return keys_of_an_object(table, OF_A_WORD, "something about a word")

    @model_validator(mode="after")
    def _keeps_the_words(self) -> Self:
        if self.form == "objects" and "word" not in self.keys:
            raise bad_setting('keys has no "word", so the words would be lost.')
        if not re.fullmatch(r"[\s,;|]+", self.separator):
            raise bad_setting(
                "separator must be a space, a comma, a semicolon, a bar or a line break."
            )
        return self

    @property
    def places(self) -> dict[str, Place]:
        """Where a word's entry has each thing about the word."""
        if self.value and not self.keys:
            return {self.value: ()}
        return {what: read_place(theirs) for what, theirs in self.keys.items()}

    @property
    def mark(self) -> str | None:
        """What, in each word's entry, tells which list it is in."""
        return next((mark for mark in MARKS if mark in (self.value, *self.keys)), None)


class Extras(SettingsTable):
    """The values in a game's file that are no part of the puzzle, each by its place."""

    constants: dict[Place, Any] = Field(default_factory=dict)
    texts: dict[Place, str] = Field(default_factory=dict)  # patterns, such as "Round {number}"
    numbers: dict[Place, str] = Field(default_factory=dict)  # the same, written without quotes
    nulls: tuple[Place, ...] = ()  # written as null unless the puzzle has a value for them

    @field_validator("constants", mode="before")
    @classmethod
    def _constants_by_place(cls, table: object) -> dict[Place, Any]:
        with errors_about("constants"):
            constants = {read_place(key): value for key, value in flattened(table)}
            try:  # TOML's own dates become text.
                plain = json.dumps([*constants.values()], allow_nan=False, default=str)
            except ValueError as error:
                raise bad_setting(
                    "JSON has no inf or nan. Use a number, or text in quotes."
                ) from error
            return dict(zip(constants, json.loads(plain), strict=True))

    @field_validator("texts", "numbers", mode="before")
    @classmethod
    def _patterns_by_place(cls, table: object, info: ValidationInfo) -> dict[Place, str]:
        with errors_about(info.field_name):
            by_place = {read_place(key): str(pattern) for key, pattern in flattened(table)}
            for pattern in by_place.values():
                patterns.require_known(pattern)
                example = patterns.fill(pattern, GameDay(ANY_DAY, "x", ANY_DAY))
                if info.field_name == "numbers" and not re.fullmatch(r"-?\d{1,18}", example):
                    raise bad_setting(
                        f"{quoted(pattern)} gives no whole number. Put it under texts."
                    )
            return by_place

    @field_validator("nulls", mode="before")
    @classmethod
    def _nulls_by_place(cls, keys: object) -> tuple[Place, ...]:
        with errors_about("nulls"):
            return tuple(map(read_place, keys if isinstance(keys, list) else [keys]))

    @field_serializer("constants", "texts", "numbers")
    def _places_as_written(self, values: dict[Place, Any]) -> JsonObject:
        return {place_text(place): value for place, value in values.items()}

    @field_serializer("nulls")
    def _nulls_as_written(self, places: tuple[Place, ...]) -> list[str]:
        return [*map(place_text, places)]

    def following(self, day: GameDay) -> dict[Place, Any]:
        """The values that follow from the day."""
        texts = {place: patterns.fill(text, day) for place, text in self.texts.items()}
        numbers = {place: int(patterns.fill(text, day)) for place, text in self.numbers.items()}
        return texts | numbers

    def values(self, day: GameDay) -> dict[Place, Any]:
        return dict.fromkeys(self.nulls) | self.constants | self.following(day)
