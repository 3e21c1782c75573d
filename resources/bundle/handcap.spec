# PyInstaller's recipe for Linux, Windows and macOS. build.py runs it.
import sys
import tomllib
from pathlib import Path, PurePosixPath

from PyInstaller.utils.hooks import collect_submodules
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

import third_party
from editor import __version__

recipe = Path(SPECPATH)
checkout = recipe.parent.parent
project = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))
wheel_data = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]

icon = str(Path(workpath, "handcap.png"))
drawing = QImageReader(str(checkout / "resources/icons/handcap.svg"))
drawing.setScaledSize(QSize(1024, 1024))
drawing.read().save(icon)

found = Analysis(
    [str(recipe / "start.py")],
    pathex=[str(checkout)],
    hookspath=[str(recipe / "hooks")],
    # zoneinfo imports tzdata by name, and only on a system that has no time zones of its own.
    hiddenimports=[*collect_submodules("editor"), "zoneinfo", "tzdata"],
    datas=[
        (checkout / source, target if (checkout / source).is_dir() else PurePosixPath(target).parent)
        for source, target in wheel_data.items()
    ],
    # readline is under the GPL. The rest are only what libraries use if they find it.
    excludes=["readline", "curses", "tkinter", "sqlite3", "PIL", "setuptools", "PySide6.QtNetwork"],
)
unused = ("editor/_data/resources/bundle/", "editor/_data/docs/screenshot", "/translations/")
datas = [file for file in found.datas if not any(part in Path(file[0]).as_posix() for part in unused)]
if sys.platform == "linux":
    # These links would lend our Qt to any program that the window starts, such as a file manager.
    datas = [file for file in datas if file[2] != "SYMLINK"]
binaries = [file for file in found.binaries if third_party.is_shipped(Path(file[1]))]

notices = Path(DISTPATH, third_party.NOTICES)
sources = [Path(file[1]) for file in (*found.scripts, *found.pure, *binaries, *datas)]
notices.write_text(third_party.notices(sources), "utf-8")
datas.append((f"editor/_data/{notices.name}", str(notices), "DATA"))

code = PYZ(found.pure)
command = EXE(code, found.scripts, exclude_binaries=True, name="handcap", icon=icon)
window = EXE(
    code, found.scripts, exclude_binaries=True, name="handcap-window", console=False, icon=icon
)
folder = COLLECT(command, window, binaries, datas, name="handcap")

if sys.platform == "darwin":
    # Untried: these settings follow PyInstaller's and Apple's manuals, and have never been built.
    BUNDLE(
        folder,
        name="Handcap.app",
        icon=icon,
        version=__version__,
        bundle_identifier="app.handcap.desk",
        info_plist={
            "CFBundleExecutable": "handcap-window",
            "LSApplicationCategoryType": "public.app-category.productivity",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "NSPrincipalClass": "NSApplication",
        },
    )
