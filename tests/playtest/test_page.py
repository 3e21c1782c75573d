"""The page for testers, played in a real browser."""

import datetime as dt
import re
from itertools import pairwise
from pathlib import Path

import pytest

from editor.desk.qa.path_cases import path_cases
from editor.desk.solves import exporting
from editor.exchange.playtest import read_solves
from editor.messages.errors import HandcapError
from tests.desk.solves.solving import take_in
from tests.support import MONDAY, STAR, approve, puzzle, queued

PAGE = Path("week.html")
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SETTINGS = '[grid.modes.big]\nsize = 4\ntiles = ["qu"]\nlabel = "<i>Big</i> & \\"bold\\""'
WITH_QU = "[QU]ITE/SARN/LODE/MUCH"


def export(desk, days=7, modes=()):
    return exporting.export(desk, PAGE, MONDAY, days, modes)


@pytest.fixture
def classic(desk):
    approve(desk, queued(desk).id)
    export(desk)
    return puzzle(desk.workspace)


def middles(page):
    boxes = (tile.bounding_box() for tile in page.locator("#tiles button").all())
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]


def by_taps(page, points, case):
    for tile in case.path:
        page.touchscreen.tap(*points[tile])
    page.tap("#enter")


def by_dragging(page, points, case):
    """In one move to each tile, so that a path which jumps skips the tile between."""
    page.mouse.move(*points[case.path[0]])
    page.mouse.down()
    for tile in case.path[1:]:
        page.mouse.move(*points[tile])
    page.mouse.up()
    page.keyboard.press("Escape")


def found(page):
    return page.inner_text("#found").split()


@pytest.mark.parametrize("play", [by_taps, by_dragging])
@pytest.mark.parametrize(("mode", "letters"), [("classic", STAR), ("big", WITH_QU)])
def test_the_page_accepts_and_refuses_the_paths_of_testcases(desk, open_page, play, mode, letters):
    desk.workspace.settings_file.write_text(SETTINGS)
    approve(desk, queued(desk, mode=mode, letters=letters).id)
    export(desk)
    page = open_page(PAGE, **(PHONE if play is by_taps else {}))
    page.click("#start")
    points, cases = middles(page), path_cases(desk, MONDAY, mode).cases
    assert {case.expect for case in cases} == {"listed", "bonus", "refused"}
    # The paths to refuse go first, since most of them spell a word that counts.
    for case in sorted(cases, key=lambda case: case.expect != "refused"):
        is_new = case.word not in found(page)
        play(page, points, case)
        if case.expect == "refused":
            assert (case.word not in found(page)) is is_new, case
        elif is_new:
            assert page.inner_text("#reply") == f"{case.word.upper()}: {case.expect}.", case


def test_a_finger_can_drag_a_diagonal_without_catching_the_tiles_beside_it(classic, open_page):
    page = open_page(PAGE, **PHONE)
    page.tap("#start")
    points = middles(page)
    corners = [points[tile] for tile in classic["paths"]["lane"]]
    steps = [
        {"x": x + (to_x - x) * part / 8, "y": y + (to_y - y) * part / 8}
        for (x, y), (to_x, to_y) in pairwise(corners)
        for part in range(9)
    ]
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": steps[:1]})
    for step in steps:
        touch.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [step]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_selector("text=LANE: listed.")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_solve_by_keys_shows_no_answers_until_it_stops_and_comes_back_whole(
    desk, classic, open_page
):
    page = open_page(PAGE)
    assert "holds the answers" in page.inner_text("footer")
    assert not page.is_visible("#tiles")
    page.focus("#start")
    page.keyboard.press("Enter")
    for word in ("Lane", "udon", "star", "lane", "stone", "tirl"):
        page.keyboard.type(f"{word}\n")
    page.reload()  # It loses nothing.
    shown = set(re.findall("[a-z]+", page.text_content("main")))
    assert shown & {"planted", "snail", "much", "lane"} == {"lane"}

    page.click("#stop")
    assert page.inner_text("#missed").split() == [
        w for w in classic["listed"] if w not in ("lane", "star")
    ]
    page.keyboard.type("much\n")
    with page.expect_download() as saving:
        page.click("#download")
    saving.value.save_as("results.txt")
    text = Path("results.txt").read_text()
    assert text == page.input_value("#results")
    [solve] = read_solves(text)
    assert (solve.found, solve.refused) == (["lane", "star", "tirl"], ["udon", "stone"])
    [counts] = take_in(desk, Path("results.txt")).new
    assert (counts.listed["lane"], counts.listed["much"]) == ((1, 1), (0, 1))


def test_the_clock_runs_for_the_board_in_sight_only(desk, classic, open_page):
    queued(desk, "next", letters="EDA/SCN/ENT", mode="mini", date="2027-01-05")
    export(desk)
    page = open_page(PAGE)
    page.clock.install()
    page.reload()
    page.clock.pause_at(dt.datetime.now(dt.UTC) + dt.timedelta(hours=1))
    page.click("#start")
    page.clock.run_for(65_000)
    page.keyboard.type("lane\n")
    page.select_option("#choice", index=1)
    page.clock.run_for(600_000)
    page.click("#start")
    page.click("#stop")
    page.reload()  # It comes back to the board that was left unfinished.
    page.click("#stop")
    assert re.search(r" 6[45] seconds\nfound lane-6[45]\n", page.input_value("#results"))


def test_titles_and_names_stay_text(desk, open_page):
    title = "</script><img src=x onerror=alert(1)> {{ 7*7 }}"
    desk.workspace.settings_file.write_text(SETTINGS)
    queued(desk, mode="big", letters=WITH_QU, built_around={"title": title, "words": ["quite"]})
    export(desk)
    page = open_page(PAGE)
    assert page.inner_text("#theme") == title
    assert page.inner_text("#choice") == 'Mon 4 Jan 2027 · <i>Big</i> & "bold"'
    assert page.locator("img, i").count() == 0


@pytest.mark.parametrize(
    ("name", "start", "modes", "cause"),
    [
        ("week.txt", MONDAY, (), "must end in .html"),
        ("week.html", MONDAY, ["ladder"], "plays only grids"),
        ("week.html", dt.date(2030, 1, 1), (), "no grid to play"),
        ("mine.html", MONDAY, (), "may hold someone's work"),
    ],
)
def test_an_export_that_cannot_be_made_says_why(desk, name, start, modes, cause):
    queued(desk)
    Path("mine.html").write_text("mine")
    with pytest.raises(HandcapError, match=cause):
        exporting.export(desk, Path(name), start, 7, modes)
    assert Path("mine.html").read_text() == "mine"
