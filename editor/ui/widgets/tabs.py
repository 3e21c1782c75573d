"""Tabs whose pages come and go with what there is to show."""

from collections.abc import Iterable, Mapping

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from editor.ui.widgets.basic import column, named


class TabbedPages(QWidget):
    def __init__(self, name: str, *pages: QWidget) -> None:
        super().__init__()
        self.bar = named(QTabBar(drawBase=False, expanding=False), name)
        self._stack = QStackedWidget()
        for page in pages:
            self._stack.addWidget(page)
            self.bar.addTab("")
        self.bar.currentChanged.connect(self._stack.setCurrentIndex)
        self.setLayout(column(self.bar, (self._stack, 1), spacing=10))

    def offer(self, titles: Mapping[QWidget, str]) -> None:
        """Shows a tab for each page that has a title, and opens the first. A lone page has none."""
        for index in range(self._stack.count()):
            title = titles.get(self._stack.widget(index) or self, "")
            self.bar.setTabText(index, title)
            self.bar.setTabVisible(index, bool(title))
        offered = [page for page, title in titles.items() if title]
        self.setVisible(bool(offered))
        self.bar.setVisible(len(offered) > 1)
        if offered:
            self.open(offered[0])

    def name_pages(self, titles: Iterable[str]) -> None:
        """Gives every page its title, in order, and leaves the open one open."""
        for index, title in enumerate(titles):
            self.bar.setTabText(index, title)

    def open(self, page: QWidget) -> None:
        self.bar.setCurrentIndex(self._stack.indexOf(page))
