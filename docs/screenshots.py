"""Takes the manual's screenshots from the real window.

    xvfb-run -s "-screen 0 1920x1200x24" uv run --extra bridge python docs/screenshots.py [NAME…]

With no names, this remakes all of docs/images/. A name is a picture's, such as `week` or
`first-day-pool`, or a walk's, such as `first-day`. Only `bridge` needs the bridge's model.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import screenshot_workspaces as workspaces
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QWidget
from screenshot_scenes import IN_THE_MANUAL, SCENES
from screenshot_stage import Stage
from screenshot_walks import WALKS

from editor.store.preferences import Theme
from editor.store.workspace import Workspace
from editor.ui.app import apply_style
from editor.ui.widgets import theme

IMAGES = Path(__file__).parent / "images"
REPAINT_MILLISECONDS = 300
PALETTE_SIZE = 256


class Studio:
    """Opens windows on fresh workspaces in a scratch folder, and photographs them."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._templates: dict[Callable[[Path], Workspace], Path] = {}

    def open(self, make: Callable[[Path], Workspace], editor: str | None, colours: Theme) -> Stage:
        """Opens a window that shares nothing with earlier ones, so no picture affects another."""
        if make not in self._templates:
            self._templates[make] = make(self._scratch / make.__name__).root
        home = Path(tempfile.mkdtemp(dir=self._scratch))
        os.environ["HANDCAP_USER_DIR"] = str(home / "user")
        # With no editor it is a first launch, which opens the try-out workspace.
        root = home / "Puzzles" if editor else home / "user" / "workspace"
        shutil.copytree(self._templates[make], root)
        theme.choose(colours)
        return Stage(Workspace(root), editor)

    def photograph(self, stage: Stage, file: Path) -> None:
        QTest.qWait(REPAINT_MILLISECONDS)
        for text in visible_texts(stage.front):
            if self._scratch.name in text:
                sys.exit(f"{file.name} would show a temporary folder: {text}")
        file.parent.mkdir(parents=True, exist_ok=True)
        if not with_fewer_colours(stage.front.grab().toImage()).save(str(file)):
            sys.exit(f"Could not write {file}.")
        print(file)


def visible_texts(widget: QWidget) -> list[str]:
    texts = []
    for child in widget.findChildren(QWidget):
        if child.isVisible() and isinstance(child, QLabel | QLineEdit):
            texts.append(child.text())
        elif child.isVisible() and isinstance(child, QPlainTextEdit):
            texts.append(child.toPlainText())
    return texts


def with_fewer_colours(image: QImage) -> QImage:
    """Keeps only the commonest colours, which makes the file about a third of the size."""
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    counts = Counter(image.constBits().cast("I"))
    palette = [colour for colour, _count in counts.most_common(PALETTE_SIZE)]
    return image.convertToFormat(QImage.Format.Format_Indexed8, palette)


def take_scene(studio: Studio, name: str, colours: Theme, file: Path) -> None:
    stage = studio.open(workspaces.month_begun, workspaces.EDITOR, colours)
    try:
        SCENES[name](stage.window)
        studio.photograph(stage, file)
    finally:
        stage.close()


def take_walk(studio: Studio, name: str, pictures: list[str], folder: Path) -> None:
    """Does the whole walk, and saves those of its pictures that are wanted."""
    walk = WALKS[name]
    stage = studio.open(walk.make_workspace, walk.editor, "light")
    try:
        for picture in walk.steps(stage):
            if picture in pictures:
                studio.photograph(stage, folder / f"{picture}.png")
    finally:
        stage.close()


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a picture or walk to remake")
    parser.add_argument(
        "--into",
        type=Path,
        metavar="FOLDER",
        help="write here instead, for looking over: every scene, in both light and dark",
    )
    arguments = parser.parse_args()

    scenes = SCENES if arguments.into else IN_THE_MANUAL
    known = [*WALKS, *scenes]
    for walk in WALKS.values():
        known += walk.pictures
    for name in arguments.names:
        if name not in known:
            parser.error(f"There is no picture called {name}. Choose from: {', '.join(known)}.")
    arguments.names = arguments.names or known
    return arguments


def main() -> None:
    arguments = read_arguments()
    names, folder = arguments.names, arguments.into or IMAGES
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HANDCAP_USER_DIR"] = scratch
        apply_style(QApplication([]))
        studio = Studio(Path(scratch))

        for name, walk in WALKS.items():
            pictures = [picture for picture in walk.pictures if name in names or picture in names]
            if pictures:
                take_walk(studio, name, pictures, folder)

        for name in names:
            if name in SCENES and arguments.into:
                for colours in ("light", "dark"):
                    take_scene(studio, name, colours, folder / f"{name}-{colours}.png")
            elif name in SCENES:
                take_scene(studio, name, IN_THE_MANUAL[name], folder / f"{name}.png")


if __name__ == "__main__":
    main()
