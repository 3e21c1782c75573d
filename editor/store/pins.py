"""The word lists that puzzles pin: published once, named by content, and kept for good."""

import functools
from pathlib import Path

import orjson

from editor.exchange.reading import MEGABYTE, read_utf8, without_schema
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted
from editor.store import files
from editor.store.formats import encode, refuse_if_newer
from editor.store.workspace import Workspace
from editor.words.lexicon import (
    ENABLE_VERSION,
    VERSION_NAME,
    Lexicon,
    house_lexicon,
    is_named_for,
    load_enable,
    named_lexicon,
)


def pin_file(folder: Path, version: str) -> Path:
    """The path of a published word list. The version comes out of a file, so it is checked."""
    if not VERSION_NAME.fullmatch(version):
        raise BadInput("bad_file", f"{quoted(version)} is not the name of a lexicon version.")
    return folder / "lexicons" / f"{version}.json"


@functools.lru_cache(maxsize=2)
def _encoded(lexicon: Lexicon) -> bytes:
    return encode({"lexicon": lexicon.version, "words": lexicon.all_words()})


def publish(workspace: Workspace, lexicon: Lexicon) -> None:
    """Publishes a word list.

    It is named by its content, so other bytes there can only be damage.
    """
    keep_difference(workspace, lexicon)
    _ensure(workspace, pin_file(workspace.approved, lexicon.version), _encoded(lexicon))


def keep_difference(workspace: Workspace, lexicon: Lexicon) -> None:
    if lexicon.added or lexicon.removed:
        difference = {"base": ENABLE_VERSION, "added": lexicon.added, "removed": lexicon.removed}
        content = encode({"lexicon": lexicon.version, **difference})
        _ensure(workspace, _difference_file(workspace, lexicon.version), content)


def _difference_file(workspace: Workspace, version: str) -> Path:
    return workspace.house / "versions" / f"{version}.json"


def _ensure(workspace: Workspace, path: Path, content: bytes) -> None:
    if not files.has_content(path, content):
        with errors_about(workspace.relative(path)):
            refuse_if_newer(path)
        workspace.replace(path, content)


def _is_word(value: object) -> bool:
    return isinstance(value, str) and value.isascii() and value.isalpha() and value.islower()


def _lists(path: Path, *keys: str) -> list[list[str]]:
    try:
        fields = orjson.loads(read_utf8(path, 20 * MEGABYTE))
    except orjson.JSONDecodeError:
        fields = None
    fields = without_schema(fields) if isinstance(fields, dict) else {}
    lists = [fields.get(key) for key in keys]
    if not all(isinstance(x, list) and all(map(_is_word, x)) for x in lists):
        raise BadInput("bad_file", "It is damaged: it is not a word list.")
    return lists  # type: ignore[return-value]


def read_published(folder: Path, version: str) -> list[str]:
    path = pin_file(folder, version)
    with errors_about(f"lexicons/{path.name}"):
        [words] = _lists(path, "words")
        if not is_named_for(version, words):
            raise BadInput("bad_file", "It is damaged: its words are not those it is named for.")
    return words


class Pins:
    """Finds a version by its name, for the puzzles in one folder."""

    def __init__(self, folder: Path, workspace: Workspace | None = None) -> None:
        self._folder, self._workspace = folder, workspace
        self.get = functools.lru_cache(maxsize=6)(self._find)

    def _find(self, version: str) -> Lexicon:
        if version == ENABLE_VERSION:
            return load_enable()
        try:
            return named_lexicon(version, read_published(self._folder, version))
        except BadInput as error:
            if VERSION_NAME.fullmatch(version) and (lexicon := self._from_difference(version)):
                return lexicon
            message = f"The lexicon that it pins cannot be had. {error.message}"
            raise BadInput(error.code, message) from error

    def _from_difference(self, version: str) -> Lexicon | None:
        if self._workspace is None:
            return None
        try:
            added, removed = _lists(_difference_file(self._workspace, version), "added", "removed")
        except BadInput:
            return None
        lexicon = house_lexicon(frozenset(added), frozenset(removed))
        return lexicon if lexicon.version == version else None
