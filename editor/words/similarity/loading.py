"""Finds the pinned model: in a folder that the user names, or else in the cache."""

import functools
import hashlib
import importlib.util
import os
from pathlib import Path

from editor.errors import Refused
from editor.locations import cache_folder
from editor.words.similarity.model import (
    PINNED,
    TOKENIZER,
    WEIGHTS,
    PinnedFile,
    Progress,
    SimilarityModel,
)

FILES = (WEIGHTS, TOKENIZER)
_INSTALL = (
    'The bridge needs its optional extra. In Handcap\'s folder, run "uv sync --extra bridge" or '
    "'pip install \".[bridge]\"', then start Handcap again."
)
_DOWNLOAD = 'Press "Get the model" in the window, or run "handcap similarity loud quiet".'


@functools.cache
def has_extra() -> bool:
    return all(importlib.util.find_spec(name) for name in ("numpy", "onnxruntime"))


def can_download(setting: str) -> bool:
    """A folder that the user names is only ever read."""
    return has_extra() and not _named(setting)


def installed(setting: str) -> SimilarityModel:
    """Never downloads, and is quick after the first call. Raises Refused with the mend."""
    if not has_extra():
        raise Refused("no_model", _INSTALL)
    folder = _named(setting) or _cached()
    paths = tuple(_place(folder, file) for file in FILES)
    try:
        found = _load(paths, tuple(map(_stamp, paths)))
    except ImportError as error:
        raise Refused("no_model", f"{_INSTALL} What is installed fails: {error}.") from error
    if not isinstance(found, str):
        return found
    if _named(setting):
        source = f"huggingface.co/{PINNED.name} at revision {PINNED.revision}"
        mend = f"Put the file from {source} there, or stop naming that folder."
        raise Refused("no_model", f"The model folder cannot be used: {found}. {mend}")
    state = "is damaged" if all(map(_stamp, paths)) else "has not been downloaded yet"
    raise Refused("no_model", f"The similarity model (24 MB) {state}. {_DOWNLOAD}")


def obtain(setting: str, progress: Progress) -> SimilarityModel:
    """Downloads what is missing or damaged. Raises Refused."""
    if can_download(setting):
        folder = _cached()
        if wanted := [f for f in FILES if isinstance(_checked(_place(folder, f), f), str)]:
            from editor.words.similarity.download import download

            download(wanted, folder, progress)
    return installed(setting)


def _named(setting: str) -> Path | None:
    name = os.environ.get("HANDCAP_MODEL_DIR") or setting
    # Not Path.expanduser, which raises for an unknown user.
    return Path(os.path.expanduser(name)) if name else None  # noqa: PTH111


def _cached() -> Path:
    return cache_folder() / "models" / PINNED.revision


def _place(folder: Path, file: PinnedFile) -> Path:
    """As in the model's repository, or loose in the folder."""
    nested, loose = folder / file.path, folder / Path(file.path).name
    return loose if _stamp(loose) and not _stamp(nested) else nested


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def _checked(path: Path, file: PinnedFile) -> bytes | str:
    """The file's content, or what is wrong with it."""
    if _stamp(path) is None:
        return f"{path} is missing"
    try:
        with path.open("rb") as source:
            content = source.read(file.size + 1)
    except OSError as error:
        return f"{path} cannot be read ({error.strerror})"
    is_pinned = hashlib.sha256(content).hexdigest() == file.sha256
    return content if is_pinned else f"{path} fails its hash check"


@functools.lru_cache(maxsize=2)
def _load(paths: tuple[Path, ...], _stamps: object) -> SimilarityModel | str:
    contents = []
    for path, file in zip(paths, FILES, strict=True):
        if isinstance(content := _checked(path, file), str):
            return content
        contents.append(content)
    from editor.words.similarity.vectors import VectorModel

    return VectorModel(*contents)
