"""The Settings dialog's list of modes: which are generated, their bands, and their rules."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea, QSpinBox, QWidget

from editor.games.catalog import Catalog
from editor.games.grid.settings import GridSettings
from editor.games.models import table_of
from editor.games.protocol import WIDEST_BAND, Band, Mode, read_band
from editor.messages.errors import errors_about
from editor.store.settings import Settings
from editor.ui.games.grid.mode_dialog import ModeDialog
from editor.ui.widgets.basic import STRETCH, Button, column, frame, label, named, row

_MOST_HEIGHT = 340  # in pixels; a longer list scrolls


class ModeList(QWidget):
    """A row for each mode. Nothing is saved here: `wanted` returns the settings as edited."""

    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        super().__init__()
        self._catalog = catalog
        self._settings = settings
        # The widgets of each row, by the mode's name.
        self.is_on: dict[str, QCheckBox] = {}
        self.bands: dict[str, tuple[QSpinBox, QSpinBox]] = {}
        self.rules: dict[str, Button] = {}
        self._rows = named(QScrollArea(widgetResizable=True), "Modes")
        self._rows.setFrameShape(QScrollArea.Shape.NoFrame)
        self.add = Button("Add a &mode…", partial(self._edit_rules, ""))
        self.setLayout(column((self._rows, 1), row(self.add, STRETCH)))
        self._build_rows({})

    @property
    def _grid(self) -> GridSettings:
        return table_of(GridSettings, self._settings.games)

    def wanted(self) -> Settings:
        """Returns the settings as edited. Raises BadInput if a band's numbers are back to front."""
        grid = self._grid
        for name, band in self._edited_bands().items():
            with errors_about(name):
                grid = grid.with_band(name, read_band(band))
        return self._settings.changed(modes=self._ticked_modes()).with_table(grid)

    def _ticked_modes(self) -> tuple[str, ...]:
        return tuple(name for name, box in self.is_on.items() if box.isChecked())

    def _edited_bands(self) -> dict[str, Band]:
        """The bands that differ from those in the settings. They have not been checked."""
        shown = {name: Band(low.value(), high.value()) for name, (low, high) in self.bands.items()}
        modes = self._grid.in_force
        return {name: band for name, band in shown.items() if band != modes[name].band}

    def _edit_rules(self, name: str) -> None:
        """Opens the dialog for a mode's rules, or for a new mode if `name` is empty."""
        dialog = ModeDialog(self, self._grid, name)

        def apply() -> None:
            edited_bands = self._edited_bands()
            modes = self._ticked_modes()
            if not name:
                modes += (dialog.name,)
            self._settings = self._settings.changed(modes=modes).with_table(dialog.settings)
            self._build_rows(edited_bands)
            self.rules.get(dialog.name, self.add).setFocus()

        dialog.ask(apply)

    def _build_rows(self, edited_bands: dict[str, Band]) -> None:
        self._catalog = self._catalog.configured(self._settings.games)
        self.is_on = {}
        self.bands = {}
        self.rules = {}
        table = QGridLayout()
        for position, heading in enumerate(("Generate", "Fewest listed", "Most listed")):
            table.addWidget(label(heading, "muted"), 0, position)
        for line, mode in enumerate(self._catalog.modes.values(), 1):
            for position, widget in enumerate(self._row(mode, edited_bands.get(mode.name))):
                table.addWidget(widget, line, position)
        content = frame(column(table, STRETCH, margins=(0, 0, 4, 0)))
        self._rows.setWidget(content)
        size = content.sizeHint()
        scroll_bar_width = self._rows.verticalScrollBar().sizeHint().width()
        self._rows.setMinimumSize(size.width() + scroll_bar_width, min(size.height(), _MOST_HEIGHT))

    def _row(self, mode: Mode, edited_band: Band | None) -> list[QWidget]:
        """Makes a mode's widgets. Only a grid mode has a band and rules."""
        name = mode.name
        self.is_on[name] = QCheckBox(mode.label.replace("&", "&&"))
        self.is_on[name].setChecked(name in self._settings.modes)
        if name not in self._grid.in_force:
            return [self.is_on[name]]
        band = edited_band or self._grid.in_force[name].band
        low = _count_box(f"Fewest listed on {mode.label}", band.low)
        high = _count_box(f"Most listed on {mode.label}", band.high)
        self.bands[name] = low, high
        button = Button("Rules…", partial(self._edit_rules, name))
        self.rules[name] = named(button, f"The rules of {mode.label}")
        return [self.is_on[name], low, high, button]


def _count_box(accessible_name: str, count: int) -> QSpinBox:
    box = named(QSpinBox(minimum=1, maximum=WIDEST_BAND), accessible_name)
    box.setValue(count)
    return box
