"""Runs the model on one word."""

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from editor.words.similarity.pieces import WordPieces


class Encoder:
    def __init__(self, weights: bytes, tokenizer: bytes) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # One word is too little work to share out.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
        self._pieces = WordPieces(tokenizer)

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
