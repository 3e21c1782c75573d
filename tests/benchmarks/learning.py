"""Has simulated teams review 20 Classics each, then scores the words that they never saw."""

import dataclasses
import datetime as dt
import time

from editor.desk.core.desk import Desk
from editor.words import taste
from editor.words.verdict import Strictness
from tests import teams
from tests.benchmarks.common import filled_desk, scratch_desk, show
from tests.support import cases

TEAMS = {
    "generous": teams.generous(1.0),
    "strict": teams.strict(0.7),
    "agreeing": teams.agreeing,
    "wayward generous": teams.GENEROUS,
    "wayward strict": teams.STRICT,
}


def compare(name, before, after, lists, words):
    figures = (" / ".join(map(str, teams.score(each, lists, words))) for each in (before, after))
    show(f"{name}, {len(words):,} words", *figures)


def main():
    other = filled_desk("unseen", 60, dt.date(2031, 1, 1))
    boards = [other.evaluate(r) for r in other.reviews.values() if r.mode == "classic"]
    pools = [entry.word for board in boards for entry in teams.open_words(board)]
    show("Moves / outside To check / asked, in 100", "on day one", "after 20 Classics")
    for name, lists in TEAMS.items():
        desk = scratch_desk(f"team-{name}")
        seen = teams.review_classics(desk, lists, 20)
        unseen = [word for word in pools if word not in seen]
        compare(f"Simulated {name} team", other.context, desk.context, lists, unseen)
        if lists is not teams.agreeing:
            whims = sum(lists(word) != lists(word, whim=0) for word in unseen)
            show("  its whims, which nothing could learn", f"{100 * whims / len(unseen):.1f} moves")

    # Labels that were made apart from the word data, and so owe nothing to familiarity.
    labels = {row["word"]: row["label"] != "bonus" for row in cases("check-set.tsv")}
    half = dict(list(labels.items())[::2])
    learned = taste.learn(half, other.context.vocabulary, Strictness.EVERYDAY)
    after = dataclasses.replace(other.context, taste=learned)
    compare("The check set at broad", other.context, after, labels.get, [*labels][1::2])

    desk = scratch_desk("team-seasoned")
    teams.review_classics(desk, teams.GENEROUS, 200)
    learner, vocabulary = Desk(desk.workspace).learner, desk.context.vocabulary
    learner.taste(desk.catalog, vocabulary, Strictness.STRICT)
    started = time.process_time()
    learner.taste(desk.catalog, vocabulary, Strictness.EVERYDAY)
    show("A fit to 200 Classics", f"{(time.process_time() - started) * 1000:.0f} ms of CPU")
