"""The word data that comes with Handcap, and the cached tables derived from it."""

import functools
import zlib
from collections.abc import Callable, Iterable, Iterator

from editor import __version__
from editor.system import cache
from editor.system.locations import bundled

_BASE = bundled("lexicons/base")
_SCANNED = 4000  # bytes; more than twice the longest row


def base_file(name: str) -> bytes:
    return (_BASE / name).read_bytes()


def enable_words() -> list[str]:
    return base_file("enable.txt").decode().split()


@functools.cache
def modern_words() -> frozenset[str]:
    """The supplement: everyday words that ENABLE lacks, with their forms."""
    return frozenset(base_file("modern.txt").decode().split())


def base_table(name: str) -> dict[str, str]:
    cells = base_file(f"{name}.tsv").decode().replace("\n", "\t").split("\t")[:-1]
    return dict(zip(cells[::2], cells[1::2], strict=True))


@functools.cache
def _cache_key() -> str:
    """The version and a checksum of the data. A change to what is derived needs a new version."""
    checksum = 0
    for path in sorted(_BASE.glob("*.t*")):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{__version__}-{checksum:08x}"


def derived(name: str, build: Callable[[], bytes], inputs: str = "") -> bytes:
    """A cached value. `inputs` is a digest of all that it rests on besides the bundled data."""
    return cache.cached(name, _cache_key() + inputs, build)


class SortedTable:
    """Rows sorted by their first cell, and searched as they lie: splitting them all is slow."""

    def __init__(self, text: bytes) -> None:
        """Takes the rows with a line end before and after each, and tabs between their cells."""
        self._text = text

    @classmethod
    def derived(cls, name: str, build: Callable[[], Iterable[str]]) -> "SortedTable":
        """The table from the cache, which is built from these rows if it is not there."""
        return cls(derived(name, lambda: "\n".join(["", *sorted(build()), ""]).encode()))

    def get(self, key: str) -> list[str] | None:
        text, wanted = self._text, key.encode(errors="replace") + b"\t"
        low, high = 0, len(text) - 1  # both always at a line end
        while high - low > _SCANNED:
            middle = text.find(b"\n", (low + high) // 2)
            if text[middle + 1 : middle + 1 + len(wanted)] <= wanted:
                low = middle
            else:
                high = middle
        start = text.find(b"\n" + wanted, low, high) + 1
        return text[start : text.find(b"\n", start)].decode().split("\t") if start else None

    def __iter__(self) -> Iterator[list[str]]:
        return (line.split("\t") for line in self._text.decode().split("\n")[1:-1])


@functools.cache
def frequencies() -> dict[str, tuple[int, float]]:
    """Each English word's rank and Zipf value. The commonest is 1, and equals share a rank."""
    import wordfreq
    from wordfreq.numbers import has_digit_sequence

    found: dict[str, tuple[int, float]] = {}
    # A band at a time, each a hundredth of a Zipf below the last.
    for centibels, band in enumerate(wordfreq.get_frequency_list("en")):
        words = [word for word in band if word.isalpha() or not has_digit_sequence(word)]
        zipf = round(9 - centibels / 100, 2)
        found.update(dict.fromkeys(words, (len(found) + 1, zipf)))
    return found
