"""The dialog that adds a grid mode, or changes the rules of one."""

import re

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from editor.games.catalog import Catalog
from editor.games.grid.modes import MODES, SHORTEST_WORDS, SIZES, GridMode
from editor.games.grid.settings import LONGEST_LABEL, MOST_POINTS, GridSettings
from editor.messages.errors import HandcapError
from editor.ui.widgets.basic import STRETCH, Button, label, named, row, styled
from editor.ui.widgets.dialogs import Dialog, form
from editor.ui.widgets.fields import Choice
from editor.words.verdict import Audience, ReadingLevel

_EFFECT = (
    "These rules apply to boards that are not yet approved. "
    "An approved puzzle keeps the rules that it was approved with."
)


def _points_box(verdict: str, points: int, minimum: int) -> QSpinBox:
    box = QSpinBox(minimum=minimum, maximum=MOST_POINTS, value=points, suffix=f" if {verdict}")
    return named(box, f"Points per letter if {verdict}")


class ModeDialog(Dialog):
    """Edits one mode, or a new one if `name` is empty. `settings` then holds the result."""

    def __init__(self, parent: QWidget, settings: GridSettings, name: str = "") -> None:
        self.settings = settings
        self.name = name
        mode = settings.in_force[name] if name else GridMode.usual("", "", SIZES[-1])
        self.label = QLineEdit(mode.label, placeholderText="Big", maxLength=LONGEST_LABEL)
        self.sides = Choice("Size")
        self.sides.offer({size: f"{size} × {size}" for size in SIZES}, mode.size)
        self.audience = Choice("Audience")
        self.audience.offer({audience: audience.title() for audience in Audience}, mode.audience)
        self.level = Choice("Reading level")
        levels = {level: f"{level.title()}: ages {level.ages}" for level in ReadingLevel}
        self.level.offer(levels, mode.reading_level)
        self.audience.currentIndexChanged.connect(self._enable_level)
        self._enable_level()
        self.min_length = QSpinBox(
            minimum=SHORTEST_WORDS[0],
            maximum=SHORTEST_WORDS[-1],
            value=mode.min_length,
            suffix=" letters",
        )
        tiles = " ".join(mode.tiles).upper()
        self.tiles = QLineEdit(tiles, placeholderText="None. For example: QU TH", maxLength=120)
        self.points = {
            "listed": _points_box("listed", mode.points.listed, minimum=1),
            "bonus": _points_box("bonus", mode.points.bonus, minimum=0),
        }
        fields = form(
            ("&Name", self.label),
            ("&Size", self.sides),
            ("Shortest &word", self.min_length),
            ("&Tiles of several letters", self.tiles),
            ("Points per letter", row(*self.points.values())),
            ("&Audience", self.audience),
            ("Reading &level", self.level),
        )
        remove_text = "Use the built-in rules" if name in MODES else "Remove this mode"
        self.remove = Button(remove_text, self._remove)
        body = label(_EFFECT, "muted", wrap=True), fields, row(self.remove, STRETCH)
        title = f"The rules of {mode.label}" if name else "Add a mode"
        super().__init__(parent, title, *body, accept="Done" if name else "Add")
        self.remove.setVisible(settings.reset(name) != settings)

    def _enable_level(self) -> None:
        self.level.setEnabled(self.audience.value == Audience.KIDS)

    def accept(self) -> None:
        try:
            name = self.name or self.settings.name_for(self.label.text())
            settings = self.settings.with_rules(
                name,
                label=self.label.text(),
                size=self.sides.value,
                min_length=self.min_length.value(),
                tiles=re.findall(r"[^\s,;\[\]]+", self.tiles.text()),
                points={kind: box.value() for kind, box in self.points.items()},
                audience=self.audience.value,
                reading_level=self.level.value if self.level.isEnabled() else None,
            )
            Catalog().configured([settings])  # Refuses the name of another game's mode.
        except HandcapError as error:
            self.say(error.message)
            styled(self.remark, "error")
        else:
            self.settings = settings
            self.name = name
            super().accept()

    def _remove(self) -> None:
        self.settings = self.settings.reset(self.name)
        super().accept()
