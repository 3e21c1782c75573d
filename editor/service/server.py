"""The score service's HTTP side. Import it only when needed: it rests on the bridge extra."""

import logging
import math
import re
import socket
import time
from collections.abc import Sequence

import falcon
import limits
from waitress.server import BaseWSGIServer, create_server

from editor.exchange.dates import read_date
from editor.games.bridge.text import read_word
from editor.messages.errors import BadInput, HandcapError, Refused
from editor.messages.phrases import counted, quoted
from editor.service.scores import Scores

_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]+)?")
_LONGEST_REQUEST = 8192  # bytes, of the headers or of a body
_CONNECTIONS = 200
_IDLE_SECONDS = 15
# By a refusal's code. Any other is about what was asked, and so is a 400.
_STATUS = {"no_puzzle": 404, "too_many_requests": 429, "bad_puzzle": 500, "other_model": 500}


def read_origin(text: str) -> str:
    origin = text.strip().lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        advice = "Give a scheme and a host with no path, such as https://games.example.com."
        raise BadInput("usage", f"{quoted(text)} is not an origin. {advice}")
    return origin


class _Routes:
    def __init__(self, scores: Scores) -> None:
        self._scores = scores

    def on_get_similarity(self, request: falcon.Request, response: falcon.Response) -> None:
        first, second = (read_word(_parameter(request, name), "scored") for name in ("a", "b"))
        response.media = self._scores.similarity(first, second)

    def on_get_links(self, request: falcon.Request, response: falcon.Response) -> None:
        date, word = _parameter(request, "date"), _parameter(request, "word")
        response.media = self._scores.links(read_date(date), read_word(word, "scored"))


def _parameter(request: falcon.Request, name: str) -> str:
    values = request.get_param_as_list(name) or []
    if len(values) != 1:
        raise BadInput("usage", f'Give the parameter "{name}", once.')
    return values[0]


class _RateLimit:
    """Middleware that refuses an address more than so many requests in a minute."""

    def __init__(self, rate: int) -> None:
        self._limit = limits.RateLimitItemPerMinute(rate)
        self._limiter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())

    def process_request(self, request: falcon.Request, response: falcon.Response) -> None:
        if not self._limiter.hit(self._limit, request.remote_addr):
            window = self._limiter.get_window_stats(self._limit, request.remote_addr)
            wait = max(math.ceil(window.reset_time - time.time()), 1)
            response.set_header("Retry-After", str(wait))
            limit = f"The limit is {counted(self._limit.amount, 'request')} a minute."
            raise Refused("too_many_requests", f"{limit} Try again in {counted(wait, 'second')}.")


def _refuse(
    request: falcon.Request, response: falcon.Response, error: HandcapError, params: object
) -> None:
    response.status = _STATUS.get(error.code, 400)
    response.media = {"error": {"code": error.code, "message": error.message}}


def _serialize_error(
    request: falcon.Request, response: falcon.Response, error: falcon.HTTPError
) -> None:
    """Gives falcon's own errors, such as an unknown path, the shape of every other."""
    usage = "Use GET /similarity?a=A&b=B or GET /links?date=D&word=W."
    is_ours = error.status_code >= 500
    code, message = ("unexpected", "The service failed.") if is_ours else ("usage", usage)
    response.media = {"error": {"code": code, "message": message}}


class Server:
    """The service, bound to its address. `run` answers requests until it is interrupted."""

    def __init__(
        self,
        scores: Scores,
        host: str,
        port: int,
        *,
        rate: int,
        origins: Sequence[str] = (),
        proxy: str | None = None,
    ) -> None:
        app = falcon.App()
        app.add_middleware(
            falcon.CORSMiddleware(allow_origins=origins, expose_headers="Retry-After")
        )
        app.add_middleware(_RateLimit(rate))
        for name in ("similarity", "links"):
            app.add_route(f"/{name}", _Routes(scores), suffix=name)
        app.add_error_handler(HandcapError, _refuse)
        app.set_error_serializer(_serialize_error)
        listener, is_ipv6 = _listen(host, port), ":" in host
        self.url = f"http://{f'[{host}]' if is_ipv6 else host}:{listener.getsockname()[1]}"
        # With one thread a short queue is usual, and waitress would warn of it at each request.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            app,
            sockets=[listener],
            threads=1,  # A request takes a millisecond, and a desk is for one thread.
            connection_limit=_CONNECTIONS,
            channel_timeout=_IDLE_SECONDS,
            cleanup_interval=_IDLE_SECONDS,
            max_request_header_size=_LONGEST_REQUEST,
            max_request_body_size=_LONGEST_REQUEST,
            trusted_proxy=proxy,
            trusted_proxy_headers="x-forwarded-for" if proxy else "",
        )
        assert isinstance(server, BaseWSGIServer)
        self._server = server

    def run(self) -> None:
        self._server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        message = f"The service cannot listen on {quoted(host)}, port {port}: {cause}."
        raise Refused("cannot_listen", f"{message} Try another --host or --port.") from error
