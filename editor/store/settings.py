"""handcap.toml: the settings that a team shares."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from editor.errors import BadInput, did_you_mean
from editor.games.catalog import Catalog
from editor.games.protocol import Band
from editor.phrases import quoted
from editor.store.formats import SCHEMA, without_schema
from editor.store.reading import naming, read_text
from editor.store.workspace import Workspace
from editor.words.verdict import Strictness

LONGEST_LOOK_AHEAD = 365
WIDEST_BAND = 5000


@dataclass(frozen=True)
class Settings:
    editor: str = ""
    strictness: Strictness = Strictness.EVERYDAY
    modes: tuple[str, ...] = ("mini", "classic", "mega", "kids-mini", "kids-classic")
    seed: int = 0
    look_ahead_days: int = 3
    bands: Mapping[str, Band] = field(default_factory=dict)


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
    document = tomlkit.parse(_text(workspace) or f"schema = {SCHEMA}\n")
    spelling = {_tidy(key): key for key in document}
    for key, value in changes.items():
        plain = {mode: list(band) for mode, band in value.items()} if key == "bands" else value
        document[spelling.get(key, key)] = list(plain) if isinstance(plain, tuple) else plain
    text = tomlkit.dumps(document)
    _parse(text, catalog)
    workspace.replace(workspace.settings_file, text.encode())


def _text(workspace: Workspace) -> str:
    return read_text(workspace.settings_file) if workspace.settings_file.exists() else ""


def _tidy(key: str) -> str:
    return re.sub(r"[\s-]+", "_", key.strip().lower())


def _parse(text: str, catalog: Catalog) -> Settings:
    try:
        raw = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise _bad(f"It is not valid TOML: {error}.") from error
    fields = {_tidy(key): value for key, value in raw.items()}
    if len(fields) != len(raw):
        raise _bad("A setting appears twice, spelt in two ways. Keep one.")
    readers: dict[str, Callable[[Any], Any]] = {
        "editor": lambda value: _typed(value, str, "a name in quotes").strip(),
        "strictness": read_strictness,
        "modes": lambda value: _modes(value, catalog),
        "seed": lambda value: _typed(value, int, "a whole number"),
        "look_ahead_days": lambda value: _between(value, 0, LONGEST_LOOK_AHEAD),
        "bands": lambda value: _bands(value, catalog),
    }
    values = {}
    for key, value in without_schema(fields).items():
        if key not in readers:
            hint = did_you_mean(key, readers) or f" The settings are {', '.join(readers)}."
            raise _bad(f"{quoted(key)} is not a setting.{hint}")
        with naming(key):
            values[key] = readers[key](value)
    return Settings(**values)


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
        with naming(mode):
            if not isinstance(pair, list) or len(pair) != 2:
                raise _bad("It must be the fewest and the most listed words, such as [25, 60].")
            low = _between(pair[0], 1, WIDEST_BAND)
            bands[mode] = Band(low, _between(pair[1], low, WIDEST_BAND))
    return bands


def _bad(message: str) -> BadInput:
    return BadInput("bad_settings", message)
