"""Finds the pinned model: in a folder that the user names, or else in the cache."""

import functools
import hashlib
import importlib.util
import os
from pathlib import Path

from editor.messages.errors import Refused
from editor.system.locations import IS_BUNDLE, cache_folder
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
_NOT_BUILT_IN = "This copy of Handcap was built without the bridge. Ask for one that has it."
_DOWNLOAD = 'Press "Get the model" in the window, or run "handcap similarity loud quiet".'


@functools.cache
def has_extra() -> bool:
    return all(importlib.util.find_spec(name) for name in ("numpy", "onnxruntime"))


def can_download(setting: str) -> bool:
    """Tells whether the model may be downloaded. A folder that the user names is only read."""
    return has_extra() and not _named_folder(setting)


def installed(setting: str) -> SimilarityModel:
    """Loads the model without downloading it, or raises Refused. Later calls are quick."""
    if not has_extra():
        raise Refused("no_model", _NOT_BUILT_IN if IS_BUNDLE else _INSTALL)
    folder = _named_folder(setting) or _download_folder()
    paths = tuple(_path_in(folder, file) for file in FILES)
    try:
        found = _load(paths, tuple(map(_stamp, paths)))
    except ImportError as error:
        raise broken_extra(error) from error
    if not isinstance(found, str):
        return found
    if _named_folder(setting):
        source = f"huggingface.co/{PINNED.name} at revision {PINNED.revision}"
        mend = f"Put the file from {source} there, or stop naming that folder."
        raise Refused("no_model", f"The model folder cannot be used: {found}. {mend}")
    state = "is damaged" if all(map(_stamp, paths)) else "has not been downloaded yet"
    raise Refused("no_model", f"The similarity model (24 MB) {state}. {_DOWNLOAD}")


def obtain(setting: str, progress: Progress) -> SimilarityModel:
    """Loads the model, and first downloads any file that is missing or damaged."""
    if can_download(setting):
        folder = _download_folder()
        wanted = [f for f in FILES if isinstance(_content_or_fault(_path_in(folder, f), f), str)]
        if wanted:
            try:
                from editor.words.similarity.download import download
            except ImportError as error:
                raise broken_extra(error) from error
            download(wanted, folder, progress)
    return installed(setting)


def broken_extra(error: ImportError) -> Refused:
    return Refused("no_model", f"{_INSTALL} What is installed fails: {error}.")


def _named_folder(setting: str) -> Path | None:
    name = os.environ.get("HANDCAP_MODEL_DIR") or setting
    # Not Path.expanduser, which raises for an unknown user.
    return Path(os.path.expanduser(name)) if name else None  # noqa: PTH111


def _download_folder() -> Path:
    return cache_folder() / "models" / PINNED.revision


def _path_in(folder: Path, file: PinnedFile) -> Path:
    """Finds a file where the model's repository has it, or else loose in the folder."""
    nested, loose = folder / file.path, folder / Path(file.path).name
    return loose if _stamp(loose) and not _stamp(nested) else nested


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def _content_or_fault(path: Path, file: PinnedFile) -> bytes | str:
    """Gives a file's content if its hash is right, and otherwise says what is wrong with it."""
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
        if isinstance(content := _content_or_fault(path, file), str):
            return content
        contents.append(content)
    from editor.words.similarity.vectors import VectorModel

    return VectorModel(*contents)
