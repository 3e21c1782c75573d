"""The [ladder] table of handcap.toml."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, StrictInt

from editor.games.ladder.graph import read_word
from editor.games.models import SettingsTable, must_be


def _hours_and_minutes(value: object) -> str:
    """Reads 8:00 and TOML's own 08:00:00 as "08:00"."""
    match = re.fullmatch("([01]?[0-9]|2[0-3]):([0-5][0-9])(?::00)?", str(value).strip())
    if match is None:
        raise ValueError(value)
    return f"{int(match[1]):02}:{match[2]}"


class LadderSettings(SettingsTable):
    target: Annotated[
        str, BeforeValidator(lambda value: read_word(value, "target", "bad_settings"))
    ] = "feet"
    opens_at: Annotated[
        str,
        BeforeValidator(_hours_and_minutes),
        must_be('hours and minutes in UTC, such as "08:00"'),
    ] = "08:00"
    # For words as long as the target. The default depends on that length.
    dictionary_size: Annotated[
        StrictInt | None, Field(ge=100, le=10_000), must_be("a whole number from 100 to 10000")
    ] = None
