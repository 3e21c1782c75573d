"""The dialogs that any view may open.

None of them blocks the event loop. Opening one returns at once, and the user's answer goes to a
callback.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFormLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from editor.ui.widgets.basic import (
    STRETCH,
    TEXT_PADDING,
    Button,
    Item,
    column,
    label,
    named,
    popup_menu,
    row,
    show_whole_lines,
    styled,
)

SHEET_FILE_FILTER = "Sheets (*.csv *.tsv *.xlsx *.txt);;All files (*)"  # a filter for `choose_file`
_AROUND = QSize(24, 64)  # room on the screen for a dialog's own frame


class Dialog(QDialog):
    """A dialog with a heading, a body, a line for remarks, and accept and cancel buttons.

    `accept` and `cancel` are the buttons' texts, and an empty `cancel` hides that button. Return
    presses the accept button, or the cancel button if the dialog is `risky`. The dialog deletes
    itself when it closes.
    """

    def __init__(
        self,
        parent: QWidget,
        title: str,
        *body: Item,
        accept: str,
        cancel: str = "Cancel",
        risky: bool = False,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.accept_button = Button(accept, self.accept, "" if risky else "primary")
        self.cancel_button = Button(cancel, self.reject, "primary" if risky else "")
        self.heading = label(title, "heading")
        self.remark = label(role="muted", wrap=True)
        self.button_row = row(STRETCH, self.cancel_button, self.accept_button, margins=(0, 6, 0, 0))
        self.setLayout(
            column(
                self.heading,
                *body,
                self.remark,
                self.button_row,
                spacing=12,
                margins=(24, 20, 24, 20),
            )
        )
        self.remark.hide()
        self.cancel_button.setVisible(bool(cancel))
        if risky:
            self.cancel_button.setDefault(True)
            self.cancel_button.setFocus()
        else:
            self.accept_button.setDefault(True)

    def ask(self, if_accepted: Callable[[], object] | None = None) -> None:
        """Opens the dialog, and returns without waiting for an answer."""
        if if_accepted:
            self.accepted.connect(if_accepted)
        # Qt opens a window at two thirds of the screen at most, unless its minimum is more.
        needed = min(self.minimumSizeHint().width(), self.screen().availableSize().width())
        self.setMinimumWidth(max(self.minimumWidth(), needed))
        self.open()

    def say(self, remark: str, *, blocks: bool = False, is_error: bool = True) -> None:
        """Shows a remark under the body.

        A remark that `blocks` disables the accept button, and is shown as an error. Pass
        `is_error=False` if nothing is wrong, as when the user has not finished typing.
        """
        styled(self.remark, "error" if blocks and is_error else "muted").setText(remark)
        self.remark.show()
        self.accept_button.setEnabled(not blocks)
        self.adjustSize()

    def put_last_in_tab_order(self, *buttons: Button) -> None:
        """Makes Tab reach these, and then the dialog's own buttons, after all that it now holds."""
        last = [*buttons, self.cancel_button, self.accept_button]
        for first, second in pairwise([*self._tab_stops_but(last)[-1:], *last]):
            QWidget.setTabOrder(first, second)

    def _tab_stops_but(self, left_out: Sequence[QWidget]) -> list[QWidget]:
        stops = []
        widget = self.nextInFocusChain()
        while widget and widget is not self:
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget not in left_out:
                stops.append(widget)
            widget = widget.nextInFocusChain()
        return stops

    def fill_screen(self, wanted: QSize) -> None:
        """Gives the dialog a steady size: the one wanted, or as much of it as the screen has."""
        room = wanted.boundedTo(self.screen().availableSize() - _AROUND)
        self.setMinimumSize(room)
        self.resize(room)

    def fit(self) -> None:
        """Resizes the dialog to its present contents, and centres it on its parent's window."""
        layout, parent = self.layout(), self.parentWidget()
        if layout and parent and self.isVisible():
            layout.activate()
            self.adjustSize()
            self.move(parent.window().geometry().center() - self.rect().center())


class ReportBox(QPlainTextEdit):
    """A read-only box of plain text, for a report of many lines."""

    def __init__(self, name: str, *, is_small: bool = False) -> None:
        """A box that `is_small` takes whatever room its layout has for it."""
        super().__init__(readOnly=True, tabChangesFocus=True)
        styled(self, "lines", name)
        self.setMinimumSize(QSize(120, 44) if is_small else QSize(620, 220))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)  # Lines wrap.
        self.document().setDocumentMargin(0)

    def show_lines(self, lines: Iterable[str]) -> None:
        self.setPlainText("\n".join(lines))

    def show_paragraphs(self, paragraphs: Iterable[str]) -> None:
        """For entries that are long enough to wrap, and so need a gap between them."""
        self.setPlainText("\n\n".join(paragraphs))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        show_whole_lines(self, math.ceil(QFontMetricsF(self.font()).height()), TEXT_PADDING)


def show_report(parent: QWidget, title: str, summary: str, details: Iterable[str]) -> None:
    """Opens a dialog that reports: a summary, and any details under it."""
    lines = ReportBox(title)
    lines.show_lines(details)
    dialog = Dialog(parent, title, label(summary, wrap=True), (lines, 1), accept="Close", cancel="")
    lines.setVisible(bool(lines.toPlainText()))
    dialog.ask()


def form(*rows: tuple[str, QWidget | QLayout]) -> QFormLayout:
    """Lays out fields beside their labels. A label is also its field's name for screen readers."""
    layout = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
    for name, field in rows:
        layout.addRow(name, field)
        if isinstance(field, QWidget) and not isinstance(field, QLabel):
            field.setAccessibleName(name.replace("&", ""))
    return layout


class ReasonDialog(Dialog):
    """Asks for a typed reason, and cannot be accepted without one."""

    def __init__(self, parent: QWidget, title: str, question: str, accept: str) -> None:
        self.field = named(QLineEdit(maxLength=500), "Reason")
        super().__init__(
            parent, title, label(question, "muted", wrap=True), self.field, accept=accept
        )
        self.accept_button.setEnabled(False)
        self.field.textChanged.connect(lambda: self.accept_button.setEnabled(bool(self.reason)))

    @property
    def reason(self) -> str:
        return self.field.text().strip()


def ask_reason(
    above: QWidget,
    usual_reasons: Sequence[str],
    make_dialog: Callable[[], ReasonDialog],
    then: Callable[[str], object],
) -> None:
    """Opens a numbered menu of reasons above a widget, and calls `then` with the one chosen.

    The menu's last item opens the dialog from `make_dialog`, for typing any other reason.
    """

    def ask_for_another() -> None:
        dialog = make_dialog()
        dialog.ask(lambda: then(dialog.reason))

    menu = popup_menu(above.window())
    for number, reason in enumerate(usual_reasons, 1):
        menu.addAction(f"&{number}   {reason[0].upper()}{reason[1:]}", partial(then, reason))
    menu.addSeparator()
    menu.addAction(f"&{len(usual_reasons) + 1}   Another reason…", ask_for_another)
    menu.popup(above.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))


def _choose(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def choose_file(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(Path.home()), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _choose(dialog, then)


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    _choose(dialog, then)


def choose_new_file(parent: QWidget, name: str, then: Callable[[Path], object]) -> None:
    """Asks where to save an export. `name` is the suggested file name, and sets the file type."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, "Export", str(Path.home()), f"{suffix[1:].upper()} (*{suffix})")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    _choose(dialog, then)
