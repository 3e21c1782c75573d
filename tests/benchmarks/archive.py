"""Ten years of archive against one: indexing, launch and memory."""

from editor.desk.core.desk import Desk
from tests.benchmarks.archives import TEN_YEARS, YEAR, archive, write_records
from tests.benchmarks.common import show, timed
from tests.benchmarks.launch import HANDCAP, stages, warm_launches


def seconds_to_index(days):
    workspace = write_records(days)
    return timed(lambda: Desk(workspace))[0]


def main():
    one_indexing, ten_indexing = seconds_to_index(YEAR), seconds_to_index(TEN_YEARS)
    one, ten = archive(YEAR), archive(TEN_YEARS)
    show(
        "Index ten years, once on each machine",
        f"{ten_indexing:.1f} s",
        f"one year {one_indexing:.1f} s",
    )
    short, long = warm_launches(*([HANDCAP, "--workspace", w.root] for w in (one, ten)))
    beside = f"one year {short * 1000:.0f} ms: {long / short:.2f}x"
    show("Launch with ten years", f"{long * 1000:.0f} ms", beside)
    for name, views in (("", ""), (", after every view", "calendar kids qa words")):
        # The first visit builds an index of the puzzles' words.
        peaks = [
            max(stages(HANDCAP, "--workspace", w.root, VISIT=views)["kilobytes"] for _ in range(2))
            for w in (one, ten)
        ]
        show(
            f"Peak memory with ten years{name}",
            f"{peaks[1] / 1000:.0f} MB",
            f"one year {peaks[0] / 1000:.0f} MB",
        )
