"""The [grid] table of handcap.toml: the modes that a team has changed or added."""

import contextlib
import dataclasses
import re
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictInt, StringConstraints, field_validator

from editor.games.grid.modes import MODES, SHORTEST_WORDS, SIZES, USUAL_POINTS, GridMode, Scoring
from editor.games.grid.tiles import LONG_TILE
from editor.games.models import ANY_CASE, Omittable, SettingsTable, must_be, respelt
from editor.games.protocol import Band, Context, mode_name, read_band
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted
from editor.words.verdict import Audience

MOST_POINTS = 100
MOST_LONG_TILES = 20
LONGEST_LABEL = 24
_NAME = re.compile("[a-z0-9][a-z0-9-]{0,29}")


def _whole(allowed: range) -> tuple[object, object]:
    least, most = allowed[0], allowed[-1]
    return Field(ge=least, le=most), must_be(f"a whole number from {least} to {most}")


class PointsTable(SettingsTable):
    listed: Annotated[StrictInt, *_whole(range(1, MOST_POINTS + 1))] = USUAL_POINTS.listed
    bonus: Annotated[StrictInt, *_whole(range(MOST_POINTS + 1))] = USUAL_POINTS.bonus


class ModeTable(SettingsTable):
    """One mode's table. What it leaves out is as in the built-in mode, or as suits the size."""

    label: Omittable[
        Annotated[
            str,
            StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_LABEL),
            must_be(f"a name in quotes, of up to {LONGEST_LABEL} characters"),
        ]
    ] = None
    size: Omittable[Annotated[StrictInt, *_whole(SIZES)]] = None
    min_length: Omittable[Annotated[StrictInt, *_whole(SHORTEST_WORDS)]] = None
    band: Omittable[Band] = None
    tiles: Omittable[
        Annotated[
            tuple[Annotated[str, ANY_CASE, StringConstraints(pattern=f"^{LONG_TILE}$")], ...],
            Field(max_length=MOST_LONG_TILES),
            must_be(f'a list of up to {MOST_LONG_TILES} tiles of 2 to 4 letters, such as ["qu"]'),
        ]
    ] = None
    points: Omittable[PointsTable] = None
    audience: Omittable[Annotated[Audience, ANY_CASE, must_be('"general" or "kids"')]] = None

    @field_validator("band", mode="before")
    @classmethod
    def _sound_band(cls, pair: object) -> Band:
        with errors_about("band"):
            return read_band(pair)

    @field_validator("points", mode="before")
    @classmethod
    def _sound_points(cls, table: object) -> PointsTable:
        with errors_about("points"):
            return PointsTable.read(table, "{ listed = 2, bonus = 1 }")

    def mode(self, name: str) -> GridMode:
        built_in = MODES.get(name)
        size = self.size or (built_in and built_in.size)
        if not size:
            raise _bad(f"A new mode needs a size, from {SIZES[0]} to {SIZES[-1]}.")
        label = self.label or (built_in.label if built_in else name.replace("-", " ").title())
        audience = self.audience or (built_in.audience if built_in else Audience.GENERAL)
        usual = GridMode.usual(name, label, size, audience)
        return dataclasses.replace(
            usual,
            min_length=self.min_length or usual.min_length,
            band=self.band or usual.band,
            tiles=tuple(sorted(set(self.tiles or ()))),
            points=Scoring(**dict(self.points)) if self.points else usual.points,
        )


def _mode_tables(tables: Any) -> dict[str, ModeTable]:
    if not isinstance(tables, dict):
        raise _bad("modes must hold a table for each mode, headed like [grid.modes.big].")
    read = {}
    for name, table in respelt(tables, mode_name).items():
        if not _NAME.fullmatch(name):
            rule = "use up to 30 letters from A to Z, digits and hyphens"
            raise _bad(f"{quoted(name)} cannot name a mode, since it goes in file names: {rule}.")
        with errors_about(f"modes.{name}"):
            read[name] = ModeTable.read(table, f"[grid.modes.{name}]")
            read[name].mode(name)
    return read


class GridSettings(SettingsTable):
    modes: Annotated[dict[str, ModeTable], BeforeValidator(_mode_tables)] = Field(
        default_factory=dict
    )

    @cached_property
    def in_force(self) -> dict[str, GridMode]:
        """Every grid mode by name, the built-in ones first."""
        return MODES | {name: table.mode(name) for name, table in self.modes.items()}

    def name_for(self, label: str) -> str:
        """The name that a new mode with this label takes in files. Raises BadInput."""
        name = "-".join(re.findall("[a-z0-9]+", label.lower()))
        if not name:
            raise _bad("Give the mode a name with at least one letter from A to Z.")
        if name in self.in_force:
            raise _bad(f"There is already a mode named {quoted(name)}. Choose another name.")
        return name

    def with_mode(self, name: str, **changes: object) -> "GridSettings":
        """These settings with some keys of a mode's table changed. Raises BadInput."""
        fields = self.modes.get(name, ModeTable()).model_dump() | changes
        table = {key: value for key, value in fields.items() if value is not None}
        return GridSettings.model_validate({"modes": self.modes | {name: table}})

    def with_rules(self, name: str, **rules: object) -> "GridSettings":
        """The same, but it writes no key that the mode would be the same without."""
        settings = self.with_mode(name, **rules)
        written = self.modes.get(name, ModeTable()).model_dump()
        for key in (key for key in rules if key not in written):
            with contextlib.suppress(BadInput):
                shorter = settings.with_mode(name, **{key: None})
                if shorter.in_force == settings.in_force:
                    settings = shorter
        return settings if settings.modes[name].model_dump() else settings.without_mode(name)

    def with_band(self, name: str, band: Band) -> "GridSettings":
        """Returns these settings with a mode's band set. Its usual band is not written."""
        return self.with_mode(name, band=None).with_rules(name, band=band)

    def without_mode(self, name: str) -> "GridSettings":
        return GridSettings(modes={key: table for key, table in self.modes.items() if key != name})


def mode_in(context: Context, name: str) -> GridMode:
    return context.settings(GridSettings).in_force[name]


def _bad(message: str) -> BadInput:
    return BadInput("bad_settings", message)
