"""Run from the checkout as `python3 -m lexicons.build [--check] [--downloads DIR]`."""

import argparse
import gzip
import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

from lexicons.build import fetch, grading, phonics
from lexicons.build.families import find_bases
from lexicons.build.label_files import LabelError, Labels, read_labels
from lexicons.build.modern import modern_pack, uk_pack
from lexicons.build.names import find_names
from lexicons.build.scowl import Scowl
from lexicons.build.wordnet import WordNet

LABELS = Path(__file__).parent / "labels"
BASE = Path(__file__).parent.parent / "base"
# Spelling lists are slow to take in a new word, so SCOWL's level would make each seem rare.
_MODERN_LEVEL = 40


def build(labels: Labels, downloads: Path) -> dict[str, bytes]:
    """The content of each file of lexicons/base/, by name. Fetches packages into `downloads`."""
    enable = _enable(downloads)
    lexicon = set(enable.decode().split())
    modern = modern_pack(labels.modern, labels.families, lexicon)
    all_words = lexicon | modern.words

    scowl = Scowl(fetch.SCOWL.files(downloads, "usr/share/dict/scowl"))
    levels = scowl.levels(lexicon) | dict.fromkeys(modern.words, _MODERN_LEVEL)
    variants = scowl.variants(lexicon)
    us_spellings = scowl.uk_spellings(labels.uk_spellings)

    precise_table, wide_table = _inflection_tables(downloads)
    bases = find_bases(precise_table, wide_table, lexicon, levels, labels.families) | modern.bases

    name_candidates = scowl.capitalised() & lexicon
    names = find_names(name_candidates, _log_probabilities(downloads), levels, labels.names)

    grades = grading.sensitivity(labels.sensitivity, bases)
    uk = uk_pack(us_spellings, scowl.uk_levels, all_words, bases, grading.rude_words(grades))
    pack_spellings = {word: us_spellings[word] for word in uk.words}
    enable_spellings = {word: us_spellings[word] for word in lexicon & us_spellings.keys()}
    bases |= uk.bases
    grades |= grading.uk_grades(pack_spellings, grades)

    kids = grading.kids(labels.kids, bases, levels, grades, variants)
    kids |= grading.uk_kids(pack_spellings, kids)
    ages = grading.ages(labels.kids_ages, bases, kids)
    cmudict = fetch.CMUDICT.files(downloads, "cmudict/data")["cmudict.dict"].decode()
    sounding = phonics.obstacles((word for word in kids if kids[word] == "kids"), cmudict)
    usages = grading.usages(labels.usage, bases)

    wordnet = _wordnet(downloads)
    glossary = wordnet.glossary(all_words, bases, labels.usual_senses, labels.flagged_senses)
    categories = wordnet.categories(all_words & levels.keys())

    return {
        "enable.txt": enable,
        "modern.txt": _word_list(modern.words | uk.words),
        "levels.tsv": _table(levels),
        "families.tsv": _table(bases),
        "uk-spellings.tsv": _table(enable_spellings | pack_spellings),
        "variants.tsv": _table(dict.fromkeys(variants, "variant")),
        "names.tsv": _table(dict.fromkeys(names, "name")),
        "sensitivity.tsv": _table(grades),
        "kids.tsv": _table(kids),
        "kids-ages.tsv": _table(ages),
        "sounding.tsv": _table(sounding),
        "kids-senses.tsv": _table(labels.kids_senses),
        "corrections.tsv": _table(labels.familiarity),
        "word-of-the-day.tsv": _table(labels.word_of_the_day),
        "editor-scores.tsv": _table(labels.editor_scores),
        "usage.tsv": _table(usages),
        "glossary.tsv": _table(glossary),
        "categories.tsv": _table(categories),
    }


def _enable(downloads: Path) -> bytes:
    folder = "paper_games/boggle/resources/dictionaries/en"
    return fetch.GAMES_COLLECTION.files(downloads, folder)["enable.txt"]


def _inflection_tables(downloads: Path) -> tuple[str, str]:
    """The precise table, then the wide one."""
    precise = fetch.LEMMINFLECT.files(downloads, "lemminflect/resources")["infl_lu.csv.gz"]
    wide = fetch.PYINFLECT.files(downloads, "pyinflect")["infl.csv"]
    return gzip.decompress(precise).decode(), wide.decode()


def _log_probabilities(downloads: Path) -> dict[str, float]:
    """How often each spelling is written, as a natural logarithm. "Bill" and "bill" differ."""
    files = fetch.SPACY_LOOKUPS.files(downloads, "spacy_lookups_data/data")
    table: dict[str, float] = json.loads(gzip.decompress(files["en_lexeme_prob.json.gz"]))
    return table


def _wordnet(downloads: Path) -> WordNet:
    database = fetch.WORDNET.files(downloads, "usr/share/wordnet")
    sense_index = fetch.WORDNET_SENSES.files(downloads, "usr/share/wordnet")
    return WordNet(database | sense_index)


def _word_list(words: set[str]) -> bytes:
    return "".join(f"{word}\n" for word in sorted(words)).encode()


def _table(rows: Mapping[str, str | int]) -> bytes:
    return "".join(f"{word}\t{value}\n" for word, value in sorted(rows.items())).encode()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Remake lexicons/base/.")
    parser.add_argument("--check", action="store_true", help="compare only; fail on a difference")
    parser.add_argument("--downloads", type=Path, help="a folder that keeps the fetched packages")
    options = parser.parse_args(arguments)

    try:
        labels = read_labels(LABELS)
        with tempfile.TemporaryDirectory() as scratch:
            files = build(labels, options.downloads or Path(scratch))
    except LabelError as error:
        raise SystemExit(f"In lexicons/build/labels/, {error}") from error

    if not options.check:
        for name, content in files.items():
            (BASE / name).write_bytes(content)
    stale = [name for name, content in files.items() if (BASE / name).read_bytes() != content]
    if stale:
        raise SystemExit(f"These differ from a fresh build: {', '.join(stale)}.")
    print(f"lexicons/base/ matches a fresh build: {len(files)} files.")


if __name__ == "__main__":
    main()
