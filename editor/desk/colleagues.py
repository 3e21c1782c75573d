"""Which boards other people have open, and telling them which one this editor has."""

from collections.abc import Sequence

from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.messages.errors import Refused
from editor.store.claims import Claim


class Colleagues:
    """Other people's claims, as they were last read.

    Claims in this editor's own name are ignored, so that one left by a crash blocks nothing.
    """

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.claims: dict[str, Claim] = {}  # by proposal ID
        self.refresh()

    def refresh(self) -> bool:
        """Reads the claims again, and returns whether any has changed."""
        desk = self._desk
        before = self.claims, desk.claims.has_newer
        claims = desk.claims.of_others(desk.now()).items()
        self.claims = {name: claim for name, claim in claims if claim.editor != desk.context.editor}
        return before != (self.claims, desk.claims.has_newer)

    def editor_on(self, proposal_id: str) -> str | None:
        """The name of someone else who has a board open, unless their claim is stale."""
        claim = self.claims.get(proposal_id)
        return claim.editor if claim and not claim.is_stale else None

    def require_unclaimed(self, boards: Sequence[Review], to_be: str) -> None:
        """Refuses if someone else has one of them open. `to_be` is a word such as "moved"."""
        for board in boards:
            if editor := self.editor_on(board.id):
                message = f"{editor} has {board.id} open, so it cannot be {to_be} just now."
                raise Refused("claimed", message)

    def take_over(self, proposal_id: str) -> str:
        """Clears someone else's claim on a board. Refuses unless the claim is stale."""
        if editor := self.editor_on(proposal_id):
            raise Refused("claimed", f"{editor} still has this board open.")
        stale = self.claims.get(proposal_id)
        self._desk.claims.clear(proposal_id)
        self.refresh()
        return f"Taken over from {stale.editor}." if stale else ""

    def claim(self, proposal_id: str | None) -> None:
        """Claims a board for this editor, or with None gives up their claim."""
        editor = self._desk.context.editor if proposal_id else ""
        self._desk.claims.hold(proposal_id, editor, self._desk.now())
