"""Runs the model. It turns each word into a vector of length 1, which is cached.

The score of two words is the dot product of their vectors, so many pairs can be scored at once by
multiplying matrices.
"""

import functools
import logging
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

logger = logging.getLogger(__name__)

_CACHE_NAME = f"vectors-{PINNED.sha256[:16]}.bin"
_CACHE_KEY = f"{PINNED.sha256}-{TOKENIZER.sha256}"
_STORED_AS = "<f4"  # little-endian 32-bit floats
_WORTH_SAVING = 50  # new words; fewer are worked out faster than the file is written
# How many vectors to keep of words that were scored but never passed to `learn`, such as players'
# guesses. They take 1.5 kB each, so this bounds the score service's memory.
_PASSING_WORDS = 10_000
_NEIGHBOURS = 30  # of each word, for a pair's support
_BATCH = 256  # words
_ROUNDING = 1e-5  # more than the error of a score that is worked out in single precision
_LOG_ONLY_ERRORS = 3  # as an onnxruntime severity level

Vectors = NDArray[np.float32]  # one word's, or a row for each of several


class Encoder:
    """Turns words into vectors with the ONNX model."""

    def __init__(self, weights: bytes, tokenizer: bytes) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # One word is too little work to share out.
        options.log_severity_level = _LOG_ONLY_ERRORS
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer(tokenizer)

    def vector(self, word: str) -> Vectors:
        # Always one word at a time, with no padding. The model is quantised, so other words in the
        # same batch would slightly change this word's vector.
        ids = np.array([self._tokenizer.of(word)], dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        outputs = self._session.run(None, inputs)
        token_vectors = outputs[0][0]  # of the first output, for the only word in the batch
        mean = token_vectors.mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)


class VectorModel:
    """The similarity model that scores words by the cosine of their vectors."""

    identity = PINNED

    def __init__(self, weights: bytes, tokenizer: bytes) -> None:
        self._files = weights, tokenizer
        self._vectors = _read_cache()
        self._saving = threading.Lock()
        self._passing = functools.lru_cache(_PASSING_WORDS)(lambda word: self._encoder.vector(word))
        self._centres: dict[str, Vectors] = {}  # see _find_centres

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
        if len(new) >= _WORTH_SAVING:
            logger.info("Running the model on %s words that the cache lacks.", len(new))
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            for number, batch in enumerate(_batches(new)):
                progress("Measuring the words", number * _BATCH, len(new))
                vectors = threads.map(self._encoder.vector, batch)
                self._vectors.update(zip(batch, vectors, strict=True))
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
        """Works out each word's centre: the mean vector of its nearest common words.

        Another word's dot product with the centre equals its mean score with all those neighbours,
        so a pair's support takes just two products.
        """
        for batch in _batches(sorted({word for word in words if word not in self._centres})):
            scores = self.vectors_of(batch) @ self._common.T
            nearest = np.argpartition(scores, -_NEIGHBOURS)[:, -_NEIGHBOURS:]
            # Sorted, so that the vectors are always added up in the same order.
            centres = self._common[np.sort(nearest)].mean(axis=1)
            self._centres.update(zip(batch, centres, strict=True))

    def links(self, words: Sequence[str], threshold: float) -> list[int]:
        # In double precision, so that this and `score` agree about a pair at the threshold.
        matrix = self.index(words).vectors.astype(np.float64)
        masks = _link_masks(matrix, matrix, threshold)
        return [mask & ~(1 << row) for row, mask in enumerate(masks)]

    def index(self, words: Sequence[str]) -> "VectorIndex":
        self.learn(words)
        return VectorIndex(self, words)


class VectorIndex:
    """A list of words with their vectors as one matrix."""

    def __init__(self, model: VectorModel, words: Sequence[str]) -> None:
        self._model = model
        self._words = words
        self.vectors = model.vectors_of(words)

    def linked_to(self, words: Sequence[str], threshold: float) -> list[str]:
        if not self._words:
            return []
        # Each indexed word's best score with any of the words, in quick single precision.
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

    def link_masks(self, words: Sequence[str], threshold: float) -> list[int]:
        return _link_masks(self._model.vectors_of(words), self.vectors, threshold)


def _link_masks(
    rows: NDArray[np.floating], columns: NDArray[np.floating], threshold: float
) -> list[int]:
    """A mask for each vector of `rows`, in which bit i is set if it links to `columns[i]`."""
    masks = []
    for first in range(0, len(rows), _BATCH):
        linked = rows[first : first + _BATCH] @ columns.T >= threshold
        packed = np.packbits(linked, axis=1, bitorder="little")
        masks += [int.from_bytes(row.tobytes(), "little") for row in packed]
    return masks


def _batches(words: Sequence[str]) -> Iterator[Sequence[str]]:
    return (words[first : first + _BATCH] for first in range(0, len(words), _BATCH))


def _read_cache() -> dict[str, Vectors]:
    """The cached vectors. The entry is one line of words, and then all their numbers."""
    names, _, numbers = (cache.read(_CACHE_NAME, _CACHE_KEY) or b"").partition(b"\n")
    words = names.decode().split()
    if not words:
        return {}
    matrix = np.frombuffer(numbers, dtype=_STORED_AS).reshape(len(words), -1)
    return dict(zip(words, matrix, strict=True))


def _write_cache(vectors: dict[str, Vectors]) -> None:
    numbers = np.array(list(vectors.values()), dtype=_STORED_AS).tobytes()
    cache.write(_CACHE_NAME, _CACHE_KEY, " ".join(vectors).encode() + b"\n" + numbers)
