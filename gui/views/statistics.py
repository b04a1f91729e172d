"""A cipher's statistics."""

from html import escape

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser

from unriddle.gui.state.document import Document
from unriddle.gui.theme import Appearance
from unriddle.solver.analysis.statistics import Statistics, statistics

MOST_FREQUENCIES = 200
BAR_SPACES = 80


class StatisticsView(QTextBrowser):
    def __init__(self, document: Document, appearance: Appearance) -> None:
        super().__init__()
        self._document, self._appearance = document, appearance
        self._shown: object = None
        self.setAccessibleName("Statistics")
        document.edited.connect(self._refresh)
        appearance.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        document, look = self._document, self._appearance
        wanted = (document.cipher, len(document.work.constraints.locks), look.colours, look.scale)
        if self.isVisible() and wanted != self._shown:
            self._shown = wanted
            self.setFont(look.font())
            self.setHtml(self._page(statistics(document.puzzle)) if document.puzzle else "")

    def _page(self, facts: Statistics) -> str:
        figures = {
            "Length": f"{facts.length:,}",
            "Symbols": f"{facts.distinct:,}",
            "Multiplicity": f"{facts.multiplicity:.3f}",
            "Index of coincidence": f"{facts.coincidence:.4f}",
            "Entropy": f"{facts.entropy:.2f} bits",
        }
        tiles = "".join(
            f"<td><span style='font-size:x-large'>{value}</span><br>{self._muted(name)}</td>"
            for name, value in figures.items()
        )
        return (
            f"<table width='100%'><tr>{tiles}</tr></table><p>{escape(facts.verdict)}</p>"
            f"<table width='100%' style='margin-top:8px'><tr>"
            f"<td width='50%'><b>Symbol frequencies</b>{self._frequencies(facts)}</td>"
            f"<td><b>Repeated n-grams</b>{self._repeats(facts)}</td></tr></table>"
        )

    def _muted(self, text: str) -> str:
        return f"<span style='color:{self._appearance.colours.muted}'>{escape(text)}</span>"

    def _frequencies(self, facts: Statistics) -> str:
        most, accent = facts.frequencies[0][1], self._appearance.colours.accent
        rows = (
            f"<tr><td>{escape(symbol)}</td><td align='right'>{self._muted(f'{count:,}')}</td>"
            f"<td valign='middle' style='font-size:5pt'><span style='background:{accent}'>"
            f"{'&nbsp;' * max(1, BAR_SPACES * count // most)}</span></td></tr>"
            for symbol, count in facts.frequencies[:MOST_FREQUENCIES]
        )
        more = self._muted("The key lists the rest.") if facts.distinct > MOST_FREQUENCIES else ""
        return f"<table cellpadding='2'>{''.join(rows)}</table>{more}"

    def _repeats(self, facts: Statistics) -> str:
        rows = "".join(
            f"<tr><td>{self._muted(f'{repeat.count:,} ×')}</td>"
            f"<td>{escape(' '.join(repeat.symbols))}</td></tr>"
            for repeat in facts.repeats
        )
        return f"<table cellpadding='2'>{rows}</table>" if rows else f"<br>{self._muted('None')}"
