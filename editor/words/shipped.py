"""Reads lexicons/base/, and caches what is derived from it."""

import functools
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from editor import cache
from editor.locations import shipped

_BASE = shipped("lexicons/base")


def enable_words() -> list[str]:
    return (_BASE / "enable.txt").read_text("ascii").split()


def base_table(name: str) -> dict[str, str]:
    lines = (_BASE / f"{name}.tsv").read_text("ascii").splitlines()
    return dict(line.split("\t") for line in lines)


@functools.cache
def _cache_key() -> str:
    # This package's code is part of the key, so a changed rule never meets an old cache.
    checksum = 0
    for path in sorted([*_BASE.glob("*.t*"), *Path(__file__).parent.glob("*.py")]):
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"


def derived(name: str, build: Callable[[], bytes]) -> bytes:
    return cache.cached(name, _cache_key(), build)


class DerivedTable:
    """Cached rows sorted by their first cell. A row is split only when it is asked for."""

    def __init__(self, name: str, build: Callable[[], Iterable[Iterable[object]]]) -> None:
        def encode() -> bytes:
            return "\n".join(sorted("\t".join(map(str, row)) for row in build())).encode()

        self._lines = derived(name, encode).decode().split("\n")

    def get(self, key: str) -> list[str] | None:
        index = bisect_left(self._lines, key + "\t")
        row = self._lines[index].split("\t") if index < len(self._lines) else None
        return row if row and row[0] == key else None

    def __iter__(self) -> Iterator[list[str]]:
        return (line.split("\t") for line in self._lines)
