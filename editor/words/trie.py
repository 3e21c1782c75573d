"""A word trie in two flat arrays, so that it loads from the cache without being rebuilt."""

from array import array
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

ENDS_WORD = 1 << 26
LETTER_BITS = {chr(ord("a") + index): 1 << index for index in range(26)}


@dataclass(frozen=True, eq=False)
class Trie:
    """A trie of words. Node 0 is the root, and a node's children lie together, in letter order.

    `masks[node]` has a bit for each letter that continues the node, and ENDS_WORD. The child for a
    letter is `first_child[node]` plus the number of lower letter bits that are set.
    """

    masks: "array[int]"
    first_child: "array[int]"

    @classmethod
    def of(cls, words: Iterable[str]) -> "Trie":
        ordered = sorted(set(words))
        masks, first_child = array("I"), array("I")
        waiting = deque([(0, len(ordered), 0)])
        while waiting:
            start, stop, depth = waiting.popleft()
            first_child.append(len(masks) + len(waiting) + 1)
            mask = 0
            if start < stop and len(ordered[start]) == depth:
                mask, start = ENDS_WORD, start + 1
            while start < stop:
                letter, end = ordered[start][depth], start + 1
                while end < stop and ordered[end][depth] == letter:
                    end += 1
                mask |= LETTER_BITS[letter]
                waiting.append((start, end, depth + 1))
                start = end
            masks.append(mask)
        return cls(masks, first_child)

    @classmethod
    def from_bytes(cls, content: bytes) -> "Trie":
        half = len(content) // 2
        return cls(array("I", content[:half]), array("I", content[half:]))

    def to_bytes(self) -> bytes:
        return self.masks.tobytes() + self.first_child.tobytes()

    def __contains__(self, word: str) -> bool:
        node = 0
        for letter in word:
            bit, mask = LETTER_BITS.get(letter, 0), self.masks[node]
            if not mask & bit:
                return False
            node = self.first_child[node] + (mask & (bit - 1)).bit_count()
        return bool(self.masks[node] & ENDS_WORD)
