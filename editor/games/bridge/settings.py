"""The [bridge] table of handcap.toml, and the model that it leads to."""

import re
from typing import NamedTuple

from editor.errors import BadInput, Refused, did_you_mean
from editor.games.protocol import Context
from editor.games.published import JsonObject
from editor.phrases import quoted
from editor.words.similarity import loading
from editor.words.similarity.model import SimilarityModel

# On any system, since a team shares this file.
_FULL_PATH = re.compile(r"[~/\\]|[A-Za-z]:[/\\]")


class BridgeSettings(NamedTuple):
    model_folder: str = ""
    threshold: float = 0.4
    target_length: int = 5  # words between the anchors; the graph seldom allows more than three

    @classmethod
    def of(cls, context: Context) -> "BridgeSettings":
        return cls(**context.settings.get("bridge", {}))


def read_settings(table: JsonObject) -> JsonObject:
    keys = BridgeSettings._fields
    for key, value in table.items():
        if key == "model_folder":
            is_sound = isinstance(value, str) and (not value or bool(_FULL_PATH.match(value)))
            wanted = 'a full path in quotes, such as "~/models/minilm"'
        elif key == "threshold":
            is_sound = type(value) is float and 0.2 <= value <= 0.8
            wanted = "a number from 0.2 to 0.8, such as 0.4 for 40%"
        elif key == "target_length":
            is_sound = type(value) is int and 1 <= value <= 10
            wanted = "a whole number from 1 to 10"
        else:
            hint = did_you_mean(key, keys) or f" Its settings are {', '.join(keys)}."
            raise BadInput("bad_settings", f"{quoted(key)} is not a bridge setting.{hint}")
        if not is_sound:
            raise BadInput("bad_settings", f"{key} must be {wanted}, not {quoted(value)}.")
    return dict(table)


def model_or_advice(context: Context) -> SimilarityModel | str:
    """The model if it is at hand, or else how to get it."""
    try:
        return loading.installed(BridgeSettings.of(context).model_folder)
    except Refused as error:
        return error.message
