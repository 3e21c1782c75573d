"""The glossary and each word's category, from WordNet 3.0 and the labelled senses.

WordNet keeps a "synset" for each meaning: one line of a data file, with the words that share the
meaning, its links to other synsets, a bar, and a definition. Its sense index has a line for each
meaning of each word, with the times that it was seen in a sample of text.

A label file may name a sense by number. A word's senses are counted from 1, across all parts of
speech, with the most often seen first. Ties go by WordNet's own sense number, and then by part of
speech. Senses in which the word is capitalised are not counted.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lexicons.build.families import DERIVED_ENDINGS
from lexicons.build.label_files import LabelError

_SENSES_KEPT = 3
# By WordNet's digit for a part of speech: its data file, and its abbreviation in the glossary.
_PARTS_OF_SPEECH = {
    "1": ("data.noun", "n."),
    "2": ("data.verb", "v."),
    "3": ("data.adj", "adj."),
    "4": ("data.adv", "adv."),
    "5": ("data.adj", "adj."),
}
# A synset's line starts with its offset, and two short fields follow before its words.
_OFFSET_LENGTH = 8
_START_OF_WORDS = 16
# A link to the synset that describes a usage, such as "slang" or "obscenity".
_USAGE_LINK = re.compile(r";u (\d{8}) n")
_RUDE_USAGES = (" obscenity ", " ethnic_slur ", " disparagement ")

# In usual-senses.tsv, this sends a form to its base word's entry: MEN to MAN, not "work force".
_USE_BASE_WORD = "0"
# In the glossary, these go before a sense that is model-written, or gave the word its grade.
_WRITTEN_MARK = "*"
_FLAGGED_MARK = "!"


class _IndexLine(NamedTuple):
    """One meaning of one word, as the sense index has it."""

    word: str
    part_of_speech: str  # a key of _PARTS_OF_SPEECH
    category: str  # the part of speech and a broad topic: "1:05" is a noun for an animal
    offset: str  # of the synset, in its data file
    number: int  # among the word's senses in this part of speech
    times_seen: int


class _Sense(NamedTuple):
    times_seen: int
    text: str
    is_rude: bool


# Each data file's lines, by file name and then by offset.
_Synsets = dict[str, dict[str, str]]


class WordNet:
    def __init__(self, files: dict[str, bytes]) -> None:
        """Takes the content of WordNet's data files and sense index, by file name."""
        index = list(_read_index(files["index.sense"]))
        self._senses = _senses_by_word(index, _read_synsets(files))
        self._category_weights = _category_weights(index)

    def categories(self, words: set[str]) -> dict[str, str]:
        """The part of speech and WordNet category in which each word is most often met."""
        found = {}
        for word in words & self._category_weights.keys():
            [(category, _weight)] = self._category_weights[word].most_common(1)
            found[word] = category
        return found

    def glossary(
        self, words: set[str], bases: dict[str, str], usual: dict[str, str], flagged: dict[str, str]
    ) -> dict[str, str]:
        """Each word's senses, with tabs between them.

        `usual` and `flagged` are the rows of usual-senses.tsv and flagged-senses.tsv. A form that
        is usually met as its base word gets no entry, and Handcap shows the base word's.
        """
        entries = {}
        for word in words & {*self._senses, *usual, *flagged}:
            if usual.get(word) == _USE_BASE_WORD:
                continue
            is_labelled = word in usual or word in flagged
            if not is_labelled and word in bases and self._is_met_as_its_base(word, bases[word]):
                continue
            usual_sense = self._labelled_sense(word, usual, "usual-senses.tsv")
            flagged_sense = self._labelled_sense(word, flagged, "flagged-senses.tsv")
            entries[word] = "\t".join(self._entry(word, usual_sense, flagged_sense))
        return entries

    def _is_met_as_its_base(self, form: str, base: str) -> bool:
        """Whether a form usually means what its base word does: BAAS does, BUILDING does not."""
        if base not in self._senses:
            return False
        if not form.endswith(DERIVED_ENDINGS):
            return True
        return self._senses[form][0].times_seen == 0 and self._senses[base][0].times_seen > 0

    def _labelled_sense(self, word: str, labels: dict[str, str], file_name: str) -> str | None:
        """The text of the sense that a label file gives this word, if it has a row there."""
        if word not in labels:
            return None
        label = labels[word]
        if not label.isdigit():
            return _WRITTEN_MARK + label
        senses = self._senses.get(word, [])
        if int(label) > len(senses):
            raise LabelError(
                f"{file_name}: {word!r} has no sense {label}. WordNet gives it {len(senses)}."
            )
        return senses[int(label) - 1].text

    def _entry(self, word: str, usual: str | None, flagged: str | None) -> list[str]:
        """The usual sense, then the flagged one, then other polite senses while there is room."""
        senses = self._senses.get(word, [])
        polite = [sense.text for sense in senses if not sense.is_rude]

        texts = []
        if usual is not None:
            texts.append(usual)
        elif polite:
            texts.append(polite[0])
        if flagged is not None:
            texts.append(flagged)
        texts.extend(polite)
        if not texts:
            texts.append(senses[0].text)  # The word has only rude senses.

        without_repeats = list(dict.fromkeys(texts))
        kept = without_repeats[:_SENSES_KEPT]
        return [_FLAGGED_MARK + text if text == flagged else text for text in kept]


def _read_index(content: bytes) -> Iterator[_IndexLine]:
    """Reads lines such as `cat%1:05:00:: 02121620 1 18`, and skips those of phrases."""
    for line in content.decode().splitlines():
        key, offset, number, times_seen = line.split()
        word, _, codes = key.partition("%")
        if word.isalpha():
            part_of_speech, topic, *_ = codes.split(":")
            category = f"{part_of_speech}:{topic}"
            yield _IndexLine(word, part_of_speech, category, offset, int(number), int(times_seen))


def _read_synsets(files: dict[str, bytes]) -> _Synsets:
    synsets = {}
    for name in ("data.noun", "data.verb", "data.adj", "data.adv"):
        lines = files[name].decode().splitlines()
        synsets[name] = {line[:_OFFSET_LENGTH]: line for line in lines}
    return synsets


def _category_weights(index: list[_IndexLine]) -> dict[str, Counter[str]]:
    """How strongly each word belongs to each category.

    A sighting counts for 2 and a first sense for 1, so first senses decide if none was seen.
    """
    weights: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in index:
        weight = 2 * line.times_seen
        if line.number == 1:
            weight += 1
        weights[line.word][line.category] += weight
    return dict(weights)


def _senses_by_word(index: list[_IndexLine], synsets: _Synsets) -> dict[str, list[_Sense]]:
    """Each word's senses, in the order in which the label files number them."""
    senses: defaultdict[str, list[_Sense]] = defaultdict(list)
    in_order = sorted(index, key=lambda line: (-line.times_seen, line.number, line.part_of_speech))
    for line in in_order:
        data_file, abbreviation = _PARTS_OF_SPEECH[line.part_of_speech]
        head, _, gloss = synsets[data_file][line.offset].partition(" | ")
        if _has_in_lower_case(head, line.word):
            text = f"{abbreviation} {_definition(gloss)}"
            senses[line.word].append(_Sense(line.times_seen, text, _is_rude(head, synsets)))
    return dict(senses)


def _has_in_lower_case(head: str, word: str) -> bool:
    """Whether the synset spells the word so. With a capital, it is a name or an abbreviation."""
    # An adjective may have a note in brackets after it, as in "galore(ip)".
    return f" {word} " in head[_START_OF_WORDS:] or f" {word}(" in head


def _definition(gloss: str) -> str:
    """The gloss without the quoted examples that follow the definition."""
    definition, _, _examples = gloss.partition('; "')
    return definition.strip(" ;:").replace("`", "'")


def _is_rude(head: str, synsets: _Synsets) -> bool:
    for offset in _USAGE_LINK.findall(head):
        # The usage's own words come before the @ that links it to a broader term.
        usage_words, _, _rest = synsets["data.noun"][offset].partition("@")
        if any(usage in usage_words for usage in _RUDE_USAGES):
            return True
    return False
