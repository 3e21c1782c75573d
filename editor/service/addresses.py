"""Who is asking: the sites and proxies that the service trusts, and each player's address."""

import ipaddress
import re
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network

from editor.messages.errors import BadInput
from editor.messages.phrases import quoted

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_HIGHEST_PORT = 65535
_HOST_NAME = re.compile(r"[A-Za-z0-9_.-]*[A-Za-z][A-Za-z0-9_.-]*")
# Some proxies add the port, as in 192.0.2.1:5000 or [2001:db8::1]:5000.
_WITH_A_PORT = re.compile(r"\[(.+)\](?::[0-9]+)?|(.+\.[0-9]+):[0-9]+")
_MAPPED_PREFIX_BITS = 96  # of ::ffff:192.0.2.1, before the IPv4 address


def read_origin(text: str) -> str:
    """A site's address as a browser sends it, with no default port. Raises BadInput."""
    match = _ORIGIN.fullmatch(text.strip().lower())
    if not match or int(match[3] or 0) > _HIGHEST_PORT:
        advice = "Give the site's address with no path, such as https://games.example.com."
        raise BadInput("usage", f"{quoted(text)} cannot be used for --origin. {advice}")
    scheme, host, port = match.groups()
    if host.startswith("[") and isinstance(address := _read_address(host), IPv6Address):
        host = f"[{address}]"
    if port is None or int(port) == _DEFAULT_PORTS[scheme]:
        return f"{scheme}://{host}"
    return f"{scheme}://{host}:{int(port)}"


def read_proxy(text: str) -> list[Network]:
    """The addresses meant by an address, a network or a host's name. Raises BadInput."""
    text = text.strip()
    try:
        if _HOST_NAME.fullmatch(text):
            found = socket.getaddrinfo(text, None, type=socket.SOCK_STREAM)
            return [_read_network(str(address[0])) for *_, address in found]
        return [_read_network(text.removeprefix("[").removesuffix("]"))]
    except (OSError, ValueError) as error:
        advice = (
            "Give an address with no port, a network such as 10.0.0.0/8, "
            "or a name that this computer can look up."
        )
        raise BadInput("usage", f"{quoted(text)} cannot be used for --proxy. {advice}") from error


def player_address(peer: str, forwarded_for: str, proxies: Sequence[Network]) -> str:
    """The address to limit, given who connected and the request's X-Forwarded-For header.

    Each proxy adds to the end of that header the address that connected to it, but a player can
    begin the header with anything. So it is read backwards, and an entry is believed only if a
    trusted proxy added it. Where a proxy names no address, the request counts as its own.
    """
    address = _read_address(peer)
    if address is None:
        return peer
    for entry in reversed(forwarded_for.split(",")):
        earlier = _read_address(entry)
        if earlier is None or not any(address in proxy for proxy in proxies):
            break
        address = earlier
    return str(address)


def _read_address(text: str) -> Address | None:
    """The address in one form, however it is written, or None if the text is not an address."""
    text = text.strip().strip('"')
    if match := _WITH_A_PORT.fullmatch(text):
        text = match[1] or match[2]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address


def _read_network(text: str) -> Network:
    """A network or one address, in the same form as `_read_address`. Raises ValueError."""
    network = ipaddress.ip_network(text, strict=False)
    if isinstance(network, IPv6Network) and (mapped := network.network_address.ipv4_mapped):
        return IPv4Network((mapped, network.prefixlen - _MAPPED_PREFIX_BITS))
    return network
