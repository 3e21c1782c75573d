"""Fetches the model's files. A file takes its name only once its hash is right."""

import contextlib
import hashlib
import http.client
import os
import urllib.request
import uuid
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path

from editor.errors import Refused
from editor.words.similarity.model import PINNED, PinnedFile, Progress

_HUB = "https://huggingface.co"
_CHUNK = 256 * 1024
_PATIENCE = 60  # seconds of silence
_WAYS_ON = "Try again, or fetch its files yourself and name their folder in HANDCAP_MODEL_DIR."


def download(files: Sequence[PinnedFile], folder: Path, progress: Progress) -> None:
    done, total = 0, sum(file.size for file in files)
    progress("Downloading the model", done, total)
    for file in files:
        with contextlib.closing(_saved(file, folder / file.path)) as sizes:
            for size in sizes:
                done += size
                progress("Downloading the model", done, total)


def _saved(file: PinnedFile, path: Path) -> Generator[int, None, None]:
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    digest = hashlib.sha256()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as out:
            for chunk in _chunks(file):
                digest.update(chunk)
                out.write(chunk)
                yield len(chunk)
        if digest.hexdigest() != file.sha256:
            message = f"The download of {file.path} failed its hash check, and was thrown away."
            raise Refused("bad_model", f"{message} {_WAYS_ON}")
        partial.replace(path)
    except OSError as error:
        message = f"The model cannot be saved in {path.parent}: {error.strerror}."
        raise Refused("no_model", f"{message} {_WAYS_ON}") from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def _chunks(file: PinnedFile) -> Iterator[bytes]:
    # The variable by which Hugging Face's own clients are told of a mirror.
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    address, left = f"{hub}/{PINNED.name}/resolve/{PINNED.revision}/{file.path}", file.size
    try:
        with urllib.request.urlopen(address, timeout=_PATIENCE) as reply:
            while left > 0 and (chunk := reply.read(min(_CHUNK, left))):
                left -= len(chunk)
                yield chunk
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error)
        message = f"The model could not be downloaded from {hub}: {cause}."
        raise Refused("no_model", f"{message} {_WAYS_ON}") from error
