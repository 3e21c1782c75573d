"""Saves drafts behind the window, one at a time and in order."""

import functools
import threading
from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING

from editor.crash_log import log_unexpected
from editor.desk.review import Review
from editor.errors import HandcapError, Refused

if TYPE_CHECKING:
    from concurrent.futures import Executor


class SaveState(Enum):
    SAVED = "Saved"
    SAVING = "Saving…"
    FAILED = "Failed"


def _key(review: Review) -> tuple[str, str]:
    return review.id, review.proposal.file.hash


class DraftWriter:
    """A draft counts as unsaved from `submit` until its latest form is safely on disk."""

    def __init__(self, save: Callable[[Review], None]) -> None:
        self._save = save
        self._changed = threading.Condition()
        self._unsaved: dict[tuple[str, str], Review] = {}
        self._failures: dict[tuple[str, str], HandcapError] = {}
        self._running = False

    @functools.cached_property
    def _thread(self) -> "Executor":
        """Kept between saves, since starting a thread holds up the window."""
        from concurrent.futures import ThreadPoolExecutor  # Launching can spare it.

        return ThreadPoolExecutor(1, "draft writer")

    @property
    def state(self) -> SaveState:
        with self._changed:
            if self._running:
                return SaveState.SAVING
            return SaveState.FAILED if self._failures else SaveState.SAVED

    @property
    def failure(self) -> HandcapError | None:
        with self._changed:
            return next(iter(self._failures.values()), None)

    def is_unsaved(self, review: Review) -> bool:
        with self._changed:
            return _key(review) in self._unsaved

    def submit(self, review: Review) -> None:
        with self._changed:
            self._unsaved[_key(review)] = review
            self.retry()

    def retry(self) -> None:
        with self._changed:
            self._failures.clear()
            if self._unsaved and not self._running:
                self._running = True
                self._thread.submit(self._drain)

    def wait(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._running)

    def require_saved(self, review: Review) -> None:
        """Gives a failed save another try, and raises if this draft is still not on disk."""
        self.retry()
        self.wait()
        if failure := self._failures.get(_key(review)):
            raise failure

    def abandon_failed(self) -> None:
        self.wait()
        with self._changed:
            self._unsaved.clear()
            self._failures.clear()

    def _drain(self) -> None:
        while review := self._next():
            failure = None
            try:
                self._save(review)
            except HandcapError as error:
                failure = error
            except Exception as error:  # The window must say Failed, not Saving for ever.
                failure = Refused(
                    "write_failed", f"Could not save {review.id}. {log_unexpected(error)}"
                )
            with self._changed:
                if self._unsaved[_key(review)] is not review:
                    continue
                if failure:
                    self._failures[_key(review)] = failure
                else:
                    del self._unsaved[_key(review)]

    def _next(self) -> Review | None:
        with self._changed:
            review = next(
                (r for key, r in self._unsaved.items() if key not in self._failures), None
            )
            if review is None:
                self._running = False
                self._changed.notify_all()
            return review
