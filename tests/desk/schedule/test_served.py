"""Served files are never replaced by older ones, and `compare` names each difference."""

import contextlib
import datetime as dt
import functools
import socket
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from editor.desk.qa import revisions
from editor.desk.qa.adopting import adopt
from editor.desk.review import decisions, settling
from editor.desk.schedule.comparing import compare
from editor.desk.schedule.publishing import publish
from editor.exchange import site as sites
from editor.exchange.site import Folder, site_at
from editor.messages.errors import BadInput
from editor.words.verdict import Verdict
from tests.desk.copies import SyncTool
from tests.desk.shipping import DAY, NAME, RUDE, ZEN, damage, old_puzzle, read, ship, withdraw
from tests.support import MONDAY

THEIRS = """
[game_format]
file = "{mode}/{date}.json"
case = "upper"
[game_format.keys]
letters = "board.rows"
listed = "required"
bonus = "extra"
"""


@pytest.fixture(params=["ours", "theirs"])
def served(request, desk, clock, tmp_path):
    """The served file of Monday's Mini, in Handcap's format and in one with no revision."""
    clock.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    if request.param == "ours":
        return tmp_path / "www" / NAME
    desk.workspace.settings_file.write_text(THEIRS)
    return tmp_path / "www" / "mini" / "2027-01-04.json"


@pytest.fixture
def site(tmp_path):
    return tmp_path / "www"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def states(comparison):
    return {
        (difference.date - MONDAY).days: difference.state for difference in comparison.differences
    }


@pytest.mark.parametrize("stale_work", [(), ("green",), ("green", "erg")])
def test_a_copy_that_has_not_synced_cannot_put_back_a_word(desk, site, served, stale_work):
    ship(desk)
    stale = SyncTool(desk).clone(desk, "pat")
    withdraw(desk, "tree")
    publish(desk, site)
    before = served.read_bytes()
    for word in stale_work:
        withdraw(stale, word)
    [note] = publish(stale, site).withheld
    assert "Sync this workspace first" in note.message
    assert served.read_bytes() == before


def test_a_revision_that_looks_like_an_earlier_one_is_still_known_to_be_later(desk, site, served):
    ship(desk)
    withdraw(desk, "erg")
    stale = SyncTool(desk).clone(desk, "pat")
    revisions.amend(desk, MONDAY, "mini", "erg", Verdict.BONUS, "on reflection")
    publish(desk, site)
    assert "Revision 3 is served" in publish(stale, site).withheld[0].message
    withdraw(desk, "tree")
    assert (publish(desk, site).withheld, list(served.parent.glob(".*"))) == ([], [])


def test_a_rival_is_replaced_only_once_a_person_has_chosen(desk, site, served):
    tool = SyncTool(desk)
    pat = tool.clone(desk, "pat")
    ship(desk)
    ship(pat, ZEN)
    publish(desk, site)
    assert "does not know" in publish(pat, site).withheld[0].message
    tool.sync(desk, pat)
    settling.settle(pat, pat.conflicts[0].id, pat.conflicts[0].files[1])
    assert publish(pat, site).withheld == []
    assert "zen" in served.read_text().lower()
    assert publish(desk, site).withheld != []


def test_an_amended_file_in_the_games_own_shape_is_not_put_back(desk, site):
    path = old_puzzle(site, NAME)
    desk.now.time = dt.datetime(2027, 1, 4, tzinfo=dt.UTC)
    adopt(desk, site)
    stale = SyncTool(desk).clone(desk, "pat")
    withdraw(desk, "tree")
    publish(desk, site)
    assert publish(stale, site).withheld != []
    assert read(path)["listed"] == ["green"]


def test_a_withdrawn_puzzle_that_is_served_is_named(desk, site, served):
    ship(desk)
    publish(desk, site)
    decisions.undo(desk, desk.archive.record(MONDAY, "mini"))
    assert "withdrawn, but is being served" in publish(desk, site).withheld[0].message
    assert states(compare(desk, Folder(site))) == {0: "unknown"}


def test_publishing_clears_away_what_a_killed_run_left(desk, site):
    site.mkdir()
    for name in (f"{'a1' * 16}.tmp", "mine.tmp"):
        (site / name).write_text("{")
    publish(desk, site)
    assert [path.name for path in site.iterdir()] == ["mine.tmp"]


@pytest.mark.parametrize("on_the_web", [False, True])
def test_compare_names_each_difference(desk, clock, site, served, on_the_web):
    boards = ["GRE/STE/ALN", ZEN, RUDE, "DAM/OEN/STR", "PLA/TEN/ORS"]
    for day, letters in zip((0, 1, 2, 3, 9), boards, strict=True):
        ship(desk, letters, MONDAY + day * DAY)
    clock.time += 9 * DAY
    publish(desk, site)
    clock.time -= 9 * DAY
    on = {day: served.with_name(served.name.replace("-04", f"-0{4 + day}")) for day in (1, 2)}
    with serving(functools.partial(Quiet, directory=site.parent)) as address:
        where = site_at(f"{address}/www/") if on_the_web else Folder(site)
        assert states(compare(desk, where)) == {9: "early"}
        withdraw(desk, "tree")
        on[1].unlink()
        damage(on[2], lambda puzzle: puzzle.get("bonus", puzzle.get("extra")).pop())
        comparison = compare(desk, where)
        assert states(comparison) == {0: "stale", 1: "missing", 2: "changed", 9: "early"}
        assert comparison.report()["checked"] == 5
        assert states(compare(desk, where, MONDAY + DAY, 1)) == {1: "missing"}


def test_the_setting_is_the_default_and_a_lost_word_list_is_missing(desk, site):
    desk.workspace.settings_file.write_text('published = "../www"')
    ship(desk, date=desk.today)
    publish(desk)
    assert compare(desk).differences == []
    next(site.glob("lexicons/*")).unlink()
    assert "word list" in compare(desk).differences[0].message


@pytest.mark.parametrize(
    ("status", "body", "state", "cause"),
    [
        (200, b"<html>Welcome</html>", "missing", "not served"),
        (200, b"{", "changed", "not valid JSON"),
        (200, b" " * (sites.LARGEST + 1), "unknown", "too large"),
        (500, b"", "unknown", "error 500"),
        (403, b"", "missing", "not served"),
    ],
    ids=["page", "cut", "huge", "broken", "bucket"],
)
def test_a_bad_answer_from_a_server_is_reported(desk, status, body, state, cause):
    class Handler(Quiet):
        def do_GET(self):
            self.send_response(status if self.path.endswith("01-mini.json") else 404)
            self.end_headers()
            with contextlib.suppress(OSError):
                self.wfile.write(body)

    ship(desk, date=desk.today)
    with serving(Handler) as address:
        [difference] = compare(desk, site_at(address)).differences
    assert difference.state == state
    assert cause in difference.message


@pytest.mark.parametrize("listens", [True, False])
def test_a_silent_or_absent_server_is_reported_as_unreachable(desk, monkeypatch, listens):
    monkeypatch.setattr(sites, "SILENCE_SECONDS", 0.2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if listens:
            port.listen(50)
        with pytest.raises(BadInput, match="cannot be reached") as error:
            compare(desk, site_at(f"http://127.0.0.1:{port.getsockname()[1]}"))
    assert error.value.code == "unreachable"
