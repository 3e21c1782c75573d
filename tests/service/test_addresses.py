"""Reading origins and proxies, and finding a player's address behind them."""

import socket

import pytest

from editor.messages.errors import BadInput
from editor.service.addresses import player_address, read_origin, read_proxy


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """No name is really looked up: `front` has two addresses, and no other has any."""

    def look_up(name, port, **options):
        if name != "front":
            raise socket.gaierror
        return [(0, 0, 0, "", ("10.0.0.1", 0)), (0, 0, 0, "", ("2001:db8::a", 0, 0, 0))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("https://host:443", "https://host"),
        (" HTTP://Host:80/ ", "http://host"),
        ("https://host:80", "https://host:80"),
        ("http://host:443", "http://host:443"),
        ("http://host:08080", "http://host:8080"),
        ("https://[0:0::1]:443", "https://[::1]"),
    ],
)
def test_an_origin_is_written_as_a_browser_writes_it(given, sent):
    assert read_origin(given) == sent


@pytest.mark.parametrize("text", ["host", "https://host/game", "https://host:65536", "ftp://host"])
def test_what_is_not_an_origin_is_refused(text):
    with pytest.raises(BadInput, match="--origin"):
        read_origin(text)


@pytest.mark.parametrize("text", ["", "*", "unknown", "10.0.0.1:80", "10.0.0.0/33", "10.1"])
def test_what_is_not_a_proxy_is_refused(text):
    with pytest.raises(BadInput, match="--proxy"):
        read_proxy(text)


@pytest.mark.parametrize(
    ("peer", "header", "player"),
    [
        ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("2001:db8::a", "192.0.2.1:5000", "192.0.2.1"),
        ("::ffff:10.0.0.1", "::FFFF:c000:201", "192.0.2.1"),
        ("10.0.0.1", "[::ffff:192.0.2.1]:5000", "192.0.2.1"),
        ("10.0.0.1", "::ffff:192.0.2.1:5000", "192.0.2.1"),
        ("10.0.0.1", '"[2001:DB8:0::1]"', "2001:db8::1"),
        ("10.0.0.1", "forged, 203.0.113.9, 192.0.2.1, 172.16.3.4", "192.0.2.1"),
        ("10.0.0.1", "203.0.113.9, 172.16.3.4, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "203.0.113.9, unknown", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("192.0.2.1", "203.0.113.9, 10.0.0.1", "192.0.2.1"),
    ],
)
def test_only_what_a_trusted_proxy_added_is_believed(peer, header, player):
    proxies = read_proxy("front") + read_proxy("::ffff:172.16.0.0/112")
    assert player_address(peer, header, proxies) == player
