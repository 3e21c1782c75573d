"""The word lists that puzzles pin. A puzzle names its list, and is judged by it for ever.

Each version is published once, in approved/lexicons/, under a name that holds a hash of its words.
A team's own version is also kept as a short difference from ENABLE, from which it can be rebuilt.
"""

import functools
from collections.abc import Sequence
from pathlib import Path

import orjson

from editor.exchange.reading import read_utf8, without_schema
from editor.messages.errors import BadInput, errors_about
from editor.messages.phrases import quoted
from editor.store import files
from editor.store.formats import LARGEST_FILE, encode, refuse_if_newer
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

_CREDIT = "Based on ENABLE, by Alan Beale and M. Cooper, which is in the public domain."


def pin_file(folder: Path, version: str) -> Path:
    """The path of a published word list. The version comes out of a file, so it is checked."""
    if not VERSION_NAME.fullmatch(version):
        raise BadInput("bad_file", f"{quoted(version)} is not the name of a lexicon version.")
    return folder / "lexicons" / f"{version}.json"


def encoded(version: str, words: Sequence[str]) -> bytes:
    """A word list's file. Players download it, so it carries the credit for its words."""
    return encode({"lexicon": version, "credit": _CREDIT, "words": words})


@functools.lru_cache(maxsize=2)
def _encoded(lexicon: Lexicon) -> bytes:
    return encoded(lexicon.version, lexicon.all_words())


def publish(workspace: Workspace, lexicon: Lexicon) -> None:
    """Publishes a word list.

    A file of that name with other content is replaced: the name is a hash, so it must be damaged.
    """
    keep_difference(workspace, lexicon)
    _ensure(workspace, pin_file(workspace.approved, lexicon.version), _encoded(lexicon))


def keep_difference(workspace: Workspace, lexicon: Lexicon) -> None:
    """Saves the words that a team's own version adds to ENABLE and removes from it."""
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


def _word_lists(path: Path, *keys: str) -> list[list[str]]:
    """Returns the list of words under each of these keys of a JSON file. Raises BadInput."""
    try:
        fields = orjson.loads(read_utf8(path, LARGEST_FILE))
    except orjson.JSONDecodeError:
        fields = None
    fields = without_schema(fields) if isinstance(fields, dict) else {}
    lists = []
    for key in keys:
        words = fields.get(key)
        if not (isinstance(words, list) and all(map(_is_word, words))):
            raise BadInput("bad_file", "It is damaged: it is not a word list.")
        lists.append(words)
    return lists


def read_published(folder: Path, version: str) -> list[str]:
    path = pin_file(folder, version)
    with errors_about(f"lexicons/{path.name}"):
        [words] = _word_lists(path, "words")
        if not is_named_for(version, words):
            raise BadInput(
                "bad_file", "It is damaged: its words have changed since it was published."
            )
    return words


class Pins:
    """Finds the word lists that the puzzles in one folder pin. `get` takes a version's name.

    Given a workspace, it rebuilds a list that is missing or damaged from its saved difference.
    """

    def __init__(self, folder: Path, workspace: Workspace | None = None) -> None:
        self._folder = folder
        self._workspace = workspace
        self.get = functools.lru_cache(maxsize=6)(self._find)

    def _find(self, version: str) -> Lexicon:
        if version == ENABLE_VERSION:
            return load_enable()
        try:
            return named_lexicon(version, read_published(self._folder, version))
        except BadInput as error:
            if VERSION_NAME.fullmatch(version) and (lexicon := self._from_difference(version)):
                return lexicon
            message = f"The word list that it was approved with cannot be read. {error.message}"
            raise BadInput(error.code, message) from error

    def _from_difference(self, version: str) -> Lexicon | None:
        if self._workspace is None:
            return None
        path = _difference_file(self._workspace, version)
        try:
            added, removed = _word_lists(path, "added", "removed")
        except BadInput:
            return None
        lexicon = house_lexicon(frozenset(added), frozenset(removed))
        return lexicon if lexicon.version == version else None
