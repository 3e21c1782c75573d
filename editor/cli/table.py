"""Every command: where its function is, and the line that `handcap --help` shows for it.

Functions are named by text, so that reading this table imports none of them.
"""

from typing import NamedTuple


class Command(NamedTuple):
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


SECTIONS: dict[str, dict[str, Command]] = {
    "The queue": {
        "init": Command("queue_commands", "Make an empty workspace."),
        "generate": Command("queue_commands", "Propose boards for the dates that have none."),
        "add": Command("queue_commands", "Put a board that you type in the queue."),
        "import": Command("queue_commands", "Put the boards from files in the queue."),
        "queue": Command("queue_commands", "List the boards that are waiting for review."),
        "conflicts": Command(
            "conflict_commands",
            "List or settle what two copies of a workspace disagree on.",
            subcommands=("resolve",),
            runs_alone=True,
        ),
    },
    "Review": {
        "show": Command("review_commands", "Show a queued board, with its words and checks."),
        "solve": Command("review_commands", "Show the same for letters that you type."),
        "move": Command("review_commands", "Make words listed, bonus or discard on a board."),
        "repair": Command("review_commands", "Offer changes of letters that clear warnings."),
        "retype": Command("review_commands", "Give a queued board other letters."),
        "approve": Command("review_commands", "Verify a board, and write it as a puzzle."),
        "reject": Command("review_commands", "Throw a board out, and propose another."),
    },
    "The schedule": {
        "calendar": Command("schedule_commands", "Show which dates have a puzzle."),
        "theme": Command(
            "theme_commands",
            "Plan themes for dates that have no board yet.",
            subcommands=("set", "clear", "list"),
        ),
        "reopen": Command("schedule_commands", "Put an approved puzzle back in the queue."),
        "publish": Command("schedule_commands", "Copy the puzzles that are due to your game."),
        "compare": Command("schedule_commands", "Check that players have what was approved."),
        "format": Command(
            "format_commands",
            "Learn the shape of the files that your game loads.",
            subcommands=("learn",),
        ),
        "kids": Command(
            "kids_commands",
            "Export the Kids word sheet, or read its marks back.",
            subcommands=("export", "import"),
        ),
    },
    "QA": {
        "why": Command("qa_commands", "Say why a puzzle accepts or refuses a word."),
        "verify": Command("qa_commands", "Check every approved puzzle for faults."),
        "amend": Command("qa_commands", "Change one word of a puzzle that has shipped."),
        "history": Command("qa_commands", "Show all that has happened to one puzzle."),
        "adopt": Command("qa_commands", "Take in puzzles that shipped before Handcap."),
        "testcases": Command("qa_commands", "List paths for your game's own tests."),
    },
    "Words": {
        "word": Command("word_commands", "Show what Handcap suggests for words."),
        "style": Command("word_commands", "Show what Handcap has learned from your team."),
        "lexicon": Command(
            "word_commands", "Change what counts as a word.", subcommands=("add", "remove")
        ),
        "house": Command(
            "word_commands",
            "Show or change your team's own word lists.",
            subcommands=("set", "clear", "list"),
        ),
        "similarity": Command("bridge_commands", "Score how close two words are in meaning."),
        "serve-scores": Command("bridge_commands", "Serve those scores to a bridge game."),
    },
    "This computer": {
        "add-to-menu": Command("desktop_commands", "Put Handcap in Linux's applications menu."),
    },
}
COMMANDS = {name: command for section in SECTIONS.values() for name, command in section.items()}
