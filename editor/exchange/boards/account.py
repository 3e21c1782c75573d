"""An account of how some files were read, so that nothing is dropped in silence."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from editor.exchange.boards.reader import ReadBoard
from editor.games.published import JsonObject
from editor.messages.phrases import counted, quoted

_MOST_READINGS_TOLD = 20
_MOST_KEYS_TOLD = 200


@dataclass
class Account:
    readings: Counter[str] = field(default_factory=Counter)  # how many boards were read each way
    unread: dict[str, None] = field(default_factory=dict)  # keys and columns, in the order met

    def add(self, board: ReadBoard, used: Collection[str]) -> None:
        """Notes a board of which only these of Handcap's keys were taken."""
        if how := board.how(used):
            self.readings[how] += 1
        self.unread |= dict.fromkeys(board.not_among(used))

    def report(self) -> JsonObject:
        return {"ignored_columns": list(self.unread), "readings": self._sentences()}

    def lines(self) -> list[str]:
        sentences, names = self._sentences(), [quoted(name) for name in self.unread]
        if (more := len(sentences) - _MOST_READINGS_TOLD) > 0:
            sentences[_MOST_READINGS_TOLD:] = [f"Others were read in {counted(more, 'more way')}."]
        if (more := len(names) - _MOST_KEYS_TOLD) > 0:
            names[_MOST_KEYS_TOLD:] = [f"and {more:,} more"]
        if names:
            sentences.append(f"Not read: {', '.join(names)}.")
        return sentences

    def _sentences(self) -> list[str]:
        return [f"Read {counted(n, 'board')} with {how}." for how, n in self.readings.items()]
