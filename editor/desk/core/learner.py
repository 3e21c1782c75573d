"""Learns a team's taste from its finished reviews, and keeps the result in the cache."""

import dataclasses
import hashlib
from itertools import islice
from typing import NamedTuple

import orjson

from editor.games.abilities import Lesson, Teaching
from editor.games.catalog import Catalog
from editor.games.models import validated
from editor.messages.errors import BadInput
from editor.store.formats import WITHDRAWALS
from editor.store.ledger import log_of
from editor.store.lineage import RecordSummary
from editor.store.record_index import RecordIndex
from editor.store.workspace import Workspace
from editor.words import taste
from editor.words.bundled_data import derived
from editor.words.taste import Taste
from editor.words.verdict import Audience, Strictness
from editor.words.vocabulary import Vocabulary

MOST_BOARDS = 200  # so that the taste follows the team, and a fit stays too quick to feel


class Taught(NamedTuple):
    review: RecordSummary
    lesson: Lesson


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


class Learner:
    def __init__(self, workspace: Workspace, records: RecordIndex) -> None:
        self._records, self._cache_name = records, f"taste-{_digest(workspace.root)}.json"
        self._lessons: dict[str, Lesson] = {}

    def _finished(self, catalog: Catalog) -> list[RecordSummary]:
        """The latest reviews of general boards that still stand, the oldest first."""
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
        return [*islice(standing, MOST_BOARDS)][::-1]

    def lessons(self, catalog: Catalog) -> list[Taught]:
        """Those reviews that teach anything, the oldest first."""
        reviews = {_name(review): review for review in self._finished(catalog)}
        known = {n: self._lessons.get(n) or self._read(r, catalog) for n, r in reviews.items()}
        self._lessons = known
        return [Taught(reviews[name], lesson) for name, lesson in known.items() if lesson.is_listed]

    def _read(self, review: RecordSummary, catalog: Catalog) -> Lesson:
        game = catalog.game(review.mode)
        assert isinstance(game, Teaching)
        try:
            record = self._records.record(review)
            work = validated(game.work_model, record.draft.work if record.draft else {})
            puzzle = game.puzzle_type(record.puzzle) if record.puzzle else None
            return game.lesson(log_of(record, game), work, puzzle)
        except BadInput:  # A damaged record is for the queue and verify to report.
            return Lesson({}, None)

    def taste(
        self, catalog: Catalog, vocabulary: Vocabulary, strictness: Strictness
    ) -> Taste | None:
        reviews = self._finished(catalog)
        if not reviews:
            return None

        def fit() -> bytes:
            lessons = (taught.lesson.is_listed for taught in self.lessons(catalog))
            latest = {word: is_listed for lesson in lessons for word, is_listed in lesson.items()}
            learned = taste.learn(latest, vocabulary, strictness)
            return orjson.dumps(learned and dataclasses.astuple(learned))

        inputs = _digest([*map(_name, reviews), strictness, vocabulary.house])
        return _decoded(derived(self._cache_name, fit, inputs))


def _name(review: RecordSummary) -> str:
    return f"{review.chain}.{review.sequence} {review.at}"


def _decoded(content: bytes) -> Taste | None:
    if (fields := orjson.loads(content)) is None:
        return None
    leaning, certainty, weights, asked_from = fields
    return Taste(Strictness(leaning), certainty, tuple(weights), asked_from)
