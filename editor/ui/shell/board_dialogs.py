"""The dialogs that generate boards, type one in, and change a board's date."""

import datetime as dt
from collections.abc import Callable, Container, Sequence

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

from editor.desk.core.days import LONGEST_RUN
from editor.desk.core.desk import Desk
from editor.desk.core.review import Review
from editor.desk.proposals import proposing
from editor.desk.session import EditorSession
from editor.games.protocol import Mode
from editor.messages.errors import BadInput, HandcapError
from editor.messages.phrases import counted, full_day
from editor.store.puzzles import Slot
from editor.ui.shell.controller import Controller
from editor.ui.widgets.basic import column, row
from editor.ui.widgets.dialogs import Dialog, form
from editor.ui.widgets.fields import DateField


class DaysAndModes:
    """The rows of a form in which a run of days and some modes are chosen."""

    def __init__(
        self, start: dt.date, days: int, offered: Sequence[Mode], ticked: Container[str]
    ) -> None:
        self.start = DateField(start)
        self.days = QSpinBox(minimum=1, maximum=LONGEST_RUN, value=days)
        self.boxes = {mode.name: QCheckBox(mode.label.replace("&", "&&")) for mode in offered}
        for name, box in self.boxes.items():
            box.setChecked(name in ticked)
        boxes = column(*self.boxes.values(), margins=(0, 4, 0, 0))
        self.form = form(("&From", self.start), ("&Days", self.days), ("Modes", boxes))

    def on_change(self, slot: Callable[[], object]) -> None:
        toggles = (box.toggled for box in self.boxes.values())
        for changed in (self.start.changed, self.days.valueChanged, *toggles):
            changed.connect(slot)

    def chosen(self) -> tuple[dt.date, int, list[str]]:
        """The first day, the number of days, and the modes. Raises BadInput."""
        modes = [name for name, box in self.boxes.items() if box.isChecked()]
        if not modes:
            raise BadInput("usage", "Choose at least one mode.")
        return self.start.day, self.days.value(), modes


class GenerateDialog(Dialog):
    """Asks which days and modes to generate boards for, and counts the boards as they change."""

    def __init__(
        self,
        parent: QWidget,
        controller: Controller,
        session: EditorSession,
        start: dt.date | None = None,
        days: int = proposing.A_WEEK,
        modes: Sequence[str] = (),
    ) -> None:
        desk = self._desk = session.desk
        self._slots: list[Slot] = []
        start = start or proposing.first_gap(desk, desk.settings.modes)
        self.fields = DaysAndModes(start, days, desk.modes, modes or desk.settings.modes)
        super().__init__(parent, "Generate boards", self.fields.form, accept="Generate")
        self.fields.on_change(self._count)
        self.accepted.connect(lambda: controller.generate(self._slots))
        self._count()

    def _count(self) -> None:
        try:
            self._slots = proposing.open_slots(self._desk, *self.fields.chosen())
        except HandcapError as error:
            self.say(error.message, blocks=True)
            return
        boards = counted(len(self._slots), "board")
        text = f"{boards} will be generated. Existing boards are left alone."
        self.say(text, blocks=not self._slots, is_error=False)


def _example_mode(desk: Desk) -> str:
    """Returns the mode that fits the first game's example board, such as Classic for a grid."""
    first = desk.modes[0].name
    return proposing.mode_that_fits(desk, desk.catalog.game(first).prompt.example, first)


class AddDialog(Dialog):
    """Takes a typed board, checks it at each keystroke, and adds it to the queue."""

    def __init__(self, parent: QWidget, controller: Controller, session: EditorSession) -> None:
        desk = self._desk = session.desk
        self._review: Review | None = None
        self._modes = [mode.name for mode in desk.modes]
        mode = session.shown.review.mode if session.shown else _example_mode(desk)
        self.letters = QLineEdit(maxLength=200)
        self.mode = QComboBox()
        self.mode.addItems([desk.catalog.label(name) for name in self._modes])
        self.mode.setCurrentIndex(self._modes.index(mode))
        self.date = DateField(proposing.first_gap(desk, [mode]))
        self.undated = QCheckBox("&No date yet")
        fields = self._fields = form(
            ("&Letters", self.letters),
            ("&Mode", self.mode),
            ("Date", row((self.date, 1), self.undated, spacing=14)),
        )
        super().__init__(parent, "Type in a board", fields, accept="Add to the queue")
        self.undated.toggled.connect(self.date.setDisabled)
        self.letters.textEdited.connect(self._find_mode)
        for changed in (
            self.letters.textChanged,
            self.mode.currentIndexChanged,
            self.date.changed,
            self.undated.toggled,
        ):
            changed.connect(self._check)
        self.accepted.connect(lambda: controller.run(self._add, opens_another_board=True))
        self._check()

    def _find_mode(self, letters: str) -> None:
        mode = proposing.mode_that_fits(self._desk, letters, self._modes[self.mode.currentIndex()])
        self.mode.setCurrentIndex(self._modes.index(mode))

    def _check(self) -> None:
        """Reads the fields, and either describes the board or says what is wrong with it."""
        mode = self._modes[self.mode.currentIndex()]
        prompt = self._desk.catalog.game(mode).prompt
        caption = self._fields.labelForField(self.letters)
        caption.setProperty("text", f"&{prompt.label}")
        self.letters.setPlaceholderText(prompt.example)
        if not self.letters.text():
            self.say(prompt.advice, blocks=True, is_error=False)
            return
        try:
            day = None if self.undated.isChecked() else self.date.day
            fields = proposing.typed_fields(self._desk, mode, self.letters.text())
            self._review = proposing.typed_review(self._desk, mode, fields, day)
            self._review.game.admit(self._review.board, self._desk.context)
        except HandcapError as error:
            self.say(error.message, blocks=True)
        else:
            self.say(self._desk.evaluate(self._review).short_description)

    def _add(self, session: EditorSession) -> str:
        assert self._review is not None
        session.add(self._review)
        return "Added to the queue."


class DateDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, session: EditorSession) -> None:
        self._desk, self._review = session.desk, session.open_board.review
        self.date = DateField(
            self._review.date or proposing.first_gap(self._desk, [self._review.mode])
        )
        super().__init__(parent, "Change the date", self.date, accept="Change the date")
        self.date.changed.connect(self._describe)
        self.accepted.connect(
            lambda: controller.run(lambda session: session.set_date(self.date.day))
        )
        self._describe()

    def _describe(self) -> None:
        try:
            day = self.date.day
        except HandcapError as error:
            self.say(error.message, blocks=True)
            return
        mode = self._review.mode
        name = self._desk.catalog.label(mode)
        if self._desk.is_taken(day, mode):
            self.say(
                f"{full_day(day)} already has an approved {name}. Choose another day.", blocks=True
            )
        else:
            self.say(f"{full_day(day)} is free: it has no approved {name}.")
