"""One person's own choices, kept in their user folder and never in a shared workspace."""

from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, Field

from editor.errors import BadInput
from editor.locations import user_folder
from editor.store import files
from editor.store.formats import Stored, read_stored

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


def load_preferences() -> Preferences:
    try:
        return read_stored(Preferences, _file())
    except BadInput:
        return Preferences()


def update_preferences(**changes: Any) -> None:
    try:
        current = read_stored(Preferences, _file())
    except BadInput as error:
        if error.code == "newer_format":
            return
        current = Preferences()
    files.replace(_file(), Preferences(**(dict(current) | changes)).encode(), user_folder())


def remember_workspace(root: Path) -> None:
    recent = dict.fromkeys([str(root), *load_preferences().recent])
    update_preferences(recent=list(recent)[:_MOST_RECENT])
