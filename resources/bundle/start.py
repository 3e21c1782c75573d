"""Where both of the bundle's programs start. Each knows itself by its file's name."""

import sys
from pathlib import Path

from editor.cli import entry

if Path(sys.executable).stem.endswith("-window"):
    entry.window()
else:
    entry.main()
