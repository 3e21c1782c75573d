"""handcap.toml: the settings that a team shares."""

import functools
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from editor.errors import BadInput, Refused, did_you_mean
from editor.exchange.reading import FIRST_SCHEMA, errors_about, read_text, without_schema
from editor.games.catalog import Catalog
from editor.games.protocol import DIFFICULTIES, Band
from editor.games.published import JsonObject
from editor.phrases import WEEKDAYS, quoted
from editor.store.workspace import Workspace
from editor.words.verdict import Strictness

LONGEST_LOOK_AHEAD = 365
WIDEST_BAND = 5000
_CURVE = ("medium", "easy", "medium", "hard", "medium", "hard", "easy")  # from Monday
_DAYS = [day.lower() for day in WEEKDAYS]


@dataclass(frozen=True)
class Settings:
    editor: str = ""
    strictness: Strictness = Strictness.EVERYDAY
    modes: tuple[str, ...] = ("mini", "classic", "mega", "kids-mini", "kids-classic")
    seed: int = 0
    look_ahead_days: int = 3
    bands: Mapping[str, Band] = field(default_factory=dict)
    require_sign_off: bool = False
    curve: tuple[str, ...] = _CURVE
    games: Mapping[str, JsonObject] = field(default_factory=dict)  # each game's own table


def load_settings(workspace: Workspace, catalog: Catalog) -> Settings:
    with errors_about(workspace.settings_file):
        return _parse(_text(workspace), catalog)


def save_settings(
    workspace: Workspace, catalog: Catalog, wanted: Settings, shown: Settings | None = None
) -> None:
    """Changes only the keys that differ, so that a person's comments and order stay.

    `shown` is what the person started from. With it, what others have changed since is kept.
    """
    import tomlkit

    with workspace.locked():
        current = load_settings(workspace, catalog)
        before, now, after = map(_as_toml, (shown or current, current, wanted))
        if before == after:
            return
        document = tomlkit.parse(_text(workspace) or f"schema = {FIRST_SCHEMA}\n")
        _change(document, before, now, after)
        text = tomlkit.dumps(document)
        _parse(text, catalog)
        workspace.replace(workspace.settings_file, text.encode())


def _change(table: Any, before: JsonObject, now: JsonObject, after: JsonObject) -> None:
    """Key by key inside each table too, since replacing a table would drop its comments."""
    spellings = {_day(_tidy(key)) or _tidy(key): key for key in table}
    for name in {**before, **after}:
        old, theirs, new = before.get(name), now.get(name), after.get(name)
        if new in (old, theirs):
            continue
        key = spellings.get(_tidy(name), name)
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


def _as_toml(settings: Settings) -> JsonObject:
    plain = {key: value for key, value in vars(settings).items() if key != "games"}
    return {
        **plain,
        "modes": list(settings.modes),
        "bands": {mode: list(band) for mode, band in settings.bands.items()},
        "curve": dict(zip(_DAYS, settings.curve, strict=True)),
        **settings.games,
    }


def _text(workspace: Workspace) -> str:
    # A link that leads nowhere is a fault to name, not a team with no settings.
    return read_text(workspace.settings_file) if os.path.lexists(workspace.settings_file) else ""


def _day(key: str) -> str | None:
    return next((day for day in _DAYS if len(key) >= 3 and day.startswith(key)), None)


def _tidy(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def _parse(text: str, catalog: Catalog) -> Settings:
    try:
        raw = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _bad(f"It is not valid TOML: {error}.") from error
    fields = _tidied(raw)
    readers: dict[str, Callable[[Any], Any]] = {
        "editor": lambda value: _typed(value, str, "a name in quotes").strip(),
        "strictness": read_strictness,
        "modes": lambda value: _modes(value, catalog),
        "seed": lambda value: _typed(value, int, "a whole number"),
        "look_ahead_days": lambda value: _between(value, 0, LONGEST_LOOK_AHEAD),
        "bands": lambda value: _bands(value, catalog),
        "require_sign_off": lambda value: _typed(value, bool, "true or false"),
        "curve": _curve,
        **{name: functools.partial(_game_table, catalog, name) for name in catalog.games},
    }
    values = {}
    for key, value in without_schema(fields).items():
        if key not in readers:
            hint = did_you_mean(key, readers) or f" The settings are {', '.join(readers)}."
            raise _bad(f"{quoted(key)} is not a setting.{hint}")
        with errors_about(key):
            values[key] = readers[key](value)
    games = {name: values.pop(name) for name in catalog.games if name in values}
    return Settings(**values, games=games)


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    fields = {_tidy(key): value for key, value in table.items()}
    if len(fields) != len(table):
        raise _bad("A setting appears twice, spelt in two ways. Keep one.")
    return fields


def _game_table(catalog: Catalog, name: str, value: Any) -> JsonObject:
    game = catalog.games[name]
    return game.read_settings(_tidied(_typed(value, dict, f"a table, headed [{game.name}]")))


def _curve(value: Any) -> tuple[str, ...]:
    curve: dict[str, str] = {}
    table = _tidied(_typed(value, dict, 'a table with lines such as tuesday = "easy"'))
    for key, wanted in table.items():
        day = _day(key)
        if day in curve:
            raise _bad(f"{day} appears twice, spelt in two ways. Keep one.")
        if day is None:
            raise _bad(f"{quoted(key)} is not a day of the week.{did_you_mean(key, _DAYS)}")
        curve[day] = str(wanted).strip().lower()
        if curve[day] not in DIFFICULTIES:
            raise _bad(f"{day}: {quoted(wanted)} is not one of {', '.join(DIFFICULTIES)}.")
    return tuple(curve.get(day, usual) for day, usual in zip(_DAYS, _CURVE, strict=True))


def read_strictness(value: object) -> Strictness:
    try:
        return Strictness(str(value).strip().lower())
    except ValueError as error:
        raise _bad(f"{quoted(value)} is not a strictness. Use {', '.join(Strictness)}.") from error


def _typed(value: Any, kind: type, wanted: str) -> Any:
    if type(value) is not kind:
        raise _bad(f"It must be {wanted}, not {quoted(value)}.")
    return value


def _between(value: Any, low: int, high: int) -> int:
    if not low <= _typed(value, int, "a whole number") <= high:
        raise _bad(f"It must be from {low} to {high}, not {value}.")
    return int(value)


def _modes(value: Any, catalog: Catalog) -> tuple[str, ...]:
    if not _typed(value, list, 'a list such as ["mini", "classic"]'):
        raise _bad("It must name at least one mode.")
    return tuple(dict.fromkeys(catalog.mode(name).name for name in value))


def _bands(value: Any, catalog: Catalog) -> dict[str, Band]:
    bands = {}
    for name, pair in _typed(value, dict, "a table with lines such as classic = [25, 60]").items():
        mode = catalog.mode(name).name
        if mode in bands:
            raise _bad(f"{mode} appears twice, spelt in two ways. Keep one.")
        with errors_about(mode):
            if not isinstance(pair, list) or len(pair) != 2:
                raise _bad("It must be the fewest and the most listed words, such as [25, 60].")
            low = _between(pair[0], 1, WIDEST_BAND)
            bands[mode] = Band(low, _between(pair[1], low, WIDEST_BAND))
    return bands


def _bad(message: str) -> BadInput:
    return BadInput("bad_settings", message)
