"""Asks why, with one key for each usual reason."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from editor.ui.dialogs.decisions import ReasonDialog
from editor.ui.widgets import popup_menu


def ask_reason(
    above: QWidget,
    usual: Sequence[str],
    typed: Callable[[], ReasonDialog],
    then: Callable[[str], object],
) -> None:
    def ask_for_another() -> None:
        dialog = typed()
        dialog.ask(lambda: then(dialog.reason))

    menu = popup_menu(above.window())
    for number, reason in enumerate(usual, 1):
        menu.addAction(f"&{number}   {reason[0].upper()}{reason[1:]}", partial(then, reason))
    menu.addSeparator()
    menu.addAction(f"&{len(usual) + 1}   Another reason…", ask_for_another)
    menu.popup(above.mapToGlobal(QPoint(0, -menu.sizeHint().height() - 4)))
