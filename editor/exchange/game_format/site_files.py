"""The `[[site_files]]` tables of handcap.toml: the other files that a game loads."""

import datetime as dt
from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Self

from pydantic import StrictBool, field_validator, model_validator

from editor.exchange.game_format import patterns
from editor.exchange.game_format.tables import (
    FirstDay,
    GameFormat,
    TimeZone,
    require_inside_the_site,
)
from editor.games.models import SettingsTable, must_be
from editor.games.protocol import mode_name
from editor.games.published import JsonObject
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted


class SiteFile(SettingsTable):
    """A file that a template writes, or that the team says another program keeps up."""

    file: Annotated[str, must_be("a file's name in quotes")] = ""
    template: Annotated[str, must_be("a template's path in quotes")] = ""
    mode: Annotated[str | None, must_be("a mode's name in quotes")] = None  # by default, all
    first_day: FirstDay = None  # by default, that of the mode's format
    time_zone: TimeZone = None
    # Keys of the game's own files that the template need not reproduce.
    drop: Annotated[tuple[str, ...], must_be('a list of keys, such as ["author"]')] = ()
    kept_elsewhere: Annotated[StrictBool, must_be("true or false")] = False

    @field_validator("mode")
    @classmethod
    def _one_spelling(cls, mode: str) -> str:
        return mode_name(mode)

    @model_validator(mode="after")
    def _stays_in_its_folders(self) -> Self:
        if not self.file or bool(self.template) == self.kept_elsewhere:
            message = "Each needs a file, and either a template or kept_elsewhere = true."
            raise BadInput("bad_settings", message)
        with errors_about(f"file {quoted(self.file)}"):
            require_inside_the_site(self.file)
            if any(part.startswith(".handcap") for part in PurePosixPath(self.file).parts):
                raise BadInput("bad_settings", "That name is kept for Handcap's own notes.")
        template = PureWindowsPath(self.template)  # It knows both kinds of slash.
        if template.anchor or ".." in template.parts:
            fault = f"template {quoted(self.template)} is outside the workspace"
            raise BadInput("bad_settings", f"{fault}. Give its path from there.")
        return self

    @property
    def is_for_each_puzzle(self) -> bool:
        return patterns.names_a_day(self.file)

    def as_written(self) -> JsonObject:
        return self.model_dump(mode="json", exclude_defaults=True)

    def day(
        self, form: GameFormat | None, slot: tuple[dt.date, str], earliest: dt.date
    ) -> patterns.GameDay:
        """A puzzle's day. If nothing gives a first day, the mode's `earliest` is number 1."""
        day = form.day(*slot) if form else patterns.GameDay(*slot)
        first_day = self.first_day or day.first_day or earliest
        return day._replace(first_day=first_day, time_zone=self.time_zone or day.time_zone)
