"""A lexicon version: the tokens that count as words."""

from collections.abc import Callable
from dataclasses import dataclass

from editor.words.shipped import derived, enable_words
from editor.words.trie import Trie

# Named by the start of enable.txt's sha256.
ENABLE_VERSION = "enable-3f161302"


@dataclass(frozen=True, eq=False)
class Lexicon:
    version: str
    trie: Trie
    all_words: Callable[[], list[str]]

    def __contains__(self, word: str) -> bool:
        return word in self.trie


def load_enable() -> Lexicon:
    content = derived("enable.trie", lambda: Trie.of(enable_words()).to_bytes())
    return Lexicon(ENABLE_VERSION, Trie.from_bytes(content), enable_words)
