"""Holds requests back from a web server that has said that it is busy."""

import logging
import math
import threading
import time

logger = logging.getLogger(__name__)

LONGEST_WAIT_SECONDS = 10
TOTAL_WAIT_SECONDS = 60


class Pace:
    """What one server has asked of one job, such as a comparison. The job's threads share it.

    Requests run side by side until the server first asks for a wait. From then on they go one at
    a time, so that they do not all come back at the same moment and get refused again.
    """

    def __init__(self) -> None:
        self.why_stopped: str | None = None  # once this is set, no more requests may be made
        self._resume_at: float | None = None
        self._waited = 0.0
        self._lock = threading.Lock()
        self.turn = threading.Lock()

    @property
    def is_one_at_a_time(self) -> bool:
        """Whether a request, and any repeats of it, must hold `turn`."""
        return self._resume_at is not None

    def wait(self) -> None:
        """Returns when the server is ready for another request, or the job has stopped."""
        while self._resume_at is not None and not self.why_stopped:
            seconds = self._resume_at - time.monotonic()
            if seconds <= 0:
                return
            time.sleep(seconds)

    def pause(self, seconds: float) -> None:
        """Holds every request back for this long, or stops the job if that is too long."""
        if seconds > LONGEST_WAIT_SECONDS:
            self.why_stopped = (
                f"the server is busy and asks for a wait of {math.ceil(seconds):,} seconds, "
                f"which is longer than the {LONGEST_WAIT_SECONDS} that Handcap will wait"
            )
            return
        with self._lock:
            now = time.monotonic()
            # Several threads may be told of the same wait, which counts only once.
            already_until = max(now, self._resume_at or now)
            self._resume_at = max(already_until, now + seconds)
            self._waited += self._resume_at - already_until
        if self._waited > TOTAL_WAIT_SECONDS:
            self.why_stopped = "the server is busy and keeps asking Handcap to wait"
        else:
            logger.info("The server is busy, so requests wait for %.0f s.", seconds)
