"""The made-up workspaces that the screenshots show."""

import datetime as dt
import json
from pathlib import Path

from screenshot_stage import TODAY, now

from editor.desk.core.desk import Desk
from editor.desk.kids import word_survey
from editor.desk.proposals import generating, proposing
from editor.desk.review import decisions
from editor.desk.schedule import planning
from editor.desk.words import house
from editor.games.catalog import Catalog
from editor.games.grid.edits import MoveWords
from editor.games.themes import Theme
from editor.store.workspace import Workspace
from editor.words.house import HouseList
from editor.words.verdict import Verdict

EDITOR = "Ada"
DAYS_GENERATED = 12
FIRST_DAY_TO_REVIEW = dt.date(2027, 1, 10)


def empty(folder: Path) -> Workspace:
    """Makes a workspace with a fixed seed, so that the pictures stay the same."""
    workspace = Workspace(folder)
    workspace.initialise()
    workspace.settings_file.write_text(f"seed = 0\n\n{Catalog().starting_settings}")
    return workspace


def first_week(folder: Path) -> Workspace:
    """Makes a workspace with the week of boards that a first launch generates."""
    workspace = empty(folder)
    desk = Desk(workspace, EDITOR, now=now)
    generating.generate(desk, proposing.open_slots(desk))
    return workspace


def month_begun(folder: Path) -> Workspace:
    """Makes a workspace with six days approved, six queued, and one flawed board with no date."""
    workspace = empty(folder)
    desk = Desk(workspace, EDITOR, now=now)

    typed = proposing.typed_review(desk, "classic", {"letters": "STAR/ENIL/DOPE/MUCH"}, TODAY)
    discard = MoveWords(["dope"], Verdict.DISCARD, reason="drug slang")
    desk.edit_and_save(proposing.add(desk, typed), discard)

    for date, theme in (
        (FIRST_DAY_TO_REVIEW, Theme.typed("Winter sports", ["skate sled"])),
        (dt.date(2027, 1, 25), Theme.typed("Burns Night", ["poem"])),
    ):
        planning.apply(desk, planning.theme_for_day(desk, date, theme))
    generating.generate(desk, proposing.open_slots(desk, TODAY, DAYS_GENERATED))

    for review in list(desk.reviews.values()):
        is_begun = review.date == FIRST_DAY_TO_REVIEW and review.mode == "mini"
        if review.date < FIRST_DAY_TO_REVIEW or is_begun:
            decisions.approve_by_id(desk, review.id, None, [], accept_warnings=True)
    _mark_some_kids_words(desk)

    flawed = proposing.typed_review(desk, "classic", {"letters": "QOAT/LURE/NOWD/BEAK"})
    proposing.add(desk, flawed)
    return workspace


def games_own_site(folder: Path) -> Path:
    """Makes the folder of a game that has had two modes for three weeks, without Handcap."""
    desk = Desk(empty(folder.with_name("maker")), EDITOR, now=now)
    first_day = TODAY - dt.timedelta(19)
    generating.generate(desk, proposing.open_slots(desk, first_day, 20, ["mini", "classic"]))
    for review in list(desk.reviews.values()):
        decisions.approve_by_id(desk, review.id, None, [], accept_warnings=True)
    for date, mode in desk.archive.slots():
        fields = desk.archive.published(date, mode).fields
        puzzle = {
            "number": 401 + (date - first_day).days,
            "date": date.isoformat(),
            "grid": fields["letters"],
            "answers": fields["listed"],
            "extras": fields["bonus"],
        }
        (folder / mode).mkdir(parents=True, exist_ok=True)
        (folder / mode / f"{date:%Y%m%d}.json").write_text(json.dumps(puzzle))
    return folder


def approve_next_days(desk: Desk) -> None:
    """Approves boards for the two days after today."""
    generating.generate(desk, proposing.open_slots(desk, TODAY, 3))
    for review in list(desk.reviews.values()):
        decisions.approve_by_id(desk, review.id, None, [], accept_warnings=True)


def _mark_some_kids_words(desk: Desk) -> None:
    survey = word_survey.survey(desk)
    every_other_word = [row.word for row in survey.words[3::2]]
    house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, every_other_word, "fine"))
    long_word = max(survey.boards[-9].words, key=len)
    house.change(desk, house.lines_for(desk, HouseList.KIDS_MARKS, [long_word], "too hard"))
