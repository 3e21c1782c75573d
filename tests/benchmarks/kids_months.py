"""Generates months of both Kids modes in a new workspace, and measures what a producer would meet.

For the ages of the words, set HANDCAP_NORMS to a CSV file of the Glasgow Norms, with the columns
`word` and `age`. Half of its words were used to set the model's ages. These figures use the rest.
"""

import csv
import datetime as dt
import os
import time
import zlib
from collections import Counter
from itertools import combinations, cycle
from pathlib import Path
from random import Random
from statistics import fmean

from editor.desk.core.desk import Desk
from editor.desk.kids import marking, replacing, word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.review import clean_boards
from editor.desk.schedule import planning
from editor.desk.words import house
from editor.games.grid.tiles import headings_in
from editor.store.settings import save_settings, start_workspace
from editor.store.workspace import Workspace
from editor.words.facts import FactTable, KidsLabel, Mark
from editor.words.reading import reading_of
from tests.benchmarks.common import NEW_YEAR, filled_desk, show, timed

KNOWN_BY = {"kids-mini": 6.5, "kids-classic": 8}
DAYS = 30
MONTHS = 3
RIGHT, DOWN = 0, 2  # headings; the odd ones are diagonal


def held_back_ages():
    """Ages in years. On the scale of the norms, 3 is five to six, and 4 is seven to eight."""
    if "HANDCAP_NORMS" not in os.environ:
        return {}
    with Path(os.environ["HANDCAP_NORMS"]).open(encoding="utf-8") as file:
        ratings = {row["word"].lower(): float(row["age"]) for row in csv.DictReader(file)}
    return {word: 2 * age - 0.5 for word, age in ratings.items() if zlib.crc32(word.encode()) % 2}


def new_desk(name, **settings):
    workspace = Workspace(Path(os.environ["HANDCAP_SCRATCH"]) / name)
    start_workspace(workspace)
    desk = Desk(workspace, "ada")
    save_settings(workspace, desk.catalog, desk.settings.changed(**settings))
    desk.refresh()
    return desk


def month(desk, start):
    """Generates a month, marks its rows fine, and approves it."""
    started = time.process_time()
    made = generating.generate(desk, proposing.open_slots(desk, start, DAYS, KNOWN_BY))
    seconds = time.process_time() - started
    boards = [desk.evaluate(desk.review(proposal_id)) for proposal_id in made.ids]
    rows = [row for row in word_survey.survey(desk, start).families if row.awaits_vetting]
    house.change(desk, marking.mark_lines(desk, rows, Mark.FINE))
    approved, _ = clean_boards.approve_queued(desk, start, None, ())
    return len(rows), boards, len(approved), seconds


def describe(boards, curve, ages):
    """Figures for the boards of one mode."""
    mode = boards[0].mode
    listed = [entry for board in boards for entry in board.listed]
    bonus = [word for board in boards for word in board.words("bonus")]
    paths = [headings_in(entry.paths[0], mode.size) for entry in listed]
    lists = [set(board.words("listed")) for board in boards]
    rated = [ages[entry.word] for entry in listed if entry.word in ages]
    yield "listed, bonus", f"{len(listed) / len(boards):.1f}, {len(bonus) / len(boards):.1f}"
    yield "obscure bonus", f"{sum(reading_of(word).is_obscure for word in bonus) / len(boards):.2f}"
    if rated:
        known = fmean(age <= KNOWN_BY[mode.name] for age in rated)
        yield f"known by {KNOWN_BY[mode.name]}", f"{known:.1%} of {len(rated)} rated"
    yield "with a diagonal", f"{fmean(any(step % 2 for step in path) for path in paths):.0%}"
    yield "steps right or down", f"{fmean(s in (RIGHT, DOWN) for p in paths for s in p):.0%}"
    on_curve = sum(board.difficulty.label == curve[board.date.weekday()] for board in boards)
    yield "on the curve", f"{on_curve} of {len(boards)}"
    yield "effort of a word", f"{sum(board.effort for board in boards) / len(listed):.1f}"
    uses = Counter(entry.word for entry in listed)
    yield "different words", f"{len(uses)}, none over {max(uses.values())} times"
    yield "most overlap", f"{max(len(a & b) / len(a | b) for a, b in combinations(lists, 2)):.2f}"


def report_the_list(ages):
    kids = set(FactTable.labelled(KidsLabel.KIDS)) & ages.keys()
    known = {word for word, age in ages.items() if age <= 8 and word.isalpha()}
    right = len(kids & known)
    show("The Kids list", f"precision {right / len(kids):.2f}, recall {right / len(known):.2f}")


def report_mending():
    """Gives 57 random rows of a month one of the three stern marks, and mends what that breaks."""
    desk = new_desk("kids-months-mending", seed=2)
    generating.generate(desk, proposing.open_slots(desk, NEW_YEAR, DAYS, KNOWN_BY))
    rows = word_survey.survey(desk).families
    house.change(desk, marking.mark_lines(desk, rows, Mark.FINE))
    for row, mark in zip(Random(0).sample(rows, 57), cycle(list(Mark)[1:])):
        house.change(desk, marking.mark_lines(desk, [row], mark))
    seconds, found = timed(lambda: replacing.find(desk))
    planning.apply(desk, found.change)
    assert not replacing.find(desk).replaced
    show("Mend a month after 57 marks", f"{seconds:.1f} s", found.summary)


def main():
    filled_desk("warm", 1, dt.date(2020, 1, 1))
    ages = held_back_ages()
    if ages:
        report_the_list(ages)
    for seed, require_sign_off in ((0, False), (1, True)):
        desk = new_desk(f"kids-months-{seed}", seed=seed, require_sign_off=require_sign_off)
        print(f"With sign-off {'on' if require_sign_off else 'off'}, and seed {seed}:")
        every = []
        for number in range(MONTHS):
            rows, boards, approved, seconds = month(desk, NEW_YEAR + dt.timedelta(DAYS * number))
            beside = f"{len(boards)} made in {seconds:.1f} s of CPU, {approved} approved"
            show(f"  Rows to read in month {number + 1}", f"{rows}", beside)
            every += boards
        for mode in KNOWN_BY:
            boards = [board for board in every if board.mode.name == mode]
            for what, figure in describe(boards, desk.settings.curve.week, ages):
                show(f"  {mode}: {what}", figure)
    report_mending()
