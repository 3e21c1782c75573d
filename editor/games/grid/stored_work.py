"""The editor's work, to and from the plain data that a draft holds.

The last pair is kept, so that an edit neither writes out nor reads back every earlier move.
"""

from editor.games.grid.formats import Work
from editor.games.grid.overlay import NO_WORK, differing
from editor.games.models import validated
from editor.games.published import JsonObject

_last: tuple[JsonObject, Work] = {}, NO_WORK


def stored(work: Work) -> JsonObject:
    global _last
    last_payload, last = _last
    new = {w: work.moves[w] for w in differing(last.moves, work.moves) if w in work.moves}
    fields = work.model_copy(update={"moves": new}).model_dump(mode="json", exclude_defaults=True)
    moves = last_payload.get("moves", {}) | fields.get("moves", {})
    fields["moves"] = {word: moves[word] for word in work.moves}
    payload = {name: fields[name] for name in Work.model_fields if fields.get(name)}
    _last = payload, work
    return payload


def read_work(payload: JsonObject) -> Work:
    if not payload:
        return NO_WORK
    known, work = _last
    return work if payload == known else validated(Work, payload)
