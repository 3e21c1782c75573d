"""What a game's files cannot show is asked, and never guessed into a new day's file."""

import datetime as dt
import json

import pytest

from editor.desk.moving import learning, walk
from editor.desk.qa.adopting import adopt
from editor.desk.schedule.publishing import publish
from tests.desk.moving.games import FIRST, each, move, new_day, old_days, plain, served, write
from tests.desk.shipping import read

DAYS = old_days(["classic"])
OCTOBER = DAYS[:3]  # None of these has a day or a month below 10.
NEW = dt.date(2027, 1, 2)
DATED = each(lambda day: f"{day.date}.json")


def first_reply(desk, site, answers=None):
    """The first question, and the answers with its first reply."""
    question = learning.learn(desk, site, answers or {}).questions[0]
    reply = question.replies[0]
    return question.text, {**(answers or {}), reply.key: reply.value}


def published(desk, site):
    day = new_day(desk, NEW, "classic")
    result = publish(desk, site)
    assert result.faults == []
    return day, result.copied


@pytest.mark.parametrize(("zeros", "written"), [("yes", "01/02/2027"), ("no", "1/2/2027")])
def test_an_american_date_may_or_may_not_have_leading_zeros(desk, site, zeros, written):
    game = each(lambda day: f"{day.date}.json", lambda day: {"on": f"{day.date:%m/%d/%Y}"})
    assert "second of January" in first_reply(desk, write(site, game(OCTOBER)))[0]
    move(desk, site, {"zeros:on": zeros})
    published(desk, site)
    assert read(site / f"{NEW}.json")["on"] == written


def test_names_are_taken_to_have_zeros_in_plain_sight(desk, site):
    [reply] = learning.learn(desk, write(site, DATED(OCTOBER)), {}).corrections
    move(desk, site, {reply.key: reply.value})
    assert published(desk, site)[1] == ["2027-1-2.json"]


def test_an_archive_that_shows_its_zeros_needs_no_correction(desk, site):
    assert learning.learn(desk, write(site, DATED(DAYS)), {}).corrections == []


def test_the_month_of_a_months_file_is_no_constant(desk, site):
    def month(days):
        entries = [{"on": str(day.date), **plain(day)} for day in days]
        return {"month": f"{days[0].date:%Y-%m}", "days": entries}

    move(desk, write(site, {"2026-10.json": month(OCTOBER)}))
    day, copied = published(desk, site)
    assert (copied, read(site / "2027-01.json")) == (["2027-01.json"], month([day]))


def test_a_key_that_is_dropped_is_named_beside_the_replay(desk, site):
    write(site, each(lambda day: f"{day.date}.json", lambda day: {"by": day.tiles[:5]})(DAYS))
    notes = learning.learn(desk, site, {"key:by": "drop"}).notes
    assert 'As you said, new files will have no "by".' in notes


def test_a_tutorial_is_no_daily_puzzle(desk, site):
    files = each(lambda day: f"p/{day.number}.json", lambda day: {"id": day.number})(DAYS[1:])
    write(site, files | {"tutorial.json": plain(DAYS[0]) | {"id": 0}})
    text, answers = first_reply(desk, site, {"first_day": str(FIRST - dt.timedelta(70))})
    assert text.startswith("tutorial.json is unlike the others")
    move(desk, site, answers)
    assert len(desk.archive.slots()) == len(files)
    assert published(desk, site)[1] == ["p/136.json"]


def test_a_game_that_changed_its_format_goes_on_in_the_later_one(desk, site):
    older = {f"{d.date}.json": {"g": d.rows, "w": d.listed, "x": d.bonus} for d in DAYS[:2]}
    write(site, older | DATED(DAYS[2:]))
    assert (
        "other keys than the latest"
        in learning.learn(desk, site, {}).replay.differences[f"{FIRST}.json"]
    )
    text, answers = first_reply(desk, site)
    assert answers == {"since": str(DAYS[2].date)}, text
    move(desk, site, answers)
    day, _ = published(desk, site)
    assert served(site) == older | DATED([*DAYS[2:], day])


def test_one_faulty_file_is_not_taken_for_a_change_of_format(desk, site):
    write(site, DATED(DAYS) | {f"{DAYS[2].date}.json": plain(DAYS[2]) | {"find": DAYS[2].listed}})
    learned = learning.learn(desk, site, {})
    assert (learned.questions, learned.can_be_saved) == ([], False)


def test_a_module_in_plain_javascript_is_read_and_written_by_its_starter(desk, site):
    def entry(day):
        return (
            f"{{ on: '{day.date}', face: '{day.tiles}', find: {day.listed}, spare: {day.bonus} }},"
        )

    text = f"// Our days\nconst DAYS = [{' '.join(map(entry, DAYS))}];\n\nexport default DAYS;\n"
    move(
        desk,
        write(site, {"days.js": text, "main.js": "import DAYS from './days.js'; go(DAYS[0]);"}),
    )
    day, copied = published(desk, site)
    before, _, rest = (site / "days.js").read_text().partition("[")
    data, _, after = rest.rpartition("]")
    assert (copied, before, after) == (
        ["days.js"],
        "// Our days\nconst DAYS = ",
        ";\n\nexport default DAYS;\n",
    )
    assert [each["face"] for each in json.loads(f"[{data}]")] == [d.tiles for d in (*DAYS, day)]


def test_a_script_that_computes_its_puzzles_is_named_as_the_cause(desk, site):
    write(site, {"days.js": "export default [board('star'), board('dope')];"})
    [(name, cause)] = walk.read(desk, site, {}).archive.left_out
    assert (name, "script" in cause) == ("days.js", True)


def test_a_built_copy_of_the_site_is_not_taken_for_another_mode(desk, site):
    write(site / "public", DATED(DAYS))
    write(site / "dist", DATED(DAYS))
    assert "choose just the folder" in adopt(desk, site).left_out[0].message


def test_a_page_that_links_days_by_their_files_names_is_named(desk, site):
    page = " ".join(f"<a href=?d={day.date:%d%m%y}>" for day in DAYS)
    files = each(lambda day: f"{day.date:%d%m%y}.json", lambda day: {"on": str(day.date)})(DAYS)
    move(desk, write(site, files | {"archive.html": page}))
    assert [each.file for each in publish(desk, site).unkept] == ["archive.html"]


def test_a_starter_knows_boggles_scores(desk, site):
    def scored(day):
        words = [*day.listed, *["planter"] * (day.tiles == DAYS[2].tiles)]
        points = {4: 1, 5: 2, 6: 3, 7: 5}
        return {"find": [{"w": w.upper(), "score": points.get(len(w), 11)} for w in words]}

    game = each(lambda day: f"{day.date}.json", scored)
    move(desk, write(site, game(DAYS)))
    day, _ = published(desk, site)
    assert served(site) == game([*DAYS, day])


@pytest.mark.parametrize(("counts", "written"), [("again", 2), ("on", 94)])
def test_a_day_of_the_month_may_be_a_puzzles_number(desk, site, counts, written):
    write(site, each(lambda day: f"{day.date}.json", lambda day: {"d": day.date.day})(OCTOBER))
    assert "start again each month" in first_reply(desk, site)[0]
    move(desk, site, {"counts:d": counts})
    published(desk, site)
    assert read(site / f"{NEW}.json")["d"] == written


def test_a_day_of_the_year_may_be_a_puzzles_number(desk, site):
    def name(day):
        return f"{day.date.year}/{day.date.timetuple().tm_yday}.json"

    write(site, each(name, lambda day: {"on": str(day.date)})(DAYS))
    move(desk, site, first_reply(desk, site)[1])
    assert published(desk, site)[1] == ["2027/2.json"]


@pytest.mark.parametrize(("key", "value"), [("week", 44), ("jsMonth", 9), ("quarter", "Q4")])
def test_a_part_of_the_calendar_is_no_constant(desk, site, key, value):
    write(site, each(lambda day: f"{day.date}.json", lambda day: {key: value})(OCTOBER))
    assert f'"{key}"' in first_reply(desk, site)[0]


def test_a_total_beside_all_the_days_is_no_constant(desk, site):
    days = [{"on": str(day.date), **plain(day)} for day in DAYS]
    write(site, {"all.json": {"totalWords": 28, "days": days}})
    assert '"totalWords"' in first_reply(desk, site)[0]


def test_a_months_keys_may_have_no_zeros(desk, site):
    days = {str(day.date.day): plain(day) for day in OCTOBER}
    move(desk, write(site, {"2026-10.json": {"days": days}}), {"zeros:file": "no"})
    day, _ = published(desk, site)
    assert read(site / "2027-01.json") == {"days": {"2": plain(day)}}


def test_a_month_that_has_had_only_one_day_is_read_like_the_others(desk, site):
    def months(days):
        files = {f"{day.date:%Y-%m}.json": {"days": {}} for day in days}
        for day in days:
            files[f"{day.date:%Y-%m}.json"]["days"][str(day.date.day)] = plain(day)
        return files

    move(desk, write(site, months(DAYS[:4])))
    day, _ = published(desk, site)
    assert served(site) == months([*DAYS[:4], day])


def test_a_text_may_be_the_title_of_the_theme(desk, site):
    write(site, each(lambda d: f"{d.date}.json", lambda d: {"clue": f"Of {d.listed[0]}"})(DAYS))
    move(desk, site, first_reply(desk, site)[1])
    assert desk.archive.published(FIRST, "classic").fields["theme"]["title"] == "Of lane"
