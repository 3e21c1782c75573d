"""The settings: a person's own, and those that the team shares."""

from typing import get_args

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from editor.desk.session import EditorSession
from editor.games.protocol import DIFFICULTIES
from editor.messages.phrases import WEEKDAYS
from editor.store.preferences import Theme, load_preferences, update_preferences
from editor.store.settings import LONGEST_LOOK_AHEAD, Curve, Settings
from editor.ui.games.mode_list import ModeList
from editor.ui.shell.action_dialog import ActionDialog
from editor.ui.shell.controller import Controller
from editor.ui.widgets import theme
from editor.ui.widgets.basic import STRETCH, column, label, row
from editor.ui.widgets.dialogs import form
from editor.ui.widgets.fields import Choice
from editor.words.verdict import Strictness

_THEMES: tuple[Theme, ...] = get_args(Theme)
_STRICTNESS = {
    Strictness.STRICT: "Strict: only the best-known words",
    Strictness.EVERYDAY: "Everyday: any adult would know it",
    Strictness.BROAD: "Broad: a well-read player would know it",
}


class SettingsDialog(ActionDialog):
    """Saves a person's name and theme in their preferences, and all the rest in handcap.toml."""

    def __init__(self, parent: QWidget, controller: Controller, session: EditorSession) -> None:
        desk = session.desk
        self._make_personal_fields(desk.editor)
        self._make_shared_fields(desk.settings)
        self.curve = [Choice(f"Difficulty on {day}") for day in WEEKDAYS]
        for choice, difficulty in zip(self.curve, desk.settings.curve.week, strict=True):
            choice.offer({name: name.title() for name in DIFFICULTIES}, difficulty)
        self.modes = ModeList(desk.catalog, desk.settings)
        top = row((column(self._form(), STRETCH), 1), self.modes, spacing=32)
        curve = column(label("The weekly difficulty curve", "caption"), self._week(), spacing=6)
        super().__init__(parent, controller, "Settings", top, curve, accept="Save")
        self.setMinimumWidth(860)

    def _make_personal_fields(self, current_name: str) -> None:
        preferences = load_preferences()
        self.name = QLineEdit(preferences.editor, placeholderText=current_name, maxLength=100)
        self.theme = QComboBox()
        self.theme.addItems(["Follow the system", "Light", "Dark"])
        self.theme.setCurrentIndex(_THEMES.index(preferences.theme))

    def _make_shared_fields(self, settings: Settings) -> None:
        self.strictness = QComboBox()
        self.strictness.addItems(list(_STRICTNESS.values()))
        self.strictness.setCurrentIndex(list(_STRICTNESS).index(settings.strictness))
        self.look_ahead = QSpinBox(
            maximum=LONGEST_LOOK_AHEAD, value=settings.look_ahead_days, suffix=" days ahead"
        )
        self.sign_off = QCheckBox("Kids boards need the &producer's sign-off")
        self.sign_off.setChecked(settings.require_sign_off)
        self.listed_only = QCheckBox("Clean &bonus words need no mark")
        self.listed_only.setChecked(settings.sign_off_covers == "listed")
        self.learn = QCheckBox("Suggestions follow the team's own &decisions")
        self.learn.setChecked(settings.learn)
        self.dictionary = QLineEdit(settings.dictionary_url, maxLength=300, cursorPosition=0)
        self.published = QLineEdit(
            settings.published, placeholderText="A folder, or a web address", cursorPosition=0
        )

    def _form(self) -> QFormLayout:
        fields = form(
            ("Your &name", self.name),
            ("Ligh&t or dark", self.theme),
            ("&Listed words", self.strictness),
            ("Learning", self.learn),
            ("Look words &up at", self.dictionary),
            ("&Games fetch", self.look_ahead),
            ("Served &from", self.published),
            ("Sign-off", self.sign_off),
            ("", self.listed_only),
        )
        shared = label("Shared with this workspace, in handcap.toml", "caption")
        shared.setContentsMargins(0, 10, 0, 0)
        fields.insertRow(2, shared)  # after the name and the colours
        fields.insertRow(0, label("Yours alone", "caption"))
        return fields

    def _week(self) -> QGridLayout:
        week = QGridLayout()
        for position, (day, choice) in enumerate(zip(WEEKDAYS, self.curve, strict=True)):
            choice.setMinimumWidth(100)
            week.addWidget(label(day, "muted"), 0, position)
            week.addWidget(choice, 1, position)
        return week

    def act(self, session: EditorSession) -> str:
        wanted = self.modes.wanted().changed(
            strictness=list(_STRICTNESS)[self.strictness.currentIndex()],
            require_sign_off=self.sign_off.isChecked(),
            sign_off_covers="listed" if self.listed_only.isChecked() else "all",
            learn=self.learn.isChecked(),
            dictionary_url=self.dictionary.text(),
            published=self.published.text(),
            curve=Curve.of([choice.value for choice in self.curve]),
            look_ahead_days=self.look_ahead.value(),
        )
        session.change_settings(wanted)
        choice = _THEMES[self.theme.currentIndex()]
        theme.choose(choice)
        update_preferences(editor=self.name.text().strip(), theme=choice)
        return "Settings saved."
