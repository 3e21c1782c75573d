"""The bundled word data, and the cached tables that are built from it."""

import hashlib
import logging
import os
import subprocess
import sys

import pytest
import wordfreq

from editor.system import cache
from editor.system.locations import cache_folder
from editor.words import bundled_data
from editor.words.bundled_data import base_table, enable_words
from editor.words.lexicon import ENABLE_VERSION
from editor.words.verdict import Audience, Strictness, Verdict
from lexicons.build.label_files import read_labels
from tests.support import CHECKOUT


def test_the_lexicon_is_enable_and_is_named_by_its_hash(vocabulary):
    digest = hashlib.sha256((CHECKOUT / "lexicons/base/enable.txt").read_bytes()).hexdigest()
    assert digest == "3f16130220645692ed49c7134e24a18504c2ca55b3c012f7290e3e77c63b1a89"
    assert f"enable-{digest[:8]}" == ENABLE_VERSION
    words = enable_words()
    assert len(words) == 172_823
    assert all(word in vocabulary.lexicon for word in words)
    assert not any(
        text in vocabulary.lexicon for text in ("email", "online", "zen", "", "sta", "é")
    )


def test_ranks_are_wordfreqs_and_equally_frequent_words_share_one(vocabulary):
    top = wordfreq.top_n_list("en", 99_999)
    zipf = wordfreq.get_frequency_dict("en").get
    assert vocabulary.facts("the").rank == 1
    for word in ("stone", "lane", "egret", "email", "null", "true"):
        first = top[vocabulary.facts(word).rank - 1]
        before = top[vocabulary.facts(word).rank - 2]
        assert zipf(before) > zipf(first) == zipf(word)
    assert vocabulary.facts("upcoil").rank is None


@pytest.mark.parametrize(
    ("form", "base"),
    [("lanes", "lane"), ("mice", "mouse"), ("does", "do"), ("fores", "fore"), ("writings", "write")]
    + [
        (word, word)
        for word in ("butter", "forest", "news", "alas", "sunglasses", "number", "easter", "ares")
    ],
)
def test_a_word_belongs_to_the_family_of_its_base(vocabulary, form, base):
    assert vocabulary.facts(form).base == base
    assert form in vocabulary.family(base)


def test_every_form_of_a_graded_word_was_graded_itself():
    labels = read_labels(CHECKOUT / "lexicons/build/labels")
    assert set(base_table("sensitivity")) <= set(labels.sensitivity)


@pytest.mark.parametrize("damage", [lambda b: b[:-1], lambda b: b"", lambda b: b[:-1] + b"!"])
def test_a_damaged_or_stale_cache_entry_is_rebuilt(damage, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(tmp_path))
    assert cache.cached("probe", "key", lambda: b"first") == b"first"
    path = cache_folder() / "probe"
    path.write_bytes(damage(path.read_bytes()))
    assert cache.cached("probe", "key", lambda: b"second") == b"second"
    assert "set aside and rebuilt: probe" in caplog.text
    assert (tmp_path / "probe.damaged").exists()
    assert cache.cached("probe", "key", lambda: b"unused") == b"second"
    assert cache.cached("probe", "another-key", lambda: b"third") == b"third"
    assert len(caplog.records) == 1


def test_a_cache_that_cannot_be_written_is_not_an_error(tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert cache.cached("probe", "key", lambda: b"made") == b"made"


def test_building_a_table_is_logged_and_reading_it_back_is_not(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(tmp_path))
    caplog.set_level(logging.INFO, "editor.words")
    for _ in range(2):
        assert bundled_data.derived("probe.txt", lambda: b"rows") == b"rows"
    message = "Building probe.txt, because the cache has no up-to-date copy."
    assert caplog.messages.count(message) == 1


def test_the_cache_is_stale_once_the_bundled_data_changes_and_not_before(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(bundled_data, "_BASE", tmp_path)
    keys = []
    for moment, text in enumerate(["a\t1\n", "a\t1\n", "a\t2\n"]):
        (tmp_path / "levels.tsv").write_text(text)
        os.utime(tmp_path / "levels.tsv", (moment, moment))
        keys.append(bundled_data._cache_key.__wrapped__())
    assert keys[0] == keys[1] != keys[2]


def test_a_new_version_has_a_cache_of_its_own(monkeypatch):
    before = bundled_data._cache_key.__wrapped__()
    monkeypatch.setattr(bundled_data, "__version__", "99.0")
    assert bundled_data._cache_key.__wrapped__() != before


BUILD_EVERYTHING = """
from editor.words import featuring, verdict, vocabulary
from editor.words.similarity.word_pool import word_pool

bundled = vocabulary.load_vocabulary()
bundled.preload()
word_pool()
bundled.spellable
for audience in verdict.Audience:
    featuring.plantable_words(bundled, audience)
for strictness in verdict.Strictness:
    featuring.good_words_of_the_day(bundled, strictness)
    for audience in verdict.Audience:
        bundled.listable(audience, strictness)
"""


def test_what_is_cached_changes_only_with_its_key(tmp_path):
    """Otherwise people who upgrade would keep the old word lists from their caches."""
    variables = os.environ | {"HANDCAP_CACHE_DIR": str(tmp_path / "cache")}
    subprocess.run([sys.executable, "-c", BUILD_EVERYTHING], env=variables, check=True)
    entries = sorted((tmp_path / "cache").glob("*.t[sx][vt]"))
    headers = [path.read_bytes().partition(b"\n")[0].decode().split() for path in entries]
    [key] = {key for key, _ in headers}
    digest = hashlib.sha256(" ".join(checksum for _, checksum in headers).encode()).hexdigest()
    advice = "If only the digest differs, raise the version. Then put the new pair here."
    assert (key, digest[:12]) == ("0.10.0-2cc6731a", "923015b83164"), advice


def test_the_listable_words_are_those_suggested_as_listed(vocabulary):
    listable = set(vocabulary.listable(Audience.GENERAL, Strictness.EVERYDAY).words)
    for word in enable_words()[::23]:
        verdict = vocabulary.suggest(word, Audience.GENERAL, Strictness.EVERYDAY).verdict
        assert (word in listable) == (verdict is Verdict.LISTED), word
