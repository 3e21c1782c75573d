"""Which queued boards wait for the producer."""

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.words.verdict import Audience


class HeldUpBoards:
    """The boards that sign-off holds up.

    A board stays held up while any one of its unvetted words stands as it did. So a mark has only
    the boards that it may have freed solved again.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._known: dict[str, tuple[Review, dict[str, object]]] = {}

    def __contains__(self, review: Review) -> bool:
        desk = self._desk
        is_for_kids = desk.catalog.modes[review.mode].audience is Audience.KIDS
        if not (is_for_kids and desk.settings.require_sign_off):
            return False
        known, words = self._known.get(review.id, (None, {}))
        if known is not review or all(self._standing(w) != was for w, was in words.items()):
            checks = (c for c in desk.evaluate(review).checks if c.code == "unvetted")
            words = {word: self._standing(word) for check in checks for word in check.words}
            self._known[review.id] = review, words
        return bool(words)

    def _standing(self, word: str) -> object:
        """All outside a board that decides whether a word on it needs a mark."""
        context = self._desk.context
        vocabulary, advice = context.vocabulary, context.advise(word, Audience.KIDS)
        return self._desk.settings, vocabulary.lexicon, vocabulary.facts(word), advice
