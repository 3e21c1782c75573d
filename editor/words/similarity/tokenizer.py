"""Splits a word into the model's tokens.

For one word of plain letters, BERT's tokenizer just takes the longest known piece from the front,
again and again. Doing that here avoids depending on a tokenizer library, whose version and padding
settings can change the scores.
"""

import orjson

_CONTINUATION = "##"  # The model's vocabulary puts this before a piece that does not start a word.


class Tokenizer:
    def __init__(self, tokenizer_json: bytes) -> None:
        self._ids: dict[str, int] = orjson.loads(tokenizer_json)["model"]["vocab"]

    def of(self, word: str) -> list[int]:
        """The ids of the word's pieces, between the start and end tokens that the model expects."""
        return [self._ids["[CLS]"], *self._piece_ids(word), self._ids["[SEP]"]]

    def _piece_ids(self, word: str) -> list[int]:
        ids = []
        start = 0
        while start < len(word):
            marker = _CONTINUATION if start > 0 else ""
            end = len(word)
            while end > start and marker + word[start:end] not in self._ids:
                end -= 1
            if end == start:  # No piece fits, so the whole word is one unknown token.
                return [self._ids["[UNK]"]]
            ids.append(self._ids[marker + word[start:end]])
            start = end
        return ids
