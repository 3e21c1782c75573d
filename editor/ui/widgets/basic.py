"""Labels, buttons and layouts that every view uses. Their text is always plain text."""

import html
import re
import string
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from editor.ui.widgets.theme import LEFT

Index = QModelIndex | QPersistentModelIndex
WidgetT = TypeVar("WidgetT", bound=QWidget)
STRETCH = None
TEXT_PADDING = 2  # A text view scrolls unless it has a little height to spare.


def styled(widget: WidgetT, role: str, name: str = "") -> WidgetT:
    """Gives a widget its role in the style sheet, and its name for screen readers."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return named(widget, name) if name else widget


def named(widget: WidgetT, name: str) -> WidgetT:
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    """Escapes plain text for a tooltip, which would otherwise guess that it is rich text."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def explained(widget: WidgetT, meaning: str) -> WidgetT:
    """Has a widget say what it means, to the pointer and to a screen reader."""
    widget.setWhatsThis(meaning)
    widget.setToolTip(tooltip(meaning))
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = styled(QLabel(), role)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    made.setText(text)
    return made


def keeps_space(event: QEvent) -> bool:
    """Lets Space work a focused control, where it would otherwise be the Agree command."""
    is_override = event.type() == QEvent.Type.ShortcutOverride
    if is_override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space:
        event.accept()
        return True
    return False


def show_whole_lines(view: QAbstractScrollArea, line_height: int, padding: int = 0) -> None:
    """Shortens a view's viewport to whole lines, plus `padding`, so that none is cut in half."""
    spare = (view.contentsRect().height() - padding) % line_height
    if spare != view.viewportMargins().bottom():  # Setting a margin sends another resize event.
        view.setViewportMargins(0, 0, 0, spare)


class ElidedLabel(QLabel):
    """A one-line label that is cut short with an ellipsis, and then has its text as a tooltip."""

    def __init__(
        self,
        role: str = "",
        alignment: Qt.AlignmentFlag = LEFT,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__()
        self._text, self._elide_mode, self._longest = "", elide, ""
        styled(self, role)
        self.setAlignment(alignment)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def hold_room_for(self, longest: str) -> None:
        """Fixes the label's width to fit `longest`, in which a digit stands for any digit."""
        self._longest, metrics, margins = longest, self.fontMetrics(), self.contentsMargins()
        width = max(metrics.horizontalAdvance(re.sub(r"\d", d, longest)) for d in string.digits)
        self.setFixedWidth(width + 2 + margins.left() + margins.right())  # Advances are rounded.
        # A fixed width is not enough: a layout gives no room to a label whose size it ignores.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        """The label's whole text, however much of it is shown."""
        return self._text

    def setText(self, text: str) -> None:
        self._text = text
        self.setAccessibleName(text)
        self._elide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._elide()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            if self._longest:
                self.hold_room_for(self._longest)
            self._elide()

    def _elide(self) -> None:
        line, width = self._text.replace("\n", " "), self.contentsRect().width()
        shown = self.fontMetrics().elidedText(line, self._elide_mode, width)
        super().setText(shown)
        parts = self._text * (shown != self._text), self.whatsThis()
        self.setToolTip(tooltip("\n".join(filter(None, parts))))


class Button(QPushButton):
    """A push button that a click does not focus. `hint` names its key, after the text."""

    def __init__(
        self, text: str, on_click: Callable[[], object], role: str = "", hint: str = ""
    ) -> None:
        super().__init__(text)
        styled(self, role)
        self._hint = label(hint, "hint") if hint else None
        self.ignores_double_clicks = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.clicked.connect(lambda: on_click())
        if self._hint:
            self.setProperty("hinted", True)
            self.setLayout(row(STRETCH, self._hint, margins=(0, 1, 8 if role == "flat" else 12, 0)))

    @classmethod
    def of(cls, action: QAction, text: str, role: str = "", *, hint: bool = True) -> "Button":
        """Makes a button that triggers an action, and is enabled and checked along with it."""
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made = cls(text, action.trigger, role, keys.replace("Return", "↵") if hint else "")
        made.setAccessibleName(action.iconText())
        made.setToolTip(tooltip(f"{action.iconText()} ({keys})" if keys else action.iconText()))
        made.setEnabled(action.isEnabled())
        action.enabledChanged.connect(made.setEnabled)
        if action.isCheckable():
            made.setCheckable(True)
            made.setChecked(action.isChecked())
            action.toggled.connect(made.setChecked)
        return made

    def sizeHint(self) -> QSize:
        extra = self._hint.sizeHint().width() + 10 if self._hint else 0
        return super().sizeHint() + QSize(extra, 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.ignores_double_clicks:
            super().mouseDoubleClickEvent(event)

    def event(self, event: QEvent) -> bool:
        return keeps_space(event) or super().event(event)


Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Margins = tuple[int, int, int, int]


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item, ...], spacing: int, margins: Margins
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is STRETCH:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def row(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    """A horizontal layout. An item is a widget or layout, one with its stretch, or STRETCH."""
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = styled(QFrame(), role)
    made.setLayout(layout)
    return made


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
