"""The score service's HTTP side. Import it only when needed: it requires the bridge extra."""

import math
import socket
import time
from collections.abc import Sequence
from http import HTTPStatus

import falcon
import limits

from editor.exchange.dates import read_date
from editor.games.bridge.text import read_word
from editor.messages.errors import BadInput, HandcapError, Refused
from editor.messages.phrases import counted, quoted
from editor.service.addresses import Network, player_address
from editor.service.connections import VARY, HttpServer
from editor.service.scores import Scores

# The HTTP status for each error code. Any other code means a bad request.
_STATUS = {"no_puzzle": 404, "too_many_requests": 429, "bad_puzzle": 500, "other_model": 500}


class _Routes:
    def __init__(self, scores: Scores) -> None:
        self._scores = scores

    def on_get_similarity(self, request: falcon.Request, response: falcon.Response) -> None:
        first = read_word(_parameter(request, "a"), "scored")
        second = read_word(_parameter(request, "b"), "scored")
        response.media = self._scores.similarity(first, second)

    def on_get_links(self, request: falcon.Request, response: falcon.Response) -> None:
        date = _parameter(request, "date")
        word = _parameter(request, "word")
        response.media = self._scores.links(read_date(date), read_word(word, "scored"))


def _parameter(request: falcon.Request, name: str) -> str:
    values = request.get_param_as_list(name) or []
    if len(values) != 1:
        raise BadInput("usage", f'Give the parameter "{name}" exactly once.')
    return values[0]


class _VaryByOrigin:
    """Middleware that adds the header which falcon's CORS middleware leaves out."""

    def process_request(self, request: falcon.Request, response: falcon.Response) -> None:
        response.set_header(*VARY)


class _RateLimit:
    """Middleware that allows each address `rate` requests a minute, and refuses any more."""

    def __init__(self, rate: int, proxies: Sequence[Network]) -> None:
        self._proxies = proxies
        self._limit = limits.RateLimitItemPerMinute(rate)
        self._limiter = limits.strategies.FixedWindowRateLimiter(limits.storage.MemoryStorage())

    def process_request(self, request: falcon.Request, response: falcon.Response) -> None:
        forwarded_for = request.get_header("X-Forwarded-For", default="")
        player = player_address(request.remote_addr, forwarded_for, self._proxies)
        if not self._limiter.hit(self._limit, player):
            window = self._limiter.get_window_stats(self._limit, player)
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
    """Gives falcon's own errors, such as an unknown path, the same JSON shape as Handcap's."""
    if error.status_code >= HTTPStatus.INTERNAL_SERVER_ERROR:
        code, message = "unexpected", "The service failed."
    else:
        code, message = "usage", "Use GET /similarity?a=A&b=B or GET /links?date=D&word=W."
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
        proxies: Sequence[Network] = (),
    ) -> None:
        app = falcon.App()
        app.add_middleware(
            falcon.CORSMiddleware(allow_origins=origins, expose_headers="Retry-After")
        )
        app.add_middleware(_VaryByOrigin())
        app.add_middleware(_RateLimit(rate, proxies))
        for name in ("similarity", "links"):
            app.add_route(f"/{name}", _Routes(scores), suffix=name)
        app.add_error_handler(HandcapError, _refuse)
        app.set_error_serializer(_serialize_error)
        listener = _listen(host, port)
        url_host = f"[{host}]" if listener.family == socket.AF_INET6 else host
        bound_port = listener.getsockname()[1]  # The system chooses one if `port` is 0.
        self.url = f"http://{url_host}:{bound_port}"
        self._server = HttpServer(app, listener)

    def run(self) -> None:
        self._server.run()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, UnicodeError) as error:
        # Python adds " (while attempting to bind on address …)", which would repeat the message.
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        message = f"The service cannot listen on {quoted(host)}, port {port}: {cause}."
        raise Refused("cannot_listen", f"{message} Try another --host or --port.") from error
