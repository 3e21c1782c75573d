"""The command that asks the bridge's model about two words."""

from typing import Annotated

import typer

from editor.cli.options import Shared
from editor.cli.output import emit, progress_bar
from editor.games.bridge.settings import BridgeSettings
from editor.games.bridge.text import percent, read_word, shortfall
from editor.games.models import table_of
from editor.phrases import some_words
from editor.words.similarity import loading


def similarity(
    options: Shared,
    first: Annotated[str, typer.Argument(metavar="A")],
    second: Annotated[str, typer.Argument(metavar="B")],
) -> None:
    """Score how close two words are in meaning. The first use downloads the bridge's model."""
    words = read_word(first, "scored"), read_word(second, "scored")
    settings = table_of(BridgeSettings, options.open_desk().settings.games)
    with progress_bar() as progress:
        model = loading.obtain(settings.model_folder, progress)
    score, threshold = model.score(*words), settings.threshold
    is_linked = score >= threshold
    outcome = "linked" if is_linked else f"not linked, {shortfall(score, threshold)}"
    emit(
        options.as_json,
        {"similarity": round(score, 6), "linked": is_linked, "threshold": threshold},
        [f"{some_words(words)} are {percent(score, threshold)} alike: {outcome}."],
    )
