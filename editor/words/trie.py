"""A trie: a tree of prefixes, which tells quickly whether any word starts with given letters.

A solver needs that to give up on a path as soon as it can lead to no word. The tree is kept in two
flat arrays of integers instead of as objects, so that it loads from the cache in one read.
"""

from array import array
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

ENDS_WORD = 1 << 26
LETTER_BITS = {chr(ord("a") + index): 1 << index for index in range(26)}


@dataclass(frozen=True, eq=False)
class Trie:
    """A set of words of the letters a to z.

    Each node stands for a prefix, and is an index into both arrays. Node 0 is the empty prefix.
    `masks[node]` has a bit set for each letter that can come next, and has ENDS_WORD set if the
    prefix is a word itself.

    A node's children are numbered consecutively, in letter order, from `first_child[node]`. So the
    child for a letter is found by counting the mask's set bits below that letter's. If A, E and O
    can come next, the child for O is `first_child[node] + 2`. `__contains__` shows the walk.
    """

    masks: "array[int]"
    first_child: "array[int]"

    @classmethod
    def of(cls, words: Iterable[str]) -> "Trie":
        """Builds the trie breadth first, which is what gives siblings consecutive numbers.

        In a sorted list, the words that share a prefix lie together. So a node that is waiting to
        be built is only a slice of that list, and the length of its prefix.
        """
        ordered = sorted(set(words))
        masks, first_child = array("I"), array("I")
        waiting = deque([(0, len(ordered), 0)])
        while waiting:
            start, stop, depth = waiting.popleft()
            # Its children are numbered after the built nodes, itself, and those already waiting.
            first_child.append(len(masks) + len(waiting) + 1)
            mask = 0
            # If the prefix is a word, it sorts first in the slice.
            if start < stop and len(ordered[start]) == depth:
                mask = ENDS_WORD
                start += 1
            # Each run of words with the same next letter becomes a child.
            while start < stop:
                letter = ordered[start][depth]
                end = start + 1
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
            bit = LETTER_BITS.get(letter, 0)
            mask = self.masks[node]
            if not mask & bit:
                return False
            node = self.first_child[node] + (mask & (bit - 1)).bit_count()
        return bool(self.masks[node] & ENDS_WORD)
