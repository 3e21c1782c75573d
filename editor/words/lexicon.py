"""A lexicon: the list of what counts as a word.

A lexicon never changes. Its version name ends in a hash of its words, so adding or removing a
word makes a new version, and a published puzzle can name exactly the list that it was made with.
"""

import functools
import hashlib
import logging
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from editor import __version__
from editor.messages.phrases import counted
from editor.system import cache
from editor.words.bundled_data import derived, enable_words
from editor.words.trie import Trie

logger = logging.getLogger(__name__)

# Named by the start of enable.txt's sha256.
ENABLE_VERSION = "enable-3f161302"
VERSION_NAME = re.compile(r"[a-z]+-[0-9a-f]{8,64}")
_HASH_LENGTH = 12
_WORTH_CACHING = 20_000  # words; a smaller trie is quicker to build than to read from disk


@dataclass(frozen=True, eq=False)
class Lexicon:
    version: str
    trie: Trie
    all_words: Callable[[], list[str]]
    # How it differs from ENABLE. Both are empty unless it was made by changing ENABLE.
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    def __contains__(self, word: str) -> bool:
        return word in self.trie

    @property
    def description(self) -> str:
        """What to call it in a message, where its version name would tell a person nothing."""
        if self.version == ENABLE_VERSION:
            return "the standard word list (ENABLE)"
        changes = []
        if self.added:
            changes.append(f"{counted(len(self.added), 'word')} added")
        if self.removed:
            changes.append(f"{counted(len(self.removed), 'word')} removed")
        if not changes:
            return "the team's own word list"
        return f"the standard word list (ENABLE) with {' and '.join(changes)}"


def _digest(words: Iterable[str]) -> str:
    return hashlib.sha256(("\n".join(words) + "\n").encode()).hexdigest()


def is_named_for(version: str, words: list[str]) -> bool:
    """Whether the hash in a version's name is that of these words, which must be sorted."""
    return _digest(words).startswith(version.rpartition("-")[2])


def lexicon_of(kind: str, words: Iterable[str]) -> Lexicon:
    """A new lexicon of these words, with the version name KIND-HASH."""
    ordered = sorted(set(words))
    return named_lexicon(f"{kind}-{_digest(ordered)[:_HASH_LENGTH]}", ordered)


def named_lexicon(version: str, words: list[str]) -> Lexicon:
    """A lexicon whose version name is already known. The name is not checked against the words."""
    logger.info("Loading the word list %s, which has %s words.", version, len(words))
    if len(words) < _WORTH_CACHING:
        return Lexicon(version, Trie.of(words), words.copy)
    text = " ".join(words)  # One string takes a tenth of the memory of the list.
    return Lexicon(version, _cached_trie(version, text.split), text.split)


def _cached_trie(version: str, words: Callable[[], list[str]]) -> Trie:
    name = f"{version}.trie"

    def build() -> bytes:
        logger.info("Building %s, because the cache has no up-to-date copy.", name)
        return Trie.of(words()).to_bytes()

    return Trie.from_bytes(cache.cached(name, __version__, build))


@functools.cache
def load_enable() -> Lexicon:
    logger.info("Loading the standard word list, ENABLE (%s).", ENABLE_VERSION)
    content = derived("enable.trie", lambda: Trie.of(enable_words()).to_bytes())
    return Lexicon(ENABLE_VERSION, Trie.from_bytes(content), enable_words)


@functools.lru_cache(maxsize=4)
def house_lexicon(added: frozenset[str], removed: frozenset[str]) -> Lexicon:
    """ENABLE with these words added and removed. If that changes nothing, it is ENABLE itself."""
    enable = load_enable()
    gained = tuple(sorted(word for word in added if word not in enable))
    lost = tuple(sorted(word for word in removed if word in enable))
    if not (gained or lost):
        return enable

    def words() -> list[str]:
        return sorted([*(word for word in enable_words() if word not in removed), *gained])

    # Hashing every word is slow, so the result is cached under a hash of the changes alone.
    changes_hash = _digest([*gained, "", *lost])[:_HASH_LENGTH]
    words_hash = derived(
        f"house-{changes_hash}.name", lambda: _digest(words())[:_HASH_LENGTH].encode()
    )
    version = f"house-{words_hash.decode()}"
    lexicon = Lexicon(version, _cached_trie(version, words), words, gained, lost)
    logger.info("Loaded %s (%s).", lexicon.description, version)
    return lexicon
