"""Small parts that every view uses. Text from files is always shown as plain text."""

import functools
import html
import math
import string
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPointF, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from editor.ui.widgets import theme
from editor.ui.widgets.painting import SPARE_ROOM_BEFORE, Ground, Widths, draw_text
from editor.ui.widgets.theme import LEFT, RIGHT

Index = QModelIndex | QPersistentModelIndex
WidgetT = TypeVar("WidgetT", bound=QWidget)
STRETCH = None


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
    """Tooltips guess at rich text, so they are given rich text that says just this."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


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


class ElidedLabel(QLabel):
    """A label that gives way with an ellipsis, and then has its whole text as a tooltip."""

    def __init__(
        self,
        role: str = "",
        alignment: Qt.AlignmentFlag = LEFT,
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__(" ")
        styled(self, role)
        self._alignment, self._elide = alignment, elide
        self._text = self._hidden = ""
        self._ground = Ground(self)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def hold_room_for(self, longest: str) -> None:
        """A digit in `longest` stands for any digit."""
        widths = self._widths
        digit = max(map(widths.__getitem__, string.digits))
        width = sum(digit if letter.isdigit() else widths[letter] for letter in longest)
        margins = self.contentsMargins()
        self.setFixedWidth(math.ceil(width) + margins.left() + margins.right())
        # A fixed width is not enough: a layout gives no room to a label whose size it ignores.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        # Not QLabel's own, which has the whole window laid out again for a size that cannot change.
        if text != self._text:
            self._text = text
            self.setAccessibleDescription(text)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, shown, widths = self.contentsRect(), self._text.replace("\n", " "), self._widths
        if (spare := area.width() - widths.of_letters(shown)) < 0:
            shown = widths.metrics.elidedText(shown, self._elide, area.width())
            spare = max(area.width() - widths.of_letters(shown), 0)
        if (hidden := self._text * (shown != self._text)) != self._hidden:
            self._hidden = hidden
            self.setToolTip(tooltip(hidden))
        left = area.x() + SPARE_ROOM_BEFORE[self._alignment] * spare
        with QPainter(self) as painter:
            self._ground.fill(painter, event.rect())
            painter.drawText(QPointF(left, area.y() + widths.baseline_in(area.height())), shown)

    @functools.cached_property
    def _widths(self) -> Widths:
        self.ensurePolished()
        return Widths(self.font())


class Button(QPushButton):
    """A click leaves the keyboard where it was. A key hint is drawn after the text."""

    def __init__(
        self, text: str, on_click: Callable[[], object], role: str = "", hint: str = ""
    ) -> None:
        super().__init__(text)
        styled(self, role)
        self._hint = hint
        self.ignores_double_clicks = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.clicked.connect(lambda: on_click())
        self.setProperty("hinted", bool(hint))

    @classmethod
    def of(cls, action: QAction, text: str, role: str = "", *, hint: bool = True) -> "Button":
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
        extra = self.fontMetrics().horizontalAdvance(self._hint) + 6 if self._hint else 0
        return super().sizeHint() + QSize(extra, 0)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.ignores_double_clicks:
            super().mouseDoubleClickEvent(event)

    def event(self, event: QEvent) -> bool:
        return keeps_space(event) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._hint:
            colours, role = theme.colours(), self.property("role")
            colour = colours.on_accent if role == "primary" else colours.muted
            area = self.rect().adjusted(0, 1, -8 if role == "flat" else -12, 0)
            with QPainter(self) as painter:
                draw_text(
                    painter,
                    area,
                    self._hint,
                    colour if self.isEnabled() else colours.faint,
                    11,
                    RIGHT,
                )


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
    """An item is a widget or layout, one with its stretch factor, or STRETCH."""
    return _box(QBoxLayout.Direction.LeftToRight, items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, spacing, margins)


def frame(layout: QLayout, role: str = "") -> QFrame:
    made = styled(QFrame(), role)
    made.setLayout(layout)
    return made


class Fence(QWidget):
    """Holds a row of a fixed height, whose parts come and go with no effect outside it."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        # In no layout of this widget's, or each change would be passed up to the window.
        self._row = frame(layout)
        self._row.setParent(self)
        self.setFixedHeight(self._row.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._row.resize(self.size())


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu
