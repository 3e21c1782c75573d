"""The manual's walks, step by step. Each yields a picture's name when it is on screen."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import screenshot_workspaces as workspaces
from screenshot_stage import Stage, wait_until

from editor.store.workspace import Workspace


def first_day(stage: Stage) -> Iterator[str]:
    controller = stage.window.controller
    stage.window.welcome()
    stage.type("Ada")
    yield "first-day-welcome"

    stage.click("Try it out")
    controller.reload()
    yield "first-day-board"

    stage.click("Got it")
    for _word in list(stage.window.review.panel("grid").table.words):
        stage.press("Space")
    stage.press("7", "Right", "Right")
    yield "first-day-pool"

    wait_until(lambda: controller.accepts_approvals)
    stage.click("Approve")
    stage.click("Reject board")
    stage.press("5", "Return")
    stage.finish_task()
    stage.click("Skip")
    stage.press("Ctrl+2")
    yield "first-day-calendar"


def kids_month(stage: Stage) -> Iterator[str]:
    stage.press("Ctrl+,")
    stage.click("Kids boards need the producer's sign-off")
    stage.click("Save")
    stage.press("Ctrl+G")
    stage.type("1 Feb 2027", into=stage.front.fields.start)
    stage.type("28", into=stage.front.fields.days)
    for mode in ("Mini", "Classic", "Mega"):
        stage.click(mode)
    yield "kids-month-generate"

    stage.click("Generate")
    stage.finish_task()
    stage.press("Ctrl+3")
    view = stage.window.views.view("kids")
    stage.type("1 Feb 2027", into=view.start)
    stage.type("28 Feb 2027", into=view.end)
    view.table.setFocus()
    stage.press("Home")
    yield "kids-month-marks"

    stage.press("F", "H", "O", "U", "F", "H", "U", "U")
    stage.click("Repair or replace all")
    stage.finish_task()
    yield "kids-month-replace"

    stage.click("Change")
    # In one step, where the walk reads a screenful at a time.
    view.unvetted.click()
    stage.press("F")
    stage.click("Mark")
    stage.click("Approve the clean boards")
    yield "kids-month-approve"

    stage.click("Approve")
    stage.press("Ctrl+2", "PgDown", "4")
    yield "kids-month-calendar"


def first_report(stage: Stage) -> Iterator[str]:
    stage.press("Ctrl+4")
    page = stage.window.views.view("qa").why
    stage.type("stone")
    yield "first-report-word"

    stage.type("today", into=page.date)
    page.mode.setFocus()
    stage.type("Classic")
    yield "first-report-path"

    stage.click("Copy for the player")
    stage.type("dope", into=page.word)
    yield "first-report-discard"

    stage.click("Make it a bonus word")
    yield "first-report-amend"

    stage.click("Amend")


def moving(stage: Stage) -> Iterator[str]:
    """Two pictures show the game's folder, and are given a made-up path for the scratch one."""
    folder = workspaces.games_own_site(stage.window.controller.workspace.root.parent / "site")
    stage.window.action["move_game"].trigger()
    yield "moving-choose"

    stage.front.take(folder)
    stage.finish_task()
    yield "moving-confirm"

    stage.click("That is right")
    stage.finish_task()
    yield "moving-replay"

    stage.click("Adopt and save the format")
    stage.finish_task()
    stage.front.finish_page.folder.say("/Users/ada/word-game/puzzles")
    yield "moving-preview"

    stage.click("Finish")
    stage.window.controller.run(lambda session: workspaces.approve_next_days(session.desk))
    stage.window.action["publish"].trigger()
    stage.finish_task()
    stage.front.destination.say("To /Users/ada/word-game/puzzles")
    yield "moving-publish"


class Walk(NamedTuple):
    steps: Callable[[Stage], Iterator[str]]
    make_workspace: Callable[[Path], Workspace]
    editor: str | None  # None on a first launch, which asks for the name
    pictures: tuple[str, ...]


# By the name of the walk's page.
WALKS = {
    "first-day": Walk(
        first_day,
        workspaces.first_week,
        None,
        ("first-day-welcome", "first-day-board", "first-day-pool", "first-day-calendar"),
    ),
    "kids-month": Walk(
        kids_month,
        workspaces.first_week,
        "Pat",
        (
            "kids-month-generate",
            "kids-month-marks",
            "kids-month-replace",
            "kids-month-approve",
            "kids-month-calendar",
        ),
    ),
    "moving": Walk(
        moving,
        workspaces.empty,
        "Ada",
        ("moving-choose", "moving-confirm", "moving-replay", "moving-preview", "moving-publish"),
    ),
    "first-report": Walk(
        first_report,
        workspaces.month_begun,
        "Sam",
        ("first-report-word", "first-report-path", "first-report-discard", "first-report-amend"),
    ),
}
