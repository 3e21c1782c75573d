"""One person's own choices, kept in their user folder and never in a shared workspace."""

import contextlib
import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

from editor.errors import BadInput
from editor.exchange.reading import parse_object, read_text, tidy_keys, without_schema
from editor.locations import user_folder
from editor.store import files
from editor.store.formats import encode

_MOST_RECENT = 8
Theme = Literal["system", "light", "dark"]


@dataclass(frozen=True)
class Preferences:
    editor: str = ""
    theme: Theme = "system"
    heat_map: bool = False
    recent: list[str] = field(default_factory=list)
    layout: dict[str, str] = field(default_factory=dict)


def _are_texts(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)


# By hand, because starting pydantic would delay every launch.
_IS_SOUND: dict[str, Callable[[Any], bool]] = {
    "editor": lambda value: isinstance(value, str),
    "theme": lambda value: value in get_args(Theme),
    "heat_map": lambda value: isinstance(value, bool),
    "recent": lambda value: isinstance(value, list) and _are_texts(value),
    "layout": lambda value: isinstance(value, dict) and _are_texts(value.values()),
}


def _file() -> Path:
    return user_folder() / "preferences.json"


def _read() -> tuple[dict[str, Any], BadInput | None]:
    """What can be read, and what could not. One bad value costs only itself."""
    try:
        text = read_text(_file()) if os.path.lexists(_file()) else "{}"
        fields = without_schema(tidy_keys(parse_object(text)))
    except BadInput as error:
        return {}, error
    if isinstance(fields.get("theme"), str):
        fields["theme"] = fields["theme"].strip().lower()
    # Keys that a later release adds survive a visit from this one.
    bad = [
        key for key, is_sound in _IS_SOUND.items() if key in fields and not is_sound(fields[key])
    ]
    fault = BadInput("bad_file", f"Its {' and '.join(bad)} cannot be used.") if bad else None
    return {key: value for key, value in fields.items() if key not in bad}, fault


def load_preferences() -> Preferences:
    return Preferences(**{key: value for key, value in _read()[0].items() if key in _IS_SOUND})


def preferences_problem() -> str:
    """A sentence if some or all of the file is being passed over, or nothing."""
    fault = _read()[1]
    return f"{_file()}: {fault.message} Defaults are used instead." if fault else ""


def update_preferences(**changes: Any) -> None:
    """Leaves alone a file from a newer release, and keeps a copy of a damaged one."""
    current, fault = _read()
    if fault and fault.code == "newer_format":
        return
    if fault:
        with contextlib.suppress(OSError):
            shutil.copyfile(_file(), _file().with_suffix(".damaged.json"))
    files.replace(_file(), encode(asdict(Preferences()) | current | changes), user_folder())


def remember_workspace(root: Path) -> None:
    recent = dict.fromkeys([str(root), *load_preferences().recent])
    update_preferences(recent=list(recent)[:_MOST_RECENT])
