"""The queue by date and mode, with its filters."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QFrame

from editor.desk.review.listing import QueueEntry, QueueFilter, ReviewState
from editor.desk.session import EditorSession
from editor.messages.phrases import short_day
from editor.ui.review.queue_list import QueueList
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import STRETCH, column, label, row, styled
from editor.ui.widgets.fields import Choice
from editor.words.verdict import Audience

# A choice of modes is an audience and a mode's name, either of which may be None for any.
_GROUPS_OF_MODES: dict[tuple[Audience | None, str | None], str] = {
    (None, None): "All modes",
    (Audience.GENERAL, None): "General modes",
    (Audience.KIDS, None): "Kids modes",
}


class QueuePane(QFrame):
    board_activated = Signal()  # A row was chosen by a click or by Return, so focus its board.

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        styled(self, "sidebar")
        self._controller = controller
        self._refreshing = False
        self._selected: QueueEntry | None = None
        self._waiting = label(role="muted")
        self.dates = Choice("Filter by date")
        self.modes = Choice("Filter by mode")
        self.states = Choice("Filter by state")
        self.list = QueueList()
        self._model = self.list.queue
        self.list.selectionModel().currentChanged.connect(self._picked)
        self.list.clicked.connect(self.board_activated)
        self.list.activated.connect(self.board_activated)
        for choice in (self.dates, self.modes, self.states):
            choice.activated.connect(self._filtered)
        title = row(label("Queue", "heading"), STRETCH, self._waiting, margins=(4, 0, 2, 4))
        top = column(
            title,
            self.modes,
            row(self.dates, self.states, spacing=6),
            spacing=6,
            margins=(12, 16, 12, 0),
        )
        self.setLayout(column(top, (self.list, 1), spacing=4, margins=(0, 0, 1, 0)))
        self.setMinimumWidth(228)

    def refresh(self) -> None:
        session = self._controller.session
        self.setEnabled(session is not None)
        self._refreshing = True
        self._model.show_session(session)
        self._show_filters(session)
        selected = session.selected if session else None
        index = self.list.index_of(selected)
        # The list follows the selection only when it moves, so that it can be scrolled freely.
        if index != self.list.currentIndex():
            self.list.setAutoScroll(False)
            self.list.setCurrentIndex(index)
            self.list.setAutoScroll(True)
        if selected != self._selected:
            in_sight = self.list.viewport().rect().contains(self.list.visualRect(index).center())
            hint = self.list.ScrollHint
            self.list.scrollTo(index, hint.EnsureVisible if in_sight else hint.PositionAtCenter)
        self.list.viewport().update()  # Counts and claims change without the rows changing.
        self._selected = selected
        self._refreshing = False

    def _show_filters(self, session: EditorSession | None) -> None:
        entries = session.entries if session else []
        chosen = session.filter if session else QueueFilter()
        all_modes = session.desk.catalog.modes.values() if session else ()
        # What is chosen stays on offer, even when no board in the queue has it any longer.
        modes_in_use = {chosen.mode, *(entry.mode for entry in entries)}
        dates_in_use = {chosen.date, *(entry.date for entry in entries)}
        modes = [mode for mode in all_modes if not mode.is_optional or mode.name in modes_in_use]
        dates = sorted(date for date in dates_in_use if date)
        self.dates.offer(
            {None: "All dates", **{date: short_day(date) for date in dates}}, chosen.date
        )
        single_modes = {(None, mode.name): mode.label for mode in modes}
        self.modes.offer(_GROUPS_OF_MODES | single_modes, (chosen.audience, chosen.mode))
        self.states.offer(
            {None: "Any state", **{state: state.value for state in ReviewState}}, chosen.state
        )
        self._waiting.setText(f"{sum(entry.waits for entry in entries):,} waiting")

    def _picked(self, index: QModelIndex) -> None:
        entry = self._model.rows[index.row()] if index.isValid() else None
        if isinstance(entry, QueueEntry) and not self._refreshing:
            self._controller.run(lambda session: session.select(entry.id), opens_another_board=True)

    def _filtered(self) -> None:
        audience, mode = self.modes.value
        wanted = QueueFilter(self.dates.value, mode, self.states.value, audience)
        self._controller.run(lambda session: session.set_filter(wanted), opens_another_board=True)
