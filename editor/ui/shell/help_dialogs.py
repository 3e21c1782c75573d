"""The Keyboard shortcuts and About dialogs."""

from collections.abc import Sequence

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QWidget

from editor import __version__
from editor.system.locations import IS_BUNDLE
from editor.ui.shell.commands import Command
from editor.ui.widgets.basic import STRETCH, column, label, row
from editor.ui.widgets.dialogs import Dialog, form
from editor.ui.widgets.theme import RIGHT

# The menus whose commands each column of the shortcut sheet lists.
_SHEET_COLUMNS = (("&Word", "&Mark"), ("&Board", "&Edit", "&Help"), ("&View", "&File"))
_NOTICES = "THIRD-PARTY-NOTICES.txt" if IS_BUNDLE else "lexicons/SOURCES.md"
_CREDITS = (
    ("Words", "ENABLE, by Alan Beale and M. Cooper. Public domain."),
    (
        "Frequency",
        "wordfreq 3.1.1, by Robyn Speer. Its data is CC BY-SA 4.0, "
        "and includes SUBTLEX, which is freely available.",
    ),
    ("Familiarity", "SCOWL, © Kevin Atkinson and others."),
    ("Definitions", "WordNet 3.0, © 2006 Princeton University, and model-written senses."),
    (
        "Families",
        "LemmInflect and pyInflect, by Brad Jascob, from the SPECIALIST Lexicon and AGID.",
    ),
    ("Names", "spacy-lookups-data, by Explosion."),
    (
        "Kids and sensitivity",
        "Model-labelled, starting from the Dale-Chall, Spache and cuss lists "
        "(packaged by Titus Wormer) and David Sojevic's profanity list.",
    ),
    (
        "The bridge's model",
        "all-MiniLM-L6-v2, by Sentence Transformers; Xenova's export. Apache 2.0.",
    ),
    ("Type and toolkit", "Inter, by Rasmus Andersson (SIL OFL). Qt for Python (LGPL)."),
)


def _shortcut_grid(menus: Sequence[str], commands: Sequence[Command]) -> QGridLayout:
    """Lays out one column of the sheet: each menu's name, then its commands that have keys."""
    grid = QGridLayout()
    grid.setHorizontalSpacing(18)
    grid.setVerticalSpacing(3)
    for menu in menus:
        heading = label(menu.replace("&", ""), "caption")
        heading.setContentsMargins(0, 8, 0, 0)
        grid.addWidget(heading, grid.rowCount(), 0)
        for command in commands:
            if command.menu != menu or not command.keys:
                continue
            line = grid.rowCount()
            keys = QKeySequence(command.keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
            grid.addWidget(label(command.text.replace("&", "").rstrip("…")), line, 0)
            grid.addWidget(label(keys, "muted"), line, 1, RIGHT)
    return grid


class ShortcutsDialog(Dialog):
    def __init__(self, parent: QWidget, commands: Sequence[Command]) -> None:
        columns = [column(_shortcut_grid(menus, commands), STRETCH) for menus in _SHEET_COLUMNS]
        moving = label(
            "Up and Down step through the words; with Shift they select several. "
            "Tab reaches everything else.",
            "muted",
        )
        super().__init__(
            parent,
            "Keyboard shortcuts",
            row(*columns, spacing=40),
            moving,
            accept="Close",
            cancel="",
        )
        self.setMinimumWidth(self.sizeHint().width())


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(56, 56))
        purpose = label(f"Version {__version__}\nThe last call on a daily word puzzle.")
        credits = form(*((name, label(text, "muted", wrap=True)) for name, text in _CREDITS))
        notices = label(f"The full notices are in {_NOTICES}.", "muted")
        super().__init__(
            parent,
            "About Handcap",
            row(icon, (purpose, 1), spacing=14),
            credits,
            notices,
            accept="Close",
            cancel="",
        )
        self.setMinimumWidth(660)
