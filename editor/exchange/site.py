"""The place from which players fetch puzzles: a folder, or an address on the web."""

import codecs
import logging
import os
import re
import urllib.parse
from dataclasses import dataclass, field
from pathlib import Path

from editor.exchange.limits import MOST_BYTES
from editor.exchange.reading import MEGABYTE, read_bytes
from editor.messages.errors import BadInput
from editor.system.pacing import Pace

logger = logging.getLogger(__name__)

# On the web. A folder may hold larger files.
LARGEST = 5 * MEGABYTE
SILENCE_SECONDS = 5.0
WHOLE_FILE_SECONDS = 20.0
UNREACHABLE = "unreachable"
# Buckets such as S3's answer 403 for a file that they do not have.
_NOT_THERE = (403, 404, 410)
_PAST_THE_CHALLENGE = (
    "Ask whoever runs the site to turn the challenge off for the puzzle files, "
    "or use the folder that the site is made from."
)
_LONE_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")
_PAGE_SHOWS_WITHIN_BYTES = 8192
_COMMENT_OR_PROLOG = re.compile(rb"<!--.*?-->|<\?xml.*?\?>", re.DOTALL)
_PAGE_START = re.compile(rb"<(!doctype\s+html|html|head|body)[\s>]")
# A page may leave those tags out. These could also start an XML file, so they count for less.
_LOOSE_PAGE_START = re.compile(rb"<(meta|title|link|script|style|div|center|h1|p|a)[\s>]")


@dataclass(frozen=True)
class Folder:
    path: Path

    def __str__(self) -> str:
        return str(self.path)

    def require_reachable(self) -> None:
        if not os.path.isdir(self.path):  # noqa: PTH112, never raises
            raise BadInput(UNREACHABLE, f"{self} is not a folder that can be read.")

    def read(self, name: str) -> bytes | None:
        """A file, or None if it is not there. Raises BadInput."""
        self.require_reachable()
        path = self.path / name
        return read_bytes(path, MOST_BYTES) if os.path.lexists(path) else None


@dataclass(frozen=True)
class WebSite:
    """Make one for each job: once its server has been found too busy, it asks for nothing more."""

    address: str
    _pace: Pace = field(default_factory=Pace, init=False, repr=False, compare=False)

    def __str__(self) -> str:
        return self.address

    def read(self, name: str) -> bytes | None:
        """A file as a player would get it, caches and all, or None if it is not served.

        Raises BadInput, whose code is UNREACHABLE if it is no use asking for other files.
        Several threads may call this at once.
        """
        from editor.system import web  # Slow to load.

        logger.info("Asking the site for %s.", name)
        limits = web.FetchLimits(LARGEST, SILENCE_SECONDS, WHOLE_FILE_SECONDS)
        try:
            reply = web.fetch(self._url_of(name), limits, self._pace)
        except web.NoAnswer as fault:
            raise BadInput(UNREACHABLE, f"{self} cannot be reached: {fault}.") from fault
        except web.ServerBusy as fault:
            message = f"{self} cannot be reached: {fault}. Try again later."
            raise BadInput(UNREACHABLE, message) from fault
        except web.ReplyTooLarge as fault:
            message = f"It is too large: the limit is {LARGEST // MEGABYTE} MB."
            raise BadInput("too_large", message) from fault
        except web.Challenged as fault:
            message = f"It could not be fetched: {fault}. {_PAST_THE_CHALLENGE}"
            raise BadInput("unreadable", message) from fault
        except web.WebFault as fault:
            advice = "Try again, and if it keeps happening, tell whoever runs the site."
            raise BadInput("unreadable", f"It could not be fetched: {fault}. {advice}") from fault
        if reply.status in _NOT_THERE:
            return None
        if reply.content is None:
            raise BadInput("unreadable", f"The server answers with error {reply.status}.")
        wants_a_page = name.lower().endswith((".html", ".htm"))
        if not wants_a_page and _is_a_page(reply.content, reply.headers.get("Content-Type", "")):
            # Many hosts answer with their home page for any name that they lack.
            logger.info("The site sends a web page for %s, so that file is not served.", name)
            return None
        return reply.content

    def _url_of(self, name: str) -> str:
        """The address may be quoted already. A name never is, so its % is only a character."""
        try:
            parts = urllib.parse.urlsplit(self.address)
            folder = urllib.parse.quote(_LONE_PERCENT.sub("%25", parts.path), safe="/%")
            path = f"{folder.rstrip('/')}/{urllib.parse.quote(name)}"
        except ValueError as error:
            message = f"{self} cannot be reached: it is not a valid web address."
            raise BadInput(UNREACHABLE, message) from error
        return parts._replace(path=path).geturl()


def _is_a_page(content: bytes, content_type: str) -> bool:
    """Whether a reply is an HTML page. Its type alone cannot say, since hosts get types wrong."""
    start = content[:_PAGE_SHOWS_WITHIN_BYTES].removeprefix(codecs.BOM_UTF8).lower()
    start = _COMMENT_OR_PROLOG.sub(b"", start).lstrip()
    if _PAGE_START.match(start):
        return True
    return "html" in content_type.lower() and bool(_LOOSE_PAGE_START.match(start))


Site = Folder | WebSite


def site_at(location: str, base: Path = Path()) -> Site:
    """The site that a person named. A folder's path may be relative to `base`."""
    scheme, is_address, _ = location.partition("://")
    if not is_address:
        return Folder(base / os.path.expanduser(location))  # noqa: PTH111, never raises
    if scheme.lower() not in ("http", "https"):
        raise BadInput("usage", f"{location} is neither a folder nor an http or https address.")
    return WebSite(location)
