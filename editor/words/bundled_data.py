"""The word data that comes with Handcap, and the cached tables derived from it."""

import functools
import logging
import zlib
from collections.abc import Callable, Iterable, Iterator

from editor import __version__
from editor.system import cache
from editor.system.locations import bundled

logger = logging.getLogger(__name__)

_BASE = bundled("lexicons/base")
# A table's binary search stops at this many bytes. It must be more than twice the longest row, so
# that a row always starts in the second half of the range that is left.
_SCANNED_BYTES = 4000
_ZIPF_OF_FIRST_BAND = 9


def base_file(name: str) -> bytes:
    return (_BASE / name).read_bytes()


def enable_words() -> list[str]:
    return base_file("enable.txt").decode().split()


@functools.cache
def modern_words() -> frozenset[str]:
    """The modern pack: everyday words that ENABLE lacks, with their forms."""
    return frozenset(base_file("modern.txt").decode().split())


def base_table(name: str) -> dict[str, str]:
    """A bundled file of two columns, as a mapping from the first column to the second."""
    cells = base_file(f"{name}.tsv").decode().replace("\n", "\t").split("\t")[:-1]
    return dict(zip(cells[::2], cells[1::2], strict=True))


@functools.cache
def _cache_key() -> str:
    """Handcap's version and a checksum of the bundled data.

    The key does not cover the code, so a change to how a table is built needs a new version.
    """
    checksum = 0
    for path in sorted(_BASE.glob("*.t*")):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{__version__}-{checksum:08x}"


def derived(name: str, build: Callable[[], bytes], inputs: str = "") -> bytes:
    """The cache entry of this name, which `build` makes if it is missing or out of date.

    If the entry depends on anything besides the bundled data, give a digest of that as `inputs`.
    """

    def log_and_build() -> bytes:
        logger.info("Building %s, because the cache has no up-to-date copy.", name)
        return build()

    return cache.cached(name, _cache_key() + inputs, log_and_build)


class SortedTable:
    """A tab-separated table that is sorted by its first cell.

    A row is found by a binary search of the raw bytes, because splitting a whole table into rows
    would slow down every launch.
    """

    def __init__(self, text: bytes) -> None:
        """`text` must start and end with a newline."""
        self._text = text

    @classmethod
    def derived(cls, name: str, build: Callable[[], Iterable[str]]) -> "SortedTable":
        """The cached table of this name. If there is none, `build` gives its rows in any order."""
        return cls(derived(name, lambda: "\n".join(["", *sorted(build()), ""]).encode()))

    def get(self, key: str) -> list[str] | None:
        """The cells of the row whose first cell is `key`, or None if there is no such row."""
        text = self._text
        wanted = key.encode(errors="replace") + b"\t"
        low, high = 0, len(text) - 1  # Both always point at a newline.
        while high - low > _SCANNED_BYTES:
            middle = text.find(b"\n", (low + high) // 2)
            if text[middle + 1 : middle + 1 + len(wanted)] <= wanted:
                low = middle
            else:
                high = middle
        newline = text.find(b"\n" + wanted, low, high)
        if newline == -1:
            return None
        start = newline + 1
        return text[start : text.find(b"\n", start)].decode().split("\t")

    def __iter__(self) -> Iterator[list[str]]:
        return (line.split("\t") for line in self._text.decode().split("\n")[1:-1])


@functools.cache
def frequencies() -> dict[str, tuple[int, float]]:
    """Each English word's rank and Zipf value, from wordfreq.

    The commonest word has rank 1, and equally frequent words share a rank.
    """
    import wordfreq
    from wordfreq.numbers import has_digit_sequence

    by_word: dict[str, tuple[int, float]] = {}
    # wordfreq groups words into bands, each a hundredth of a Zipf point rarer than the last.
    for band_number, band in enumerate(wordfreq.get_frequency_list("en")):
        words = [word for word in band if word.isalpha() or not has_digit_sequence(word)]
        rank = len(by_word) + 1
        zipf = round(_ZIPF_OF_FIRST_BAND - band_number / 100, 2)
        by_word.update(dict.fromkeys(words, (rank, zipf)))
    return by_word
