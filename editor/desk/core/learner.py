"""Learns a team's taste from its finished reviews, and keeps the result in the cache."""

import dataclasses
import hashlib
from itertools import islice
from typing import NamedTuple

import orjson

from editor.games.abilities import Teaching
from editor.games.catalog import Catalog
from editor.games.models import validated
from editor.messages.errors import BadInput
from editor.store.formats import WITHDRAWALS
from editor.store.ledger import log_of
from editor.store.lineage import RecordSummary
from editor.store.record_index import RecordIndex
from editor.store.workspace import Workspace
from editor.words.bundled_data import derived
from editor.words.learning import Lesson, learn
from editor.words.taste import Taste
from editor.words.verdict import Audience, Strictness
from editor.words.vocabulary import Vocabulary

# Only the latest reviews count, so that the taste changes as the team does and is quick to fit.
MOST_BOARDS = 200


class Taught(NamedTuple):
    review: RecordSummary
    lesson: Lesson


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class Learner:
    """Reads a lesson from each finished review, and fits a taste to those lessons."""

    def __init__(self, workspace: Workspace, records: RecordIndex) -> None:
        self._records = records
        self._cache_name = f"taste-{_digest(workspace.root)}.json"
        self._lessons: dict[str, Lesson] = {}  # by the `_name` of the review

    def _finished(self, catalog: Catalog) -> list[RecordSummary]:
        """Returns the latest reviews still in force, oldest first. Kids boards do not count."""
        modes = {
            name
            for name, mode in catalog.modes.items()
            if mode.audience is Audience.GENERAL and isinstance(catalog.game(name), Teaching)
        }
        standing = (
            review
            for review in reversed(self._records.in_force)
            if review.mode in modes
            and review.action not in WITHDRAWALS
            and self._records.latest[review.chain] is review
        )
        newest_first = list(islice(standing, MOST_BOARDS))
        return newest_first[::-1]

    def lessons(self, catalog: Catalog) -> list[Taught]:
        """Those reviews that teach anything, the oldest first."""
        reviews = {_name(review): review for review in self._finished(catalog)}
        self._lessons = {
            name: self._lessons.get(name) or self._read(review, catalog)
            for name, review in reviews.items()
        }
        return [
            Taught(reviews[name], lesson)
            for name, lesson in self._lessons.items()
            if lesson.is_listed
        ]

    def _read(self, review: RecordSummary, catalog: Catalog) -> Lesson:
        game = catalog.game(review.mode)
        assert isinstance(game, Teaching)
        try:
            record = self._records.record(review)
            work = validated(game.work_model, record.draft.work if record.draft else {})
            puzzle = game.puzzle_type(record.puzzle) if record.puzzle else None
            return game.lesson(log_of(record, game), work, puzzle)
        except BadInput:  # A damaged record is for the queue and verify to report.
            return Lesson({})

    def taste(
        self, catalog: Catalog, vocabulary: Vocabulary, strictness: Strictness
    ) -> Taste | None:
        """Returns the team's taste, or None if there is too little to learn from. It is cached."""
        reviews = self._finished(catalog)
        if not reviews:
            return None

        def fit() -> bytes:
            lessons = (taught.lesson for taught in self.lessons(catalog))
            learned = learn(lessons, vocabulary, strictness)
            return orjson.dumps(dataclasses.astuple(learned) if learned else None)

        inputs = _digest([*map(_name, reviews), strictness, vocabulary.house])
        return _decoded(derived(self._cache_name, fit, inputs))


def _name(review: RecordSummary) -> str:
    return f"{review.chain}.{review.sequence} {review.at}"


def _decoded(content: bytes) -> Taste | None:
    if (fields := orjson.loads(content)) is None:
        return None
    leaning, trust, certainty, weights, asked_from = fields
    return Taste(Strictness(leaning), trust, certainty, tuple(weights), asked_from)
