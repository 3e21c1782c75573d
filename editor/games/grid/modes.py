"""The five grid modes."""

from dataclasses import dataclass

from editor.games.protocol import Band, Mode
from editor.words.verdict import Audience


@dataclass(frozen=True, kw_only=True)
class GridMode(Mode):
    band: Band
    size: int
    min_length: int
    long_word: int  # a generated board lists a word of at least this many letters

    @property
    def spare_tiles(self) -> int:
        """How many tiles of a generated board may be in no listed word."""
        return int(self.size == 5)

    @property
    def has_word_of_the_day(self) -> bool:
        return self.audience is Audience.GENERAL


_KIDS = Audience.KIDS
MODES = {
    mode.name: mode
    for mode in (
        GridMode("mini", "Mini", band=Band(12, 30), size=3, min_length=3, long_word=6),
        GridMode("classic", "Classic", band=Band(25, 60), size=4, min_length=4, long_word=8),
        GridMode("mega", "Mega", band=Band(50, 110), size=5, min_length=4, long_word=9),
        GridMode(
            "kids-mini", "Kids Mini", _KIDS, band=Band(8, 18), size=3, min_length=3, long_word=5
        ),
        GridMode(
            "kids-classic",
            "Kids Classic",
            _KIDS,
            band=Band(12, 30),
            size=4,
            min_length=4,
            long_word=6,
        ),
    )
}
