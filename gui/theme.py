"""Colours, type sizes and zoom."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from unriddle.gui.preferences import Preferences
from unriddle.resources import FOLDER

ICONS = FOLDER / "icons"
THEMES = ("system", "light", "dark")
ZOOM_STEP = 1.15
ZOOM_LIMITS = (-3, 7)


@dataclass(frozen=True)
class Colours:
    """Blue against amber, which the common kinds of colour blindness leave distinct."""

    window: str
    card: str
    band: str
    line: str
    text: str
    muted: str
    accent: str
    accent_tint: str
    on_accent: str
    second: str
    second_tint: str
    alarm: str
    alarm_tint: str


LIGHT = Colours(
    window="#f1f2f5",
    card="#ffffff",
    band="#f4f5f8",
    line="#d9dce3",
    text="#1b2130",
    muted="#5f6878",
    accent="#2a62c9",
    accent_tint="#dfeafc",
    on_accent="#ffffff",
    second="#935a00",
    second_tint="#fdf0d2",
    alarm="#b5301c",
    alarm_tint="#fce6e1",
)
DARK = Colours(
    window="#15181e",
    card="#1f232c",
    band="#272c37",
    line="#383e4b",
    text="#e7eaf0",
    muted="#a3acbb",
    accent="#82b1ff",
    accent_tint="#283b5c",
    on_accent="#0d1a30",
    second="#f2bd5c",
    second_tint="#453819",
    alarm="#ff9482",
    alarm_tint="#4b2723",
)


def app_icon() -> QIcon:
    return QIcon(str(ICONS / "unriddle.svg"))


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.card), QColor(colours.window))
    for colour, roles in (
        (colours.card, [role.Base, role.ToolTipBase]),
        (colours.window, [role.AlternateBase]),
        (colours.text, [role.Text, role.WindowText, role.ButtonText, role.ToolTipText]),
        (colours.muted, [role.PlaceholderText]),
        (colours.accent, [role.Highlight, role.Link, role.Accent]),
        (colours.on_accent, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.muted))
    return palette


class Appearance(QObject):
    """The theme and zoom in force. Painted views take their colours and fonts from it."""

    changed = Signal()

    def __init__(self, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self._preferences = preferences
        self.colours = LIGHT
        self._apply()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)

    @property
    def scale(self) -> float:
        return ZOOM_STEP**self._preferences.zoom

    def font(self, size: float = 1.0, *, fixed: bool = False, bold: bool = False) -> QFont:
        """A zoomed font, `size` times as large as the desktop's."""
        font = QApplication.font()
        points = font.pointSizeF() * size * self.scale
        if fixed:
            font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(points)
        font.setBold(bold)
        return font

    def choose_theme(self, theme: str) -> None:
        self._preferences.theme = theme
        self._apply()

    def zoom(self, steps: int) -> None:
        """Zoom in or out; no steps go back to the actual size."""
        least, most = ZOOM_LIMITS
        level = self._preferences.zoom + steps if steps else 0
        self._preferences.zoom = max(least, min(most, level))
        self.changed.emit()

    def _apply(self) -> None:
        theme = self._preferences.theme
        dark_desktop = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colours = DARK if theme == "dark" or (theme == "system" and dark_desktop) else LIGHT
        points = QApplication.font().pointSizeF()
        sheet = Template((FOLDER / "window.qss").read_text("utf-8"))
        style = sheet.substitute(
            asdict(self.colours),
            icons=ICONS.as_posix(),
            large=f"{points * 1.2:.1f}pt",
            huge=f"{points * 2.1:.1f}pt",
        )
        application = QApplication.instance()
        if isinstance(application, QApplication) and application.styleSheet() != style:
            application.setPalette(_palette(self.colours))
            application.setStyleSheet(style)
        self.changed.emit()
