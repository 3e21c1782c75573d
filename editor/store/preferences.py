"""One person's own choices, kept in their user folder and never in a shared workspace."""

import contextlib
import os
import shutil
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError

from editor.exchange.reading import parse_object, read_text, tidy_keys, without_schema
from editor.games.models import Model
from editor.messages.errors import BadInput
from editor.store import files
from editor.store.formats import as_json, encode
from editor.system.locations import user_folder

_MOST_RECENT = 8  # workspaces
Theme = Literal["system", "light", "dark"]


class Preferences(Model):
    # Unknown keys are kept when the file is saved, since a later release may have added them.
    model_config = ConfigDict(extra="allow", strict=True)

    editor: str = ""
    theme: Annotated[Theme, BeforeValidator(lambda name: str(name).strip().lower())] = "system"
    heat_map: bool = False
    hints_read: Annotated[int, Field(ge=0)] = 0
    recent: list[str] = Field(default_factory=list)
    first_weeks: dict[str, list[str]] = Field(default_factory=dict)  # board IDs, by workspace
    layout: dict[str, str] = Field(default_factory=dict)


def _file() -> Path:
    return user_folder() / "preferences.json"


def _read() -> tuple[Preferences, BadInput | None]:
    """Returns the preferences, and the fault if there is one. A bad value gets its default."""
    try:
        text = read_text(_file()) if os.path.lexists(_file()) else "{}"
        fields = without_schema(tidy_keys(parse_object(text)))
    except BadInput as error:
        return Preferences(), error
    try:
        return Preferences.model_validate(fields), None
    except ValidationError as error:
        bad_keys = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
    usable = {key: value for key, value in fields.items() if key not in bad_keys}
    message = f"Its {' and '.join(bad_keys)} cannot be used."
    return Preferences.model_validate(usable), BadInput("bad_file", message)


def load_preferences() -> Preferences:
    return _read()[0]


def preferences_problem() -> str:
    """Returns a message if some or all of the preferences file cannot be used, or else nothing."""
    fault = _read()[1]
    return f"{_file()}: {fault.message} Defaults are used instead." if fault else ""


def update_preferences(**changes: Any) -> None:
    """Saves these changes.

    A newer release's file is left alone, and a damaged one is copied first.
    """
    current, fault = _read()
    if fault and fault.code == "newer_format":
        return
    if fault:
        with contextlib.suppress(OSError):
            shutil.copyfile(_file(), _file().with_suffix(".damaged.json"))
    files.replace(_file(), encode(as_json(current) | changes), user_folder())


def is_first_launch() -> bool:
    """Whether the window has yet to open any workspace for this person."""
    return not load_preferences().recent


def remember_workspace(root: Path) -> None:
    recent = dict.fromkeys([str(root), *load_preferences().recent])
    update_preferences(recent=list(recent)[:_MOST_RECENT])
