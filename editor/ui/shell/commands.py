"""The table of the window's commands, from which the menus, keys and shortcut sheet are built.

A command is declared here, and given its handler in `MainWindow._handlers`. `make_actions` joins
the two into a `QAction`, which menus and buttons then share, so they cannot disagree. After each
change the window asks `enabled_commands` which of them can be used.

Two commands may have the same key only if they are never enabled together: H holds a board in
Review, and marks a word too hard in Kids. Each game's panel has a table of its own, which also
fills the Word menu. In a menu's or a command's text, "&" comes before its Alt-key letter.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from editor.desk.session import EditorSession

MENUS = ("&File", "&Edit", "&Board", "&Word", "&Mark", "&View", "&Help")
VIEWS = {"review": "Review", "calendar": "Calendar", "kids": "Kids", "qa": "QA", "words": "Words"}
# The page that Help opens: by the view in front or, in Review, by the open board's game.
MANUAL_PAGES = {
    "review": "editing",
    "ladder": "ladder",
    "bridge": "bridge",
    "calendar": "planning",
    "kids": "producing",
    "qa": "qa",
    "words": "editing#the-words-view",
}
# The Kids view's commands. Each has the id "mark_" plus its name here.
MARKS = ("fine", "too_hard", "leave_out", "unsuitable", "none", "required")
# macOS moves these to its application menu. Unless it is told, Qt guesses from an action's text.
_MENU_ROLES = {
    "about": QAction.MenuRole.AboutRole,
    "settings": QAction.MenuRole.PreferencesRole,
    "quit": QAction.MenuRole.QuitRole,
}


class Command(NamedTuple):
    """One item of a menu."""

    id: str
    menu: str  # one of MENUS
    text: str
    keys: tuple[str, ...] = ()  # Only the first is shown in the menu and on the shortcut sheet.
    starts_group: bool = False  # whether a separator comes before it
    checkable: bool = False
    repeats: bool = False  # whether holding its key down runs it again


WINDOW_COMMANDS = (
    Command("generate", "&File", "&Generate boards…", ("Ctrl+G",)),
    Command("add", "&File", "&Type in a board…", ("Ctrl+N",)),
    Command("import", "&File", "&Import a file…", ("Ctrl+I",)),
    Command("move_game", "&File", "&Move a game onto Handcap…"),
    Command("read_through", "&File", "Read the &week through…", ("Ctrl+T",), starts_group=True),
    Command("export_for_testers", "&File", "&Export for testers…"),
    Command("import_finds", "&File", "Import testers' res&ults…"),
    Command("publish", "&File", "&Publish what is due…", starts_group=True),
    Command("compare", "&File", "Compare with what players &have…"),
    Command("conflicts", "&File", "Settle a &conflict…"),
    Command("new_workspace", "&File", "&New workspace…", ("Ctrl+Shift+N",), starts_group=True),
    Command("open_workspace", "&File", "&Open workspace…", ("Ctrl+O",)),
    Command("recent", "&File", "Open &recent"),
    Command("show_folder", "&File", "Show the &approved folder"),
    Command("settings", "&File", "&Settings…", ("Ctrl+,",), starts_group=True),
    Command("quit", "&File", "&Quit", ("Ctrl+Q",)),
    Command("undo", "&Edit", "&Undo", ("Ctrl+Z",)),
    Command("redo", "&Edit", "&Redo", ("Ctrl+Shift+Z", "Ctrl+Y")),
    Command("approve", "&Board", "&Approve", ("Ctrl+Return", "Ctrl+Enter")),
    Command("approve_clean", "&Board", "Approve every c&lean board…"),
    Command("reject", "&Board", "&Reject…", ("R",)),
    Command("skip", "&Board", "&Skip to the next board", ("S",), starts_group=True),
    Command("back", "&Board", "Back to the &previous board", ("Shift+S",)),
    Command("hold", "&Board", "&Hold or release", ("H",)),
    Command("date", "&Board", "Change the &date…", ("Ctrl+D",), starts_group=True),
    Command("note", "&Board", "Leave a &note", ("N",)),
    Command("play", "&Board", "Play-test…", ("Ctrl+P",)),
    Command("mark_fine", "&Mark", "Mark &fine", ("F",)),
    Command("mark_too_hard", "&Mark", "Mark too &hard", ("H",)),
    Command("mark_leave_out", "&Mark", "Mark to leave &out", ("O",)),
    Command("mark_unsuitable", "&Mark", "Mark &unsuitable", ("U",)),
    Command("mark_none", "&Mark", "Take the &mark off", ("Backspace",)),
    Command("mark_required", "&Mark", "Make the word &required", ("L",), starts_group=True),
    *(
        Command(f"view_{name}", "&View", title, (f"Ctrl+{number}",))
        for number, (name, title) in enumerate(VIEWS.items(), 1)
    ),
    Command("focus_queue", "&View", "Go to the &queue", ("Q",), starts_group=True),
    Command("manual", "&Help", "The &manual", ("Shift+F1",)),
    Command("shortcuts", "&Help", "&Keyboard shortcuts", ("F1", "?")),
    Command("about", "&Help", "&About Handcap"),
)


def enabled_commands(session: EditorSession | None, view: str, is_busy: bool) -> dict[str, bool]:
    """Returns whether each command can be used now, by id. One that is left out always can.

    `view` is the name of the view in front, and `is_busy` is whether a task is running.
    """
    is_open = session is not None
    shown = session.shown if session and view == "review" else None
    groups = (
        (["undo"], bool(session and session.undo_stack.undo_name)),
        (["redo"], bool(session and session.undo_stack.redo_name)),
        (["add", "approve_clean", "import", "move_game", "settings", "show_folder"], is_open),
        ([f"view_{name}" for name in VIEWS], is_open),
        (["generate", "publish", "compare"], is_open and not is_busy),
        (["read_through", "export_for_testers", "import_finds"], is_open and not is_busy),
        (["skip", "back", "focus_queue"], is_open and view == "review"),
        (["approve", "reject", "hold", "date", "note", "play"], shown is not None),
        (["conflicts"], bool(session and session.desk.conflicts)),
        ([f"mark_{name}" for name in MARKS], is_open and view == "kids"),
    )
    return {name: is_enabled for names, is_enabled in groups for name in names}


def make_actions(
    owner: QWidget, commands: Iterable[Command], handlers: Mapping[str, Callable[[], object]]
) -> dict[str, QAction]:
    """Makes an action for each command, by id, which calls the handler with the same id."""
    actions = {}
    for command in commands:
        action = QAction(command.text, owner)
        action.setObjectName(command.id)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys])
        action.setMenuRole(_MENU_ROLES.get(command.id, QAction.MenuRole.NoRole))
        action.setAutoRepeat(command.repeats)
        action.setCheckable(command.checkable)
        action.triggered.connect(lambda _checked=False, run=handlers[command.id]: run())
        actions[command.id] = action
    return actions
