"""The [ladder] table of handcap.toml."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, StringConstraints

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
    # If so, `target` only sets the length of the words, and serves a start that is typed alone.
    vary_target: Annotated[StrictBool, must_be("true or false")] = False
    opens_at: Annotated[
        str,
        BeforeValidator(_hours_and_minutes),
        must_be('hours and minutes in UTC, such as "08:00"'),
    ] = "08:00"
    dictionary: Annotated[
        Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[^\x00-\x1f]+$")] | None,
        must_be(
            'the path of a word list, in quotes and with / between folders, such as "words.txt"'
        ),
    ] = None
    # For words as long as the target, unless there is a `dictionary`. The default goes by length.
    dictionary_size: Annotated[
        StrictInt | None, Field(ge=100, le=10_000), must_be("a whole number from 100 to 10000")
    ] = None
