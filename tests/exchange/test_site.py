"""Reading a site's files, from a folder and from a server on this computer that misbehaves."""

import contextlib
import gzip
import os
import shutil
import socketserver
import ssl
import subprocess
import sys
import threading
import tracemalloc
import types
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler

import pytest

from editor.exchange import site as sites
from editor.exchange.limits import MOST_BYTES
from editor.exchange.site import LARGEST, UNREACHABLE, Folder, site_at
from editor.messages.errors import BadInput
from editor.system import pacing

PUZZLE = b'{"listed": ["green", "tree"]}'
PACKED = gzip.compress(PUZZLE)
PAGE = b"<!DOCTYPE html>\n<html><body>Play today's puzzle</body></html>"
GZIP = "Content-Encoding: gzip"
CHUNKED = "Transfer-Encoding: chunked"


def head(status, *headers):
    return "\r\n".join(
        [f"HTTP/1.1 {status} Status", "Connection: close", *headers, "\r\n"]
    ).encode()


def reply(status, *headers, body=b""):
    return head(status, f"Content-Length: {len(body)}", *headers) + body


WHOLE = reply(200, body=PUZZLE)


@contextlib.contextmanager
def running(tls=None):
    """A server that sends its `replies` in turn, and then repeats the last.

    A reply is the bytes to send, or a function that is given the stream to write to.
    """
    state = types.SimpleNamespace(replies=[WHOLE], asked=[], closing=threading.Event())
    lock = threading.Lock()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with lock:
                state.asked.append(self)
                answer = state.replies.pop(0) if len(state.replies) > 1 else state.replies[0]
            with contextlib.suppress(OSError):
                answer(self.wfile) if callable(answer) else self.wfile.write(answer)

    class Server(socketserver.ThreadingTCPServer):
        request_queue_size = 20

    with Server(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        state.address = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_address[1]}"
        state.site = site_at(state.address)
        try:
            yield state
        finally:
            state.closing.set()
            server.shutdown()


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server():
    with running() as state:
        yield state


@pytest.fixture
def waits(monkeypatch):
    """The waits that were made, on a clock that moves only when somebody waits."""
    made = []
    clock = types.SimpleNamespace(monotonic=lambda: 100 + sum(made), sleep=made.append)
    monkeypatch.setattr(pacing, "time", clock)
    return made


def refusal(site, code):
    with pytest.raises(BadInput) as error:
        site.read("day.json")
    assert error.value.code == code
    return error.value.message


@pytest.mark.parametrize(
    "answer",
    [
        WHOLE,
        head(200) + PUZZLE,
        reply(200, GZIP, body=PACKED),
        reply(200, "Content-Encoding: X-GZIP", body=PACKED),
        reply(200, "Content-Encoding: gzip, gzip", body=gzip.compress(PACKED)),
        reply(200, "Content-Encoding: gzip,aws-chunked", body=PACKED),
        reply(200, "Content-Encoding: utf-8", body=PUZZLE),
        head(200, GZIP, CHUNKED) + b"%x\r\n%b\r\n0\r\n\r\n" % (len(PACKED), PACKED),
    ],
    ids=["plain", "no length", "gzip", "x-gzip", "twice", "bucket", "unknown", "chunks"],
)
def test_a_file_arrives_unpacked(server, answer):
    server.replies = [answer]
    assert server.site.read("day.json") == PUZZLE
    assert [request.headers["Accept-Encoding"] for request in server.asked] == ["gzip"]


@pytest.mark.parametrize("is_packed", [False, True])
def test_the_limit_is_on_the_unpacked_size(server, is_packed):
    largest = os.urandom(LARGEST)  # Packing makes this larger.
    server.replies = [
        reply(200, GZIP, body=gzip.compress(body, 1)) if is_packed else reply(200, body=body)
        for body in (largest, largest + b"!")
    ]
    assert server.site.read("day.json") == largest
    assert "5 MB" in refusal(server.site, "too_large")


def test_a_gzip_bomb_is_refused_without_being_unpacked(server):
    server.replies = [WHOLE, reply(200, GZIP, body=gzip.compress(bytes(20_000_000)) * 100)]
    server.site.read("loads-the-client.json")
    tracemalloc.start()
    try:
        refusal(server.site, "too_large")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5 * LARGEST


@pytest.mark.parametrize(("encoding", "said"), [("gzip", "will not unpack"), ("br", "only gzip")])
def test_a_reply_that_cannot_be_unpacked_is_not_taken_for_the_file(server, encoding, said):
    server.replies = [reply(200, f"Content-Encoding: {encoding}", body=PUZZLE)]
    assert said in refusal(server.site, "unreadable")


@pytest.mark.parametrize(
    "cut",
    [
        WHOLE[:-5],
        WHOLE.removesuffix(PUZZLE),
        head(200, CHUNKED) + b"ff\r\n" + PUZZLE,
        head(200, CHUNKED) + b"2\r\n{}\r\n",
        head(200, CHUNKED) + b"2\r\n{}\r\nnonsense\r\n",
        reply(200, GZIP, body=PACKED[:20]),
        head(200, GZIP) + PACKED[:-4],
        head(200, GZIP),
    ],
    ids=["length", "no body", "chunk", "last chunk", "bad chunk", "gzip", "gzip end", "no gzip"],
)
def test_a_reply_that_is_cut_short_is_asked_for_again_and_then_named(server, cut):
    server.replies = [cut, cut, WHOLE, cut]
    assert server.site.read("day.json") == PUZZLE
    assert "the reply was cut short" in refusal(server.site, "unreadable")
    assert len(server.asked) == 6


def test_a_server_that_hangs_up_is_asked_again(server):
    server.replies = [b"", WHOLE, b""]
    assert server.site.read("day.json") == PUZZLE
    assert "hung up" in refusal(server.site, UNREACHABLE)


@pytest.mark.parametrize("status", [200, 302, 403, 404, 429, 503])
def test_a_challenge_is_named_whatever_its_status(server, status):
    server.replies = [reply(status, "CF-Mitigated: challenge", "Location: /", body=PAGE)]
    message = refusal(server.site, "unreadable")
    assert "Cloudflare answers with a challenge" in message
    assert "Ask whoever runs the site" in message
    assert len(server.asked) == 1


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        (["Retry-After: 7"], [7]),
        (
            ["Retry-After: Mon, 04 Jan 2021 09:00:04 GMT", "Date: Mon, 04 Jan 2021 09:00:00 GMT"],
            [4],
        ),
        (["Retry-After: Mon, 04 Jan 2021 09:00:04 GMT"], []),
        (["Retry-After: soon"], [1]),
        ([], [1]),
    ],
    ids=["seconds", "date", "past", "nonsense", "none"],
)
def test_a_busy_server_is_given_the_time_that_it_asks_for(server, waits, status, headers, expected):
    server.replies = [reply(status, *headers), WHOLE]
    assert server.site.read("day.json") == PUZZLE
    assert waits == expected


@pytest.mark.parametrize(
    ("wait", "said", "requests"),
    [
        ("3600", "a wait of 3,600 seconds", 1),
        ("Fri, 01 Jan 2100 00:00:00 GMT", "longer than the 10", 1),
        ("2", "keeps refusing (error 429)", 3),
    ],
)
def test_a_server_that_stays_busy_is_left_alone(server, waits, wait, said, requests):
    server.replies = [reply(429, f"Retry-After: {wait}")]
    for _ in range(4):
        assert said in refusal(server.site, UNREACHABLE)
    assert (len(server.asked), len(waits)) == (requests, requests - 1)


def test_the_waits_for_all_files_together_are_bounded(server, waits):
    server.replies = [reply(429, "Retry-After: 10"), WHOLE] * 10
    assert [server.site.read("day.json") for _ in range(6)] == [PUZZLE] * 6
    assert "keeps asking Handcap to wait" in refusal(server.site, UNREACHABLE)
    assert sum(waits) == pacing.TOTAL_WAIT_SECONDS


def test_six_threads_stop_together_at_a_busy_server(server, waits):
    server.replies = [reply(503, "Retry-After: 1")]
    with ThreadPoolExecutor(6) as pool:
        messages = set(pool.map(lambda _: refusal(server.site, UNREACHABLE), range(40)))
    assert ["keeps refusing" in message for message in messages] == [True]
    assert len(server.asked) <= 6 + 2


def test_six_threads_ask_at_once(server):
    all_have_asked = threading.Barrier(6, timeout=30)

    def answer(stream):
        all_have_asked.wait()
        stream.write(WHOLE)

    server.replies = [answer]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(server.site.read, "abcdefghijkl")) == [PUZZLE] * 12


@pytest.mark.parametrize(
    "answers",
    [
        [reply(200, "Content-Type: text/html", body=PAGE)],
        [reply(200, "Content-Type: application/json", body=PAGE)],
        [reply(200, GZIP, body=gzip.compress(PAGE))],
        [reply(200, body=b"\xef\xbb\xbf\n<!-- built\ntoday -->\n<HTML lang=en>")],
        [reply(200, "Content-Type: text/html", body=b"<meta charset=utf-8><div id=app></div>")],
        [reply(302, "Location: /"), reply(200, "Content-Type: text/html", body=PAGE)],
    ],
    ids=["page", "wrong type", "packed", "comment", "bare", "redirect"],
)
def test_a_home_page_is_not_the_file(server, answers):
    server.replies = list(answers)
    assert server.site.read("day.json") is None


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("day.json", PUZZLE),
        ("day.json", b'{"note": "<html>"}'),
        ("day.xml", b'<?xml version="1.0"?><puzzle/>'),
        ("day.html", PAGE),
        ("DAY.HTM", PAGE),
    ],
)
def test_a_file_that_is_sent_as_html_is_still_the_file(server, name, body):
    server.replies = [reply(200, "Content-Type: text/html", body=body)]
    assert server.site.read(name) == body


@pytest.mark.parametrize("status", [403, 404, 410])
def test_a_missing_file_is_none(server, status):
    server.replies = [reply(status, body=PAGE)]
    assert server.site.read("day.json") is None


def test_a_redirect_is_followed_without_reading_its_body(server):
    def endless(stream):
        stream.write(head(301, "Location: /moved.json", CHUNKED))
        server.closing.wait()

    server.replies = [endless, WHOLE]
    assert server.site.read("day.json") == PUZZLE
    assert server.asked[-1].path == "/moved.json"


def test_a_circle_of_redirects_is_named(server):
    server.replies = [reply(302, "Location: /day.json")]
    assert "in a circle" in refusal(server.site, "unreadable")


@pytest.mark.parametrize(
    "start", [b"HTTP/1.1 200 OK\r\nServer: ", head(200), head(200, CHUNKED)], ids=range(3)
)
def test_a_server_that_drips_is_given_up_on(server, monkeypatch, start):
    def drip(stream):
        stream.write(start)
        while not server.closing.wait(0.02):
            stream.write(b"0")

    monkeypatch.setattr(sites, "WHOLE_FILE_SECONDS", 0.5)
    server.replies = [drip]
    assert "one file took over 0.5 seconds" in refusal(server.site, UNREACHABLE)


@pytest.mark.parametrize("start", [b"", WHOLE[:-5]], ids=["at once", "part-way"])
def test_a_silent_server_is_asked_only_once(server, monkeypatch, start):
    def fall_silent(stream):
        stream.write(start)
        server.closing.wait()

    monkeypatch.setattr(sites, "SILENCE_SECONDS", 0.5)
    server.replies = [fall_silent]
    assert "silent for 0.5 seconds" in refusal(server.site, UNREACHABLE)
    assert len(server.asked) == 1


@pytest.mark.parametrize(
    ("folder", "name", "path"),
    [
        ("", "mini/a b#1?.json", "/mini/a%20b%231%3F.json"),
        ("/", "100%.json", "/100%25.json"),
        ("", "%41%20é.json", "/%2541%2520%C3%A9.json"),
        ("/my%20game/our days/", "a.json", "/my%20game/our%20days/a.json"),
        ("/50%/?key=1", "a b.json", "/50%25/a%20b.json?key=1"),
    ],
)
def test_a_name_is_quoted(server, folder, name, path):
    site_at(server.address + folder).read(name)
    assert server.asked[0].path == path


@pytest.mark.parametrize("address", ["http://", "http://[oops", "http://127.0.0.1:port"])
def test_a_malformed_address_is_named(address):
    assert "not a valid web address" in refusal(site_at(address), UNREACHABLE)


def test_no_password_is_taken_from_netrc(server, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login pat password secret\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    server.replies = [reply(302, "Location: /moved.json"), WHOLE]
    assert server.site.read("day.json") == PUZZLE
    assert [request.headers["Authorization"] for request in server.asked] == [None, None]


def test_the_computers_proxy_is_used_unless_the_site_is_exempt(server, monkeypatch):
    with running() as proxy:
        monkeypatch.setenv("http_proxy", proxy.address)
        server.site.read("direct.json")
        monkeypatch.setenv("no_proxy", "elsewhere.invalid")
        server.site.read("day.json")
    assert [request.path for request in server.asked] == ["/direct.json"]
    assert [request.path for request in proxy.asked] == [f"{server.address}/day.json"]


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
@pytest.mark.parametrize("named", ["IP:127.0.0.1", "DNS:elsewhere.invalid"])
def test_https_needs_a_trusted_certificate_for_that_server(tmp_path, monkeypatch, named):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem "
        f"-subj /CN=test -addext subjectAltName={named} -addext extendedKeyUsage=serverAuth"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    monkeypatch.delenv("REQUESTS_CA_BUNDLE", raising=False)
    with running(tls) as server:
        assert "does not trust" in refusal(server.site, UNREACHABLE)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        if named.startswith("IP"):
            assert server.site.read("day.json") == PUZZLE
        else:
            assert "does not trust" in refusal(server.site, UNREACHABLE)
    assert ssl.SSLContext.__module__ == "ssl"


def test_the_client_is_loaded_only_for_a_request(server):
    script = (
        "import sys, editor.words.similarity.loading, editor.exchange.site as sites\n"
        "site = sites.site_at(sys.argv[1])\n"
        "print({'requests', 'urllib3', 'truststore'}.isdisjoint(sys.modules))\n"
        "site.read('day.json')\n"
        "print('requests' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, server.address], text=True)
    assert printed.split() == ["True", "True"]


def test_a_folder_may_hold_a_larger_file_than_a_web_site(tmp_path):
    (tmp_path / "day.json").write_bytes(bytes(MOST_BYTES))
    assert len(Folder(tmp_path).read("day.json")) == MOST_BYTES
    (tmp_path / "day.json").write_bytes(bytes(MOST_BYTES + 1))
    assert "20 MB" in refusal(Folder(tmp_path), "too_large")
