"""Runs the pinned model. Each word's vector is worked out once, and cached."""

import functools
import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from editor.system import cache
from editor.words.similarity.model import PINNED, TOKENIZER, Progress
from editor.words.similarity.tokenizer import Tokenizer
from editor.words.similarity.word_pool import common_words

_CACHE_NAME = f"vectors-{PINNED.sha256[:16]}.bin"
_CACHE_KEY = f"{PINNED.sha256}-{TOKENIZER.sha256}"
_STORED_AS = "<f4"
_WORTH_SAVING = 50  # new words; fewer are worked out faster than the file is written
_PASSING_WORDS = 10_000  # scored but not learnt; at 1.5 kB each, these bound a service's memory
_NEIGHBOURS = 30  # of each word, for a pair's support
_BATCH = 256  # words
_ROUNDING = 1e-5  # more than single precision can be out by

Vectors = NDArray[np.float32]  # one word's, or a row for each of several


class Encoder:
    """Turns words into vectors with the ONNX model."""

    def __init__(self, weights: bytes, tokenizer: bytes) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # One word is too little work to share out.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._pieces = Tokenizer(tokenizer)

    def vector(self, word: str) -> Vectors:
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
        self._passing = functools.lru_cache(_PASSING_WORDS)(lambda word: self._encoder.vector(word))
        self._centres: dict[str, Vectors] = {}

    @functools.cached_property
    def _encoder(self) -> Encoder:
        """The encoder, loaded late: with a warm cache, only a typed word needs it."""
        return Encoder(*self._files)

    @functools.cached_property
    def _common(self) -> Vectors:
        return self.index(common_words()).vectors

    def _vector(self, word: str) -> Vectors:
        return self._vectors[word] if word in self._vectors else self._passing(word)

    def vectors_of(self, words: Sequence[str]) -> Vectors:
        return np.array([self._vector(word) for word in words], dtype=np.float32)

    def learn(self, words: Sequence[str], progress: Progress = lambda *_: None) -> None:
        new = [word for word in words if word not in self._vectors]
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            for number, batch in enumerate(_batches(new)):
                progress("Measuring the words", number * _BATCH, len(new))
                found = threads.map(self._encoder.vector, batch)
                self._vectors.update(zip(batch, found, strict=True))
        if len(new) >= _WORTH_SAVING:
            with self._saving:
                _write_cache(self._vectors.copy())

    def score(self, first: str, second: str) -> float:
        cosine = float(self._vector(first).astype(np.float64) @ self._vector(second))
        return min(max(cosine, 0.0), 1.0)

    def supports(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        self._find_centres([word for pair in pairs for word in pair])
        vector, centre = self._vector, self._centres
        return [float(vector(a) @ centre[b] + vector(b) @ centre[a]) / 2 for a, b in pairs]

    def _find_centres(self, words: Sequence[str]) -> None:
        """Averages the vectors of each word's neighbours, so that one product scores them all."""
        for batch in _batches(sorted({word for word in words if word not in self._centres})):
            scores = self.vectors_of(batch) @ self._common.T
            nearest = np.argpartition(scores, -_NEIGHBOURS)[:, -_NEIGHBOURS:]
            centres = self._common[np.sort(nearest)].mean(axis=1)
            self._centres.update(zip(batch, centres, strict=True))

    def links(
        self, words: Sequence[str], threshold: float, least_support: float | None = None
    ) -> list[int]:
        # In double precision, so that this and `score` agree about a pair at the threshold.
        matrix = self.index(words).vectors.astype(np.float64)
        linked = matrix @ matrix.T >= threshold
        if least_support is not None:
            self._find_centres(words)
            one_way = matrix @ np.array([self._centres[word] for word in words]).T
            linked &= one_way + one_way.T >= 2 * least_support
        np.fill_diagonal(linked, False)
        rows = np.packbits(linked, axis=1, bitorder="little")
        return [int.from_bytes(row.tobytes(), "little") for row in rows]

    def index(self, words: Sequence[str]) -> "VectorIndex":
        self.learn(words)
        return VectorIndex(self, words)


class VectorIndex:
    """A list of words with their vectors as one matrix."""

    def __init__(self, model: VectorModel, words: Sequence[str]) -> None:
        self._model, self._words, self.vectors = model, words, model.vectors_of(words)

    def linked_to(self, words: Sequence[str], threshold: float) -> list[str]:
        if not self._words:
            return []
        best = np.full(len(self._words), -1.0)
        for batch in _batches(words):
            best = np.maximum(best, (self._model.vectors_of(batch) @ self.vectors.T).max(axis=0))
        return [
            self._words[row]
            for row in np.flatnonzero(best >= threshold - _ROUNDING).tolist()
            # `score` settles what is too close to call, so that the two never disagree.
            if best[row] >= threshold + _ROUNDING
            or any(self._model.score(self._words[row], word) >= threshold for word in words)
        ]


def _batches(words: Sequence[str]) -> Iterator[Sequence[str]]:
    return (words[first : first + _BATCH] for first in range(0, len(words), _BATCH))


def _read_cache() -> dict[str, Vectors]:
    names, _, numbers = (cache.read(_CACHE_NAME, _CACHE_KEY) or b"").partition(b"\n")
    words = names.decode().split()
    if not words:
        return {}
    matrix = np.frombuffer(numbers, dtype=_STORED_AS).reshape(len(words), -1)
    return dict(zip(words, matrix, strict=True))


def _write_cache(vectors: dict[str, Vectors]) -> None:
    numbers = np.array(list(vectors.values()), dtype=_STORED_AS).tobytes()
    cache.write(_CACHE_NAME, _CACHE_KEY, " ".join(vectors).encode() + b"\n" + numbers)
