"""The manual, read from the pages that ship with Handcap."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from editor.system.locations import bundled
from editor.ui.widgets.basic import Button, column, row, styled

# The files in docs/, in the order of the contents list.
PAGES = (
    "first-day",
    "kids-month",
    "first-report",
    "terms",
    "editing",
    "bench",
    "keys",
    "sharing",
    "producing",
    "planning",
    "week",
    "publishing",
    "qa",
    "reports",
    "moving",
    "ladder",
    "bridge",
    "rules",
    "settings",
    "files",
    "formats",
    "commands",
    "installing",
    "changelog",
)
_PICTURE_WIDTH = 720


def _file(page: str) -> Path:
    return bundled("docs") / f"{page}.md"


def _title(page: str) -> str:
    first_line = _file(page).read_text("utf-8").partition("\n")[0]
    return first_line.lstrip("# ")


def _anchor_name(heading: str) -> str:
    """Returns the name that links use for a heading: "The cap" is "the-cap"."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class _Page(QTextBrowser):
    """Shows one Markdown page."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        styled(self, "manual", "The page")
        self.document().setDocumentMargin(20)
        self.sourceChanged.connect(self._lay_out)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Loads a resource as usual, but shrinks a picture to fit the page."""
        resource = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return resource
        picture = QImage.fromData(resource)
        ratio = self.devicePixelRatioF()
        width = min(round(_PICTURE_WIDTH * ratio), picture.width())
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))

    def _lay_out(self, source: QUrl) -> None:
        """Adds margins to the page's parts, and gives its headings anchors, which Qt does not."""
        # This must be one edit. After many small edits to a page that is only partly laid out,
        # Qt leaves some paragraphs undrawn.
        edit = QTextCursor(self.document())
        edit.beginEditBlock()
        for block in self._blocks():
            cursor = QTextCursor(block)
            block_format = block.blockFormat()
            if block_format.headingLevel():
                block_format.setTopMargin(0 if block.blockNumber() == 0 else 18)
                block_format.setBottomMargin(6)
                anchor = QTextCharFormat()
                anchor.setAnchor(True)
                anchor.setAnchorNames([_anchor_name(block.text())])
                cursor.movePosition(
                    QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor
                )
                cursor.mergeCharFormat(anchor)
            elif block_format.hasProperty(QTextFormat.Property.BlockCodeFence):
                block_format.setNonBreakableLines(False)
            elif not cursor.currentTable():
                block_format.setTopMargin(8)
                block_format.setBottomMargin(8)
            cursor.setBlockFormat(block_format)
        for table in self.document().rootFrame().childFrames():
            table_format = table.frameFormat()
            table_format.setTopMargin(10)
            table_format.setBottomMargin(10)
            table.setFrameFormat(table_format)
        edit.endEditBlock()
        if source.hasFragment():
            # The browser is about to scroll to the top, so scroll to the heading after that.
            QTimer.singleShot(0, self, lambda: self.scrollToAnchor(source.fragment()))


class Manual(QDialog):
    """The manual's own window, with a list of contents beside the open page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The Handcap manual")
        self._pages = [page for page in PAGES if _file(page).is_file()]
        self.contents = styled(QListWidget(), "contents", "Contents")
        self.page = _Page()
        for page in self._pages:
            self.contents.addItem(_title(page))
        self.contents.setFixedWidth(250)
        self.contents.setSpacing(3)
        self.contents.currentRowChanged.connect(self._open_row)
        self.page.anchorClicked.connect(self._follow_link)
        self.page.sourceChanged.connect(self._select_in_contents)
        back = Button("Back", self.page.backward)
        back.setEnabled(False)
        self.page.backwardAvailable.connect(back.setEnabled)
        side = column((self.contents, 1), row(back, Button("Close", self.close)))
        self.setLayout(row(side, (self.page, 1), spacing=12, margins=(12, 12, 12, 12)))
        self.resize(1080, 680)

    def open_at(self, place: str) -> None:
        """Shows a page, or a part of one, named as "editing" or "editing#the-cap"."""
        page, _, heading = place.partition("#")
        address = QUrl.fromLocalFile(_file(page))
        address.setFragment(heading)
        self.show()
        self.page.setSource(address)
        self.raise_()
        self.activateWindow()
        self.page.setFocus()

    def _open_row(self, number: int) -> None:
        self.page.setSource(QUrl.fromLocalFile(_file(self._pages[number])))

    def _select_in_contents(self, source: QUrl) -> None:
        if (page := Path(source.fileName()).stem) in self._pages:
            with QSignalBlocker(self.contents):  # Or the page would enter the history twice.
                self.contents.setCurrentRow(self._pages.index(page))

    def _follow_link(self, link: QUrl) -> None:
        address = self.page.source().resolved(link)
        if address.isLocalFile() and address.fileName().endswith(".md"):
            self.page.setSource(address)
        else:
            QDesktopServices.openUrl(address)
