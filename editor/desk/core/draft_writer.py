"""Saves drafts behind the window, one at a time and in order."""

import contextlib
import functools
import threading
from collections.abc import Callable
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from editor.crash_log import log_unexpected
from editor.desk.core.review import Review
from editor.errors import HandcapError, Refused
from editor.store.drafts import DraftFolder
from editor.store.scribe import Scribe

if TYPE_CHECKING:
    from concurrent.futures import Executor


class SaveState(Enum):
    SAVED = "Saved"
    SAVING = "Saving…"
    FAILED = "Failed"


def _key(review: Review) -> tuple[str, str]:
    return review.id, review.proposal.file.hash


class _HandedOver(NamedTuple):
    review: Review
    has_answered: Callable[[], bool]
    was_saved: Callable[[], bool]


class DraftWriter:
    """A draft counts as unsaved from `submit` until its latest form is safely on disk.

    A lone draft goes to the scribe, if there is one; all else is saved on a thread. The two never
    work at once. Whoever gives it a scribe must call `follow_up` for as long as it is saving.
    """

    def __init__(
        self, save: Callable[[Review], None], drafts: DraftFolder, scribe: Scribe | None
    ) -> None:
        self._save, self._drafts, self.scribe = save, drafts, scribe
        self._handed_over: _HandedOver | None = None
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
            if self._running or self._handed_over:
                return SaveState.SAVING
            return SaveState.FAILED if self._failures else SaveState.SAVED

    @property
    def failure(self) -> HandcapError | None:
        with self._changed:
            return next(iter(self._failures.values()), None)

    def is_unsaved(self, review: Review) -> bool:
        with self._changed:
            return _key(review) in self._unsaved

    def get_ready(self) -> None:
        """So that the first edit need not wait for the scribe to start."""
        if self.scribe:
            self.scribe.is_ready()

    def submit(self, review: Review) -> None:
        with self._changed:
            self._unsaved[_key(review)] = review
            self.retry()

    def retry(self) -> None:
        with self._changed:
            self._failures.clear()
            self.follow_up()

    def follow_up(self, *, wait: bool = False) -> None:
        """Takes the scribe's answer, and starts on whatever is due."""
        with self._changed:
            handed, is_declined = self._handed_over, False
            if handed:
                if not (wait or handed.has_answered()):
                    return
                self._handed_over, is_declined = None, not handed.was_saved()
                if not is_declined:
                    self._settle(handed.review, None)
            review = None if self._running else self._due()
            if review and (is_declined or not self._hand_over(review)):
                self._running = True
                self._thread.submit(self._drain)

    def _hand_over(self, review: Review) -> bool:
        scribe, draft = self.scribe, review.draft_to_store
        with contextlib.suppress(Exception):  # The thread will meet the same fault, and report it.
            if scribe and draft and len(self._unsaved) == 1 and scribe.is_ready():
                was_saved = self._drafts.hand_over(scribe, review.proposal.file, draft)
                self._handed_over = _HandedOver(review, scribe.has_answered, was_saved)
        return self._handed_over is not None

    def wait(self) -> None:
        with self._changed:
            while self._handed_over:
                self.follow_up(wait=True)
            self._changed.wait_for(lambda: not self._running)

    def close(self) -> None:
        self.wait()
        if self.scribe:
            self.scribe.dismiss()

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
            self._settle(review, failure)

    def _settle(self, review: Review, failure: HandcapError | None) -> None:
        with self._changed:
            if self._unsaved[_key(review)] is not review:
                return
            if failure:
                self._failures[_key(review)] = failure
            else:
                del self._unsaved[_key(review)]

    def _due(self) -> Review | None:
        return next((r for key, r in self._unsaved.items() if key not in self._failures), None)

    def _next(self) -> Review | None:
        with self._changed:
            if (review := self._due()) is None:
                self._running = False
                self._changed.notify_all()
            return review
