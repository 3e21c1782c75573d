"""Builds Handcap as a folder that needs no Python. It has the bridge if this Python has it."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from third_party import NOTICES

RECIPE = Path(__file__).resolve().parent


def build(out: Path) -> None:
    sys.path.insert(0, str(RECIPE.parent.parent))
    with tempfile.TemporaryDirectory() as scratch:
        dist, work = Path(scratch, "dist"), Path(scratch, "work")
        places = [f"--distpath={dist}", f"--workpath={work}"]
        PyInstaller.__main__.run([str(RECIPE / "handcap.spec"), "--log-level=WARN", *places])
        built = [dist / "Handcap.app"] if sys.platform == "darwin" else (dist / "handcap").iterdir()
        out.mkdir(parents=True, exist_ok=True)
        for path in (*built, dist / NOTICES):
            shutil.move(path, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT", help="a new or empty folder")
    parser.add_argument("--archive", action="store_true", help="also pack it, beside the folder")
    options = parser.parse_args()
    out = options.out.resolve()
    if out.exists() and (out.is_file() or any(out.iterdir())):
        parser.error(f"{out} is not an empty folder")
    build(out)
    size = sum(path.lstat().st_size for path in out.rglob("*"))
    print(f"Built {out}: {size / 1e6:.0f} MB.")
    if options.archive:
        # Elsewhere a zip would lose links, and which files may be run.
        kind = "zip" if sys.platform == "win32" else "gztar"
        print(f"Packed {shutil.make_archive(str(out), kind, out.parent, out.name)}.")


if __name__ == "__main__":
    main()
