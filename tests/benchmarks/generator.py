"""Generates a year, holds its boards to the generator's marks, and times it with a taste too."""

import datetime as dt
import string
from collections import Counter
from itertools import combinations
from statistics import fmean

from editor.desk.proposals import generating, proposing
from editor.games.grid.brief import Brief
from editor.games.grid.difficulty import effort_of, rate
from editor.games.grid.misses import misses
from editor.words.verdict import Verdict
from tests.benchmarks.common import NEW_YEAR, filled_desk, scratch_desk, show, timed
from tests.teams import GENEROUS, STRICT, review_classics

FIRST_DAYS = 90
NEVER = {"bodily", "grim", "harrowing", "dead_tile", "s_forms", "glut", "long_word"}


def label_changes(board):
    """For each listed or bonus word, whether moving it to the other list changes the label."""
    for sign, verdict in ((-1, Verdict.LISTED), (1, Verdict.BONUS)):
        for entry in board.having(verdict):
            effort = board.effort + sign * effort_of(entry.word, entry.paths, board.mode)
            yield rate(effort, board.mode).label != board.difficulty.label


def breaks_a_rule(board):
    missed = misses(board, Brief(board.mode, board.date, board.context))
    return bool(board.flaws or NEVER.intersection(miss.target.name for miss in missed))


def means(boards):
    """Listed words, words to check and the sum of doubts, without the Word of the Day."""
    others = [[e for e in b.entries.values() if e.word != b.word_of_the_day] for b in boards]
    return (
        f"{fmean(board.listed_count for board in boards):.1f} "
        f"{fmean(sum(e.to_check for e in entries) for entries in others):.2f} "
        f"{fmean(sum(e.doubt for e in entries) for entries in others):.2f}"
    )


def describe(boards, curve):
    mode, lists = boards[0].mode, [set(board.words("listed")) for board in boards]
    uses = Counter(word for words in lists for word in words)
    word, times = uses.most_common(1)[0]
    seen, fresh = set(), 0
    for words in lists:
        fresh += any(len(each) >= mode.long_word for each in words - seen)
        seen |= words
    featured = [board.entries[board.word_of_the_day] for board in boards if board.word_of_the_day]
    return {
        "": mode.name,
        "boards": len(boards),
        "listed, check, doubts": means(boards),
        f"the same, first {FIRST_DAYS}": means(boards[:FIRST_DAYS]),
        "break a rule": sum(map(breaks_a_rule, boards)),
        "listed": f"{min(map(len, lists))}-{max(map(len, lists))}",
        "different words": len(uses),
        "with a new long word": fresh,
        "different treats": len({entry.word for entry in featured if entry.facts.is_treat}),
        "most often listed": f"{word.upper()} {times / len(boards):.1%}",
        "most overlap": f"{max(len(a & b) / len(a | b) for a, b in combinations(lists, 2)):.2f}",
        "letters never seen": "".join(
            sorted(set(string.ascii_lowercase) - {t for b in boards for t in b.letters})
        )
        or "none",
        "with a Q": sum("q" in board.letters for board in boards),
        "on the curve": sum(b.difficulty.label == curve[b.date.weekday()] for b in boards),
        "moves that relabel": f"{fmean(c for b in boards for c in label_changes(b)):.1%}",
        "effort of a word": f"{fmean(b.effort / b.listed_count for b in boards):.1f}",
    }


def weeks_with_a_third_use(boards):
    """Of every run of seven days, how many list some word on more than two boards."""
    weeks = [Counter() for _ in range(365 - 6)]
    for board in boards:
        day = (board.date - NEW_YEAR).days
        for week in weeks[max(day - 6, 0) : day + 1]:
            week.update(board.words("listed"))
    return f"{sum(max(week.values()) > 2 for week in weeks)} of {len(weeks)}"


def generate_a_year(desk, start, what):
    slots = proposing.open_slots(desk, start, 365)
    seconds, made = timed(lambda: generating.generate(desk, slots))
    show(
        f"Generate {len(made.ids):,} boards{what}",
        f"{seconds:.0f} s, {len(made.unfilled)} unfilled",
    )
    return [desk.evaluate(desk.review(proposal_id)) for proposal_id in made.ids]


def main():
    filled_desk("warm", 1, dt.date(2020, 1, 1))
    desk = scratch_desk("year")
    boards = generate_a_year(desk, NEW_YEAR, "")
    show("Weeks that list a word on three boards", weeks_with_a_third_use(boards))
    modes = [
        describe([board for board in boards if board.mode.name == mode], desk.settings.curve.week)
        for mode in desk.settings.modes
    ]
    for key in modes[0]:
        print(f"{key:<24}" + "".join(f"{mode[key]!s:<18}" for mode in modes).rstrip())
    for name, team in (("generous", GENEROUS), ("strict", STRICT)):
        desk = scratch_desk(f"year-{name}")
        review_classics(desk, team, 20)
        boards = generate_a_year(desk, NEW_YEAR.replace(year=2028), f", with a {name} taste")
        classics = [board for board in boards if board.mode.name == "classic"]
        show("Its Classics: listed, to check, doubts", means(classics))
