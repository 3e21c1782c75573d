"""One person's own choices, kept in their user folder and never in a shared workspace."""

import contextlib
import os
import shutil
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field

from editor.errors import BadInput
from editor.games.validation import validated
from editor.locations import user_folder
from editor.store import files
from editor.store.formats import Stored, without_schema
from editor.store.reading import parse_object, read_text, tidy_keys

_MOST_RECENT = 8
Theme = Literal["system", "light", "dark"]


class Preferences(Stored):
    # Keys that a later release adds survive a visit from this one.
    model_config = ConfigDict(extra="allow")

    editor: str = ""
    theme: Theme = "system"
    heat_map: bool = False
    recent: list[str] = Field(default_factory=list)
    layout: dict[str, str] = Field(default_factory=dict)


def _file() -> Path:
    return user_folder() / "preferences.json"


def _read() -> tuple[Preferences, BadInput | None]:
    """What can be read, and what could not. One bad value costs only itself."""
    if not os.path.lexists(_file()):
        return Preferences(), None
    sound, fault = {}, None
    try:
        for key, value in without_schema(tidy_keys(parse_object(read_text(_file())))).items():
            try:
                tidy = value.strip().lower() if key == "theme" and isinstance(value, str) else value
                validated(Preferences, {key: tidy})
                sound[key] = tidy
            except BadInput as error:
                fault = error
    except BadInput as error:
        fault = error
    return validated(Preferences, sound), fault


def load_preferences() -> Preferences:
    return _read()[0]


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
    files.replace(_file(), Preferences(**(dict(current) | changes)).encode(), user_folder())


def remember_workspace(root: Path) -> None:
    recent = dict.fromkeys([str(root), *load_preferences().recent])
    update_preferences(recent=list(recent)[:_MOST_RECENT])
