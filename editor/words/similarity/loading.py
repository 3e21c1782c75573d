"""Finds and verifies the model's files, in a folder that the user names or else in the cache.

Throughout, `setting` is the `model_folder` setting, which may be empty. HANDCAP_MODEL_DIR
overrides it.
"""

import functools
import hashlib
import importlib.util
import logging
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

logger = logging.getLogger(__name__)

FILES = (WEIGHTS, TOKENIZER)
_INSTALL = (
    "The bridge needs an optional part of Handcap to be installed. In Handcap's folder, run "
    '"uv sync --extra bridge" or \'pip install ".[bridge]"\', then start Handcap again.'
)
_NOT_BUILT_IN = "This copy of Handcap was built without the bridge. Ask for one that has it."
_DOWNLOAD = (
    'To download it, press "Get the model" in the window, or run "handcap similarity loud quiet".'
)


@functools.cache
def has_extra() -> bool:
    """Whether the libraries that run the model are installed."""
    return all(importlib.util.find_spec(name) for name in ("numpy", "onnxruntime"))


def can_download(setting: str) -> bool:
    """Whether the model may be downloaded. A folder that the user names is never written to."""
    return has_extra() and not _named_folder(setting)


def installed(setting: str) -> SimilarityModel:
    """Loads the model without downloading it, or raises Refused. Later calls are quick."""
    if not has_extra():
        raise Refused("no_model", _NOT_BUILT_IN if IS_BUNDLE else _INSTALL)
    folder = _named_folder(setting) or _download_folder()
    paths = tuple(_path_in(folder, file) for file in FILES)
    try:
        model_or_fault = _load(paths, tuple(map(_stamp, paths)))
    except ImportError as error:
        raise broken_extra(error) from error
    if not isinstance(model_or_fault, str):
        return model_or_fault
    if _named_folder(setting):
        source = f"huggingface.co/{PINNED.name} at revision {PINNED.revision}"
        advice = (
            f"Put the file from {source} there. Or, to let Handcap download it, remove "
            "model_folder from handcap.toml and unset HANDCAP_MODEL_DIR."
        )
        raise Refused("no_model", f"The model folder cannot be used: {model_or_fault}. {advice}")
    state = "is damaged" if all(map(_stamp, paths)) else "has not been downloaded yet"
    raise Refused("no_model", f"The model that scores bridge words (24 MB) {state}. {_DOWNLOAD}")


def obtain(setting: str, progress: Progress) -> SimilarityModel:
    """Loads the model, and first downloads any file that is missing or damaged."""
    if can_download(setting):
        folder = _download_folder()
        wanted = [file for file in FILES if not _is_intact(folder, file)]
        if wanted:
            from editor.words.similarity.download import download

            download(wanted, folder, progress)
    return installed(setting)


def broken_extra(error: ImportError) -> Refused:
    """The refusal to raise when one of the bridge extra's libraries cannot be imported."""
    return Refused("no_model", f"{_INSTALL} Loading it failed with this error: {error}.")


def _named_folder(setting: str) -> Path | None:
    name = os.environ.get("HANDCAP_MODEL_DIR") or setting
    # Not Path.expanduser, which raises for an unknown user.
    return Path(os.path.expanduser(name)) if name else None  # noqa: PTH111


def _download_folder() -> Path:
    return cache_folder() / "models" / PINNED.revision


def _path_in(folder: Path, file: PinnedFile) -> Path:
    """A file's path: in the same subfolder as in the model's repository, or loose in `folder`."""
    nested = folder / file.path
    loose = folder / Path(file.path).name
    return loose if _stamp(loose) and not _stamp(nested) else nested


def _stamp(path: Path) -> tuple[int, int] | None:
    """A file's time and size, or None if it is not there."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size


def _is_intact(folder: Path, file: PinnedFile) -> bool:
    return isinstance(_content_or_fault(_path_in(folder, file), file), bytes)


def _content_or_fault(path: Path, file: PinnedFile) -> bytes | str:
    """A file's content if its hash is right, and otherwise a phrase that says what is wrong."""
    if _stamp(path) is None:
        return f"{path} is missing"
    try:
        with path.open("rb") as source:
            content = source.read(file.size + 1)
    except OSError as error:
        return f"{path} cannot be read ({error.strerror})"
    if hashlib.sha256(content).hexdigest() != file.sha256:
        return f"{path} is damaged or is from another version of the model"
    return content


@functools.lru_cache(maxsize=2)
def _load(paths: tuple[Path, ...], _stamps: object) -> SimilarityModel | str:
    """The model, or what is wrong with its files. `_stamps` makes a changed file be read again."""
    contents = []
    for path, file in zip(paths, FILES, strict=True):
        content = _content_or_fault(path, file)
        if isinstance(content, str):
            logger.info("The bridge's model is not loaded: %s.", content)
            return content
        logger.info("Read part of the bridge's model from %s.", path)
        contents.append(content)
    from editor.words.similarity.vectors import VectorModel

    return VectorModel(*contents)
