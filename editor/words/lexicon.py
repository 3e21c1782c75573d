"""A lexicon version: the tokens that count as words, named by its content."""

import functools
import hashlib
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from editor import __version__
from editor.messages.phrases import counted
from editor.system import cache
from editor.words.bundled_data import derived, enable_words
from editor.words.trie import Trie

# Named by the start of enable.txt's sha256.
ENABLE_VERSION = "enable-3f161302"
VERSION_NAME = re.compile(r"[a-z]+-[0-9a-f]{8,64}")
_HASH_LENGTH = 12
_WORTH_CACHING = 20_000  # words; a smaller trie is built faster than it is found


@dataclass(frozen=True, eq=False)
class Lexicon:
    version: str
    trie: Trie
    all_words: Callable[[], list[str]]
    added: tuple[str, ...] = ()  # its difference from ENABLE, if it was made from that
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
    return _digest(words).startswith(version.rpartition("-")[2])


def lexicon_of(kind: str, words: Iterable[str]) -> Lexicon:
    """A frozen word list, named KIND-HASH."""
    ordered = sorted(set(words))
    return named_lexicon(f"{kind}-{_digest(ordered)[:_HASH_LENGTH]}", ordered)


def named_lexicon(version: str, words: list[str]) -> Lexicon:
    if len(words) < _WORTH_CACHING:
        return Lexicon(version, Trie.of(words), words.copy)
    text = " ".join(words)  # A tenth of the memory that the list takes.
    return Lexicon(version, _cached_trie(version, text.split), text.split)


def _cached_trie(version: str, words: Callable[[], list[str]]) -> Trie:
    return Trie.from_bytes(
        cache.cached(f"{version}.trie", __version__, lambda: Trie.of(words()).to_bytes())
    )


@functools.cache
def load_enable() -> Lexicon:
    content = derived("enable.trie", lambda: Trie.of(enable_words()).to_bytes())
    return Lexicon(ENABLE_VERSION, Trie.from_bytes(content), enable_words)


@functools.lru_cache(maxsize=4)
def house_lexicon(added: frozenset[str], removed: frozenset[str]) -> Lexicon:
    """ENABLE with these differences. With none that count, it is ENABLE itself."""
    enable = load_enable()
    gained = tuple(sorted(word for word in added if word not in enable))
    lost = tuple(sorted(word for word in removed if word in enable))
    if not (gained or lost):
        return enable

    def words() -> list[str]:
        return sorted([*(word for word in enable_words() if word not in removed), *gained])

    name = f"house-{_digest([*gained, '', *lost])[:_HASH_LENGTH]}.name"
    version = "house-" + derived(name, lambda: _digest(words())[:_HASH_LENGTH].encode()).decode()
    return Lexicon(version, _cached_trie(version, words), words, gained, lost)
