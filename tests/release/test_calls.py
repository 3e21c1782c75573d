"""Today's commands against the frozen results of each pinned release."""

import copy
import json

import pytest

from tests.release.calls import CALLS
from tests.release.running import HERE, is_stopped_by_a_blocked_word
from tests.release.shapes import misfits, shape

RELEASES = {path.name: json.loads(path.read_bytes()) for path in HERE.glob("results-*.json")}


def test_the_table_and_the_results_name_the_same_calls():
    recorded = {name for results in RELEASES.values() for name in results}
    assert sorted(call.name for call in CALLS) == sorted(recorded)


@pytest.mark.parametrize(
    "call",
    [pytest.param(c, id=c.name, marks=[pytest.mark.real_model] * c.model) for c in CALLS],
)
def test_a_call_gives_what_the_release_gave(call, scratch):
    if ".pdf" in call.line:
        pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    seen = scratch.observe(call)
    frozen = {name: found[call.name] for name, found in RELEASES.items() if call.name in found}
    assert frozen
    for release, then in copy.deepcopy(frozen).items():
        if is_stopped_by_a_blocked_word(call.line) and "advisories" in then["shape"]["output"]:
            then["codes"].pop("$.output.advisories[].file", None)
            then["shape"]["output"]["advisories"] = []
        for key in ("exit", "error", "changes_workspace"):
            assert seen[key] == then[key], f"{release}: {key}"
        assert {place: seen["codes"].get(place) for place in then["codes"]} == then["codes"]
        assert misfits(then["shape"], seen["shape"]) == []


@pytest.mark.parametrize(
    ("then", "now", "fits"),
    [
        ({"a": 1}, {"a": 2, "b": 3}, True),
        ({"a": 1}, {"b": 1}, False),
        ({"a": 1}, {"a": True}, False),
        ({"a": "x"}, {"a": None}, False),
        ([{"a": 1}], [{"a": 1}, {}], False),
        ([{"a": 1}, {"b": 1}], [{"a": 1}], False),
        ({"words": ["x"]}, {"words": []}, False),
        ({"checks": [{"code": "x"}]}, {"checks": []}, True),
        ({"checks": [{"code": "x"}]}, {"checks": ["x"]}, False),
        ({"paths": {"cat": [0]}}, {"paths": {"dog": [1]}}, True),
    ],
)
def test_a_shape_may_gain_keys_and_may_not_lose_or_retype_them(then, now, fits):
    assert (misfits(shape(then), shape(now)) == []) is fits
