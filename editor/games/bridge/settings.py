"""The [bridge] table of handcap.toml, and finding the model by it."""

from typing import Annotated

from pydantic import Field, StrictFloat, StrictInt

from editor.games.context import Context
from editor.games.models import SettingsTable, must_be
from editor.messages.errors import Refused
from editor.words.similarity import loading
from editor.words.similarity.model import SimilarityModel

# Empty, or a full path on any system, since a team shares this file.
_FULL_PATH = r"^($|[~/\\]|[A-Za-z]:[/\\])"


class BridgeSettings(SettingsTable):
    model_folder: Annotated[
        str, Field(pattern=_FULL_PATH), must_be('a full path in quotes, such as "~/models/minilm"')
    ] = ""
    threshold: Annotated[
        StrictFloat, Field(ge=0.2, le=0.8), must_be("a number from 0.2 to 0.8, such as 0.4 for 40%")
    ] = 0.4
    # The par that the generator aims for. It can seldom find one above three.
    target_length: Annotated[
        StrictInt, Field(ge=1, le=10), must_be("a whole number from 1 to 10")
    ] = 5


def model_or_advice(context: Context) -> SimilarityModel | str:
    """The model if it is installed, and otherwise a message that says how to get it."""
    try:
        return loading.installed(context.settings(BridgeSettings).model_folder)
    except Refused as error:
        return error.message
