"""Fetches a file from a web server, as a browser would. All of Handcap's requests are made here.

requests is slow to load, so import this module inside the function that makes a request.
"""

import contextlib
import datetime as dt
import email.utils
import gzip
import io
import logging
import os
import queue
import ssl
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import requests
import requests.adapters
import truststore
import urllib3.exceptions

from editor import __version__
from editor.system.pacing import Pace

logger = logging.getLogger(__name__)

TRIES = 3
# The wait where a busy server names none.
USUAL_WAIT_SECONDS = 1.0
_WITH_THE_FILE = (200, 203)
_BUSY = (429, 503)
_PIECE_BYTES = 65536
_CERTIFICATE_VARIABLES = ("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE")


class WebFault(Exception):
    """A file could not be fetched. The text is the cause, worded to follow a colon."""


class NoAnswer(WebFault):
    """The server is absent, silent, too slow or not trusted."""


class ServerBusy(WebFault):
    """The server wants to be left alone for longer than Handcap will wait."""


class Challenged(WebFault):
    """Cloudflare wants to see a browser before it lets the request through."""


class CutShort(WebFault):
    """The reply began, and did not end properly."""


class ReplyTooLarge(WebFault):
    """The file is larger than the caller allows."""


class _HungUp(NoAnswer):
    """The server took the request and closed the connection, which is worth another try."""


class FetchLimits(NamedTuple):
    most_bytes: int  # once unpacked
    silence_seconds: float
    whole_seconds: float | None = None  # for all tries, apart from waits that the server asks for


class WebReply(NamedTuple):
    status: int
    reason: str
    headers: Mapping[str, str]  # in which letter case does not matter
    content: bytes | None  # whole and unpacked, or None if the status says that this is no file


def fetch(
    url: str, limits: FetchLimits, pace: Pace, progress: Callable[[int], None] | None = None
) -> WebReply:
    """Asks for a file, and asks again if the reply breaks off or the server is busy.

    Raises WebFault. Any number of threads may call this at once. `progress` is told how many bytes
    have arrived, and may raise to cancel.
    """
    seconds_left = limits.whole_seconds
    failures = 0
    with contextlib.ExitStack() as held:
        has_turn = False
        while True:
            if pace.is_one_at_a_time and not has_turn:
                has_turn = held.enter_context(pace.turn)
            pace.wait()
            if pace.why_stopped:
                raise ServerBusy(pace.why_stopped)
            start = time.monotonic()
            try:
                reply = _ask_within(seconds_left, url, limits, progress)
            except (CutShort, _HungUp) as fault:
                failures += 1
                if failures == TRIES:
                    raise
                logger.info("Asking again, because %s.", fault)
            else:
                if reply.status not in _BUSY:
                    return reply
                failures += 1
                if failures == TRIES:
                    pace.why_stopped = (
                        f"the server is busy and keeps refusing (error {reply.status})"
                    )
                else:
                    pace.pause(_wait_asked_for(reply.headers))
            if seconds_left is not None:
                seconds_left -= time.monotonic() - start


def _ask_within(
    seconds: float | None, url: str, limits: FetchLimits, progress: Callable[[int], None] | None
) -> WebReply:
    """Makes one try, and gives up after so many seconds.

    requests limits only silence, so a server that drips its headers could hold a thread for hours.
    The try therefore runs on a thread of its own, which can be left behind.
    """
    if seconds is None:
        return _ask(url, limits, progress)
    deadline = time.monotonic() + seconds
    too_slow = NoAnswer(f"one file took over {limits.whole_seconds:g} seconds")
    outcomes: queue.SimpleQueue[WebReply | Exception] = queue.SimpleQueue()

    def advance(received: int) -> None:
        if time.monotonic() > deadline:
            raise too_slow
        if progress:
            progress(received)

    def work() -> None:
        try:
            outcomes.put(_ask(url, limits, advance))
        except Exception as error:
            outcomes.put(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        outcome = outcomes.get(timeout=max(seconds, 0))
    except queue.Empty:
        raise too_slow from None
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _ask(url: str, limits: FetchLimits, progress: Callable[[int], None] | None) -> WebReply:
    try:
        with (
            _new_session() as session,
            session.get(url, stream=True, timeout=limits.silence_seconds) as response,
        ):
            content = None
            if response.status_code in _WITH_THE_FILE:
                content = _receive(response, limits.most_bytes, progress)
            return WebReply(response.status_code, response.reason, response.headers, content)
    except requests.TooManyRedirects as error:
        raise WebFault("the server redirects the request in a circle") from error
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        raise _no_answer(error, limits) from error


def _new_session() -> requests.Session:
    """A session for one request, since neither a session nor its trust is safe to share."""
    session = requests.Session()
    # Otherwise requests would send the passwords in ~/.netrc. The adapter looks up the proxy.
    session.trust_env = False
    named = (os.environ.get(variable, "") for variable in _CERTIFICATE_VARIABLES)
    session.verify = next(filter(os.path.exists, named), True)
    session.headers.update({"User-Agent": f"Handcap/{__version__}", "Accept-Encoding": "gzip"})
    session.hooks["response"].append(_look_at_headers)
    for scheme in ("http://", "https://"):
        session.mount(scheme, _SystemAdapter())
    return session


class _SystemAdapter(requests.adapters.HTTPAdapter):
    """Uses this computer's proxy, and trusts its certificates as well as requests' own list."""

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}

    def send(self, request: requests.PreparedRequest, *arguments: Any, **options: Any) -> Any:
        options["proxies"] = requests.utils.get_environ_proxies(request.url or "")
        return super().send(request, *arguments, **options)


def _look_at_headers(response: requests.Response, **_options: object) -> None:
    """Sees each reply, redirects included, before its body is read."""
    if "cf-mitigated" in response.headers:
        response.close()
        raise Challenged("Cloudflare answers with a challenge that only a browser can pass")
    if response.is_redirect:
        response.close()  # Otherwise requests would read its body, with no limit.


def _receive(
    response: requests.Response, most_bytes: int, progress: Callable[[int], None] | None
) -> bytes:
    """Reads a body and unpacks it. requests could do both, but takes a cut gzip for a whole one."""
    body = bytearray()
    try:
        while piece := response.raw.read1(_PIECE_BYTES, decode_content=False):
            body += piece
            # Packing can make a file slightly larger, so the exact limit is applied later.
            if len(body) > most_bytes + _PIECE_BYTES:
                raise ReplyTooLarge("the file is too large")
            if progress:
                progress(len(body))
    except (urllib3.exceptions.ProtocolError, urllib3.exceptions.SSLError) as error:
        raise CutShort("the reply was cut short when the connection broke off") from error
    content = bytes(body)
    for encoding in reversed(response.headers.get("Content-Encoding", "").lower().split(",")):
        content = _unpack(content, encoding.strip(), most_bytes)
        if len(content) > most_bytes:
            raise ReplyTooLarge("the file is too large")
    return content


def _unpack(body: bytes, encoding: str, most_bytes: int) -> bytes:
    """Undoes one Content-Encoding, and stops just past the limit."""
    if encoding in ("br", "deflate", "zstd"):
        raise WebFault(f'the server packs it as "{encoding}", and Handcap can unpack only gzip')
    if encoding not in ("gzip", "x-gzip"):
        return body  # Browsers also pass over a name that they do not know, such as "utf-8".
    try:
        if not body:
            raise EOFError
        with gzip.GzipFile(fileobj=io.BytesIO(body)) as packed:
            return packed.read(most_bytes + 1)
    except EOFError as error:
        raise CutShort("the reply was cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise WebFault(
            "the server says that it is packed as gzip, but it will not unpack"
        ) from error


def _wait_asked_for(headers: Mapping[str, str]) -> float:
    """The seconds that Retry-After asks for. A date is measured by the server's own clock."""
    asked = headers.get("Retry-After", "").strip()
    with contextlib.suppress(ValueError, OverflowError):
        return max(float(int(asked)), 0)
    if until := _time_in(asked):
        now = _time_in(headers.get("Date", "")) or dt.datetime.now(dt.UTC)
        return max((until - now).total_seconds(), 0)
    return USUAL_WAIT_SECONDS


def _time_in(header: str) -> dt.datetime | None:
    try:
        moment = email.utils.parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=dt.UTC)


def _no_answer(error: BaseException, limits: FetchLimits) -> NoAnswer:
    """Puts the root cause of an error into a few words, such as "Connection refused"."""
    if isinstance(error, ValueError):
        return NoAnswer("the address, or one that it redirects to, is not a valid web address")
    through_proxy = isinstance(error, requests.exceptions.ProxyError)
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    said = str(getattr(error, "strerror", None) or error).rstrip(".?")
    if through_proxy:
        return NoAnswer(f"this computer's proxy did not pass the request on ({said})")
    if isinstance(error, ssl.SSLCertVerificationError):
        return NoAnswer("this computer does not trust the server's security certificate")
    if isinstance(error, ssl.SSLError):
        return NoAnswer("a secure connection could not be made")
    if isinstance(error, TimeoutError):
        return NoAnswer(f"the server was silent for {limits.silence_seconds:g} seconds")
    if isinstance(error, ConnectionResetError | ConnectionAbortedError):
        return _HungUp("the server hung up without answering")
    return NoAnswer(said)
