"""Answers to reports take account of the file that players are really served."""

import datetime as dt
import functools
import json
import threading

import pytest

from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.reports.answering import answer_sheet
from editor.desk.reports.as_served import fetch
from editor.desk.reports.clues import Clues
from editor.desk.reports.searching import Search
from editor.desk.schedule.publishing import publish
from editor.exchange import site as sites
from editor.words.verdict import Verdict
from tests.desk.schedule.test_served import THEIRS, Quiet, serving
from tests.desk.shipping import DAY, NAME, ZEN, discard, faults, old_puzzle, ship, withdraw
from tests.support import MONDAY

MINI = Clues((MONDAY,), ("mini",))


@pytest.fixture
def www(tmp_path, clock):
    clock.time = dt.datetime(2027, 1, 4, 12, tzinfo=dt.UTC)
    (tmp_path / "www").mkdir()
    return tmp_path / "www"


def point_at(desk, location, more=""):
    desk.workspace.settings_file.write_text(f"published = {json.dumps(str(location))}\n{more}")
    desk.refresh()


@pytest.fixture(params=["a folder", "a server", "their format on a server"])
def file(request, desk, www):
    """The served file of Monday's Mini, which is live and refuses ERG."""
    with serving(functools.partial(Quiet, directory=www)) as address:
        is_theirs = "their" in request.param
        location = address if "server" in request.param else www
        point_at(desk, location, THEIRS if is_theirs else "")
        ship(desk, edits=[discard("erg")])
        publish(desk, www)
        yield www / ("mini/2027-01-04.json" if is_theirs else NAME)


def asked(desk, word, clues=MINI):
    search = Search(desk)
    search.files = fetch(desk, search.slots(clues))
    return search.answers(word, clues)[0].report()


def gist(report):
    return report["answer"], report["cause"], report["served"]["state"], report["fault"]


def test_an_amendment_is_stale_until_it_is_published(desk, www, file):
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    stale = asked(desk, "erg")
    assert gist(stale) == ("bonus", "served", "stale", True)
    assert stale["message"].startswith("ERG should count, but the game has an earlier version")
    assert "reload the game" not in stale["message"]
    assert "handcap" not in stale["message"]
    assert stale["served"]["answer"] == "not_accepted"
    assert 'It refuses ERG. Run "handcap publish".' in stale["detail"]
    assert gist(asked(desk, "C1-B1-A1")) == ("bonus", "served", "stale", True)
    assert gist(asked(desk, "tree")) == ("listed", "game", "stale", False)
    publish(desk, www)
    assert gist(asked(desk, "erg")) == ("bonus", "amended", "live", False)


def test_a_word_added_to_the_lexicon_reaches_players_in_any_format(desk, www, file):
    revisions.amend(desk, MONDAY, "mini", "stel", Verdict.BONUS, "asked", add_to_lexicon=True)
    assert asked(desk, "stel")["cause"] == "served"
    assert publish(desk, www).withheld == []
    assert gist(asked(desk, "stel")) == ("bonus", "amended", "live", False)
    assert [fault for fault in faults(desk, www) if "STEL" in fault] == []


def test_a_withdrawn_word_that_is_still_served_is_blamed_on_the_site(desk, file):
    withdraw(desk, "tree")
    report = asked(desk, "tree")
    assert gist(report) == ("discarded", "served", "stale", True)
    assert report["served"]["answer"] == "listed"
    assert "that accepts it" in report["message"]


def test_a_missing_file_is_the_cause_only_for_a_word_that_should_count(desk, file):
    file.unlink()
    assert gist(asked(desk, "tree")) == ("listed", "served", "missing", True)
    assert "has not reached the game" in asked(desk, "tree")["message"]
    other = asked(desk, "quiz")
    assert gist(other) == ("missing_letter", "player", "missing", False)
    assert "is not served" in other["detail"]


@pytest.mark.parametrize(
    ("change", "phrase"),
    [
        (lambda text: text.replace('"green",', "").replace('"GREEN",', ""), "a faulty copy"),
        (lambda text: text.replace('"aln"', '"alt"').replace('"ALN"', '"ALT"'), "wrong puzzle"),
        (lambda text: text[:40], "is damaged in the game"),
        (lambda text: "[1]", "is damaged in the game"),
    ],
)
def test_a_served_file_that_was_changed_is_blamed(desk, file, change, phrase):
    file.write_text(change(file.read_text()))
    report = asked(desk, "green")
    assert gist(report) == ("listed", "served", "changed", True)
    assert phrase in report["message"]


def test_the_games_own_file_is_stale_after_an_amendment(desk, www):
    point_at(desk, www)
    old_puzzle(www, NAME)
    adopt(desk, www)
    assert gist(asked(desk, "tree")) == ("listed", "game", "live", False)
    revisions.amend(desk, MONDAY, "mini", "net", Verdict.BONUS, "missed")
    assert gist(asked(desk, "net")) == ("bonus", "served", "stale", True)
    assert gist(asked(desk, "tree")) == ("listed", "game", "stale", False)


def test_a_vague_report_goes_first_to_the_puzzle_that_is_served_wrongly(desk, www):
    point_at(desk, www)
    ship(desk)
    ship(desk, ZEN, MONDAY - DAY)
    publish(desk, www)
    assert asked(desk, "ten", Clues())["date"] == MONDAY
    (www / "2027-01-03-mini.json").unlink()
    assert asked(desk, "ten", Clues())["date"] == MONDAY - DAY


def test_a_puzzle_that_is_not_due_is_not_missing(desk, www):
    point_at(desk, www)
    ship(desk, date=MONDAY + 9 * DAY)
    report = asked(desk, "tree", Clues())
    assert (report["cause"], report["served"]) == ("game", None)


def test_a_sheet_counts_what_is_served_wrongly(desk, file, tmp_path):
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "players know it")
    (tmp_path / "r.csv").write_text("word,date\nquiz,today\ntree,today\nerg,today\n")
    sheet = answer_sheet(desk, tmp_path / "r.csv")
    assert [group.blame.name for group in sheet.groups] == ["SERVED", "GAME", "PLAYER"]
    assert "2 reports about a fault to look into" in sheet.findings


def test_a_silent_server_is_asked_once_and_stops_nothing(desk, www, tmp_path, monkeypatch):
    requests, released = [], threading.Event()

    class Silent(Quiet):
        def do_GET(self):
            requests.append(self.path)
            released.wait(30)

    monkeypatch.setattr(sites, "SILENCE_SECONDS", 0.3)
    ship(desk)
    ship(desk, ZEN, MONDAY - DAY)
    (tmp_path / "r.csv").write_text("word,date\ntree,today\nzebra,yesterday\nten,\n")
    with serving(Silent) as address:
        point_at(desk, address)
        sheet = answer_sheet(desk, tmp_path / "r.csv")
        released.set()
    assert len(requests) == 1
    assert "cannot be reached" in sheet.trouble
    assert {gist(row.report()) for row in sheet.rows} == {("listed", "game", "unreachable", False)}


def test_a_servers_error_is_not_taken_for_a_missing_file(desk, www):
    class Failing(Quiet):
        def do_GET(self):
            self.send_error(500)

    ship(desk)
    with serving(Failing) as address:
        point_at(desk, address)
        report = asked(desk, "tree")
    assert gist(report) == ("listed", "game", "unknown", False)
    assert "was not checked. The server answers with error 500." in report["detail"]
