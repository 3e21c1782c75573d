"""handcap.toml: the settings that a team shares."""

import os
import tomllib
from collections.abc import Callable, Collection
from typing import Annotated, Any, Self, TypeVar

import tomlkit
from pydantic import (
    BeforeValidator,
    Field,
    ModelWrapValidatorHandler,
    StrictBool,
    StrictInt,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from editor.errors import BadInput, Refused, did_you_mean
from editor.exchange.reading import FIRST_SCHEMA, errors_about, read_text, tidy_key, without_schema
from editor.games.catalog import Catalog
from editor.games.models import DifficultyLabel, SettingsTable, must_be
from editor.games.protocol import DIFFICULTIES, Band
from editor.games.published import JsonObject
from editor.phrases import WEEKDAYS, quoted
from editor.store.formats import as_json
from editor.store.workspace import Workspace
from editor.words.verdict import Strictness

LONGEST_LOOK_AHEAD = 365
WIDEST_BAND = 5000
_DAYS = [day.lower() for day in WEEKDAYS]
_ANY_CASE = BeforeValidator(lambda value: str(value).strip().lower())
_Label = Annotated[DifficultyLabel, _ANY_CASE, must_be(f"one of {', '.join(DIFFICULTIES)}")]
_T = TypeVar("_T")


class Curve(SettingsTable):
    """The difficulty that the generator aims for on each weekday."""

    monday: _Label = "medium"
    tuesday: _Label = "easy"
    wednesday: _Label = "medium"
    thursday: _Label = "hard"
    friday: _Label = "medium"
    saturday: _Label = "hard"
    sunday: _Label = "easy"

    @model_validator(mode="wrap")
    @classmethod
    def _with_days_in_full(cls, table: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(table, dict):
            return validate(table)
        with errors_about("curve"):
            return validate(_respelt(table, _day, _DAYS, "a day of the week"))

    @classmethod
    def of(cls, week: Collection[str]) -> "Curve":
        return cls.model_validate(dict(zip(_DAYS, week, strict=True)))

    @property
    def week(self) -> tuple[DifficultyLabel, ...]:
        """The seven difficulties, from Monday."""
        return tuple(getattr(self, day) for day in _DAYS)


class Settings(SettingsTable):
    """The team's settings. Validation takes the catalog as its context, to know the modes."""

    editor: Annotated[
        str, StringConstraints(strip_whitespace=True), must_be("a name in quotes")
    ] = ""
    strictness: Annotated[Strictness, _ANY_CASE, must_be(f"one of {', '.join(Strictness)}")] = (
        Strictness.EVERYDAY
    )
    modes: Annotated[
        tuple[Annotated[str, BeforeValidator(str)], ...],
        Field(min_length=1),
        must_be('a list of at least one mode, such as ["mini", "classic"]'),
    ] = ("mini", "classic", "mega", "kids-mini", "kids-classic")
    seed: Annotated[StrictInt, must_be("a whole number")] = 0
    look_ahead_days: Annotated[
        StrictInt,
        Field(ge=0, le=LONGEST_LOOK_AHEAD),
        must_be(f"a whole number from 0 to {LONGEST_LOOK_AHEAD}"),
    ] = 3
    bands: Annotated[dict[str, Band], must_be("a table with lines such as classic = [25, 60]")] = (
        Field(default_factory=dict)
    )
    require_sign_off: Annotated[StrictBool, must_be("true or false")] = False
    learn: Annotated[StrictBool, must_be("true or false")] = True
    dictionary_url: Annotated[
        str,
        StringConstraints(strip_whitespace=True, pattern=r"^https?://\S*\{word\}\S*$"),
        must_be("a web address that has {word} where the word goes"),
    ] = "https://en.wiktionary.org/wiki/{word}"
    curve: Annotated[Curve, must_be('a table with lines such as tuesday = "easy"')] = Field(
        default_factory=Curve
    )
    games: tuple[SettingsTable, ...] = Field((), exclude=True)  # the tables named after games

    @field_validator("modes")
    @classmethod
    def _known_modes(cls, modes: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        with errors_about("modes"):
            return tuple(dict.fromkeys(_mode_name(name, info) for name in modes))

    @field_validator("bands", mode="before")
    @classmethod
    def _sound_bands(cls, table: Any, info: ValidationInfo) -> object:
        if not isinstance(table, dict):
            return table
        with errors_about("bands"):
            bands = _respelt(table, lambda name: _mode_name(name, info))
            return {mode: _band(mode, pair) for mode, pair in bands.items()}

    def changed(self, **changes: object) -> "Settings":
        """A copy with other values. They are checked when they are saved."""
        return self.model_copy(update=changes)


def _band(mode: str, pair: object) -> Band:
    if not isinstance(pair, list | tuple) or [type(count) for count in pair] != [int, int]:
        raise _bad(f"{mode}: It must be the fewest and the most listed words, such as [25, 60].")
    for least, count in ((1, pair[0]), pair):
        if not least <= count <= WIDEST_BAND:
            raise _bad(f"{mode}: It must be from {least} to {WIDEST_BAND}, not {count}.")
    return Band(*pair)


def _mode_name(text: str, info: ValidationInfo) -> str:
    return info.context.mode(text).name if isinstance(info.context, Catalog) else text


def load_settings(workspace: Workspace, catalog: Catalog) -> Settings:
    with errors_about(workspace.settings_file):
        return _parse(_text(workspace), catalog)


def save_settings(
    workspace: Workspace, catalog: Catalog, wanted: Settings, shown: Settings | None = None
) -> None:
    """Saves only the keys that differ, so that a person's comments and order stay.

    `shown` is what the person started from. With it, what others have changed since is kept.
    """
    with workspace.locked():
        current = load_settings(workspace, catalog)
        before, now, after = map(as_json, (shown or current, current, wanted))
        if before == after:
            return
        document = tomlkit.parse(_text(workspace) or f"schema = {FIRST_SCHEMA}\n")
        _change(document, before, now, after)
        text = tomlkit.dumps(document)
        _parse(text, catalog)
        workspace.replace(workspace.settings_file, text.encode())


def _change(table: Any, before: JsonObject, now: JsonObject, after: JsonObject) -> None:
    """Edits a TOML table key by key, since replacing it would drop its comments."""
    spellings = {_day(key): key for key in table}
    for name in {**before, **after}:
        old, theirs, new = before.get(name), now.get(name), after.get(name)
        if new in (old, theirs):
            continue
        key = spellings.get(tidy_key(name), name)
        if isinstance(old, dict) or isinstance(new, dict):
            if key not in table:
                table[key] = {}
            _change(table[key], old or {}, theirs or {}, new or {})
        elif theirs != old:
            message = f"Someone else has just changed {name} in handcap.toml. Look at it again."
            raise Refused("changed_elsewhere", message)
        elif new is None:
            table.pop(key, None)
        else:
            table[key] = new


def _text(workspace: Workspace) -> str:
    # A link that leads nowhere is a fault to name, not a team with no settings.
    return read_text(workspace.settings_file) if os.path.lexists(workspace.settings_file) else ""


def _parse(text: str, catalog: Catalog) -> Settings:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _bad(f"It is not valid TOML: {error}.") from error
    own = [key for key in Settings.model_fields if key != "games"]
    fields = without_schema(_respelt(document, tidy_key))
    fields = _respelt(fields, str, [*own, *catalog.games], "a setting")
    tables = [
        _game_table(name, game.settings_model, fields.pop(name))
        for name, game in catalog.games.items()
        if name in fields
    ]
    return Settings.model_validate(fields | {"games": tables}, context=catalog)


def _game_table(name: str, model: type[SettingsTable], table: object) -> SettingsTable:
    with errors_about(name):
        if not isinstance(table, dict):
            raise _bad(f"It must be a table, headed [{name}], not {quoted(table)}.")
        return model.model_validate(_respelt(table, tidy_key, model.model_fields, "a setting"))


def _day(key: str) -> str:
    """A key's one spelling where it may be a weekday: Mon is monday."""
    key = tidy_key(key)
    return next((day for day in _DAYS if len(key) >= 3 and day.startswith(key)), key)


def _respelt(
    table: dict[str, _T],
    spelling: Callable[[str], str],
    known: Collection[str] | None = None,
    kind: str = "",
) -> dict[str, _T]:
    """The table with each key in its one spelling. A repeated or unknown key is refused by name."""
    respelt: dict[str, _T] = {}
    for written, value in table.items():
        key = spelling(written)
        if key in respelt:
            raise _bad(f"{key} appears twice, spelt in two ways. Keep one.")
        if known is not None and key not in known:
            hint = did_you_mean(key, known) or f" Use {', '.join(known)}." * bool(known)
            raise _bad(f"{quoted(key)} is not {kind}.{hint}")
        respelt[key] = value
    return respelt


def _bad(message: str) -> BadInput:
    return BadInput("bad_settings", message)
