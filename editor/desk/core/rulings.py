"""The rulings on words, and the past boards that must not be repeated.

A ruling comes either from a record, such as an approval in which a word was moved, or from a house
list. For each word and audience, the latest from either source wins.
"""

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
# Positions in each of a RecordSummary's `rulings`.
_AUDIENCE = 0
_WORD = 1


def _of_record(stored: list[Any], record: RecordSummary) -> Ruling:
    audience, word, verdict, reason, agreed = stored
    judgement = Judgement(word, Verdict(verdict), Audience(audience), reason, agreed)
    return Ruling(judgement, record.editor, record.at, record.id)


def _of_house(entry: HouseEntry, audience: Audience) -> Ruling | None:
    """Returns an entry's ruling, or None if the entry takes its word off the list."""
    _, word, value, reason = entry.line
    if not value:
        return None
    return Ruling(Judgement(word, Verdict(value), audience, reason), entry.editor, entry.at, "")


class LatestRulings(Mapping[_Key, Ruling]):
    """The latest ruling on each word, by audience and word.

    There may be years of rulings in the records, and few are ever looked up. So those stay as the
    index has them, and each becomes a `Ruling` only when it is asked for.
    """

    def __init__(self, records: RecordIndex, house: HouseFolder) -> None:
        self._latest: dict[_Key, Ruling | tuple[list[Any], RecordSummary]] = {
            (stored[_AUDIENCE], stored[_WORD]): (stored, record)
            for record in records.in_force
            for stored in record.rulings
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
        # Mapping's own `get` would raise and catch KeyError for nearly every word, which is slow.
        ruling = self._latest.get(key, default)
        return _of_record(*ruling) if isinstance(ruling, tuple) else ruling

    def __getitem__(self, key: _Key) -> Ruling:
        ruling = self._latest[key]
        return _of_record(*ruling) if isinstance(ruling, tuple) else ruling

    def __iter__(self) -> Iterator[_Key]:
        return ((Audience(audience), word) for audience, word in self._latest)

    def __len__(self) -> int:
        return len(self._latest)


def every_ruling(word: str, records: RecordIndex, house: HouseFolder) -> list[Ruling]:
    """Every ruling on a word, even those that later ones have replaced, the newest first."""
    rulings: list[Ruling] = []
    for record in records.in_force:
        for stored in record.rulings:
            if stored[_WORD] == word:
                rulings.append(_of_record(stored, record))
    for audience, name in RULING_LISTS.items():
        for entry in house.entries:
            is_about_word = entry.line.word == word and entry.line.list == name
            if is_about_word and (ruling := _of_house(entry, audience)):
                rulings.append(ruling)
    return sorted(rulings, key=lambda ruling: ruling.at, reverse=True)


def after_rulings(
    now: dt.datetime, words: Collection[str], records: RecordIndex, house: HouseFolder
) -> dt.datetime:
    """Returns a time that is later than every ruling on these words.

    That is `now`, unless a colleague's clock runs fast and has dated a ruling in the future.
    """
    future_records = takewhile(lambda record: record.at >= now, reversed(records.in_force))
    future_entries = takewhile(lambda entry: entry.at >= now, reversed(house.entries))
    times = [
        record.at
        for record in future_records
        if any(stored[_WORD] in words for stored in record.rulings)
    ]
    times += [
        entry.at
        for entry in future_entries
        if entry.line.word in words and entry.line.list in RULING_LISTS.values()
    ]
    return max(times) + dt.timedelta(microseconds=1) if times else now


def past_boards(records: RecordIndex) -> list[PastBoard]:
    return [last.board for last in records.latest.values() if last.action not in WITHDRAWALS]
