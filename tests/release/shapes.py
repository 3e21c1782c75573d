"""What a release promises of a JSON value: its keys, their types and its codes."""

import json

# Objects whose keys are words, not names of fields.
_BY_WORD = {"paths", "moves", "cap"}
# Lists that a better suggestion or score may fill differently, or leave empty.
_ADVICE = {"checks", "warnings", "to_check", "lost", "gained", "remaining", "hubs", "near_misses"}
_CODES = {
    *("answer", "state", "action", "fault", "revision", "schema", "game", "mode"),
    *("applied", "linked", "in_lexicon", "waiting_for_producer"),
}
# Of the warnings and notes, those that follow from facts alone. Every error is pinned.
_FIRM_CHECKS = {
    *("unreadable_record", "draft_set_aside", "outside_pool", "offensive_path"),
    *("other_target", "route_lost", "already_live", "unknown_key"),
}


def shape(value, key=""):
    """A type's name; an object of shapes; or a list of the distinct shapes of the items."""
    if isinstance(value, dict):
        if key in _BY_WORD:
            return {"*": shape(list(value.values()))}
        return {name: shape(item, name) for name, item in value.items()}
    if isinstance(value, list):
        distinct = {json.dumps(found, sort_keys=True): found for found in map(shape, value)}
        return [distinct[text] for text in sorted(distinct)]
    if key == "rank" and (value is None or type(value) is int):
        return "int or null"
    return "null" if value is None else type(value).__name__


def misfits(frozen, found, path="$"):
    """Where the shape found breaks the frozen one. Added keys break nothing."""
    if isinstance(frozen, dict) and isinstance(found, dict):
        return [
            fault
            for key, wanted in frozen.items()
            for fault in misfits(wanted, found.get(key, "missing"), f"{path}.{key}")
        ]
    if isinstance(frozen, list) and isinstance(found, list):
        faults = [[misfits(wanted, item, f"{path}[]") for item in found] for wanted in frozen]
        # Each item must be of a kind that was frozen, and each such kind must still occur.
        nearest = [min(column, key=len) for column in zip(*faults, strict=True)]
        if path.rpartition(".")[2] not in _ADVICE:
            nearest += [min(row, key=len, default=[f"{path}: is empty"]) for row in faults]
        return sorted({fault for some in nearest for fault in some})
    return [] if frozen == found else [f"{path}: was {frozen}, is {found}"]


def codes(value, more=(), path="$"):
    """The values of the stable keys and of `more`, in order, by where each is found."""
    found = {}
    if isinstance(value, list):
        for item in value:
            for place, values in codes(item, more, f"{path}[]").items():
                found.setdefault(place, []).extend(values)
    elif isinstance(value, dict):
        for key, item in value.items():
            place = f"{path}.{key}"
            if key in ("checks", "warnings"):
                firm = (c for c in item if c["level"] == "error" or c["code"] in _FIRM_CHECKS)
                found[place] = sorted({f"{check['level']} {check['code']}" for check in firm})
            elif key in _CODES or key in more:
                found[place] = [item]
            else:
                found |= codes(item, more, place)
    return found
