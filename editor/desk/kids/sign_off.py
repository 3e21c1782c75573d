"""Which queued boards wait for the producer."""

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.words.verdict import Audience


class HeldUpBoards:
    """The Kids boards that cannot be approved until the producer marks more of their words.

    Test a board with `review in held_up`. Solving a board is slow, so its unmarked words are
    remembered. While any one of them is unchanged, the board must still be held up. It is solved
    again only when all of them have changed, or when the board itself has.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        # By proposal ID: the review last solved, and the state then of each unmarked word.
        self._cache: dict[str, tuple[Review, dict[str, object]]] = {}

    def __contains__(self, review: Review) -> bool:
        desk = self._desk
        is_for_kids = desk.catalog.modes[review.mode].audience is Audience.KIDS
        if not (is_for_kids and desk.settings.require_sign_off):
            return False
        solved, unmarked = self._cache.get(review.id, (None, {}))
        if solved is not review or all(self._state(w) != was for w, was in unmarked.items()):
            checks = (check for check in desk.evaluate(review).checks if check.code == "unvetted")
            unmarked = {word: self._state(word) for check in checks for word in check.words}
            self._cache[review.id] = review, unmarked
        return bool(unmarked)

    def _state(self, word: str) -> object:
        """Everything, apart from the board, that decides whether a word needs a mark."""
        context = self._desk.context
        vocabulary, advice = context.vocabulary, context.advise(word, Audience.KIDS)
        return self._desk.settings, vocabulary.lexicon, vocabulary.facts(word), advice
