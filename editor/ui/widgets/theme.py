"""The window's colours and fonts, in light and dark. The choice is kept on the QApplication."""

from collections.abc import Iterable
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from editor.store.preferences import Theme
from editor.system.locations import bundled

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_Role = QPalette.ColorRole


class Colours(NamedTuple):
    """A theme's colours. The style sheet uses them by these names, as in `$accent`."""

    window: str
    sidebar: str
    surface: str
    hover: str
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    accent_soft: str
    on_accent: str
    warning: str
    warning_soft: str
    danger: str
    danger_soft: str


LIGHT = Colours(
    window="#f7f7fa",
    sidebar="#efeff4",
    surface="#ffffff",
    hover="#f0f1f6",
    line="#e0e1e9",
    edge="#cfd1dc",
    text="#1c1e27",
    muted="#5f6475",
    faint="#9a9eae",
    accent="#4b55cf",
    accent_hover="#3f48b8",
    accent_soft="#e3e5fb",
    on_accent="#ffffff",
    warning="#96580a",
    warning_soft="#fcf3df",
    danger="#b92c38",
    danger_soft="#fdecee",
)
DARK = Colours(
    window="#191a21",
    sidebar="#14151b",
    surface="#22242d",
    hover="#2b2d38",
    line="#30323e",
    edge="#444756",
    text="#e9eaf0",
    muted="#a1a6b7",
    faint="#6d7284",
    accent="#98a1ff",
    accent_hover="#adb4ff",
    accent_soft="#32365c",
    on_accent="#14152b",
    warning="#eab560",
    warning_soft="#352c1a",
    danger="#ff8d95",
    danger_soft="#3d2227",
)

STYLE = "Fusion"


def _app() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def colours() -> Colours:
    """The colours of the theme that is in force."""
    return DARK if _app().property("is_dark") else LIGHT


def colour(name: str) -> QColor:
    """One of the theme's colours, by the name of its field in `Colours`."""
    return QColor(getattr(colours(), name))


def font(pixels: float, *, bold: bool = False) -> QFont:
    sized = QFont("Inter")
    sized.setPixelSize(max(round(pixels), 1))
    sized.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    sized.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return sized


def text_width(texts: Iterable[str], pixels: float) -> int:
    """The width of the widest of these texts, in bold."""
    return max(map(QFontMetrics(font(pixels, bold=True)).horizontalAdvance, texts))


def blend(first: str, second: str, share_of_second: float) -> QColor:
    """Mixes two colours. A share of 0 gives the first, and 1 gives the second."""
    a, b = QColor(first), QColor(second)
    pairs = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    red, green, blue = (round(x + (y - x) * share_of_second) for x, y in pairs)
    return QColor(red, green, blue)


def add_fonts() -> None:
    """Loads the bundled font, which keeps the layout the same on every computer."""
    for face in sorted(bundled("resources/fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(face))


def install(app: QApplication) -> None:
    """Sets the app's font, and applies the theme again when the system turns light or dark."""
    add_fonts()
    app.setFont(font(13))
    app.styleHints().colorSchemeChanged.connect(lambda: choose(app.property("theme") or "system"))


def choose(choice: Theme) -> None:
    """Applies a theme to every window."""
    app = _app()
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    app.setProperty("theme", choice)
    app.setProperty("is_dark", choice == "dark" or (choice == "system" and system_is_dark))
    app.setPalette(_palette(colours()))
    style = Template(bundled("resources/style.qss").read_text("utf-8"))
    app.setStyleSheet(
        style.substitute(colours()._asdict(), icons=bundled("resources/icons").as_posix())
    )


def _palette(scheme: Colours) -> QPalette:
    """Makes Qt's palette, which colours whatever the style sheet does not."""
    palette = QPalette(QColor(scheme.surface), QColor(scheme.window))
    text_roles = (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)
    for role in text_roles:
        palette.setColor(role, QColor(scheme.text))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(scheme.faint))
    other_roles = {
        _Role.Base: scheme.surface,
        _Role.ToolTipBase: scheme.surface,
        _Role.AlternateBase: scheme.hover,
        _Role.PlaceholderText: scheme.muted,
        _Role.Highlight: scheme.accent,
        _Role.Link: scheme.accent,
        _Role.Accent: scheme.accent,
        _Role.HighlightedText: scheme.on_accent,
    }
    for role, value in other_roles.items():
        palette.setColor(role, QColor(value))
    return palette
