"""Where both of the bundle's programs start. Each knows itself by its file's name."""

import multiprocessing
import sys
from pathlib import Path

from editor.cli import entry

multiprocessing.freeze_support()  # The generator's worker processes start here too.
if Path(sys.executable).stem.endswith("-window"):
    entry.window()
else:
    entry.main()
