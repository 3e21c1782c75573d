"""The place from which players fetch puzzles: a folder, or an address on the web."""

import http.client
import logging
import os
import time
import urllib.error
import urllib.parse
import urllib.request
from dataclasses import dataclass
from pathlib import Path

from editor import __version__
from editor.exchange.reading import MEGABYTE, read_bytes
from editor.messages.errors import BadInput

logger = logging.getLogger(__name__)

LARGEST = 5 * MEGABYTE
SILENCE_SECONDS = 5.0
WHOLE_FILE_SECONDS = 20.0
UNREACHABLE = "unreachable"
# Buckets such as S3's answer 403 for a file that they do not have.
_NOT_THERE = (403, 404, 410)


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
        return read_bytes(self.path / name, LARGEST) if os.path.lexists(self.path / name) else None


@dataclass(frozen=True)
class WebSite:
    address: str

    def __str__(self) -> str:
        return self.address

    def read(self, name: str) -> bytes | None:
        """A file as a player would get it, caches and all, or None. Raises BadInput."""
        logger.info("Asking the site for %s.", name)
        try:
            with urllib.request.urlopen(self._request(name), timeout=SILENCE_SECONDS) as response:
                return _within_limits(response)
        except urllib.error.HTTPError as error:
            with error:
                if error.code in _NOT_THERE:
                    return None
            raise BadInput("unreadable", f"The server answers with error {error.code}.") from error
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = error.reason if isinstance(error, urllib.error.URLError) else error
            said = getattr(cause, "strerror", None) or cause
            raise BadInput(UNREACHABLE, f"{self} cannot be reached: {said}.") from error

    def _request(self, name: str) -> urllib.request.Request:
        parts = urllib.parse.urlsplit(self.address)
        path = urllib.parse.quote(f"{parts.path.rstrip('/')}/{name}", safe="/%")
        headers = {"User-Agent": f"Handcap/{__version__}"}
        return urllib.request.Request(parts._replace(path=path).geturl(), headers=headers)


def _within_limits(response: http.client.HTTPResponse) -> bytes:
    content, deadline = bytearray(), time.monotonic() + WHOLE_FILE_SECONDS
    while piece := response.read1(65536):
        content += piece
        if len(content) > LARGEST:
            raise BadInput("too_large", f"It is too large: the limit is {LARGEST // MEGABYTE} MB.")
        if time.monotonic() > deadline:
            raise TimeoutError(f"one file took over {WHOLE_FILE_SECONDS:g} seconds")
    return bytes(content)


Site = Folder | WebSite


def site_at(location: str, base: Path = Path()) -> Site:
    """The site that a person named. A folder's path may be relative to `base`."""
    scheme, is_address, _ = location.partition("://")
    if not is_address:
        return Folder(base / os.path.expanduser(location))  # noqa: PTH111, never raises
    if scheme.lower() not in ("http", "https"):
        raise BadInput("usage", f"{location} is neither a folder nor an http or https address.")
    return WebSite(location)
