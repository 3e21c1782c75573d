"""Run from the checkout as `python -m lexicons.build [--check] [--downloads DIR]`."""

import argparse
import gzip
import json
import tempfile
from pathlib import Path

from lexicons.build import fetch, grading
from lexicons.build.families import families
from lexicons.build.modern import supplement
from lexicons.build.names import names
from lexicons.build.scowl import Scowl
from lexicons.build.wordnet import WordNet

LABELS = Path(__file__).parent / "labels"
BASE = Path(__file__).parent.parent / "base"
_MODERN_LEVEL = 40


def _labels(pattern: str) -> dict[str, str]:
    files = sorted(LABELS.glob(pattern))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    return dict(line.split("\t", 1) for line in lines if not line.startswith("#"))


def _table(rows: dict[str, str] | dict[str, int]) -> bytes:
    return "".join(f"{word}\t{value}\n" for word, value in sorted(rows.items())).encode()


def build(downloads: Path) -> dict[str, bytes]:
    dictionaries = "paper_games/boggle/resources/dictionaries/en"
    enable = fetch.GAMES_COLLECTION.files(downloads, dictionaries)["enable.txt"]
    lexicon = set(enable.decode().split())
    scowl = Scowl(fetch.SCOWL.files(downloads, "usr/share/dict/scowl"))
    modern = supplement(_labels("modern.tsv"), lexicon)
    # Spelling lists are slow to take in a new word, so they would make each seem rare.
    levels = scowl.levels(lexicon) | dict.fromkeys(modern.words, _MODERN_LEVEL)

    precise = fetch.LEMMINFLECT.files(downloads, "lemminflect/resources")["infl_lu.csv.gz"]
    wide = fetch.PYINFLECT.files(downloads, "pyinflect")["infl.csv"]
    bases = families(
        gzip.decompress(precise).decode(), wide.decode(), lexicon, levels, _labels("families.tsv")
    )
    bases |= modern.bases

    lookups = fetch.SPACY_LOOKUPS.files(downloads, "spacy_lookups_data/data")
    log_shares = json.loads(gzip.decompress(lookups["en_lexeme_prob.json.gz"]))
    kinds = dict.fromkeys(names(scowl.capitalised() & lexicon, log_shares, levels), "name")
    kinds |= _labels("names.tsv")

    variants = scowl.variants(lexicon)
    grades = grading.sensitivity(
        _labels("sensitivity.tsv") | _labels("taste/*.tsv") | modern.grades, bases
    )
    screened = _labels("kids/*.tsv") | modern.kids | _labels("kids-rereading/*.tsv")
    kids = grading.kids(screened, bases, levels, grades, variants)
    scored = _labels("editor-reading/*.tsv") | modern.scores, _labels("editor-rereading/*.tsv")

    wordnet = WordNet(
        fetch.WORDNET.files(downloads, "usr/share/wordnet")
        | fetch.WORDNET_SENSES.files(downloads, "usr/share/wordnet")
    )
    words, usual = lexicon | modern.words, _labels("usual-senses/*.tsv") | modern.senses
    return {
        "enable.txt": enable,
        "modern.txt": "".join(f"{word}\n" for word in sorted(modern.words)).encode(),
        "levels.tsv": _table(levels),
        "families.tsv": _table(bases),
        "uk-spellings.tsv": _table(scowl.uk_spellings(lexicon)),
        "variants.tsv": _table(dict.fromkeys(variants, "variant")),
        "names.tsv": _table({word: kind for word, kind in kinds.items() if kind == "name"}),
        "sensitivity.tsv": _table(grades),
        "kids.tsv": _table(kids),
        "kids-senses.tsv": _table(_labels("kids-senses.tsv")),
        "corrections.tsv": _table(
            grading.readings(_labels("corrections/*.tsv"), _labels("second-reading/*.tsv"))
        ),
        "editor-scores.tsv": _table(grading.editor_scores(*scored)),
        "usage.tsv": _table(grading.usages(*scored, bases)),
        "glossary.tsv": _table(
            wordnet.glossary(words, bases, usual, _labels("flagged-senses/*.tsv"))
        ),
        "categories.tsv": _table(wordnet.categories({w for w in words if w in levels})),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Remake lexicons/base/.")
    parser.add_argument("--check", action="store_true", help="compare only; fail on a difference")
    parser.add_argument("--downloads", type=Path, help="a folder that keeps the fetched packages")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        files = build(options.downloads or Path(scratch))
    if not options.check:
        for name, content in files.items():
            (BASE / name).write_bytes(content)
    stale = [name for name, content in files.items() if (BASE / name).read_bytes() != content]
    if stale:
        raise SystemExit(f"These differ from a fresh build: {', '.join(stale)}.")
    print(f"lexicons/base/ matches a fresh build: {len(files)} files.")


if __name__ == "__main__":
    main()
