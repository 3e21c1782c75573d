"""Times every command as a whole process, on a week's workspace and on ten years'.

It changes both workspaces, so it runs after every other benchmark that uses them.
"""

import datetime as dt
import json
import shlex
import shutil
import subprocess
import sys
import time
from importlib.util import find_spec
from statistics import median

from editor.cli.table import COMMANDS
from tests.benchmarks.archives import TEN_YEARS, WEEK, archive
from tests.benchmarks.common import show
from tests.support import STAR

HANDCAP = [sys.executable, "-c", "from editor.cli.entry import main; main()"]


def seconds_until_output(command, folder=None):
    """How long a process takes to end or, for the service, to say that it is listening."""
    started = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        if "serve-scores" in command:
            output = process.stdout.readline()
            process.terminate()
        else:
            output = process.communicate()[0]
        return time.perf_counter() - started, output


def start_up():
    commands = {
        "import typer": [sys.executable, "-c", "import typer"],
        "--version": [*HANDCAP, "--version"],
        "--help": [*HANDCAP, "--help"],
    }
    # They take turns, so that a busy moment counts against all alike. The first round compiles.
    rounds = [[seconds_until_output(each)[0] for each in commands.values()] for _ in range(26)]
    bare, *ours = (median(seconds) for seconds in zip(*rounds[1:], strict=True))
    for name, seconds in zip(list(commands)[1:], ours, strict=True):
        beside = f"import typer {bare * 1000:.0f} ms: {seconds / bare:.1f}x"
        show(f"handcap {name}", f"{seconds * 1000:.0f} ms", beside)


class Timer:
    """Runs commands on one workspace, and keeps the time of each under a label."""

    def __init__(self, workspace):
        self.folder = workspace.root.with_name(f"{workspace.root.name}-files")
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        self._shared = ["--workspace", str(workspace.root), "--json"]
        self.seconds = {}

    def once(self, label, arguments=""):
        """Runs a command that changes something. What follows a comma in the label is not run."""
        line = f"{label.partition(',')[0]} {arguments}"
        command = [*HANDCAP, *shlex.split(line), *self._shared]
        self.seconds[label], output = seconds_until_output(command, self.folder)
        result = json.loads(output)
        assert "error" not in result, f"{line}: {result}"
        return result

    def thrice(self, label, arguments=""):
        """Runs a command that changes nothing, and keeps the median time."""
        times = []
        for _ in range(3):
            result = self.once(label, arguments)
            times.append(self.seconds[label])
        self.seconds[label] = median(times)
        return result


def review(timer, today):
    far_ahead = today + dt.timedelta(40)
    slot = f"--date {far_ahead} --mode classic"
    timer.once("init", "another")
    timer.thrice("queue")
    timer.thrice("conflicts")
    timer.once("theme set", f"snow sled --title Winter {slot}")
    timer.thrice("theme list")
    timer.once("theme clear", slot)
    timer.once("generate, a week", f"--from {today + dt.timedelta(WEEK)}")
    (timer.folder / "boards.txt").write_text("mini GRE/STE/ALN\n")
    timer.once("import", "boards.txt")
    board = timer.once("add", f"{STAR} {slot}")["id"]
    timer.thrice("solve", f"{STAR} --mode classic")
    timer.thrice("show", board)
    timer.thrice("fill", "SNOW/??LF/??A?/?EK? --mode classic")
    timer.thrice("repair", board)
    timer.thrice("repair, to lose a word", f"{board} --lose lane")
    timer.once("move", f"{board} lane --to bonus")
    timer.once("retype", f"{board} STAR/ENIL/DOPE/MUCK")
    timer.once("approve", f"{board} --accept-warnings")
    board = timer.once("reopen", slot)["id"]
    timer.once("reject", f"{board} --reason dull")
    timer.once("approve --clean")
    timer.thrice("calendar")


def publish_and_answer(timer, workspace, today):
    yesterday = today - dt.timedelta(1)
    slot = f"--date {yesterday} --mode classic"
    puzzle = workspace.puzzle_file(yesterday, "classic")
    word = json.loads(puzzle.read_bytes())["listed"][0]
    timer.once("publish, to an empty folder", "site")
    timer.thrice("publish, with nothing new", "site")
    timer.thrice("compare", "site")
    timer.thrice("format learn", shlex.quote(str(puzzle)))
    timer.thrice("why", f"{word} {slot}")
    timer.thrice("why, with no date", word)
    (timer.folder / "reports.csv").write_text(
        "word,date,mode\n" + f"{word},{yesterday},classic\n" * 100
    )
    timer.thrice("why --file, 100 reports", "reports.csv")
    timer.thrice("testcases", slot)
    timer.thrice("history", slot)
    timer.once("amend", f"{word} {slot} --to bonus --reason plain")
    old = {"letters": ["jum", "kip", "whs"], "listed": ["jump"], "bonus": ["kip"]}
    (timer.folder / "2001-01-07-mini.json").write_text(json.dumps(old))
    timer.once("adopt", "2001-01-07-mini.json")
    timer.once("verify")


def keep_word_lists(timer):
    timer.thrice("word", "stone")
    timer.thrice("style")
    timer.once("kids export", "sheet.csv")
    (timer.folder / "marks.csv").write_text("word,mark\ndog,fine\n")
    timer.once("kids import", "marks.csv")
    timer.once("house set", "grades stone --to sensitive")
    timer.thrice("house list", "rulings")
    timer.once("house clear", "grades stone")
    timer.once("lexicon add", "email")
    timer.once("lexicon remove", "email")
    timer.once("add-to-menu --remove")
    if find_spec("onnxruntime"):
        timer.thrice("similarity", "loud quiet")
        timer.thrice("serve-scores", "--port 0")


def every_command(workspace):
    timer = Timer(workspace)
    today = dt.datetime.now(dt.UTC).astimezone().date()
    review(timer, today)
    publish_and_answer(timer, workspace, today)
    keep_word_lists(timer)
    return timer.seconds


def main():
    start_up()
    small, large = every_command(archive(WEEK)), every_command(archive(TEN_YEARS))
    show("A whole command", "a week", "ten years")
    for label in sorted(large, key=large.get, reverse=True):
        show(label, f"{small[label]:.2f} s", f"{large[label]:.2f} s")
    timed = {label.replace(",", " ").split()[0] for label in large}
    if untimed := [name for name in COMMANDS if name not in timed]:
        show("Not timed", ", ".join(untimed))
