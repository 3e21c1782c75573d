"""The glossary and each word's category, from WordNet 3.0 and the model-labelled lists."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

_SENSES_KEPT = 3
# By the digit that follows % in a sense key: the data file, and the name that people know.
_PARTS_OF_SPEECH = {
    "1": ("noun", "n."),
    "2": ("verb", "v."),
    "3": ("adj", "adj."),
    "4": ("adv", "adv."),
    "5": ("adj", "adj."),
}
_RUDE_USAGES = (" obscenity ", " ethnic_slur ", " disparagement ")
_USAGE = re.compile(r";u (\d{8}) n")
# A label that sends a form to its base word's entry: MEN is no work force.
_AS_ITS_BASE = "0"
# In the glossary, these go before a sense.
_WRITTEN, _FLAGGED = "*", "!"


class _Sense(NamedTuple):
    times_seen: int
    text: str
    is_rude: bool


class WordNet:
    def __init__(self, files: dict[str, bytes]) -> None:
        synsets = {
            part: {line[:8]: line for line in files[f"data.{part}"].decode().splitlines()}
            for part in ("noun", "verb", "adj", "adv")
        }
        found = defaultdict(list)
        self._uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for line in files["index.sense"].decode().splitlines():
            key, offset, number, times_seen = line.split()
            word, _, rest = key.partition("%")
            if not word.isalpha():
                continue
            # Where no use was counted, the first sense decides.
            self._uses[word][rest[:4]] += 2 * int(times_seen) + (number == "1")
            part, label = _PARTS_OF_SPEECH[rest[0]]
            head, _, gloss = synsets[part][offset].partition(" | ")
            # A capitalised entry is a name or an abbreviation, not this word.
            if f" {word} " in head[16:] or f" {word}(" in head:
                text = gloss.partition('; "')[0].strip(" ;:").replace("`", "'")
                usages = "".join(
                    synsets["noun"][to].partition("@")[0] for to in _USAGE.findall(head)
                )
                is_rude = any(usage in usages for usage in _RUDE_USAGES)
                sense = _Sense(int(times_seen), f"{label} {text}", is_rude)
                found[word].append((-sense.times_seen, int(number), rest[0], sense))
        self.senses = {word: [row[-1] for row in sorted(rows)] for word, rows in found.items()}

    def categories(self, words: set[str]) -> dict[str, str]:
        """The part of speech and WordNet category in which each word is most often met."""
        return {word: self._uses[word].most_common(1)[0][0] for word in words & self._uses.keys()}

    def leans_on(self, form: str, base: str) -> bool:
        """Whether a form is usually met as its base word: ARE and BAAS are, BUILDING is not."""
        own, of_base = self.senses[form][0], self.senses.get(base)
        if not of_base:
            return False
        is_derived = form.endswith(("ing", "ed", "er"))
        return not is_derived or (not own.times_seen and of_base[0].times_seen > 0)

    def glossary(
        self, words: set[str], bases: dict[str, str], usual: dict[str, str], flagged: dict[str, str]
    ) -> dict[str, str]:
        """Each headword's senses, with tabs between: the usual one first, then any flagged one.

        A label in `usual` or `flagged` is the number of a sense in `senses`, or a written one.
        """
        entries = {}
        for word in words & {*self.senses, *usual, *flagged}:
            label = usual.get(word)
            if label is None and word in bases and word not in flagged:
                label = _AS_ITS_BASE if self.leans_on(word, bases[word]) else None
            if label != _AS_ITS_BASE:
                entries[word] = "\t".join(self._entry(word, label, flagged.get(word)))
        return entries

    def _entry(self, word: str, usual: str | None, flagged: str | None) -> list[str]:
        senses = self.senses.get(word, [])

        def chosen(label: str | None) -> list[str]:
            if label is None:
                return []
            return [senses[int(label) - 1].text if label.isdigit() else _WRITTEN + label]

        polite = [sense.text for sense in senses if not sense.is_rude]
        ordered = [*(chosen(usual) or polite[:1]), *chosen(flagged), *polite]
        kept = list(dict.fromkeys(ordered or [senses[0].text]))[:_SENSES_KEPT]
        return [_FLAGGED * (text in chosen(flagged)) + text for text in kept]
