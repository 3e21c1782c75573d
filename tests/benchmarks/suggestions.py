"""Scores the suggestions on the model-labelled check set, beside two plain rules."""

from typing import NamedTuple

from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import load_vocabulary
from tests.support import cases

POOL = 69  # words, in a typical Classic


class Setting(NamedTuple):
    listed_labels: set[str]  # the check set's labels that should be listed
    best_zipf_cut: float  # for the rule that lists by frequency alone
    best_level_cut: int  # for the rule that lists by SCOWL's level alone


SETTINGS = {
    Strictness.EVERYDAY: Setting({"everyday"}, 2.7, 40),
    Strictness.BROAD: Setting({"everyday", "broad"}, 2.1, 60),
}
# What each of score()'s figures is called in print.
TITLES = {
    "agreement": "Agreement with the labels",
    "moves": f"Moves on a pool of {POOL} words",
    "asked": "Words that are on To check",
    "on To check": "Errors that are on To check",
    "in the doubtful fifth": "Errors in the most doubtful fifth of the words",
    "frequency alone": "Agreement of a frequency cut alone",
    "level alone": "Agreement of SCOWL's level alone",
}


def score(rows, strictness):
    """The figures that TITLES names. All but the moves are shares, from 0 to 1."""
    vocabulary, setting = load_vocabulary(), SETTINGS[strictness]
    should_list = {row["word"]: row["label"] in setting.listed_labels for row in rows}
    words = list(should_list)
    suggestions = {word: vocabulary.suggest(word, Audience.GENERAL, strictness) for word in words}
    errors = {
        word for word in words if (suggestions[word].verdict is Verdict.LISTED) != should_list[word]
    }
    asked = {word for word in words if suggestions[word].to_check}
    by_doubt = sorted(words, key=lambda word: -suggestions[word].doubt)
    doubtful_fifth = set(by_doubt[: len(words) // 5])

    def agreement(rule):
        agreed = [word for word in words if rule(vocabulary.facts(word)) == should_list[word]]
        return len(agreed) / len(words)

    return {
        "agreement": 1 - len(errors) / len(words),
        "moves": POOL * len(errors) / len(words),
        "asked": len(asked) / len(words),
        "on To check": len(errors & asked) / len(errors),
        "in the doubtful fifth": len(errors & doubtful_fifth) / len(errors),
        "frequency alone": agreement(lambda facts: facts.zipf >= setting.best_zipf_cut),
        "level alone": agreement(lambda facts: facts.level <= setting.best_level_cut),
    }


def show_table(heading, rows):
    """Prints a line for each figure, with a column for each strictness."""
    scores = [score(rows, strictness) for strictness in SETTINGS]
    show_line(heading, SETTINGS)
    for key, title in TITLES.items():
        style = ".1f" if key == "moves" else ".1%"
        show_line(f"  {title}", [format(figures[key], style) for figures in scores])


def show_line(title, cells):
    print(f"{title:<52}" + "".join(f"{cell:>10}" for cell in cells))


def main():
    rows, vocabulary = cases("check-set.tsv"), load_vocabulary()
    show_table(f"All {len(rows):,} words of the check set", rows)
    unlabelled = [row for row in rows if vocabulary.facts(row["word"]).reading is None]
    print()
    show_table(f"The {len(unlabelled):,} that have no familiarity label", unlabelled)
