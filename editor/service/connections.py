"""Waitress, set up so that idle and slow connections cannot keep players waiting.

Left to itself, waitress accepts nobody once it has as many connections as it may, until some time
out. And one that sends a byte now and then never times out. No setting changes either, and a higher
limit only puts off the stall, so two of its classes are extended here.
"""

import logging
import socket
import sys
from typing import cast
from wsgiref.types import WSGIApplication

from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask

VARY = ("Vary", "Origin")  # on every reply, so that no cache gives one site another's
_LONGEST_REQUEST = 8192  # bytes, of the headers or of a body
_CONNECTIONS = 200  # By default, macOS lets a program open 256 files.
_IDLE_SECONDS = 15


class _Refusal(ErrorTask):
    """Waitress's own reply to a request that it cannot read."""

    def execute(self) -> None:
        self.response_headers = [VARY]
        super().execute()


class _Connection(HTTPChannel):
    """A connection that counts as idle until it is answered, however it trickles its request in."""

    error_task_class = _Refusal

    def handle_read(self) -> None:
        self._idle_since = self.last_activity
        super().handle_read()  # This sets `last_activity`, and then calls `received`.

    def received(self, data: bytes) -> bool:
        self.last_activity = self._idle_since
        return super().received(data)


class HttpServer(TcpWSGIServer):
    """When it is full, it makes room by closing the connection that has been idle the longest."""

    channel_class = _Connection

    def __init__(self, app: WSGIApplication, listener: socket.socket) -> None:
        # With one thread a short queue is usual, and waitress would warn of it at each request.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        settings = Adjustments(
            sockets=[listener],
            threads=1,  # A request takes a millisecond, and a desk is not thread-safe.
            connection_limit=sys.maxsize,  # This class keeps to _CONNECTIONS instead.
            channel_timeout=_IDLE_SECONDS,
            cleanup_interval=1,
            max_request_header_size=_LONGEST_REQUEST,
            max_request_body_size=_LONGEST_REQUEST,
            # Waitress can trust only one proxy, so `player_address` reads X-Forwarded-For.
            clear_untrusted_proxy_headers=False,
        )
        details = listener.family, listener.type, listener.proto, listener.getsockname()
        super().__init__(app, _sock=listener, adj=settings, sockinfo=details, bind_socket=False)

    @property
    def _connections(self) -> list[HTTPChannel]:
        return list(cast("dict[int, HTTPChannel]", self.active_channels).values())

    def _idle(self) -> list[HTTPChannel]:
        """The connections that are not waiting for a reply to be worked out."""
        return [connection for connection in self._connections if not connection.requests]

    def readable(self) -> bool:
        """Whether another connection may be accepted."""
        return super().readable() and (len(self._connections) < _CONNECTIONS or bool(self._idle()))

    def handle_accept(self) -> None:
        idle = self._idle()
        super().handle_accept()
        if idle and len(self._connections) > _CONNECTIONS:
            min(idle, key=lambda connection: connection.last_activity).handle_close()
