"""Draws the rows of the reading view. Every colour comes with a shape that means the same."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from unriddle.gui.state import letters
from unriddle.gui.state.document import Document
from unriddle.gui.theme import Appearance
from unriddle.gui.views.reading_layout import MARK_WIDTH, Cell, ReadingLayout
from unriddle.gui.widgets import glyph
from unriddle.solver.plaintext import UNASSIGNED

CENTRE = Qt.AlignmentFlag.AlignCenter
LONGEST_LABEL = 8
"""Longer symbol names are squeezed, so that one of them does not widen every cell."""


class Metrics:
    """The fonts and the size of a cell."""

    def __init__(self, appearance: Appearance, longest_label: int) -> None:
        self.symbol = appearance.font(1.1 if longest_label == 1 else 0.9, fixed=True)
        self.letter = appearance.font(1.35, fixed=True, bold=True)
        self.doubtful = appearance.font(1.35, fixed=True)
        self.doubtful.setItalic(True)
        self.flag = appearance.font(0.8, bold=True)
        symbol, letter = QFontMetricsF(self.symbol), QFontMetricsF(self.letter)
        label = symbol.horizontalAdvance("0") * (min(longest_label, LONGEST_LABEL) + 0.7)
        self.width = round(max(label, letter.horizontalAdvance("0") * 2.2))
        self.top = round(symbol.capHeight() * 2)
        self.height = self.top + round(letter.capHeight() * 2)
        self.pitch = round(self.height * 1.16)


def draw_fitted(painter: QPainter, box: QRectF, text: str, font: QFont) -> None:
    """Centre a text in a box, smaller if it would not fit."""
    if len(text) > 1 and (width := QFontMetricsF(font).horizontalAdvance(text)) > box.width():
        font = QFont(font)
        font.setPointSizeF(font.pointSizeF() * max(0.45, box.width() / width))
    painter.setFont(font)
    painter.drawText(box, CENTRE, text)


class RowPainter:
    """Lasts for one paint event."""

    def __init__(
        self, painter: QPainter, document: Document, appearance: Appearance, metrics: Metrics
    ) -> None:
        assert document.puzzle is not None
        self._painter, self._document, self._metrics = painter, document, metrics
        self._colours = appearance.colours
        self._labels = document.puzzle.labels
        self._known = document.work.constraints
        self._twice = letters.used_twice(document)
        selection = document.selection
        self._span = selection.positions
        self._lit = set(selection.symbols) if len(self._span) <= 1 else set()
        self._kin = selection.letter
        if len(self._lit) == 1:
            self._kin = document.key.get(selection.symbols[0])

    def draw(self, layout: ReadingLayout, row: int, left: float, top: float) -> None:
        size, cell = self._metrics, None
        for cell in layout.cells(row):
            box = QRectF(left + cell.column * size.width, top, size.width, size.height)
            self._marks(cell.before, box.left() - len(cell.before) * MARK_WIDTH * size.width, top)
            self._cell(cell, box)
        if cell is not None:
            self._marks(layout.trailing(cell.position + 1), box.right(), top)
        else:
            self._painter.setPen(QColor(self._colours.muted))
            self._painter.setFont(size.symbol)
            box = QRectF(left, top, layout.columns * size.width, size.height)
            flags = CENTRE | Qt.TextFlag.TextWordWrap
            self._painter.drawText(box, flags, layout.cleartext(row) or "⁂")

    def _marks(self, marks: str, left: float, top: float) -> None:
        size = self._metrics
        width = MARK_WIDTH * size.width
        for at, mark in enumerate(marks):
            if not mark.isspace():
                self._painter.setPen(QColor(self._colours.text))
                box = QRectF(left + at * width, top + size.top, width, size.height - size.top)
                draw_fitted(self._painter, box, mark, size.letter)

    def _cell(self, cell: Cell, box: QRectF) -> None:
        symbol = self._labels[cell.position]
        focused = cell.position == self._document.selection.cursor
        self._backdrop(cell.position, symbol, box, focused)
        self._painter.setPen(QColor(self._colours.on_accent if focused else self._colours.muted))
        above = QRectF(box.left(), box.top() + 1, box.width(), self._metrics.top)
        draw_fitted(self._painter, above, symbol, self._metrics.symbol)
        self._letter(cell.position, symbol, box.adjusted(0, self._metrics.top, 0, -2), focused)

    def _backdrop(self, position: int, symbol: str, box: QRectF, focused: bool) -> None:
        colours = self._colours
        if focused:
            fill, pen = colours.accent, QPen(QColor(colours.accent))
        elif symbol in self._lit or position in self._span:
            fill, pen = colours.accent_tint, QPen(QColor(colours.accent))
        elif self._kin is not None and self._document.key.get(symbol) == self._kin:
            fill, pen = colours.second_tint, QPen(QColor(colours.second), 1, Qt.PenStyle.DashLine)
        else:
            return
        self._painter.setPen(pen)
        self._painter.setBrush(QColor(fill))
        self._painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, 0.5), 4, 4)

    def _letter(self, position: int, symbol: str, box: QRectF, focused: bool) -> None:
        document, colours, painter = self._document, self._colours, self._painter
        meaning = document.meaning_at(position)
        text, font, colour, flag = glyph(meaning), self._metrics.letter, colours.text, ""
        odds = letters.probability(document, symbol)
        wrong = letters.is_wrong(document, symbol)
        if position in self._known.corrections:
            text, colour, wrong = f"[{text.strip('[]')}]", colours.accent, False
        elif wrong or meaning in self._twice:
            colour, flag = colours.alarm, "" if wrong else "!"
        elif odds is not None and odds < letters.DOUBTFUL:
            font, colour, flag = self._metrics.doubtful, colours.second, "?"
        ink = QColor(colours.on_accent if focused else colour)
        painter.setPen(ink)
        draw_fitted(painter, box, text, font)
        if flag:
            corner = QRectF(box.right() - box.width() / 4 - 1, box.top(), box.width() / 4, 0)
            painter.setFont(self._metrics.flag)
            painter.drawText(corner, Qt.TextFlag.TextDontClip | Qt.AlignmentFlag.AlignHCenter, flag)
        bar = QRectF(box.left() + 4, box.bottom() - 2, box.width() - 8, 2)
        if wrong:
            painter.setPen(QPen(ink, 1.5))
            painter.drawLine(bar.topLeft(), QPointF(bar.right(), box.top() + 3))
        elif symbol in self._known.locks:
            painter.fillRect(bar, ink if focused else QColor(colours.accent))
        elif meaning == UNASSIGNED:
            painter.fillRect(bar.adjusted(0, 1, 0, 0), ink if focused else QColor(colours.line))
