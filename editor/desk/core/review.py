"""A proposal under review. A `Review` never changes: an edit returns a new one."""

import datetime as dt
from dataclasses import dataclass

import orjson

from editor.games.abilities import Themeable
from editor.games.models import validated
from editor.games.protocol import (
    UNREAD,
    AnyBoard,
    AnyGame,
    AnyPuzzle,
    Board,
    Check,
    Edit,
    Evaluation,
    Level,
)
from editor.games.themes import NO_THEME, Theme
from editor.messages.errors import BadInput
from editor.messages.phrases import valid_unicode
from editor.store.drafts import Draft
from editor.store.formats import DraftFile, Note
from editor.store.proposals import Proposal
from editor.store.puzzles import puzzle_json
from editor.words.lexicon import Lexicon


@dataclass(frozen=True)
class Review:
    """A proposal with its draft."""

    proposal: Proposal
    draft: Draft

    @classmethod
    def untouched(cls, proposal: Proposal) -> "Review":
        return cls(proposal, Draft.untouched(proposal))

    @property
    def id(self) -> str:
        return self.proposal.id

    @property
    def game(self) -> AnyGame:
        return self.proposal.game

    @property
    def mode(self) -> str:
        return self.proposal.mode

    @property
    def date(self) -> dt.date | None:
        return self.draft.date

    @property
    def has_work(self) -> bool:
        return self.draft.work != self.game.work_model()

    @property
    def board(self) -> AnyBoard:
        return Board(self.mode, self.date, self.proposal.payload, self.draft.work)

    @property
    def theme(self) -> Theme:
        return self.game.theme_of(self.board) if isinstance(self.game, Themeable) else NO_THEME

    @property
    def draft_file(self) -> DraftFile | None:
        return self.draft.to_file(self.proposal)

    def changed(self, **changes: object) -> "Review":
        """The review with these fields of its draft changed."""
        return Review(self.proposal, validated(Draft, dict(self.draft) | changes))

    def noted(self, text: str, editor: str, at: dt.datetime) -> "Review":
        """Returns the review with this as the editor's one note. Empty text removes their note."""
        review = self.without_note_by(editor)
        if not text:
            return review
        note = Note(text=valid_unicode(text), editor=editor, at=at.astimezone(dt.UTC))
        return review.changed(notes=(*review.draft.notes, note))

    def without_note_by(self, editor: str) -> "Review":
        """Returns the review without this editor's note. An empty name means the unsigned note."""
        return self.changed(notes=[note for note in self.draft.notes if note.editor != editor])


@dataclass(frozen=True)
class Assessment:
    """A review with its game's evaluation, and every check, errors first."""

    review: Review
    evaluation: Evaluation
    checks: list[Check]

    def at_level(self, level: Level) -> list[Check]:
        return [check for check in self.checks if check.level is level]

    @property
    def unread(self) -> tuple[str, ...]:
        """The words that approving this board would mark fine."""
        return next((check.words for check in self.checks if check.code == UNREAD), ())

    def edited(self, edit: Edit) -> tuple[Review, str]:
        """The review after one of its game's edits, and that edit's name."""
        work, name = self.review.game.edit(self.evaluation, edit)
        return self.review.changed(work=work), name

    def preview(self, revision: int = 1) -> AnyPuzzle:
        """The puzzle that approval would write. Raises Refused if the board makes none yet."""
        review = self.review
        game = review.game
        date = review.date or dt.date.min  # An undated board can still be play-tested.
        fields = puzzle_json(game.name, date, review.mode, revision, game.publish(self.evaluation))
        pinned = {lexicon.version: lexicon for lexicon in game.pins(self.evaluation)}

        def lexicon(version: str) -> Lexicon:
            if version not in pinned:
                message = f"It needs a word list ({version}) that would not be published with it."
                raise BadInput("bad_file", message)
            return pinned[version]

        # Through JSON, so that this is exactly what a game would load.
        return game.puzzle_type(orjson.loads(orjson.dumps(fields)), lexicon, self.evaluation.log())
