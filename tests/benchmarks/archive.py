"""Ten years of archive against one: indexing, launch, memory and verify."""

from statistics import mean

from editor.desk.core.desk import Desk
from editor.desk.qa import verifying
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
    # The host's load drifts during the long run, so the short one is timed on both sides of it.
    runs = [timed(lambda w=w: verifying.verify(Desk(w))) for w in (one, one, ten, one, one)]
    long, many = runs.pop(2)
    short, few = mean(seconds for seconds, _ in runs), runs[0][1]
    beside = f"{few.checked:,} in {short:.1f} s, {len(few.faults)} faults: {long / short:.1f}x"
    show(f"Verify {many.checked:,} puzzles", f"{long:.1f} s", beside)
