"""The score service, as a real process on loopback."""

import contextlib
import json
import select
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from editor.cli.main import run
from tests.games.bridge.fakes import DATE, RING, drop_bridge, install, real_model, uninstall
from tests.support import CHECKOUT, approve, puzzle

PAST = "2020-01-06"
SITE = "https://games.example.com"
WITH_THE_FAKE = """
import pytest
from tests.games.bridge.fakes import install
install(pytest.MonkeyPatch())
"""
HANDCAP = "from editor.cli.entry import main; main()"
PAIR = "/similarity?a=salt&b=card"
PATIENCE = 30  # seconds, after which a test gives up on the service


def with_idle_seconds(seconds):
    setting = f"from editor.service import connections; connections._IDLE_SECONDS = {seconds}\n"
    return WITH_THE_FAKE + setting


@pytest.fixture
def serve(workspace):
    """Gives a function that starts the service and returns `ask`, which makes one request."""
    processes = []

    def start(*flags, setup=WITH_THE_FAKE):
        command = [sys.executable, "-c", setup + HANDCAP, "serve-scores", "--json", "--port", "0"]
        command += ["--workspace", str(workspace.root), *flags]
        processes.append(subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE))
        address = urlsplit(json.loads(processes[-1].stdout.readline())["url"])
        assert address.hostname == "127.0.0.1"

        def ask(path, headers=None, method="GET"):
            connection = HTTPConnection(address.netloc, timeout=PATIENCE)
            connection.request(method, path, headers=headers or {})
            with connection.getresponse() as response:
                body = response.read()
                is_json = "json" in response.getheader("Content-Type", "")
            connection.close()
            return response.status, json.loads(body) if is_json and body else body, response.headers

        ask.address = address.hostname, address.port
        return ask

    yield start
    for process in processes:
        process.terminate()
        process.communicate()


@pytest.fixture
def bridges(desk, monkeypatch):
    """One approved bridge that is due, and one that is not."""
    install(monkeypatch)
    for name, date in (("past", PAST), ("future", DATE)):
        drop_bridge(desk.workspace, name, date=date)
        desk.refresh()
        approve(desk, name)


def test_a_pair_is_scored_against_the_teams_threshold(serve, workspace):
    workspace.settings_file.write_text("[bridge]\nthreshold = 0.6")
    ask = serve()
    assert ask("/similarity?a=Salt&b=PEPPER")[:2] == (
        200,
        {"similarity": 0.63, "linked": True, "threshold": 0.6},
    )
    assert ask("/similarity?a=salt&b=card")[1]["linked"] is False


def test_any_word_gets_its_links_at_the_puzzles_own_threshold(serve, bridges, workspace):
    workspace.settings_file.write_text("[bridge]\nthreshold = 0.8")
    ask, words = serve(), puzzle(workspace, f"{PAST}-bridge")["words"]
    for word in ("salt", "stethoscope"):
        scores = {other: round(RING.score(word, other), 6) for other in words if other != word}
        wanted = {other: score for other, score in scores.items() if score >= 0.4}
        status, body, _ = ask(f"/links?date={PAST}&word={word.upper()}")
        assert (status, body) == (200, {"word": word, "links": wanted})
        assert list(body["links"].values()) == sorted(wanted.values(), reverse=True) != []


def test_a_puzzle_that_is_not_due_is_like_one_that_is_not_there(serve, bridges):
    ask = serve()
    ahead, never = (ask(f"/links?date={day}&word=salt")[:2] for day in (DATE, "2020-01-07"))
    assert ahead == never
    assert (ahead[0], ahead[1]["error"]["code"]) == (404, "no_puzzle")


def test_a_changed_puzzle_file_is_read_again(serve, bridges, workspace):
    ask, path = serve(), workspace.approved / f"{PAST}-bridge.json"
    asked, whole = f"/links?date={PAST}&word=salt", path.read_text()
    for text, code in (("{", "bad_puzzle"), (whole.replace("ab" * 32, "cd" * 32), "other_model")):
        path.write_text(text)
        status, body, _ = ask(asked)
        assert (status, body["error"]["code"]) == (500, code)
    path.write_text(whole)
    assert ask(asked)[0] == 200
    path.unlink()
    assert ask(asked)[0] == 404


def test_bad_requests_are_refused_with_their_cause(serve):
    ask = serve()
    for path, expected_status, phrase in [
        ("/similarity?a=salt", 400, 'parameter "b"'),
        ("/similarity?a=salt&a=card&b=cart", 400, 'parameter "a" exactly once'),
        ("/similarity?a=salt&b=", 400, "A to Z"),
        ("/similarity?a=salt&b=%ff%00", 400, "A to Z"),
        (f"/similarity?a=salt&b={'x' * 41}", 400, "up to 40 letters"),
        ("/links?date=../handcap.toml&word=salt", 400, "YYYY-MM-DD"),
        (f"/links?date={PAST}&word=s4lt", 400, "A to Z"),
        ("/", 404, "GET /similarity"),
    ]:
        status, body, _ = ask(path)
        assert status == expected_status, path
        assert phrase in body["error"]["message"], path
    assert ask("/similarity?a=salt&b=card", method="POST")[0] == 405
    assert ask(f"/similarity?a=salt&b={'x' * 9000}")[0] == 431
    assert ask(f"/similarity?a=salt&b={'x' * 40}")[0] == 200


def test_only_a_named_origin_may_read_it_from_a_browser(serve):
    def allowed(ask, origin, path="/similarity?a=salt&b=card", method="GET"):
        headers = {"Origin": origin, "Access-Control-Request-Method": "GET"}
        return ask(path, headers, method)[2]["Access-Control-Allow-Origin"]

    named = serve("--origin", "https://Games.example.com/")
    assert allowed(named, SITE) == allowed(named, SITE, method="OPTIONS") == SITE
    assert allowed(named, SITE, "/similarity") == SITE  # or the game could not read a refusal
    assert allowed(named, "https://other.example.com") is None
    assert allowed(serve(), SITE) is None


@pytest.mark.parametrize("is_behind_a_proxy", [False, True])
def test_the_rate_is_limited_for_each_address(serve, is_behind_a_proxy):
    proxy_flags = ["--proxy", "127.0.0.1"] if is_behind_a_proxy else []
    ask = serve("--rate", "2", *proxy_flags)

    def ask_for(player):
        return ask("/similarity?a=salt&b=card", {"X-Forwarded-For": f"192.0.2.{player}"})

    assert [ask_for(1)[0] for _ in range(2)] == [200, 200]
    status, body, headers = ask_for(1)
    assert status == 429
    assert "2 requests a minute" in body["error"]["message"]
    assert 1 <= int(headers["Retry-After"]) <= 60
    assert ask_for(2)[0] == (200 if is_behind_a_proxy else 429)


def test_an_origin_with_its_default_port_matches_what_a_browser_sends(serve):
    ask = serve("--origin", f"{SITE}:443", "--origin", "HTTP://Old.example.com:80/")
    for origin in (SITE, "http://old.example.com"):
        assert ask(PAIR, {"Origin": origin})[2]["Access-Control-Allow-Origin"] == origin
    assert ask(PAIR, {"Origin": f"{SITE}:8443"})[2]["Access-Control-Allow-Origin"] is None


def test_every_reply_varies_by_origin(serve):
    ask = serve("--origin", SITE, "--rate", "7")
    replies = [
        ask(PAIR),
        ask(PAIR, {"Origin": SITE}),
        ask(PAIR, {"Origin": "https://other.example.com"}),
        ask(PAIR, {"Origin": SITE, "Access-Control-Request-Method": "GET"}, "OPTIONS"),
        ask("/similarity"),
        ask("/"),
        ask(PAIR, method="POST"),
        ask(PAIR, {"Origin": SITE}),
        ask(PAIR + "x" * 9000),
        ask(PAIR, {"Content-Length": "many"}),
    ]
    statuses = [status for status, _, _ in replies]
    assert statuses == [200, 200, 200, 200, 400, 404, 405, 429, 431, 400]
    assert [headers.get_all("Vary") for _, _, headers in replies] == [["Origin"]] * len(replies)


@pytest.mark.parametrize(
    ("proxies", "header"),
    [
        (["localhost"], "192.0.2.{}"),
        (["127.0.0.1"], "::ffff:192.0.2.{}"),
        (["::ffff:127.0.0.1"], "[2001:db8::{}]:5000"),
        (["localhost", "198.51.100.0/24"], "192.0.2.{}, ::ffff:198.51.100.7"),
    ],
)
def test_each_player_behind_the_proxies_has_a_rate_that_forging_cannot_escape(
    serve, proxies, header
):
    ask = serve("--rate", "1", *(f"--proxy={proxy}" for proxy in proxies))
    sent = [
        header.format(1),
        header.format(2),
        header.format(1),
        "203.0.113.9, " + header.format(1),
    ]
    assert [ask(PAIR, {"X-Forwarded-For": each})[0] for each in sent] == [200, 200, 429, 429]


def test_a_peer_that_is_not_the_proxy_is_not_believed(serve):
    ask = serve("--rate", "1", "--proxy", "198.51.100.7")
    sent = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 198.51.100.7"]
    assert [ask(PAIR, {"X-Forwarded-For": each})[0] for each in sent] == [200, 429, 429]


@pytest.mark.parametrize("sent", [b"", b"GET /similarity?a=sa"])
def test_idle_and_slow_connections_make_way_for_a_player(serve, sent):
    ask = serve(setup=with_idle_seconds(3600))  # so that waiting for them to time out would fail
    with contextlib.ExitStack() as stack:
        held = []
        for _ in range(205):
            held.append(stack.enter_context(socket.create_connection(ask.address, PATIENCE)))
            held[-1].sendall(sent)
        assert ask(PAIR)[0] == 200
        assert is_closed(held[0], PATIENCE)
        assert not is_closed(held[-1], 0)


def test_a_request_that_trickles_in_is_cut_off(serve):
    ask = serve(setup=with_idle_seconds(1))
    with socket.create_connection(ask.address, PATIENCE) as slow:
        slow.sendall(b"GET /similarity?a=")
        for _ in range(10 * PATIENCE):
            if is_closed(slow, 0.1):
                break
            with contextlib.suppress(ConnectionError):
                slow.sendall(b"a")
        assert is_closed(slow, 0)


def is_closed(connection, seconds):
    """Whether the service closes, within so long, a connection to which it owes no reply."""
    ready, _, _ = select.select([connection], [], [], seconds)
    try:
        return bool(ready) and connection.recv(1) == b""
    except ConnectionError:
        return True


def test_a_service_that_cannot_start_says_why(workspace, monkeypatch, capsys):
    def refusal(*flags):
        exit_code = run(["serve-scores", *flags, "--workspace", str(workspace.root), "--json"])
        return exit_code, json.loads(capsys.readouterr().out)["error"]["code"]

    install(monkeypatch)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert refusal("--port", str(taken.getsockname()[1])) == (1, "cannot_listen")
    assert refusal("--origin", "games.example.com") == refusal("--origin", "*") == (2, "usage")
    assert refusal("--proxy", "*") == (2, "usage")
    uninstall(monkeypatch)
    assert refusal() == (1, "no_model")


@pytest.mark.real_model
def test_it_gives_the_pinned_models_scores(serve):
    model = real_model()
    body = serve(setup="")("/similarity?a=bakery&b=bread")[1]
    assert (body["similarity"], body["linked"]) == (round(model.score("bakery", "bread"), 6), True)
    assert f"{body['similarity']:.1%}" == "63.6%"
