"""Every command: where its function is, and the line that `handcap --help` shows for it.

Functions are named by text, so that reading this table imports none of them.
"""

from typing import NamedTuple


class CommandEntry(NamedTuple):
    """A command's function is in `module`, under `editor.cli`, and has the command's name.

    A hyphen in the name becomes an underscore. A name that Python uses, such as `import` or
    `list`, gains an underscore at its end.
    """

    module: str
    summary: str
    # For a group such as `house`, the commands under it. They are in the same module.
    subcommands: tuple[str, ...] = ()
    # Whether the group has a function of its own, to run when no subcommand is given.
    runs_alone: bool = False


SECTIONS: dict[str, dict[str, CommandEntry]] = {
    "The queue": {
        "init": CommandEntry("queue_commands", "Make an empty workspace."),
        "generate": CommandEntry("queue_commands", "Propose boards for the dates that have none."),
        "add": CommandEntry("queue_commands", "Put a board that you type in the queue."),
        "import": CommandEntry("queue_commands", "Put the boards from files in the queue."),
        "queue": CommandEntry("queue_commands", "List the boards that are waiting for review."),
        "conflicts": CommandEntry(
            "conflict_commands",
            "List or settle what two copies of a workspace disagree on.",
            subcommands=("resolve",),
            runs_alone=True,
        ),
    },
    "Review": {
        "show": CommandEntry("review_commands", "Show a queued board, with its words and checks."),
        "solve": CommandEntry("review_commands", "Show the same for letters that you type."),
        "move": CommandEntry("review_commands", "Make words listed, bonus or discard on a board."),
        "approve": CommandEntry("review_commands", "Verify a board, and write it as a puzzle."),
        "reject": CommandEntry("review_commands", "Throw a board out, and propose another."),
    },
    "Making boards": {
        "fill": CommandEntry("bench_commands", "Fill the empty tiles of a pattern."),
        "repair": CommandEntry(
            "bench_commands", "Offer changes that clear warnings or lose a word."
        ),
        "retype": CommandEntry("bench_commands", "Give a queued board other letters."),
    },
    "The schedule": {
        "calendar": CommandEntry("schedule_commands", "Show which dates have a puzzle."),
        "theme": CommandEntry(
            "theme_commands",
            "Put a theme on a date.",
            subcommands=("set", "clear", "list"),
        ),
        "reopen": CommandEntry("schedule_commands", "Put an approved puzzle back in the queue."),
        "publish": CommandEntry("schedule_commands", "Copy the puzzles that are due to your game."),
        "compare": CommandEntry("schedule_commands", "Check that players have what was approved."),
        "format": CommandEntry(
            "format_commands",
            "Learn the shape of the files that your game loads.",
            subcommands=("learn",),
        ),
        "kids": CommandEntry(
            "kids_commands",
            "Read and mark the Kids words, and mend their boards.",
            subcommands=("export", "import", "replace", "school"),
        ),
    },
    "Before a week ships": {
        "consistency": CommandEntry("week_commands", "Read some days' boards together."),
        "playtest": CommandEntry(
            "week_commands",
            "Write a page on which testers play the boards.",
            subcommands=("export",),
        ),
        "finds": CommandEntry(
            "week_commands", "Take in the words that testers found.", subcommands=("import", "list")
        ),
    },
    "QA": {
        "why": CommandEntry("report_commands", "Say why a puzzle accepts or refuses a word."),
        "reports": CommandEntry(
            "report_commands",
            "Keep players' reports, and see how they stand.",
            subcommands=("add", "list", "top", "close"),
        ),
        "verify": CommandEntry("qa_commands", "Check every approved puzzle for faults."),
        "amend": CommandEntry("qa_commands", "Change one word of a puzzle that has shipped."),
        "omissions": CommandEntry(
            "omission_commands",
            "Amend in many missing words, or note them as meant.",
            subcommands=("list", "amend", "leave-out"),
        ),
        "history": CommandEntry("qa_commands", "Show all that has happened to one puzzle."),
        "adopt": CommandEntry("qa_commands", "Take in puzzles that shipped before Handcap."),
        "testcases": CommandEntry("qa_commands", "List paths for your game's own tests."),
    },
    "Words": {
        "word": CommandEntry("word_commands", "Show what Handcap suggests for words."),
        "style": CommandEntry("word_commands", "Show what Handcap has learned from your team."),
        "lexicon": CommandEntry(
            "word_commands", "Change what counts as a word.", subcommands=("add", "remove")
        ),
        "house": CommandEntry(
            "word_commands",
            "Show or change your team's own word lists.",
            subcommands=("set", "clear", "list"),
        ),
        "similarity": CommandEntry("bridge_commands", "Score how close two words are in meaning."),
        "serve-scores": CommandEntry("bridge_commands", "Serve those scores to a bridge game."),
    },
    "This computer": {
        "add-to-menu": CommandEntry(
            "desktop_commands", "Put Handcap in Linux's applications menu."
        ),
    },
}
COMMANDS = {name: command for section in SECTIONS.values() for name, command in section.items()}
