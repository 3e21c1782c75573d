"""Saves drafts on a background thread, in order, so that a slow drive never freezes the window."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum

from editor.desk.core.review import Review
from editor.messages.errors import HandcapError, Refused
from editor.system.crash_log import log_unexpected

_Key = tuple[str, str]  # a proposal's ID and hash


class SaveState(Enum):
    SAVED = "Saved"
    SAVING = "Saving…"
    FAILED = "Failed"


def _key(review: Review) -> _Key:
    return review.id, review.proposal.file.hash


class DraftWriter:
    """The one writer of a desk's drafts, on a thread of its own.

    A draft counts as unsaved from `submit` until its latest form is safely on disk. Of several
    edits made during one save, only the last is written.
    """

    def __init__(self, save: Callable[[Review], None]) -> None:
        self.on_idle: Callable[[], None] = lambda: None  # called on the writer's thread
        self._save = save
        self._thread = ThreadPoolExecutor(1, "draft writer")
        self._last_run: Future[None] | None = None
        self._lock = threading.RLock()
        self._unsaved: dict[_Key, Review] = {}
        self._failures: dict[_Key, HandcapError] = {}

    @property
    def state(self) -> SaveState:
        with self._lock:
            if self._next_due():
                return SaveState.SAVING
            return SaveState.FAILED if self._failures else SaveState.SAVED

    @property
    def failure(self) -> HandcapError | None:
        with self._lock:
            return next(iter(self._failures.values()), None)

    def is_unsaved(self, review: Review) -> bool:
        with self._lock:
            return _key(review) in self._unsaved

    def submit(self, review: Review) -> None:
        with self._lock:
            self._unsaved[_key(review)] = review
        self.retry()

    def retry(self) -> None:
        """Starts saving every unsaved draft, those that have failed included."""
        with self._lock:
            self._failures.clear()
        self._last_run = self._thread.submit(self._save_all)

    def wait(self) -> None:
        """Blocks until every draft has been saved or has failed."""
        if self._last_run:
            self._last_run.result()

    def require_saved(self, review: Review) -> None:
        """Gives a failed save another try, and raises if this draft is still not on disk."""
        self.retry()
        self.wait()
        if failure := self._failures.get(_key(review)):
            raise failure

    def abandon_failed(self) -> None:
        """Gives up the edits that could not be saved."""
        self.wait()
        with self._lock:
            self._unsaved.clear()
            self._failures.clear()

    def _next_due(self) -> Review | None:
        with self._lock:
            for key, review in self._unsaved.items():
                if key not in self._failures:
                    return review
        return None

    def _save_all(self) -> None:
        while review := self._next_due():
            failure = self._try_to_save(review)
            with self._lock:
                if self._unsaved[_key(review)] is not review:
                    continue  # It was edited meanwhile, so it is still due.
                if failure:
                    self._failures[_key(review)] = failure
                else:
                    del self._unsaved[_key(review)]
        self.on_idle()

    def _try_to_save(self, review: Review) -> HandcapError | None:
        try:
            self._save(review)
        except HandcapError as error:
            return error
        except Exception as error:  # The window must say Failed, not Saving for ever.
            return Refused("write_failed", f"Could not save {review.id}. {log_unexpected(error)}")
        return None
