"""Prints every figure in docs/figures.md, each beside its baseline.

Run as `xvfb-run uv run --extra bridge python -m tests.benchmarks [NAME…]`.
"""

import os
import subprocess
import sys
import tempfile
from importlib import import_module

NAMES = (
    "suggestions",
    "learning",
    "solver",
    "search",
    "generator",
    "kids_months",
    "modes",
    "repair",
    "house",
    "launch",
    "window",
    "week",
    "kids",
    "archive",
    "views",
    "commands",
    "tickets",
    "moving",
    "bridge",
)

if __name__ == "__main__":
    names = sys.argv[1:] or NAMES
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. They are: {', '.join(NAMES)}.")
    if len(names) == 1 and "HANDCAP_SCRATCH" in os.environ:
        import_module(f"tests.benchmarks.{names[0]}").main()
        sys.exit()
    with tempfile.TemporaryDirectory() as scratch:
        folders = {"HANDCAP_USER_DIR": f"{scratch}/user", "HANDCAP_CACHE_DIR": f"{scratch}/cache"}
        folders["XDG_DATA_HOME"] = f"{scratch}/share"  # where `add-to-menu` works
        # As in an ordinary install, Python may keep what it compiles.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        folders["PYTHONPYCACHEPREFIX"] = f"{scratch}/compiled"
        # In this order, since later ones reuse what `generator` and `archive` must make afresh.
        for name in sorted(names, key=NAMES.index):
            print(f"\n== {name}", flush=True)
            # Each in a process of its own, so that none inherits another's memory or warm caches.
            command = [sys.executable, "-m", "tests.benchmarks", name]
            subprocess.run(
                command, env=folders | os.environ | {"HANDCAP_SCRATCH": scratch}, check=True
            )
