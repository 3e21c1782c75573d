"""Times `house set` for 1,000 words, as the lists grow."""

import random

from editor.desk.core.desk import Desk
from editor.desk.words import house
from editor.words.bundled_data import enable_words
from editor.words.house import HouseList
from tests.benchmarks.common import scratch_desk, show, timed


def block(workspace, words):
    """All that the command does, from opening the workspace."""
    desk = Desk(workspace)
    house.change(desk, house.lines_for(desk, HouseList.GRADES, words, "blocked"))
    house.contradicted(desk, words)


def main():
    for held in (5_000, 50_000):
        workspace = scratch_desk(f"house-{held}").workspace
        words = random.Random(held).sample(enable_words(), held + 1_000)
        block(workspace, words[:held])
        seconds, _ = timed(lambda w=workspace, new=words[held:]: block(w, new))
        show(f"Block 1,000 words, with {held:,} held", f"{seconds:.2f} s")
