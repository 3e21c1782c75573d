import os
from itertools import combinations

import pytest

from editor.errors import Refused
from editor.words.similarity import loading
from editor.words.similarity.model import PINNED
from tests.support import puzzle

pytestmark = pytest.mark.real_model


@pytest.fixture(scope="module", autouse=True)
def model(private_cache):
    try:
        return loading.obtain("", lambda title, done, total: None)
    except Refused as error:
        message = error.message
    if os.environ.get("HANDCAP_REQUIRE_MODEL") or (os.environ.get("CI") and loading.has_extra()):
        pytest.fail(message)
    pytest.skip(message)


@pytest.mark.parametrize(
    ("pair", "shown", "is_linked"),
    [(("DOCTOR", "STETHOSCOPE"), "28.1%", False), (("LOUD", "QUIET"), "76.2%", True)],
)
def test_the_pinned_scores(handcap, pair, shown, is_linked):
    found = handcap("similarity", *pair)
    assert (f"{found['similarity']:.1%}", found["linked"]) == (shown, is_linked)


def test_vectors_are_cached_by_the_models_hash(model, vocabulary, tmp_path, monkeypatch):
    from editor.words.similarity.vectors import VectorModel

    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(tmp_path))
    words = vocabulary.lexicon.all_words()[::2000]
    links = VectorModel(*model._files).links(words, 0.3)
    assert [path.name for path in tmp_path.glob("vectors*")] == [
        f"vectors-{PINNED.sha256[:16]}.bin"
    ]
    # With no weights, it can only answer from the cache.
    assert VectorModel(b"", b"").links(words, 0.3) == links
    for (low, first), (high, second) in combinations(enumerate(words), 2):
        assert bool(links[low] >> high & 1) is (model.score(first, second) >= 0.3)


def test_real_bridges_land_near_par_three(handcap, workspace):
    ids = handcap("generate", "--mode", "bridge", "--from", "2097-01-04", "--days", "3")["ids"]
    assert {handcap("show", board)["par"] for board in ids} <= {2, 3, 4}
    handcap("approve", ids[0], "--accept-warnings")
    file = puzzle(workspace, "2097-01-04-bridge")
    assert (len(file["words"]), file["model"]) == (1202, PINNED._asdict())
    assert handcap("verify")["faults"] == []
