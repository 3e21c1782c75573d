"""A date that is typed as text, or picked from a calendar."""

import contextlib
import datetime as dt

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QColor, QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QLineEdit, QWidget, QWidgetAction

from editor.errors import BadInput
from editor.store.dates import read_date
from editor.ui import theme
from editor.ui.widgets import Button, named, popup_menu, row


class DateField(QWidget):
    """Not a QDateEdit, which turns a typed date into another without a word."""

    def __init__(self, day: dt.date | None, name: str = "Date") -> None:
        """One that starts blank may be left so."""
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
        """Raises BadInput."""
        return read_date(self.text.text())

    @property
    def day_or_none(self) -> dt.date | None:
        return self.day if self.text.text().strip() else None

    def _pick(self) -> None:
        menu, calendar = popup_menu(self), named(QCalendarWidget(), "Calendar")
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        weekend = QTextCharFormat()
        weekend.setForeground(QColor(theme.colours().muted))
        for weekday in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            calendar.setWeekdayTextFormat(weekday, weekend)
        with contextlib.suppress(BadInput):
            calendar.setSelectedDate(QDate(self.day.year, self.day.month, self.day.day))
        for chosen in (calendar.clicked, calendar.activated):
            chosen.connect(lambda day: self.text.setText(day.toString(Qt.DateFormat.ISODate)))
            chosen.connect(menu.close)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(calendar)
        menu.addAction(holder)
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
        calendar.setFocus()
