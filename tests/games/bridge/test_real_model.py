"""The real model: its scores, its cache, link support and the bridges that it generates."""

from itertools import combinations
from string import ascii_lowercase

import pytest

from editor.games.bridge.edits import Drop
from editor.words.similarity.model import PINNED
from tests.games.bridge.fakes import DATE, drop_bridge, real_model
from tests.games.bridge.labelled import labelled_links, separation, share
from tests.support import puzzle

pytestmark = pytest.mark.real_model


@pytest.fixture(scope="module", autouse=True)
def model(private_cache):
    return real_model()


@pytest.mark.parametrize(
    ("pair", "shown", "is_linked"),
    [(("DOCTOR", "STETHOSCOPE"), "28.1%", False), (("LOUD", "QUIET"), "76.2%", True)],
)
def test_the_pinned_scores(handcap, pair, shown, is_linked):
    result = handcap("similarity", *pair)
    assert (f"{result['similarity']:.1%}", result["linked"]) == (shown, is_linked)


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


def test_the_index_agrees_with_single_scores_even_at_the_threshold(model, vocabulary):
    words = vocabulary.lexicon.all_words()[::2000]
    index = model.index(words)
    for threshold in (model.score("bread", word) for word in words):
        wanted = [word for word in words if model.score(word, "bread") >= threshold]
        assert threshold == 0 or index.linked_to(["bread"], threshold) == wanted


def test_words_that_are_only_scored_take_bounded_memory(model, monkeypatch):
    from editor.words.similarity import vectors

    monkeypatch.setattr(vectors, "_PASSING_WORDS", 5)
    fresh = vectors.VectorModel(*model._files)
    learnt = len(fresh._vectors)
    for letter in ascii_lowercase:
        fresh.score(f"zzq{letter}", "zzq")
    assert (len(fresh._vectors), fresh._passing.cache_info().currsize) == (learnt, 5)


def test_support_tells_chance_from_meaning_better_than_the_score(model):
    links = labelled_links(model)
    assert separation(links, "support") > 0.88 > 0.82 > separation(links, "score")
    assert share(links["chance"], "is_chance") > 0.7
    assert share(links["meaning"], "is_chance") < 0.2


def test_a_bakery_links_to_bread_whatever_the_days_words(handcap, desk):
    drop_bridge(desk.workspace, start="bakery", target="tights", include=["bread"])
    desk.edit_and_save("salt", Drop("bread"))
    shown = handcap("show", "salt")
    assert "bread" not in shown["words"]
    assert "bread" in [near["word"] for near in shown["obvious_neighbours"]]
    assert "chance_link" in [check["code"] for check in shown["checks"]]
    handcap("approve", "salt", "--accept-warnings")
    slot = "--date", DATE, "--mode", "bridge"
    assert "link, at 63.6%" in handcap("why", "bakery bread", *slot)["detail"]  # not out yet
    assert handcap("why", ">".join(shown["open_route"]), *slot)["answer"] == "linked"


def test_real_bridges_have_par_three_by_well_supported_links(handcap, workspace):
    ids = handcap("generate", "--mode", "bridge", "--from", "2097-01-04", "--days", "3")["ids"]
    for shown in (handcap("show", board) for board in ids):
        assert shown["par"] >= 3
        assert min(shown["routes"][0]["supports"]) >= 0.45
        assert shown["open_par"] >= 2
        assert not {"one_word", "chance_link", "shortcut"} & {
            check["code"] for check in shown["checks"]
        }
    handcap("approve", ids[0], "--accept-warnings")
    file = puzzle(workspace, "2097-01-04-bridge")
    assert (len(file["words"]), file["model"]) == (1202, PINNED._asdict())
    assert handcap("verify")["faults"] == []
