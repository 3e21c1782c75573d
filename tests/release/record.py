"""Freezes what a release gives for each call. It needs the bridge extra. From the checkout:

    python -m tests.release.record PATH/TO/handcap tests/release/results-COMMIT.json

The tests hold today's code to every results-*.json, so never record over one.
"""

import argparse
import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.release.calls import CALLS
from tests.release.running import Scratch, executable, find_model, remake_word_lists


def record(handcap, folder):
    os.environ.setdefault("HANDCAP_CACHE_DIR", str(folder / "cache"))
    word_lists = remake_word_lists(handcap, folder / "lists")
    model = find_model(handcap, folder / "model")
    if isinstance(model, str):
        sys.exit(model)

    def observe(call):
        with tempfile.TemporaryDirectory(dir=folder) as own:
            scratch = Scratch(handcap, Path(own), word_lists, model if call.model else None)
            return call.name, scratch.observe(call)

    with ThreadPoolExecutor(2) as pool:
        return dict(pool.map(observe, CALLS))


def main():
    parser = argparse.ArgumentParser(description="Freezes what a release gives for each call.")
    parser.add_argument("handcap", type=Path, help="the release's executable")
    parser.add_argument("results", type=Path, help="the file to write")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = record(executable(options.handcap), Path(folder))
    # One call to a line, so that a search or a diff shows a whole result.
    lines = (f"{json.dumps(name)}: {json.dumps(seen)}" for name, seen in results.items())
    options.results.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    main()
