"""What finished reviews and the house lists teach: rulings, and boards not to repeat."""

import datetime as dt
from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile
from typing import Any

from editor.games.history import PastBoard
from editor.games.rulings import Judgement, Ruling
from editor.store.formats import WITHDRAWALS
from editor.store.house_changes import HouseEntry, HouseFolder
from editor.store.lineage import RecordSummary
from editor.store.record_index import RecordIndex
from editor.words.house import HouseList
from editor.words.verdict import Audience, Verdict

RULING_LISTS = {Audience.GENERAL: HouseList.RULINGS, Audience.KIDS: HouseList.KIDS_RULINGS}
_Key = tuple[Audience, str]


def _of_record(stored: list[Any], outcome: RecordSummary) -> Ruling:
    audience, word, verdict, reason, agreed = stored
    made = Judgement(word, Verdict(verdict), Audience(audience), reason, agreed)
    return Ruling(made, outcome.editor, outcome.at, outcome.id)


def _of_house(entry: HouseEntry, audience: Audience) -> Ruling | None:
    _, word, value, reason = entry.line
    if not value:
        return None
    return Ruling(Judgement(word, Verdict(value), audience, reason), entry.editor, entry.at, "")


class LatestRulings(Mapping[_Key, Ruling]):
    """The latest ruling on each word. Years of them are held raw, and unpacked when asked for."""

    def __init__(self, records: RecordIndex, house: HouseFolder) -> None:
        self._latest: dict[_Key, Ruling | tuple[list[Any], RecordSummary]] = {
            (stored[0], stored[1]): (stored, outcome)
            for outcome in records.in_force
            for stored in outcome.rulings
        }
        for audience, name in RULING_LISTS.items():
            for word, entry in house.latest[name].items():
                earlier = self.get((audience, word))
                if earlier and earlier.at > entry.at:
                    continue
                if ruling := _of_house(entry, audience):
                    self._latest[audience, word] = ruling
                elif earlier:
                    del self._latest[audience, word]

    def get(self, key: _Key, default: Any = None) -> Any:
        found = self._latest.get(key, default)
        return _of_record(*found) if isinstance(found, tuple) else found

    def __getitem__(self, key: _Key) -> Ruling:
        found = self._latest[key]
        return _of_record(*found) if isinstance(found, tuple) else found

    def __iter__(self) -> Iterator[_Key]:
        return ((Audience(audience), word) for audience, word in self._latest)

    def __len__(self) -> int:
        return len(self._latest)


def every_ruling(word: str, records: RecordIndex, house: HouseFolder) -> list[Ruling]:
    """Every ruling on a word, even those that later ones have replaced, the newest first."""
    from_records = (_of_record(c, o) for o in records.in_force for c in o.rulings if c[1] == word)
    from_house = (
        _of_house(entry, audience)
        for audience, name in RULING_LISTS.items()
        for entry in house.entries
        if entry.line[:2] == (name, word)
    )
    found = [*from_records, *filter(None, from_house)]
    return sorted(found, key=lambda ruling: ruling.at, reverse=True)


def after_rulings(
    now: dt.datetime, words: Collection[str], records: RecordIndex, house: HouseFolder
) -> dt.datetime:
    """Now, or just after any ruling on these words that a faster clock has put in the future."""
    recorded = takewhile(lambda outcome: outcome.at >= now, reversed(records.in_force))
    entered = takewhile(lambda entry: entry.at >= now, reversed(house.entries))
    ahead = [
        *(o.at for o in recorded if any(stored[1] in words for stored in o.rulings)),
        *(e.at for e in entered if e.line.word in words and e.line.list in RULING_LISTS.values()),
    ]
    return max(ahead) + dt.timedelta(microseconds=1) if ahead else now


def past_boards(records: RecordIndex) -> list[PastBoard]:
    return [o.board for o in records.latest.values() if o.action not in WITHDRAWALS]
