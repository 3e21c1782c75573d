"""Which of other people's files go into the bundle, and the notices that go with them."""

import functools
import re
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

NOTICES = "THIRD-PARTY-NOTICES.txt"
_RECIPE = Path(__file__).parent
_CHECKOUT = _RECIPE.parent.parent

# The libraries that may come from outside a Python package, each with its text in notices/.
# Any other is left to the user's system, so nothing gets in without its notice.
_LIBRARIES = {
    "Python": r"python|.*\.(cpython-.*so|pyd)$|expat|ffi|mpdec|z\.|zlib",
    "OpenSSL": r"ssl|crypto",
    "bzip2": r"bz2",
    "XZ Utils": r"lzma",
    "XCB and xkbcommon": r"xcb-|xkbcommon",
    "Microsoft Visual C++ runtime": r"vcruntime|msvcp",
}
_ALWAYS = ("Python", "Qt", "Code within Qt", "Word frequencies")
# Qt's wheels also hold modules that are under the GPL alone. These ones are under the LGPL.
_LGPL_QT = re.compile(
    r"Qt6?(Core|DBus|Gui|Network|OpenGL|PrintSupport|Svg|Widgets|XcbQpa|WaylandClient"
    r"|WaylandEglClientHwIntegration)\b"
)
# Qt is also under the LGPL, and PyInstaller's exception frees what it builds.
_GPL_WITH_A_WAY_OUT = ("pyside6", "shiboken6", "pyinstaller")
_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|authors|thirdparty)(?!.*\.pyc?$)", re.I)


@functools.cache
def _packages_by_file() -> dict[Path, metadata.Distribution]:
    return {
        Path(str(file.locate())): package
        for package in metadata.distributions()
        for file in package.files or ()
    }


def _library_notice(file: Path) -> str | None:
    name = file.name.lower().removeprefix("lib")
    return next((title for title, names in _LIBRARIES.items() if re.match(names, name)), None)


def is_shipped(binary: Path) -> bool:
    """Whether a binary goes in. Stops the build at a part of Qt that may be under the GPL."""
    name = binary.name.removeprefix("lib")
    if name.startswith("Qt") and not _LGPL_QT.match(name):
        sys.exit(f"{binary} is not known to be under the LGPL. See {__file__}.")
    if name == "opengl32sw.dll":  # Mesa, and the window draws without OpenGL.
        return False
    return binary in _packages_by_file() or _library_notice(binary) is not None


def _package_notice(package: metadata.Distribution) -> str:
    fields = package.metadata
    terms = [
        line.partition("\n")[0]
        for key in ("License-Expression", "License", "Classifier")
        for line in fields.get_all(key, [])
        if key != "Classifier" or line.startswith("License")
    ]
    has_way_out = package.name.lower().startswith(_GPL_WITH_A_WAY_OUT)
    if re.search(r"\bA?GPL", " ".join(terms)) and not has_way_out:
        sys.exit(f"{package.name} is under the GPL, and cannot go into the bundle.")
    if package.name.lower().startswith(("pyside6", "shiboken6")):
        return "Used under the LGPL, version 3. See Qt."
    files = [file for file in package.files or () if _LICENCE_FILE.match(file.name)]
    if not files:
        sys.exit(f"{package.name} has no licence file to put into the bundle.")
    texts = (file.read_binary().decode(errors="replace").replace("\r", "") for file in files)
    return "\n\n".join(dict.fromkeys(texts))


def notices(sources: Iterable[Path]) -> str:
    """The notices for a bundle that is made of these files, as one text."""
    titles, packages = set(_ALWAYS), set()
    for source in sources:
        if package := _packages_by_file().get(source):
            packages.add(package)
        elif title := _library_notice(source):
            titles.add(title)
    texts = {f"{package.name} {package.version}": _package_notice(package) for package in packages}
    texts |= {title: (_RECIPE / f"notices/{title}.txt").read_text("utf-8") for title in titles}
    texts["Inter"] = (_CHECKOUT / "resources/fonts/LICENSE.txt").read_text("utf-8")
    texts["Word lists"] = (_CHECKOUT / "lexicons/SOURCES.md").read_text("utf-8")
    order, rule = sorted(texts, key=str.lower), "=" * 80
    return "\n".join(
        [
            "Handcap includes this work by others. These terms cover that work, not Handcap.\n",
            *(f"  {title}" for title in order),
            *(f"\n{rule}\n{title}\n{rule}\n\n{texts[title].strip()}\n" for title in order),
        ]
    )
