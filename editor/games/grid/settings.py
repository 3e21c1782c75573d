"""The [grid] table of handcap.toml: the modes that a team has changed or added."""

import contextlib
import dataclasses
import re
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StrictInt, StringConstraints, field_validator

from editor.games.context import Context
from editor.games.grid.modes import MODES, SHORTEST_WORDS, SIZES, USUAL_POINTS, GridMode, Scoring
from editor.games.grid.tiles import LONG_TILE
from editor.games.models import ANY_CASE, Omittable, SettingsTable, must_be, respelt
from editor.games.protocol import Band, mode_name, read_band
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted
from editor.words.reading import LONGEST_EARLY_WORD
from editor.words.verdict import Audience, ReadingLevel

MOST_POINTS = 100
MOST_LONG_TILES = 20
LONGEST_LABEL = 24
_NAME = re.compile("[a-z0-9][a-z0-9-]{0,29}")


def _whole(allowed: range) -> tuple[object, object]:
    """Returns the annotations that keep a whole number in a range, with a plain error if not."""
    least, most = allowed[0], allowed[-1]
    return Field(ge=least, le=most), must_be(f"a whole number from {least} to {most}")


class PointsTable(SettingsTable):
    listed: Annotated[StrictInt, *_whole(range(1, MOST_POINTS + 1))] = USUAL_POINTS.listed
    bonus: Annotated[StrictInt, *_whole(range(MOST_POINTS + 1))] = USUAL_POINTS.bonus


class ModeTable(SettingsTable):
    """One mode's table. A key that is left out gets the usual value for its size and audience."""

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
    reading_level: Omittable[Annotated[ReadingLevel, ANY_CASE, must_be('"early" or "fluent"')]] = (
        None
    )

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
        """Returns the mode that this table makes under a name. Raises BadInput."""
        if name in MODES:
            base = MODES[name]
        elif self.size:
            base = GridMode.usual(name, name.replace("-", " ").title(), self.size)
        else:
            raise _bad(f"A new mode needs a size, from {SIZES[0]} to {SIZES[-1]}.")
        audience = self.audience or base.audience
        level = self.reading_level or base.reading_level
        if level is ReadingLevel.EARLY:
            if audience is not Audience.KIDS:
                raise _bad('Only a mode with audience = "kids" can be for early readers.')
            if self.min_length and self.min_length > LONGEST_EARLY_WORD:
                most = f"at most {LONGEST_EARLY_WORD} letters"
                raise _bad(
                    f"An early reader's words have {most}, so the shortest cannot have more."
                )
        usual = GridMode.usual(
            name, self.label or base.label, self.size or base.size, audience, level
        )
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
    modes = {}
    for name, table in respelt(tables, mode_name).items():
        if not _NAME.fullmatch(name):
            rule = "use up to 30 letters from A to Z, digits and hyphens"
            raise _bad(f"{quoted(name)} cannot name a mode, since it goes in file names: {rule}.")
        with errors_about(f"modes.{name}"):
            modes[name] = ModeTable.read(table, f"[grid.modes.{name}]")
            modes[name].mode(name)  # Raises if the table makes no mode.
    return modes


class GridSettings(SettingsTable):
    modes: Annotated[dict[str, ModeTable], BeforeValidator(_mode_tables)] = Field(
        default_factory=dict
    )

    @cached_property
    def in_force(self) -> dict[str, GridMode]:
        """Every grid mode by name, the built-in ones first."""
        return MODES | {name: table.mode(name) for name, table in self.modes.items()}

    @property
    def advice_on_levels(self) -> str:
        """How to serve five-year-olds, for a team that has never chosen a level. Else empty."""
        if any(table.reading_level for table in self.modes.values()):
            return ""
        return (
            f"Kids Mini is for readers of {ReadingLevel.FLUENT.ages}. To make it for "
            f"{ReadingLevel.EARLY.ages}, set its reading level under Settings, Rules, or write "
            'reading_level = "early" under [grid.modes.kids-mini] in handcap.toml.'
        )

    def name_for(self, label: str) -> str:
        """The name that a new mode with this label takes in files. Raises BadInput."""
        name = "-".join(re.findall("[a-z0-9]+", label.lower()))
        if not name:
            raise _bad("Give the mode a name with at least one letter from A to Z.")
        if name in self.in_force:
            raise _bad(f"There is already a mode named {quoted(name)}. Choose another name.")
        return name

    def with_mode(self, name: str, **changes: object) -> "GridSettings":
        """Returns these settings with keys of a mode's table set, or for None removed.

        Raises BadInput.
        """
        fields = self.modes.get(name, ModeTable()).model_dump() | changes
        table = {key: value for key, value in fields.items() if value is not None}
        return GridSettings.model_validate({"modes": self.modes | {name: table}})

    def with_rules(self, name: str, **rules: object) -> "GridSettings":
        """Like `with_mode`, but adds no key that makes no difference, to keep the file short."""
        settings = self.with_mode(name, **rules)
        written = self.modes.get(name, ModeTable()).model_dump()
        # A reading level is always written, since that shows that the team has chosen one.
        new_keys = [key for key in rules if key not in written and key != "reading_level"]
        for key in new_keys:
            with contextlib.suppress(BadInput):  # A new mode cannot do without its size.
                shorter = settings.with_mode(name, **{key: None})
                if shorter.in_force == settings.in_force:
                    settings = shorter
        is_empty = settings.modes[name] == ModeTable()
        return settings.without_mode(name) if is_empty else settings

    def with_band(self, name: str, band: Band) -> "GridSettings":
        """Returns these settings with a mode's band set. Its usual band is not written."""
        return self.with_mode(name, band=None).with_rules(name, band=band)

    def reset(self, name: str) -> "GridSettings":
        """Removes a mode that the team added, or gives a built-in one its own rules back.

        That keeps its reading level, which says whom the mode is for, and is no rule of play.
        """
        table = self.modes.get(name, ModeTable())
        if name in MODES and MODES[name].is_for_kids and table.reading_level:
            return self.without_mode(name).with_mode(name, reading_level=table.reading_level)
        return self.without_mode(name)

    def without_mode(self, name: str) -> "GridSettings":
        return GridSettings(modes={key: table for key, table in self.modes.items() if key != name})


def mode_in(context: Context, name: str) -> GridMode:
    return context.settings(GridSettings).in_force[name]


def _bad(message: str) -> BadInput:
    return BadInput("bad_settings", message)
