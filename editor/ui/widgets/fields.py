"""Input fields: a drop-down of Python values, a theme, and a date."""

import contextlib
import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import QDate, QEvent, Qt
from PySide6.QtGui import QColor, QKeyEvent, QTextCharFormat, QWheelEvent
from PySide6.QtWidgets import QCalendarWidget, QComboBox, QLineEdit, QWidget, QWidgetAction

from editor.exchange.dates import read_date
from editor.games.themes import Theme
from editor.messages.errors import BadInput
from editor.ui.widgets import theme
from editor.ui.widgets.basic import Button, claim_space_key, named, popup_menu, row

_NAVIGATION_KEYS = (
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
)


class Choice(QComboBox):
    """A drop-down of Python values.

    The values are kept in a list and not as Qt's item data, which would turn a StrEnum into a str.
    """

    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=16, minimumContentsLength=6)
        named(self, name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # If True, a letter or an arrow key opens the list instead of changing the value. Set it
        # where a change made by accident would be costly.
        self.keys_open_list = False
        self._choices: Mapping[Any, str] = {}
        self._values: Sequence[object] = ()

    def event(self, event: QEvent) -> bool:
        return claim_space_key(event) or super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the page must not change the value.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.keys_open_list and (event.text().strip() or event.key() in _NAVIGATION_KEYS):
            self.showPopup()
        else:
            super().keyPressEvent(event)

    def offer(self, choices: Mapping[Any, str], chosen: object) -> None:
        """Lists `choices`, which maps values to their labels. Selects `chosen`, else the first."""
        if choices != self._choices:
            self._choices = choices
            self._values = list(choices)
            self.clear()
            self.addItems(list(choices.values()))
        self.choose(chosen)

    def choose(self, chosen: object) -> None:
        """Selects a value, or the first if it is not on offer."""
        self.setCurrentIndex(self._values.index(chosen) if chosen in self._values else 0)

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self._values else None


class ThemeFields:
    """The two rows of a form in which a theme is typed."""

    def __init__(self, start: Theme) -> None:
        self.words = QLineEdit(
            " ".join(start.words).upper(), placeholderText="Such as CUPID HEART ROSES"
        )
        self.title = QLineEdit(start.title, placeholderText="Such as Valentine's Day")
        self.rows = ("&Words", self.words), ("&Title", self.title)

    def show_theme(self, theme: Theme) -> None:
        self.words.setText(" ".join(theme.words).upper())
        self.title.setText(theme.title)

    @property
    def theme(self) -> Theme:
        """The typed theme. Raises Refused if the title or the words are not valid."""
        return Theme.typed(self.title.text(), [self.words.text()])


class DateField(QWidget):
    """A typed or picked date. QDateEdit is not used, since it silently alters what is typed."""

    def __init__(self, day: dt.date | None, name: str = "Date") -> None:
        super().__init__()
        hint = "YYYY-MM-DD" if day else "Any date"
        self.text = named(QLineEdit(day.isoformat() if day else "", placeholderText=hint), name)
        self.text.selectAll()
        self.changed = self.text.textChanged
        self.pick = Button("Calendar", self._pick)
        self.setLayout(row((self.text, 1), self.pick))
        self.setFocusProxy(self.text)

    @property
    def day(self) -> dt.date:
        """The typed date. Raises BadInput if the text is not a date."""
        return read_date(self.text.text())

    @property
    def day_or_none(self) -> dt.date | None:
        return self.day if self.text.text().strip() else None

    def _pick(self) -> None:
        """Drops down a calendar, which writes the chosen date into the text field."""
        menu = popup_menu(self)
        calendar = named(QCalendarWidget(), "Calendar")
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        weekend = QTextCharFormat()
        weekend.setForeground(QColor(theme.colours().muted))
        for weekday in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            calendar.setWeekdayTextFormat(weekday, weekend)
        with contextlib.suppress(BadInput):
            calendar.setSelectedDate(QDate(self.day.year, self.day.month, self.day.day))
        for signal in (calendar.clicked, calendar.activated):
            signal.connect(lambda day: self.text.setText(day.toString(Qt.DateFormat.ISODate)))
            signal.connect(menu.close)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(calendar)
        menu.addAction(holder)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        calendar.setFocus()
