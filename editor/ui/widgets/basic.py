"""Labels, buttons and layouts that every view uses.

Their text is always plain text, since Qt would otherwise take anything that looks like HTML in a
note or a definition for markup. A widget's `role` picks its look in resources/style.qss, such as
"muted", "card" or "primary".
"""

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
STRETCH = None  # In a `row` or `column`, an empty space that takes up the spare room.
TEXT_PADDING = 2  # A text view scrolls unless it has a little height to spare.


def styled(widget: WidgetT, role: str, name: str = "") -> WidgetT:
    """Gives a widget its role in the style sheet, and its name for screen readers."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        # Qt does not restyle a widget by itself when one of its properties changes.
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return named(widget, name) if name else widget


def named(widget: WidgetT, name: str) -> WidgetT:
    """Gives a widget its name for screen readers, and returns it."""
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    """Escapes plain text for a tooltip, which would otherwise guess that it is rich text."""
    if not text:
        return ""
    escaped = html.escape(text).replace("\n", "<br>")
    return f"<qt>{escaped}</qt>"


def explained(widget: WidgetT, meaning: str) -> WidgetT:
    """Gives a widget an explanation, as its tooltip and as help for screen readers."""
    widget.setWhatsThis(meaning)
    widget.setToolTip(tooltip(meaning))
    return widget


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = styled(QLabel(), role)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setWordWrap(wrap)
    widget.setText(text)
    return widget


def claim_space_key(event: QEvent) -> bool:
    """Keeps the Space key for the focused control, where it would otherwise run Agree.

    Before Qt runs a shortcut, it sends the focused widget a ShortcutOverride event. If the widget
    accepts that, it gets the key press instead. Returns whether this event was accepted.
    """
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
    """A one-line label that never widens its layout.

    Text that does not fit is cut short with an ellipsis, and is shown in full as a tooltip.
    """

    def __init__(
        self,
        role: str = "",
        alignment: Qt.AlignmentFlag = LEFT,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__()
        self._text = ""
        self._elide_mode = elide
        self._longest = ""  # what `hold_room_for` was given, to measure again in a new font
        styled(self, role)
        self.setAlignment(alignment)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def hold_room_for(self, longest: str) -> None:
        """Fixes the label's width to fit `longest`, in which a digit stands for any digit."""
        self._longest = longest
        variants = [re.sub(r"\d", digit, longest) for digit in string.digits]
        width = max(self.fontMetrics().horizontalAdvance(text) for text in variants)
        margins = self.contentsMargins()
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
        line = self._text.replace("\n", " ")
        shown = self.fontMetrics().elidedText(line, self._elide_mode, self.contentsRect().width())
        super().setText(shown)
        tooltip_lines = []
        if shown != self._text:
            tooltip_lines.append(self._text)
        if self.whatsThis():  # set by `explained`
            tooltip_lines.append(self.whatsThis())
        self.setToolTip(tooltip("\n".join(tooltip_lines)))


class Button(QPushButton):
    """A push button that a click does not focus, so the keyboard stays where the user was working.

    `hint` is the name of its shortcut key, which is shown after the text.
    """

    def __init__(
        self, text: str, on_click: Callable[[], object], role: str = "", hint: str = ""
    ) -> None:
        super().__init__(text)
        styled(self, role)
        self._hint = label(hint, "hint") if hint else None
        self.ignores_double_clicks = False  # If True, a double click counts as one click.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.clicked.connect(lambda: on_click())  # The lambda drops Qt's `checked` argument.
        if self._hint:
            self.setProperty("hinted", True)
            right_margin = 8 if role == "flat" else 12
            self.setLayout(row(STRETCH, self._hint, margins=(0, 1, right_margin, 0)))

    @classmethod
    def of(cls, action: QAction, text: str, role: str = "", *, hint: bool = True) -> "Button":
        """Makes a button that triggers an action, and is enabled and checked along with it."""
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        button = cls(text, action.trigger, role, keys.replace("Return", "↵") if hint else "")
        button.setAccessibleName(action.iconText())
        button.setToolTip(tooltip(f"{action.iconText()} ({keys})" if keys else action.iconText()))
        button.setEnabled(action.isEnabled())
        action.enabledChanged.connect(button.setEnabled)
        if action.isCheckable():
            button.setCheckable(True)
            button.setChecked(action.isChecked())
            action.toggled.connect(button.setChecked)
        return button

    def sizeHint(self) -> QSize:
        extra = self._hint.sizeHint().width() + 10 if self._hint else 0
        return super().sizeHint() + QSize(extra, 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.ignores_double_clicks:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Passes over a held Return, which would go on to press the next page's button too."""
        if not (event.isAutoRepeat() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        return claim_space_key(event) or super().event(event)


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
    """Lays items out from left to right.

    An item is a widget, a layout or STRETCH. Pair a widget or layout with a stretch factor, as in
    `(table, 1)`, to give it that share of the spare room. Margins are left, top, right, bottom.
    """
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    """Lays items out from top to bottom. The arguments are those of `row`."""
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


def frame(layout: QLayout, role: str = "") -> QFrame:
    """Wraps a layout in a widget, so that it can be styled, sized or hidden as one."""
    widget = styled(QFrame(), role)
    widget.setLayout(layout)
    return widget


def popup_menu(parent: QWidget) -> QMenu:
    """Makes an empty menu that deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
