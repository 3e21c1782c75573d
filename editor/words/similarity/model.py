"""The interface of a similarity model, and the exact model that Handcap uses.

The model is pinned to one revision and its files to their hashes, because any other version would
give other scores, and so other links and pars.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

Progress = Callable[[str, int, int], None]


class Identity(NamedTuple):
    name: str
    revision: str
    sha256: str


class PinnedFile(NamedTuple):
    path: str  # within the model's repository
    sha256: str
    size: int


WEIGHTS = PinnedFile(
    "onnx/model_quantized.onnx",
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    22_972_370,
)
TOKENIZER = PinnedFile(
    "tokenizer.json", "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0", 711_661
)
PINNED = Identity(
    "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9", WEIGHTS.sha256
)


class WordIndex(Protocol):
    """A list of words, laid out so that all of them can be searched at once."""

    def linked_to(self, words: Sequence[str], threshold: float) -> list[str]:
        """The indexed words, in order, that score at least `threshold` with any of `words`."""

    def link_masks(self, words: Sequence[str], threshold: float) -> list[int]:
        """A bit mask for each of `words`, in which bit i is set if it links to indexed word i.

        This is for quick estimates: it may misjudge a pair that scores almost exactly `threshold`.
        """


class SimilarityModel(Protocol):
    """A model that scores how alike two words are in meaning. Words are lower-case letters."""

    def __hash__(self) -> int:
        """A model must be hashable, because it is part of the key under which graphs are cached."""

    @property
    def identity(self) -> Identity: ...

    def learn(self, words: Sequence[str], progress: Progress) -> None:
        """Works out and caches these words' vectors, which is the slow part of scoring them."""

    def score(self, first: str, second: str) -> float:
        """How alike two words are, from 0 to 1."""

    def supports(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """Each pair's support: the mean score of each word with the other's nearest neighbours.

        This tells a real link from a quirk of the model. If two words are close in meaning, each
        is also close to the words around the other. A pair that scores well by chance, such as
        SUGAR and GRAVITY, is not. It is only a guide, and misses some chance links.
        """

    def links(self, words: Sequence[str], threshold: float) -> list[int]:
        """A bit mask for each word, in which bit i is set if the word links to `words[i]`.

        Two different words link if they score at least `threshold`.
        """

    def index(self, words: Sequence[str]) -> WordIndex: ...
