"""A small process that makes the usual save, which on a thread would take a quarter of a frame.

It does an errand only if all is just as expected. Anything else, a failure included, is left to
the caller, who then saves in the full way and so finds out why.
"""

import contextlib
import marshal
import math
import os
import select
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

from editor.errors import HandcapError
from editor.exchange.reading import read_if_there, read_text
from editor.store import files

if TYPE_CHECKING:
    from subprocess import Popen

# Nothing that a start-up script would print.
_READY, _DONE, _DECLINED = b"\x05", b"\x06", b"\x15"
_PATIENCE_SECONDS = 10.0  # with an errand


class Errand(TypedDict):
    """Its paths are plain text, which is quicker to send."""

    lock: str
    scratch: str
    pending: str  # a folder that must be empty
    proposal: str  # a file that must still hold `text`
    text: str
    draft: str  # a file that must still hold `seen`, and is given `content`
    seen: bytes | None
    content: bytes


class Scribe:
    """It has one errand at a time, and ends with its caller once the errand in hand is done."""

    def __init__(self) -> None:
        self.process: Popen[bytes] | None = None
        self._is_ready = False
        self._deadline = math.inf  # It may take any time to start.
        self._is_dismissed = os.name != "posix"  # Windows cannot look at a pipe without waiting.

    def is_ready(self) -> bool:
        """Never waits: the first call starts it."""
        if not (self._is_ready or self._is_dismissed):
            if self.process is None:
                self._start()
            elif self.has_answered():
                self._is_ready = self._read(_READY) == _READY
        return self._is_ready

    def send(self, errand: Errand) -> None:
        """Once it is ready. `did_it` must follow."""
        assert self.process
        assert self.process.stdin
        self._deadline = time.monotonic() + _PATIENCE_SECONDS
        try:
            self.process.stdin.write(marshal.dumps({**errand}))
            self.process.stdin.flush()
        except OSError:
            self.dismiss()

    def has_answered(self) -> bool:
        """A long silence counts as an answer."""
        return self._speaks_within(0) or time.monotonic() >= self._deadline

    def did_it(self) -> bool:
        """Waits to hear that the errand is safely on disk. Either way, it has stopped writing."""
        if not self._speaks_within(max(self._deadline - time.monotonic(), 0)):
            self.dismiss()
        return self._read(_DONE, _DECLINED) == _DONE

    def dismiss(self) -> None:
        """For good."""
        process, self.process = self.process, None
        self._is_ready, self._is_dismissed = False, True
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()

    def _speaks_within(self, seconds: float) -> bool:
        answers = self.process.stdout if self.process else None
        return answers is None or bool(select.select([answers], [], [], seconds)[0])

    def _read(self, *expected: bytes) -> bytes:
        answer = b""
        if self.process and self.process.stdout:
            with contextlib.suppress(OSError):
                answer = os.read(self.process.stdout.fileno(), 1)
        if answer not in expected:
            self.dismiss()
        return answer

    def _start(self) -> None:
        import subprocess  # Launching can spare it.

        # With -P, so that an `editor` folder in the current one is not taken for Handcap.
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        try:
            self.process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
            )
        except OSError:
            self.dismiss()


def _write_if_expected(errand: Errand) -> bool:
    draft, pending = Path(errand["draft"]), Path(errand["pending"])
    is_as_expected = (
        not (os.path.lexists(pending) and any(pending.iterdir()))
        and read_text(Path(errand["proposal"])) == errand["text"]
        and read_if_there(draft) == errand["seen"]
    )
    if is_as_expected:
        files.replace(draft, errand["content"], Path(errand["scratch"]))
    return is_as_expected


def serve() -> None:
    from editor.store.lock import Lock  # Slow to load, and only this side needs it.

    answer = _READY
    with contextlib.suppress(EOFError):
        while True:
            os.write(sys.stdout.fileno(), answer)
            errand, answer = marshal.load(sys.stdin.buffer), _DECLINED
            with contextlib.suppress(OSError, HandcapError):
                lock = Lock(Path(errand["lock"]), 0)
                lock.acquire()
                try:
                    answer = _DONE if _write_if_expected(errand) else _DECLINED
                finally:
                    lock.release()


if __name__ == "__main__":
    serve()
