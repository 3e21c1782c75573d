"""Scores the suggestions on the model-labelled check set, beside two plain rules."""

from editor.words.verdict import Audience, Strictness, Verdict
from editor.words.vocabulary import load_vocabulary
from tests.support import cases

POOL = 69
# For each setting: the labels that should be listed, then the sources' best cuts.
SETTINGS = {
    Strictness.EVERYDAY: ({"everyday"}, 2.7, 40),
    Strictness.BROAD: ({"everyday", "broad"}, 2.1, 60),
}


def score(rows, strictness):
    vocabulary, (wanted, zipf, level) = load_vocabulary(), SETTINGS[strictness]
    truth = {row["word"]: row["label"] in wanted for row in rows}
    judgements = {word: vocabulary.suggest(word, Audience.GENERAL, strictness) for word in truth}
    errors = {w for w, call in judgements.items() if (call.verdict is Verdict.LISTED) != truth[w]}
    by_doubt = sorted(judgements, key=lambda word: -judgements[word].doubt)

    def agreement(rule):
        return sum(rule(vocabulary.facts(word)) == truth[word] for word in truth) / len(truth)

    return {
        "agreement": 1 - len(errors) / len(truth),
        "moves": POOL * len(errors) / len(truth),
        "in the doubtful fifth": len(errors & set(by_doubt[: len(truth) // 5])) / len(errors),
        "on To check": sum(judgements[word].to_check for word in errors) / len(errors),
        "asked": sum(found.to_check for found in judgements.values()) / len(truth),
        "frequency alone": agreement(lambda facts: facts.zipf >= zipf),
        "level alone": agreement(lambda facts: facts.level <= level),
    }


def main():
    rows, facts = cases("check-set.tsv"), load_vocabulary().facts
    unread = [row for row in rows if facts(row["word"]).reading is None]
    for name, chosen in (("all", rows), ("with no correction", unread)):
        for strictness in SETTINGS:
            figures = score(chosen, strictness)
            shown = [
                f"{key} {value:.1f} of {POOL}" if key == "moves" else f"{key} {value:.1%}"
                for key, value in figures.items()
            ]
            print(f"{strictness}, {len(chosen):,} words, {name}: {'; '.join(shown)}")
