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

_MOST_RECENT = 8
Theme = Literal["system", "light", "dark"]


class Preferences(Model):
    # Keys that a later release adds survive a visit from this one.
    model_config = ConfigDict(extra="allow", strict=True)

    editor: str = ""
    theme: Annotated[Theme, BeforeValidator(lambda name: str(name).strip().lower())] = "system"
    heat_map: bool = False
    hints_read: Annotated[int, Field(ge=0)] = 0
    recent: list[str] = Field(default_factory=list)
    layout: dict[str, str] = Field(default_factory=dict)


def _file() -> Path:
    return user_folder() / "preferences.json"


def _read() -> tuple[Preferences, BadInput | None]:
    """The preferences that can be read, and the fault if any. One bad value costs only itself."""
    try:
        text = read_text(_file()) if os.path.lexists(_file()) else "{}"
        fields = without_schema(tidy_keys(parse_object(text)))
    except BadInput as error:
        return Preferences(), error
    try:
        return Preferences.model_validate(fields), None
    except ValidationError as error:
        bad = dict.fromkeys(str(fault["loc"][0]) for fault in error.errors())
    sound = Preferences.model_validate({key: fields[key] for key in fields if key not in bad})
    return sound, BadInput("bad_file", f"Its {' and '.join(bad)} cannot be used.")


def load_preferences() -> Preferences:
    return _read()[0]


def preferences_problem() -> str:
    """A sentence if some or all of the file is being passed over, or nothing."""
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
