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

PAGES = (
    *("editing", "keys", "sharing", "producing", "planning", "publishing", "qa", "moving"),
    *("ladder", "bridge", "rules", "settings", "files", "formats", "commands", "installing"),
    "changelog",
)
_PICTURE_WIDTH = 720


def _file(page: str) -> Path:
    return bundled("docs") / f"{page}.md"


class _Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        styled(self, "manual", "The page")
        self.document().setDocumentMargin(20)
        self.sourceChanged.connect(self._lay_out)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        found = super().loadResource(kind, name)
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return found
        picture, ratio = QImage.fromData(found), self.devicePixelRatioF()
        width = min(round(_PICTURE_WIDTH * ratio), picture.width())
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))

    def _lay_out(self, source: QUrl) -> None:
        """Spaces the page's parts, and gives its headings the anchors that Qt leaves out."""
        # As one edit: Qt leaves paragraphs undrawn after small edits to a page half laid out.
        edit = QTextCursor(self.document())
        edit.beginEditBlock()
        for block in self._blocks():
            cursor, shape = QTextCursor(block), block.blockFormat()
            if shape.headingLevel():
                anchor = QTextCharFormat()
                shape.setTopMargin(18 * bool(block.blockNumber()))
                shape.setBottomMargin(6)
                anchor.setAnchor(True)
                anchor.setAnchorNames(
                    [re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")]
                )
                cursor.movePosition(
                    QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor
                )
                cursor.mergeCharFormat(anchor)
            elif shape.hasProperty(QTextFormat.Property.BlockCodeFence):
                shape.setNonBreakableLines(False)
            elif not cursor.currentTable():
                shape.setTopMargin(8)
                shape.setBottomMargin(8)
            cursor.setBlockFormat(shape)
        for table in self.document().rootFrame().childFrames():
            shape_of_table = table.frameFormat()
            shape_of_table.setTopMargin(10)
            shape_of_table.setBottomMargin(10)
            table.setFrameFormat(shape_of_table)
        edit.endEditBlock()
        if source.hasFragment():  # Later, since the browser has yet to scroll to the top.
            QTimer.singleShot(0, self, lambda: self.scrollToAnchor(source.fragment()))


class Manual(QDialog):
    """A window beside the desk, with the pages' titles and the open page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("The Handcap manual")
        self._pages = [page for page in PAGES if _file(page).is_file()]
        self.contents, self.page = styled(QListWidget(), "contents", "Contents"), _Page()
        for page in self._pages:
            self.contents.addItem(_file(page).read_text("utf-8").partition("\n")[0].lstrip("# "))
        self.contents.setFixedWidth(250)
        self.contents.setSpacing(3)
        self.contents.currentRowChanged.connect(self._pick)
        self.page.anchorClicked.connect(self._follow)
        self.page.sourceChanged.connect(self._mark)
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

    def _pick(self, number: int) -> None:
        self.page.setSource(QUrl.fromLocalFile(_file(self._pages[number])))

    def _mark(self, source: QUrl) -> None:
        if (page := Path(source.fileName()).stem) in self._pages:
            with QSignalBlocker(self.contents):  # Or the page would enter the history twice.
                self.contents.setCurrentRow(self._pages.index(page))

    def _follow(self, link: QUrl) -> None:
        address = self.page.source().resolved(link)
        if address.isLocalFile() and address.fileName().endswith(".md"):
            self.page.setSource(address)
        else:
            QDesktopServices.openUrl(address)
