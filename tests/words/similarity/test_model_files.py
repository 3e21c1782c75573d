"""Downloading and verifying the model's files, against a local server; and the tokenizer."""

import base64
import hashlib
import http.server
import json
import logging
import os
import sys
import threading
import types

import pytest

from editor.messages.errors import Refused
from editor.words.similarity import loading
from editor.words.similarity.model import PINNED, PinnedFile
from editor.words.similarity.tokenizer import Tokenizer

CONTENTS = {"onnx/model.onnx": b"weights" * 100_000, "tokenizer.json": b"tokens"}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    state = types.SimpleNamespace(
        served=dict(CONTENTS), asked=[], promised=0, cache=tmp_path / "cache"
    )

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.removeprefix(f"/{PINNED.name}/resolve/{PINNED.revision}/")
            state.asked.append(name)
            state.authorization = self.headers["Authorization"]
            self.send_response(200 if name in state.served else 404)
            if state.promised:
                self.send_header("Content-Length", str(state.promised))
            self.end_headers()
            self.wfile.write(state.served.get(name, b""))

        def log_message(self, *_arguments):
            """Kept out of the test's output."""

    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    files = [PinnedFile(n, hashlib.sha256(c).hexdigest(), len(c)) for n, c in CONTENTS.items()]
    monkeypatch.setattr(loading, "FILES", files)
    monkeypatch.setattr(loading, "has_extra", lambda: True)
    vectors = types.SimpleNamespace(VectorModel=lambda *contents: list(contents))
    monkeypatch.setitem(sys.modules, "editor.words.similarity.vectors", vectors)
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HANDCAP_CACHE_DIR", str(state.cache))
    monkeypatch.delenv("HANDCAP_MODEL_DIR", raising=False)

    def stop():
        server.shutdown()
        server.server_close()

    state.stop = stop
    yield state
    stop()


def quietly(*_progress):
    """Progress that nobody watches."""


def kept(hub):
    return sorted(path.name for path in hub.cache.rglob("*") if path.is_file())


def test_it_downloads_once_with_progress(hub, capfd):
    with pytest.raises(Refused, match="not been downloaded"):
        loading.installed("")
    assert hub.asked == []
    seen = []
    assert loading.obtain("", lambda _, *step: seen.append(step)) == list(CONTENTS.values())
    assert (seen[0], seen[-1], seen) == ((0, 700_006), (700_006, 700_006), sorted(seen))
    assert len(seen) > 3
    assert loading.obtain("", quietly) is loading.installed("")
    assert hub.asked == list(CONTENTS)
    assert capfd.readouterr() == ("", "")


def test_the_log_says_where_the_files_came_from(hub, caplog):
    caplog.set_level(logging.INFO, "editor.words")
    loading.obtain("", quietly)
    path = hub.cache / "models" / PINNED.revision / "tokenizer.json"
    assert "Downloading tokenizer.json from http://127.0.0.1:" in caplog.text
    assert f"Read part of the bridge's model from {path}." in caplog.messages


def test_a_file_that_is_already_in_the_cache_is_not_downloaded(hub):
    folder = hub.cache / "models" / PINNED.revision
    (folder / "onnx").mkdir(parents=True)
    (folder / "onnx/model.onnx").write_bytes(CONTENTS["onnx/model.onnx"])
    loading.obtain("", quietly)
    assert hub.asked == ["tokenizer.json"]
    assert (folder / "tokenizer.json").read_bytes() == CONTENTS["tokenizer.json"]


@pytest.mark.parametrize("name", CONTENTS)
@pytest.mark.parametrize(
    "spoil",
    [lambda c: c[:-1], lambda c: c[::-1], lambda c: c + b"!"],
    ids=["short", "changed", "long"],
)
def test_a_wrong_file_is_thrown_away(hub, name, spoil):
    hub.served[name] = spoil(CONTENTS[name])
    with pytest.raises(Refused, match=f"{name} arrived damaged"):
        loading.obtain("", quietly)
    # The weights are downloaded first, so they are kept if only the tokenizer is wrong.
    assert kept(hub) == (["model.onnx"] if name == "tokenizer.json" else [])


def test_a_failed_download_names_its_cause(hub):
    hub.served.clear()
    with pytest.raises(Refused, match=r"Not Found.*HANDCAP_MODEL_DIR"):
        loading.obtain("", quietly)
    assert kept(hub) == []


def test_a_download_that_breaks_off_leaves_nothing(hub):
    hub.promised = 800_000
    with pytest.raises(Refused, match="the connection broke off"):
        loading.obtain("", quietly)
    assert kept(hub) == []


def test_a_server_that_is_down_is_named_in_plain_words(hub):
    hub.stop()
    with pytest.raises(Refused, match=r"from http://127\.0\.0\.1:\d+: [\w ]+refused[\w ]*\. Try"):
        loading.obtain("", quietly)
    assert kept(hub) == []


def test_a_cache_that_cannot_be_written_is_named(hub):
    hub.cache.mkdir(exist_ok=True)
    (hub.cache / "models").write_text("in the way")
    with pytest.raises(Refused, match=r"cannot be saved in .*models"):
        loading.obtain("", quietly)
    assert hub.asked == []


def test_a_mirrors_password_is_sent_and_never_shown(hub, monkeypatch, caplog):
    caplog.set_level(logging.INFO, "editor")
    monkeypatch.setenv("HF_ENDPOINT", os.environ["HF_ENDPOINT"].replace("//", "//pat:secret@"))
    hub.served.clear()
    with pytest.raises(Refused, match=r"from http://127\.0\.0\.1") as refusal:
        loading.obtain("", quietly)
    assert hub.authorization == f"Basic {base64.b64encode(b'pat:secret').decode()}"
    assert "secret" not in refusal.value.message + caplog.text


def test_a_broken_extra_says_how_to_install_it(hub, monkeypatch):
    monkeypatch.setitem(sys.modules, "editor.words.similarity.vectors", None)
    with pytest.raises(Refused, match=r"uv sync --extra bridge.*vectors"):
        loading.obtain("", quietly)


def test_a_cancelled_download_leaves_nothing(hub):
    def cancel(_title, done, _total):
        if done:
            raise Refused("cancelled", "Stopped.")

    with pytest.raises(Refused, match="Stopped"):
        loading.obtain("", cancel)
    assert kept(hub) == []


def test_only_a_damaged_file_is_fetched_again(hub):
    loading.obtain("", quietly)
    next(hub.cache.rglob("tokenizer.json")).write_bytes(b"damaged")
    with pytest.raises(Refused, match="is damaged"):
        loading.installed("")
    assert loading.obtain("", quietly) == list(CONTENTS.values())
    assert hub.asked == [*CONTENTS, "tokenizer.json"]


def test_a_named_folder_is_checked_and_never_written_to(hub, tmp_path, monkeypatch):
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "model.onnx").write_bytes(CONTENTS["onnx/model.onnx"])
    with pytest.raises(Refused, match=r"tokenizer\.json is missing"):
        loading.obtain(str(folder), quietly)
    (folder / "tokenizer.json").write_bytes(b"another")
    with pytest.raises(Refused, match=r"tokenizer\.json is damaged or is from another version"):
        loading.obtain(str(folder), quietly)
    (folder / "tokenizer.json").write_bytes(CONTENTS["tokenizer.json"])
    monkeypatch.setenv("HANDCAP_MODEL_DIR", str(folder))
    assert loading.obtain(str(tmp_path / "elsewhere"), quietly) == list(CONTENTS.values())
    assert hub.asked == []


def test_a_word_splits_into_its_longest_pieces():
    names = ["[CLS]", "[SEP]", "[UNK]", "sea", "seas", "##hell", "##h", "##ell"]
    vocab = {name: number for number, name in enumerate(names)}
    pieces = Tokenizer(json.dumps({"model": {"vocab": vocab}}).encode())
    assert [pieces.of(w) for w in ("sea", "seashell", "seax")] == [
        [0, 3, 1],
        [0, 4, 5, 1],
        [0, 2, 1],
    ]
