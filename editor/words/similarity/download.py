"""Downloads the model's files. Import it only when needed: pooch comes with the bridge extra."""

import contextlib
import logging
import os
import ssl
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import pooch
import requests
import truststore

from editor.messages.errors import Refused
from editor.words.similarity.model import PINNED, PinnedFile, Progress

logger = logging.getLogger(__name__)

_HUB = "https://huggingface.co"
_CHUNK = 256 * 1024
_TIMEOUT = 60  # seconds of silence
_ADVICE = (
    "Try again. If it keeps failing, download the model's files another way and set "
    "HANDCAP_MODEL_DIR to their folder."
)


def download(files: Sequence[PinnedFile], folder: Path, progress: Progress) -> None:
    """Downloads each file into `folder`, and keeps it only if its hash is right.

    Raises Refused if one fails. `progress` may raise to cancel.
    """
    # Hugging Face's own tools use the same variable to name a mirror.
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    total_bytes = sum(file.size for file in files)
    received_bytes = 0

    def advance(size: int) -> None:
        nonlocal received_bytes
        received_bytes += size
        progress("Downloading the model", received_bytes, total_bytes)

    advance(0)
    # Otherwise pooch announces each file on standard error.
    pooch.get_logger().setLevel(logging.WARNING)
    with _system_certificates():
        for file in files:
            _fetch(hub, file, folder / file.path, advance)


@contextlib.contextmanager
def _system_certificates() -> Iterator[None]:
    """Trusts what the system trusts, such as an office's proxy, as well as requests' own list."""
    truststore.inject_into_ssl()
    try:
        yield
    finally:
        truststore.extract_from_ssl()


def _fetch(hub: str, file: PinnedFile, path: Path, advance: Callable[[int], None]) -> None:
    def save(url: str, temporary: str, _pooch: object) -> None:
        over_http = pooch.HTTPDownloader(chunk_size=_CHUNK, timeout=_TIMEOUT)
        with Path(temporary).open("wb") as out:
            over_http(url, _MeteredFile(out, file.size, advance), None)

    url = f"{hub}/{PINNED.name}/resolve/{PINNED.revision}/{file.path}"
    # A mirror's address may start with a user name and password, which must not be logged.
    logger.info("Downloading %s from %s to %s.", file.path, hub.rpartition("@")[2], path)
    try:
        pooch.retrieve(url, f"sha256:{file.sha256}", path.name, path.parent, downloader=save)
    except requests.RequestException as error:
        message = f"The model could not be downloaded from {hub}: {_cause(error)}."
        raise Refused("no_model", f"{message} {_ADVICE}") from error
    except ValueError as error:
        message = f"The model's file {file.path} arrived damaged, so it was not kept."
        raise Refused("bad_model", f"{message} {_ADVICE}") from error
    except OSError as error:
        message = f"The model cannot be saved in {path.parent}: {_cause(error)}."
        raise Refused("no_model", f"{message} {_ADVICE}") from error


@dataclass
class _MeteredFile:
    """A file being downloaded. It reports each write, and refuses more than the expected size."""

    out: BinaryIO
    bytes_left: int
    advance: Callable[[int], None]

    def write(self, chunk: bytes) -> None:
        self.bytes_left -= len(chunk)
        if self.bytes_left < 0:
            raise ValueError("longer than the pinned file")
        self.advance(self.out.write(chunk))

    def flush(self) -> None:
        self.out.flush()


def _cause(error: BaseException) -> str:
    """The root cause of an error in a few words, such as "Connection refused"."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the connection broke off"
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    if isinstance(error, ssl.SSLCertVerificationError):
        return "this computer does not trust the server's security certificate"
    return str(getattr(error, "strerror", None) or error).rstrip(".?")
