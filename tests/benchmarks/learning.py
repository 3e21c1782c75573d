"""Has simulated teams review 20 Classics each, then scores the words that they never saw."""

import dataclasses
import datetime as dt
import time

from editor.desk.core.desk import Desk
from editor.words.learning import Lesson, learn
from editor.words.verdict import Strictness
from tests import teams
from tests.benchmarks.common import filled_desk, scratch_desk, show
from tests.support import cases, evaluate

CLASSICS = 20
AIMS = teams.Score(moves=9, outside_to_check=4.5, asked=15)
KEY = """\
Every figure is for each 100 words that the team never saw.
  Moves: words that the team would move between listed and bonus.
  Its own noise: verdicts that the team's random whims reversed, which nothing could learn.
  Moves above its noise: the first less the second. It can fall a little below 0 by chance.
  Moves outside To check: the moves that To check does not point out.
  Words asked about: the words on To check."""


def show_figure(what, before, after, aim=None):
    """Prints a figure before and after learning, and whether the second meets its aim."""
    outcome = ""
    if aim is not None:
        outcome = f"aim of {aim} met" if after <= aim else f"aim of {aim} MISSED"
    show(f"  {what}", f"{before:>10.1f}{after:>16.1f}", outcome)


def show_scores(title, before, after, noise=None):
    print()
    show(title, f"{'On day one':>10}{'After learning':>16}")
    show_figure("Moves", before.moves, after.moves, AIMS.moves)
    if noise is not None:
        show_figure("Its own noise", noise, noise)
        show_figure("Moves above its noise", before.moves - noise, after.moves - noise)
    show_figure(
        "Moves outside To check",
        before.outside_to_check,
        after.outside_to_check,
        AIMS.outside_to_check,
    )
    show_figure("Words asked about", before.asked, after.asked, AIMS.asked)


def measure_team(name, team, untaught, pool_words, letters=()):
    """`untaught` is the context of a workspace in which nothing has been reviewed."""
    desk = scratch_desk(f"team-{name}-{len(letters)}")
    seen = teams.review_classics(desk, team, CLASSICS, letters=letters)
    unseen = [word for word in pool_words if word not in seen]
    show_scores(
        f"The {name} team, on {len(unseen):,} words",
        before=teams.score(untaught, team, unseen),
        after=teams.score(desk.context, team, unseen),
        noise=team.noise(unseen) if isinstance(team, teams.SimulatedTeam) else None,
    )


def measure_check_set(untaught):
    """Learns from half of the check set's labels at broad, and scores the other half.

    Unlike the simulated teams' verdicts, these labels were made apart from the word data.
    """
    is_listed = {row["word"]: row["label"] != "bonus" for row in cases("check-set.tsv")}
    words = list(is_listed)
    taught, unseen = words[::2], words[1::2]
    boards = [taught[first::CLASSICS] for first in range(CLASSICS)]
    lessons = [Lesson({word: is_listed[word] for word in board}, board) for board in boards]
    learned = learn(lessons, untaught.vocabulary, Strictness.EVERYDAY)
    show_scores(
        f"Half of the check set at broad, {len(unseen):,} words",
        before=teams.score(untaught, is_listed.get, unseen),
        after=teams.score(dataclasses.replace(untaught, taste=learned), is_listed.get, unseen),
    )


def time_a_fit():
    desk = scratch_desk("team-seasoned")
    teams.review_classics(desk, teams.GENEROUS, 200)
    learner, vocabulary = Desk(desk.workspace).learner, desk.context.vocabulary
    # A fit at another strictness comes first, so that reading the records is not timed.
    learner.taste(desk.catalog, vocabulary, Strictness.STRICT)
    started = time.process_time()
    learner.taste(desk.catalog, vocabulary, Strictness.EVERYDAY)
    print()
    show("A fit to 200 Classics", f"{(time.process_time() - started) * 1000:.0f} ms of CPU")


def main():
    other = filled_desk("unseen", 60, dt.date(2031, 1, 1))
    boards = [other.evaluate(each) for each in other.reviews.values() if each.mode == "classic"]
    # A word counts once for each board that it is on, as it would for an editor.
    pool_words = [entry.word for board in boards for entry in teams.open_words(board)]

    print(
        f"Each simulated team reviews {CLASSICS} Classics, and is scored on {len(boards)} others."
    )
    print(KEY)
    measure_team("generous", teams.GENEROUS, other.context, pool_words)
    measure_team("strict", teams.STRICT, other.context, pool_words)
    measure_team("agreeing", teams.agreeing, other.context, pool_words)
    doubtful = [row["letters"] for row in cases("doubtful-classics.tsv")]
    boards = [evaluate(other.context, letters) for letters in doubtful[CLASSICS:]]
    pool_words = [entry.word for board in boards for entry in teams.open_words(board)]
    print(f"\nThe same on Classics that were made with no regard to doubt: {len(boards)} others.")
    measure_team("generous", teams.GENEROUS, other.context, pool_words, doubtful)
    measure_team("strict", teams.STRICT, other.context, pool_words, doubtful)
    measure_check_set(other.context)
    time_a_fit()
