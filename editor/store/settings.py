"""handcap.toml: the settings that a team shares."""

import functools
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from editor.errors import BadInput, did_you_mean
from editor.games.catalog import Catalog
from editor.games.protocol import DIFFICULTIES, Band, Game
from editor.games.shipped import Payload
from editor.phrases import WEEKDAYS, quoted
from editor.store.formats import FIRST_SCHEMA, without_schema
from editor.store.reading import naming, read_text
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
    games: Mapping[str, Payload] = field(default_factory=dict)  # each game's own table


def load_settings(workspace: Workspace, catalog: Catalog) -> Settings:
    with naming(workspace.settings_file):
        return _parse(_text(workspace), catalog)


def save_settings(workspace: Workspace, catalog: Catalog, wanted: Settings) -> None:
    """Changes only the keys that differ, so that a person's comments and order stay."""
    import tomlkit

    current = load_settings(workspace, catalog)
    changes = {key: value for key, value in vars(wanted).items() if value != vars(current)[key]}
    if not changes:
        return
    document = tomlkit.parse(_text(workspace) or f"schema = {FIRST_SCHEMA}\n")
    spelling = {_tidy(key): key for key in document}
    for key, value in changes.items():
        for name, plain in _as_toml(key, value).items():
            document[spelling.get(name, name)] = plain
    text = tomlkit.dumps(document)
    _parse(text, catalog)
    workspace.replace(workspace.settings_file, text.encode())


def _as_toml(key: str, value: Any) -> dict[str, Any]:
    if key == "bands":
        return {key: {mode: list(band) for mode, band in value.items()}}
    if key == "curve":
        return {key: dict(zip(_DAYS, value, strict=True))}
    if key == "games":
        return dict(value)
    return {key: list(value) if isinstance(value, tuple) else value}


def _text(workspace: Workspace) -> str:
    return read_text(workspace.settings_file) if workspace.settings_file.exists() else ""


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
        **{name: functools.partial(_game_table, game) for name, game in catalog.games.items()},
    }
    values = {}
    for key, value in without_schema(fields).items():
        if key not in readers:
            hint = did_you_mean(key, readers) or f" The settings are {', '.join(readers)}."
            raise _bad(f"{quoted(key)} is not a setting.{hint}")
        with naming(key):
            values[key] = readers[key](value)
    games = {name: values.pop(name) for name in catalog.games if name in values}
    return Settings(**values, games=games)


def _tidied(table: dict[str, Any]) -> dict[str, Any]:
    fields = {_tidy(key): value for key, value in table.items()}
    if len(fields) != len(table):
        raise _bad("A setting appears twice, spelt in two ways. Keep one.")
    return fields


def _game_table(game: Game[Any], value: Any) -> Payload:
    return game.read_settings(_tidied(_typed(value, dict, f"a table, headed [{game.name}]")))


def _curve(value: Any) -> tuple[str, ...]:
    curve = dict(zip(_DAYS, _CURVE, strict=True))
    table = _tidied(_typed(value, dict, 'a table with lines such as tuesday = "easy"'))
    for key, wanted in table.items():
        day = next((day for day in _DAYS if len(key) >= 3 and day.startswith(key)), None)
        if day is None:
            raise _bad(f"{quoted(key)} is not a day of the week.{did_you_mean(key, _DAYS)}")
        curve[day] = str(wanted).strip().lower()
        if curve[day] not in DIFFICULTIES:
            raise _bad(f"{day}: {quoted(wanted)} is not one of {', '.join(DIFFICULTIES)}.")
    return tuple(curve.values())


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
        with naming(mode):
            if not isinstance(pair, list) or len(pair) != 2:
                raise _bad("It must be the fewest and the most listed words, such as [25, 60].")
            low = _between(pair[0], 1, WIDEST_BAND)
            bands[mode] = Band(low, _between(pair[1], low, WIDEST_BAND))
    return bands


def _bad(message: str) -> BadInput:
    return BadInput("bad_settings", message)
