"""Asks one of the questions that reading a game's files can raise."""

import zoneinfo
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QFrame, QWidget

from editor.exchange.boards.questions import TIME_ZONE, Question, Reply
from editor.messages.errors import BadInput
from editor.ui.widgets.basic import Button, column, frame, named, row, styled
from editor.ui.widgets.fields import DateField
from editor.ui.widgets.paragraph import Paragraph, WrappingButton


class ReplyButtons(QWidget):
    """A button for each reply."""

    answered = Signal(dict)  # what to add to the answers

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[WrappingButton] = []
        self._layout = column(spacing=6)
        self.setLayout(self._layout)

    def offer(self, replies: Sequence[Reply]) -> None:
        for old in self.buttons:
            old.hide()
            old.deleteLater()
        self.buttons = [
            WrappingButton(reply.label, partial(self.answered.emit, {reply.key: reply.value}))
            for reply in replies
        ]
        previous: QWidget = self
        for button in self.buttons:
            self._layout.addWidget(button)
            button.show()
            # A new widget would be last in the window's tab order. Qt orders only focusable ones.
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            QWidget.setTabOrder(previous, button)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            previous = button
        self.setVisible(bool(replies))


class QuestionBox(QFrame):
    """A question, with a button for each reply or a field for a date or a time zone."""

    answered = Signal(dict)  # what to add to the answers

    def __init__(self) -> None:
        super().__init__()
        styled(self, "question")
        self._question: Question | None = None
        self.text = Paragraph()
        self.replies = ReplyButtons()
        self.replies.answered.connect(self.answered)
        self.day = DateField(None)
        self.day.text.setPlaceholderText("YYYY-MM-DD")
        self.zone = named(QComboBox(editable=True, maxVisibleItems=12), "Time zone")
        self.zone.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.zone.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.answer = Button("Answer", self._answer_as_typed)
        self.fault = Paragraph(role="error")
        self._typing = frame(row((self.day, 1), (self.zone, 1), self.answer))
        parts = self.text, self.replies, self._typing, self.fault
        self.setLayout(column(*parts, spacing=10, margins=(14, 12, 14, 14)))
        self.hide()

    def ask(self, question: Question | None) -> None:
        """Shows a question, or with None hides the box."""
        self._question = question
        self.setVisible(question is not None)
        if question is None:
            return
        self.text.say(question.text)
        self.fault.say("")
        self.replies.offer(question.replies)
        self._typing.setVisible(bool(question.typed))
        self.day.setVisible(question.typed != TIME_ZONE)
        self.zone.setVisible(question.typed == TIME_ZONE)
        if question.typed == TIME_ZONE and not self.zone.count():
            self._list_zones()
        for control in (*self.replies.buttons, self.day.text, self.zone):
            control.setAccessibleDescription(question.text)

    def take_focus(self) -> None:
        controls = (*self.replies.buttons, self.day, self.zone)
        next(control for control in controls if control.isVisibleTo(self)).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Takes Return in a field as the answer. It would otherwise press the dialog's button."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._answer_as_typed()
        else:
            super().keyPressEvent(event)

    def _list_zones(self) -> None:
        self.zone.addItems(sorted(zoneinfo.available_timezones()))
        self.zone.setCurrentIndex(-1)
        if field := self.zone.lineEdit():
            field.setPlaceholderText("Type a city, such as London")
        if completer := self.zone.completer():
            completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)

    def _typed_zone(self) -> str:
        """What was typed or, if that is the city of just one zone, the zone's full name."""
        typed = self.zone.currentText()
        ending = f"/{typed.strip().replace(' ', '_').lower()}"
        zones = map(self.zone.itemText, range(self.zone.count()))
        matches = [zone for zone in zones if f"/{zone.lower()}".endswith(ending)]
        return matches[0] if len(matches) == 1 else typed

    def _answer_as_typed(self) -> None:
        if not (self._question and self._question.typed):
            return
        typed = self._typed_zone() if self._question.typed == TIME_ZONE else self.day.text.text()
        try:
            answer = self._question.answer(typed)
        except BadInput as error:
            self.fault.say(error.message)
        else:
            self.answered.emit(answer)
