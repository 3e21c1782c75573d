"""The modes in the Settings dialog: which are generated, their bands, and a way to their rules."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QScrollArea, QSpinBox, QWidget

from editor.games.catalog import Catalog
from editor.games.grid.settings import GridSettings
from editor.games.models import table_of
from editor.games.protocol import WIDEST_BAND, Band, Mode
from editor.store.settings import Settings
from editor.ui.games.grid.mode_dialog import ModeDialog
from editor.ui.widgets.basic import STRETCH, Button, column, frame, label, named, row


class ModeList(QWidget):
    """A row for each mode. Nothing is saved here: `wanted` gives the settings as edited."""

    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        super().__init__()
        self._catalog, self._settings = catalog, settings
        self.is_on: dict[str, QCheckBox] = {}
        self.bands: dict[str, tuple[QSpinBox, QSpinBox]] = {}
        self.rules: dict[str, Button] = {}
        self._rows = named(QScrollArea(widgetResizable=True), "Modes")
        self._rows.setFrameShape(QScrollArea.Shape.NoFrame)
        self.add = Button("Add a &mode…", partial(self._edit, ""))
        self.setLayout(column((self._rows, 1), row(self.add, STRETCH)))
        self._show()

    @property
    def _grid(self) -> GridSettings:
        return table_of(GridSettings, self._settings.games)

    def wanted(self) -> Settings:
        grid, bands = self._grid, {}
        for name, (low, high) in self.bands.items():
            band = Band(low.value(), high.value())
            if band == self._catalog.modes[name].band:
                continue
            if name in grid.modes and name not in self._settings.bands:
                grid = grid.with_mode(name, band=band)
            else:
                bands[name] = band
        modes = tuple(name for name, box in self.is_on.items() if box.isChecked())
        return self._settings.changed(modes=modes, bands=bands).with_table(grid)

    def _edit(self, name: str) -> None:
        self._settings = self.wanted()
        dialog = ModeDialog(self, self._grid, name)

        def take() -> None:
            modes = (*self._settings.modes, dialog.name) if not name else self._settings.modes
            self._settings = self._settings.changed(modes=modes).with_table(dialog.settings)
            self._show()
            self.rules.get(dialog.name, self.add).setFocus()

        dialog.ask(take)

    def _show(self) -> None:
        self._catalog = self._catalog.configured(self._settings.games)
        self.is_on, self.bands, self.rules = {}, {}, {}
        rows = QGridLayout()
        for place, heading in enumerate(("Generate", "Fewest listed", "Most listed")):
            rows.addWidget(label(heading, "muted"), 0, place)
        for line, mode in enumerate(self._catalog.modes.values(), 1):
            for place, widget in enumerate(self._row(mode)):
                rows.addWidget(widget, line, place)
        content = frame(column(rows, STRETCH, margins=(0, 0, 4, 0)))
        self._rows.setWidget(content)
        hint, bar = content.sizeHint(), self._rows.verticalScrollBar().sizeHint().width()
        self._rows.setMinimumSize(hint.width() + bar, min(hint.height(), 340))

    def _row(self, mode: Mode) -> list[QWidget]:
        name = mode.name
        self.is_on[name] = QCheckBox(mode.label.replace("&", "&&"))
        self.is_on[name].setChecked(name in self._settings.modes)
        widgets: list[QWidget] = [self.is_on[name]]
        if band := self._settings.bands.get(name, mode.band):
            low, high = (
                named(QSpinBox(minimum=1, maximum=WIDEST_BAND), f"{end} listed on {mode.label}")
                for end in ("Fewest", "Most")
            )
            low.setValue(band.low)
            high.setValue(band.high)
            self.bands[name] = low, high
            widgets += low, high
        if name in self._grid.in_force:
            button = Button("Rules…", partial(self._edit, name))
            self.rules[name] = named(button, f"The rules of {mode.label}")
            widgets.append(button)
        return widgets
