"""Runs the pinned model. Each word's vector is worked out once, and cached."""

import functools
import threading
from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from editor import cache
from editor.words.similarity.model import PINNED, TOKENIZER, Progress
from editor.words.similarity.tokenizer import Tokenizer

_CACHE_NAME = f"vectors-{PINNED.sha256[:16]}.bin"
_CACHE_KEY = f"{PINNED.sha256}-{TOKENIZER.sha256}"
_STORED_AS = "<f4"
_WORTH_SAVING = 50  # new words; fewer are worked out faster than the file is written


class Encoder:
    """Turns words into vectors with the ONNX model."""

    def __init__(self, weights: bytes, tokenizer: bytes) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # One word is too little work to share out.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._pieces = Tokenizer(tokenizer)

    def vector(self, word: str) -> NDArray[np.float32]:
        # Never batched or padded: the model is quantised, so a word's company changes its vector.
        ids = np.array([self._pieces.of(word)], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)


class VectorModel:
    """The similarity model that scores words by the cosine of their vectors."""

    identity = PINNED

    def __init__(self, weights: bytes, tokenizer: bytes) -> None:
        self._files = weights, tokenizer
        self._vectors = _read_cache()
        self._saving = threading.Lock()

    @functools.cached_property
    def _encoder(self) -> Encoder:
        """The encoder, loaded late: with a warm cache, only a typed word needs it."""
        return Encoder(*self._files)

    def _vector(self, word: str) -> NDArray[np.float32]:
        if word not in self._vectors:
            self._vectors[word] = self._encoder.vector(word)
        return self._vectors[word]

    def learn(self, words: Sequence[str], progress: Progress) -> None:
        new = [word for word in words if word not in self._vectors]
        for done, word in enumerate(new):
            progress("Measuring the words", done, len(new))
            self._vector(word)
        if len(new) >= _WORTH_SAVING:
            with self._saving:
                _write_cache(self._vectors.copy())

    def score(self, first: str, second: str) -> float:
        cosine = float(self._vector(first).astype(np.float64) @ self._vector(second))
        return min(max(cosine, 0.0), 1.0)

    def links(self, words: Sequence[str], threshold: float) -> list[int]:
        self.learn(words, lambda title, done, total: None)
        # In double precision, so that this and `score` agree about a pair at the threshold.
        matrix = np.array([self._vectors[word] for word in words], dtype=np.float64)
        linked = matrix @ matrix.T >= threshold
        np.fill_diagonal(linked, False)
        rows = np.packbits(linked, axis=1, bitorder="little")
        return [int.from_bytes(row.tobytes(), "little") for row in rows]


def _read_cache() -> dict[str, NDArray[np.float32]]:
    names, _, numbers = (cache.read(_CACHE_NAME, _CACHE_KEY) or b"").partition(b"\n")
    words = names.decode().split()
    if not words:
        return {}
    matrix = np.frombuffer(numbers, dtype=_STORED_AS).reshape(len(words), -1)
    return dict(zip(words, matrix, strict=True))


def _write_cache(vectors: dict[str, NDArray[np.float32]]) -> None:
    numbers = np.array(list(vectors.values()), dtype=_STORED_AS).tobytes()
    cache.write(_CACHE_NAME, _CACHE_KEY, " ".join(vectors).encode() + b"\n" + numbers)
