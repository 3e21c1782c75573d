"""One proposal under review. A review is a value: an edit gives a new one."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

from editor.games.models import validated
from editor.games.protocol import Board, Check, Evaluation, Game, Level
from editor.store.formats import Draft
from editor.store.proposals import Proposal


@dataclass(frozen=True)
class Review:
    game: Game[Any]
    proposal: Proposal
    draft: Draft

    @classmethod
    def untouched(cls, game: Game[Any], proposal: Proposal) -> "Review":
        draft = Draft.model_construct(  # from what has been checked already
            game=game.name,
            id=proposal.id,
            date=proposal.date,
            mode=proposal.mode,
            proposal_hash=proposal.file.hash,
        )
        return cls(game, proposal, draft)

    @property
    def id(self) -> str:
        return self.proposal.id

    @property
    def mode(self) -> str:
        return self.proposal.mode

    @property
    def date(self) -> dt.date | None:
        return self.draft.date

    @property
    def draft_to_store(self) -> Draft | None:
        is_untouched = not self.draft.work and self == Review.untouched(self.game, self.proposal)
        return None if is_untouched else self.draft

    @property
    def board(self) -> Board:
        return Board(self.mode, self.date, self.proposal.payload, self.draft.work)

    def changed(self, **changes: object) -> "Review":
        return Review(self.game, self.proposal, validated(Draft, dict(self.draft) | changes))


@dataclass(frozen=True)
class Assessment:
    """A review with its game's evaluation, and every check, the gravest first."""

    review: Review
    evaluation: Evaluation
    checks: list[Check]

    def at_level(self, level: Level) -> list[Check]:
        return [check for check in self.checks if check.level is level]

    def edited(self, edit: object) -> tuple[Review, str]:
        """The review after one of its game's edits, and that edit's name."""
        work, name = self.review.game.edit(self.evaluation, edit)
        draft = self.review.draft.model_copy(update={"work": work})  # The game has checked it.
        return Review(self.review.game, self.review.proposal, draft), name
