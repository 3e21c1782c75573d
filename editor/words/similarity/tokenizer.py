"""Splits a word into the model's tokens.

For one word of plain letters, BERT's tokenizer comes down to taking the longest known piece again
and again. Doing that here spares a library whose interface and padding have both changed scores.
"""

import orjson


class Tokenizer:
    def __init__(self, tokenizer_json: bytes) -> None:
        self._ids: dict[str, int] = orjson.loads(tokenizer_json)["model"]["vocab"]

    def of(self, word: str) -> list[int]:
        ids, lead = [], ""
        while word:
            ends = range(len(word), 0, -1)
            end = next((end for end in ends if lead + word[:end] in self._ids), None)
            if end is None:
                ids = [self._ids["[UNK]"]]
                break
            ids.append(self._ids[lead + word[:end]])
            word, lead = word[end:], "##"
        return [self._ids["[CLS]"], *ids, self._ids["[SEP]"]]
