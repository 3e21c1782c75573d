"""The word data that comes with Handcap, and the cached tables derived from it."""

import functools
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import count, repeat

from editor import __version__, cache
from editor.locations import bundled

_BASE = bundled("lexicons/base")
_SCANNED = 4000  # bytes; more than twice the longest row


def enable_words() -> list[str]:
    return (_BASE / "enable.txt").read_text("ascii").split()


def base_table(name: str) -> dict[str, str]:
    cells = (_BASE / f"{name}.tsv").read_text("ascii").replace("\n", "\t").split("\t")[:-1]
    return dict(zip(cells[::2], cells[1::2], strict=True))


@functools.cache
def _cache_key() -> str:
    """The version and a checksum of the data. A change to what is derived needs a new version."""
    checksum = 0
    for path in sorted(_BASE.glob("*.t*")):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{__version__}-{checksum:08x}"


def derived(name: str, build: Callable[[], bytes]) -> bytes:
    return cache.cached(name, _cache_key(), build)


class DerivedTable:
    """Cached rows sorted by their first cell, and searched as they lie: splitting them is slow."""

    def __init__(self, name: str, build: Callable[[], Iterable[str]]) -> None:
        """Loads the table from the cache, or builds it from rows with tabs between their cells."""

        def encode() -> bytes:
            return "\n".join(["", *sorted(build()), ""]).encode()

        self._text = derived(name, encode)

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
    """Each English word's rank (1 for the commonest) and Zipf value."""
    import wordfreq
    from wordfreq.numbers import has_digit_sequence

    found: dict[str, tuple[int, float]] = {}
    # A band at a time, each a hundredth of a Zipf below the last.
    for centibels, band in enumerate(wordfreq.get_frequency_list("en")):
        words = [word for word in band if word.isalpha() or not has_digit_sequence(word)]
        zipf = round(9 - centibels / 100, 2)
        found.update(zip(words, zip(count(len(found) + 1), repeat(zipf)), strict=False))
    return found
