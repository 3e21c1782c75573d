"""Downloads the model's files. Import it only when needed: the web client is slow to load."""

import contextlib
import hashlib
import logging
import os
import re
import uuid
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from editor.messages.errors import Refused
from editor.system import web
from editor.system.pacing import Pace
from editor.words.similarity.model import PINNED, PinnedFile, Progress

logger = logging.getLogger(__name__)

_HUB = "https://huggingface.co"
_SILENCE_SECONDS = 60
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
    saved_bytes = 0

    def advance(received_bytes: int) -> None:
        done = min(saved_bytes + received_bytes, total_bytes)
        progress("Downloading the model", done, total_bytes)

    advance(0)
    for file in files:
        path = folder / file.path
        with _saving_in(path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        logger.info("Downloading %s from %s to %s.", file.path, _without_password(hub), path)
        _save(_fetch(hub, file, advance), path)
        saved_bytes += file.size
        advance(0)


def _fetch(hub: str, file: PinnedFile, advance: Callable[[int], None]) -> bytes:
    url = f"{hub}/{PINNED.name}/resolve/{PINNED.revision}/{file.path}"
    try:
        reply = web.fetch(url, web.FetchLimits(file.size, _SILENCE_SECONDS), Pace(), advance)
    except web.ReplyTooLarge as fault:
        raise _damaged(file) from fault
    except web.WebFault as fault:
        raise _not_downloaded(hub, str(fault)) from fault
    if reply.content is None:
        raise _not_downloaded(hub, f"the server answered {reply.status} {reply.reason}")
    if hashlib.sha256(reply.content).hexdigest() != file.sha256:
        raise _damaged(file)
    return reply.content


def _save(content: bytes, path: Path) -> None:
    """Writes under another name first, so that nobody reads half of the file."""
    temporary = path.with_name(f"{uuid.uuid4().hex}.tmp")
    with _saving_in(path.parent):
        try:
            temporary.write_bytes(content)
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)


@contextlib.contextmanager
def _saving_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"The model cannot be saved in {folder}: {error.strerror}."
        raise Refused("no_model", f"{message} {_ADVICE}") from error


def _not_downloaded(hub: str, cause: str) -> Refused:
    message = f"The model could not be downloaded from {_without_password(hub)}: {cause}."
    return Refused("no_model", f"{message} {_ADVICE}")


def _damaged(file: PinnedFile) -> Refused:
    message = f"The model's file {file.path} arrived damaged, so it was not kept."
    return Refused("bad_model", f"{message} {_ADVICE}")


def _without_password(hub: str) -> str:
    """A mirror's address may hold a user name and password, which must not be shown."""
    return re.sub(r"(?<=//).*@", "", hub)
