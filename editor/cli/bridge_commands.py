"""The commands that put the bridge's model to use: on two words, and as a service."""

from typing import Annotated

import typer

from editor.cli.options import open_desk
from editor.cli.output import emit, progress_bar
from editor.cli.shared_options import Shared
from editor.games.bridge.settings import BridgeSettings
from editor.games.bridge.text import percent, read_word, shortfall
from editor.games.models import table_of
from editor.messages.phrases import some_words
from editor.service import addresses, scores
from editor.words.similarity import loading


def similarity(
    options: Shared,
    first: Annotated[str, typer.Argument(metavar="A")],
    second: Annotated[str, typer.Argument(metavar="B")],
) -> None:
    """Score how close two words are in meaning. The first use downloads the bridge's model."""
    words = read_word(first, "scored"), read_word(second, "scored")
    settings = table_of(BridgeSettings, open_desk(options).settings.games)
    with progress_bar() as progress:
        model = loading.obtain(settings.model_folder, progress)
    score = model.score(*words)
    threshold = settings.threshold
    outcome = "linked" if score >= threshold else f"not linked, {shortfall(score, threshold)}"
    emit(
        options.as_json,
        scores.similarity(model, *words, threshold),
        [f"{some_words(words)} are {percent(score, threshold)} alike: {outcome}."],
    )


def serve_scores(
    options: Shared,
    host: Annotated[
        str, typer.Option(metavar="HOST", help="The address to listen on.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8750,
    origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A site whose pages may call it; give it once for each."),
    ] = None,
    rate: Annotated[
        int, typer.Option(metavar="N", min=1, help="Requests a minute from one address.")
    ] = 600,
    proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            help="A proxy whose X-Forwarded-For header is trusted; give it once for each.",
        ),
    ] = None,
) -> None:
    """Serve the bridge's live scores to a game, over HTTP, until stopped with Ctrl+C."""
    try:
        from editor.service.server import Server
    except ImportError as error:
        raise loading.broken_extra(error) from error
    origins = [addresses.read_origin(text) for text in origin or ()]
    proxies = [network for text in proxy or () for network in addresses.read_proxy(text)]
    desk = open_desk(options)
    with progress_bar() as progress:
        model = loading.obtain(desk.context.settings(BridgeSettings).model_folder, progress)
    server = Server(
        scores.Scores(desk, model), host, port, rate=rate, origins=origins, proxies=proxies
    )
    emit(
        options.as_json, {"url": server.url}, [f"Serving scores at {server.url}. Ctrl+C stops it."]
    )
    server.run()
