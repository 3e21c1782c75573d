"""The welcome that a first launch shows, before any board is made."""

import contextlib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from editor.messages.errors import HandcapError
from editor.store.preferences import load_preferences, update_preferences
from editor.ui.widgets.basic import Button, label
from editor.ui.widgets.dialogs import Dialog, form

_PURPOSE = (
    "Handcap proposes each day's puzzle, and you review it before any player sees it. "
    "Try it out on a week of boards, or start on your team's own."
)


class WelcomeActions(NamedTuple):
    """What the welcome's buttons do. Closing it is the same as `try_out`."""

    try_out: Callable[[], object]
    make: Callable[[], object]
    open: Callable[[], object]
    bring_in: Callable[[], object]


class WelcomeDialog(Dialog):
    """Asks for a name, and offers the ways to begin. However it is closed, the name is kept."""

    def __init__(self, parent: QWidget, ways: WelcomeActions) -> None:
        self.name = QLineEdit(load_preferences().editor, maxLength=100)
        self.name.setPlaceholderText("It goes on the boards that you approve")
        self._way = ways.try_out
        self.buttons: dict[str, Button] = {}
        choices = QGridLayout()
        for text, meaning, way in (
            ("&Make a workspace…", "A new folder for your team's puzzles.", ways.make),
            ("&Open the team's…", "A workspace that a colleague has shared with you.", ways.open),
            (
                "Move a &game onto Handcap…",
                "A new workspace, with your game's past puzzles.",
                ways.bring_in,
            ),
        ):
            self.buttons[text] = Button(text, partial(self._choose, way))
            line = choices.rowCount()
            choices.addWidget(self.buttons[text], line, 0)
            choices.addWidget(label(meaning, "muted"), line, 1)
        choices.setHorizontalSpacing(14)
        choices.setColumnStretch(1, 1)
        body = label(_PURPOSE, wrap=True), form(("Your &name", self.name)), choices
        super().__init__(parent, "Welcome to Handcap", *body, accept="Try it out", cancel="")
        self.setMinimumWidth(560)
        self.finished.connect(self._keep_name)
        self.finished.connect(self._begin)
        self.name.setFocus()

    def _choose(self, way: Callable[[], object]) -> None:
        self._way = way
        self.accept()

    def _begin(self) -> None:
        self._way()

    def _keep_name(self) -> None:
        with contextlib.suppress(HandcapError):
            update_preferences(editor=self.name.text().strip())
