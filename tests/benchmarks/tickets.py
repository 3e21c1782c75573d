"""How well, and how quickly, tickets are read and answered.

inbox/ has three weeks of generated boards, and tickets about them that a language model wrote and
labelled without seeing Handcap. The weights in `naming.py` are fitted to tuning.csv. Nothing may be
tuned to held-back.csv, so do not read it.
"""

import csv
import datetime as dt
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from editor.desk.core.desk import Desk
from editor.desk.reports import keeping, log, naming
from editor.desk.reports.answering import answer_sheet
from editor.desk.reports.clues import ClueReader, Clues
from editor.desk.reports.reading import TicketReader
from editor.desk.reports.searching import Search
from editor.exchange.tickets.message import read_message
from editor.exchange.tickets.sheet import read_tickets
from editor.words.bundled_data import enable_words
from tests.benchmarks.common import scratch_desk, show, timed
from tests.desk.shipping import ship

INBOX = Path(__file__).parent / "inbox"
NOW = dt.datetime(2026, 12, 29, 9, tzinfo=dt.UTC)
NAMES_AND_NUMBERS = """
[game_format]
first_day = "2025-11-06"
modes = { mini = "quick", mega = "jumbo", kids-mini = "sprout", kids-classic = "junior" }
"""


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def desk_with_the_boards():
    desk = scratch_desk("inbox")
    if not desk.archive.slots():
        for board in rows_of(INBOX / "boards.csv"):
            ship(desk, board["letters"], dt.date.fromisoformat(board["date"]), board["mode"])
        with desk.workspace.settings_file.open("a") as settings:
            settings.write(NAMES_AND_NUMBERS)
    return Desk(desk.workspace, "ada", now=lambda: NOW)


def judged(desk, path):
    """Each ticket's row and reports, whether its words are right, and whether its puzzle is too."""
    by_id = defaultdict(list)
    for report in answer_sheet(desk, path).rows:
        by_id[report.source.id].append(report)
    for row in rows_of(path):
        reports = by_id[row["Ticket ID"]]
        answers = [report.answer for report in reports if report.answer]
        has_words = {answer.word for answer in answers} == set(row["True words"].split())
        has_puzzle = all(
            row["True day"] in ("", str(answer.date)) and row["True kind"] in ("", answer.mode)
            for answer in answers
        )
        yield row, reports, has_words, has_words and has_puzzle


def show_accuracy(desk, name, beside=""):
    results = [
        (has_words, is_right, any(report.unsure for report in reports))
        for _, reports, has_words, is_right in judged(desk, INBOX / f"{name}.csv")
    ]
    has_words, is_right, is_unsure = np.array(results).T
    show(f"{name}: words and puzzle right", f"{is_right.sum()} of {len(results)}", beside)
    show(f"{name}: words right", f"{has_words.sum()}")
    show(f"{name}: marked unsure", f"{is_unsure.sum()}")
    show(f"{name}: wrong, and not marked unsure", f"{(~is_right & ~is_unsure).sum()}")


def examples(desk, path):
    """Each ticket's candidate words, with those that it is truly about."""
    clue_reader = ClueReader(desk)
    reader = TicketReader(desk, clue_reader, Search(desk))
    for ticket, row in zip(read_tickets(path).tickets, rows_of(path), strict=True):
        subject, body, earlier_mail = read_message(ticket.subject, ticket.message)
        clues = Clues(sent=ticket.sent[0])
        clues = clues.or_else(clue_reader.in_message(f"{subject}\n{body}", clues.sent))
        candidates = reader.candidates(subject, body, ticket.sender, clues)
        truth = set(row["True words"].split())
        if truth <= candidates.keys() or not earlier_mail:
            yield candidates, truth & candidates.keys()


def fitted_weights(labelled, caution=0.4):
    """Multinomial logistic regression: each true word, or "no word", against the false ones."""
    signs = sorted(
        {sign for candidates, _ in labelled for c in candidates.values() for sign in c.signs}
    )
    rows, contests, is_true = [], [], []
    for candidates, truth in labelled:
        vectors = {word: [c.signs.get(sign, 0) for sign in signs] for word, c in candidates.items()}
        vectors[None] = [0] * len(signs)
        for winner in truth or [None]:
            entrants = [word for word in vectors if word == winner or word not in truth]
            rows += [vectors[word] for word in entrants]
            is_true += [word == winner for word in entrants]
            contests.append(len(entrants))
    table, weights = np.array(rows, float), np.zeros(len(signs))
    starts = np.cumsum([0, *contests[:-1]])
    for _ in range(15):  # Newton's method
        odds = np.exp(table @ weights)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), contests)
        weighted = table * chances[:, None]
        expected = np.add.reduceat(weighted, starts)
        slope = table.T @ (np.array(is_true) - chances) - caution * weights
        curve = table.T @ weighted - expected.T @ expected + caution * np.eye(len(signs))
        weights += 0.7 * np.linalg.solve(curve, slope)
    return dict(zip(signs, weights.round(1).tolist(), strict=True))


def show_speed(desk):
    chance = random.Random(0)
    words = chance.sample(sorted(word for word in enable_words() if 4 <= len(word) <= 7), 10_000)
    undated = desk.workspace.root.parent / "undated.csv"
    undated.write_text("\n".join(["word", *words]))
    seconds, sheet = timed(lambda: answer_sheet(desk, undated))
    show("10,000 undated reports, each of another word", f"{seconds:.1f} s", "aim: 10 s")
    show("Adding them to the log", f"{timed(lambda: keeping.keep(desk, sheet.rows))[0]:.1f} s")
    show("Reading that log", f"{timed(lambda: log.read_log(desk))[0]:.1f} s")
    seconds, _ = timed(lambda: answer_sheet(desk, INBOX / "tuning.csv"))
    show(f"{len(rows_of(INBOX / 'tuning.csv'))} tickets of free text", f"{seconds:.1f} s")


def main():
    desk = desk_with_the_boards()
    show_accuracy(desk, "held-back", "aim: nine in ten")
    show_accuracy(desk, "tuning")
    weights = fitted_weights(list(examples(desk, INBOX / "tuning.csv")))
    changed = {sign: weight for sign, weight in weights.items() if weight != naming.WEIGHTS[sign]}
    show("Weights that a new fit would change", str(changed or "none"))
    show_speed(desk)
