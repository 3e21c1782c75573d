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

_HUB = "https://huggingface.co"
_CHUNK = 256 * 1024
_TIMEOUT = 60  # seconds of silence
_ADVICE = "Try again, or fetch its files yourself and name their folder in HANDCAP_MODEL_DIR."


def download(files: Sequence[PinnedFile], folder: Path, progress: Progress) -> None:
    """Saves each file under `folder`, once its hash is right. `progress` may raise to cancel."""
    # The variable by which Hugging Face's own clients are told of a mirror.
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    done, total = 0, sum(file.size for file in files)

    def advance(size: int) -> None:
        nonlocal done
        done += size
        progress("Downloading the model", done, total)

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
    try:
        pooch.retrieve(url, f"sha256:{file.sha256}", path.name, path.parent, downloader=save)
    except requests.RequestException as error:
        message = f"The model could not be downloaded from {hub}: {_cause(error)}."
        raise Refused("no_model", f"{message} {_ADVICE}") from error
    except ValueError as error:
        message = f"The download of {file.path} failed its hash check, and was thrown away."
        raise Refused("bad_model", f"{message} {_ADVICE}") from error
    except OSError as error:
        message = f"The model cannot be saved in {path.parent}: {_cause(error)}."
        raise Refused("no_model", f"{message} {_ADVICE}") from error


@dataclass
class _MeteredFile:
    """A file being downloaded, which reports each write and takes no more than its pinned size."""

    out: BinaryIO
    room: int
    advance: Callable[[int], None]

    def write(self, chunk: bytes) -> None:
        self.room -= len(chunk)
        if self.room < 0:
            raise ValueError("longer than the pinned file")
        self.advance(self.out.write(chunk))

    def flush(self) -> None:
        self.out.flush()


def _cause(error: BaseException) -> str:
    """Words the first failure in a chain, such as "Connection refused", without its wrappers."""
    if isinstance(error, requests.HTTPError) and error.response is not None:
        return f"it answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, requests.exceptions.ChunkedEncodingError):
        return "the connection broke off"
    while earlier := error.__cause__ or error.__context__:
        error = earlier
    if isinstance(error, ssl.SSLCertVerificationError):
        return "its certificate is not trusted"
    return str(getattr(error, "strerror", None) or error).rstrip(".?")
