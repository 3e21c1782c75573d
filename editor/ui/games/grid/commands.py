"""The grid's rows of the command table."""

from editor.ui.games.grid.word_query import Tab
from editor.ui.shell.commands import Command

GRID_COMMANDS = (
    Command("agree", "&Word", "&Agree", ("Space",)),
    Command("listed", "&Word", "Move to &listed", ("L",), starts_group=True),
    Command("bonus", "&Word", "Move to &bonus", ("B",)),
    Command("discard", "&Word", "&Discard on this board", ("D",)),
    Command("listed_once", "&Word", "Listed, this board only", ("Shift+L",), starts_group=True),
    Command("bonus_once", "&Word", "Bonus, this board only", ("Shift+B",)),
    Command("listed_family", "&Word", "Listed, with its family", ("Ctrl+L",)),
    Command("bonus_family", "&Word", "Bonus, with its family", ("Ctrl+B",)),
    Command("discard_always", "&Word", "Discard on &every board…", ("X",)),
    Command("reset", "&Word", "&Reset to the proposal", ("Backspace",), starts_group=True),
    Command("word_of_the_day", "&Word", "Make it the &Word of the Day", ("W",)),
    Command("family", "&Word", "Select its &family", ("F",)),
    Command("look_up", "&Word", "Look it &up in Words", ("I",)),
    Command("next_path", "&Word", "&Next path", ("P",), starts_group=True, repeats=True),
    Command("previous_path", "&Word", "&Previous path", ("Shift+P",), repeats=True),
    Command("trim", "&Board", "&Trim to the band", ("T",), starts_group=True),
    Command("cap_fewer", "&Board", "Cap: list &fewer", ("[",), repeats=True),
    Command("cap_more", "&Board", "Cap: list &more", ("]",), repeats=True),
    Command("choose_word_of_the_day", "&Board", "Choose the &Word of the Day…", ("Shift+W",)),
    Command("reset_board", "&Board", "Reset every word"),
    Command("edit_tiles", "&Board", "&Edit the tiles", ("E",), checkable=True),
    Command("build_around", "&Board", "B&uild around words…", ("Shift+E",)),
    Command("find", "&Edit", "&Filter the words", ("Ctrl+F", "/"), starts_group=True),
    Command("unfilter", "&Edit", "&Clear the filter", ("Escape",)),
    *(
        Command(
            f"tab_{tab.name.lower()}", "&View", tab.value, (str(number),), starts_group=number == 1
        )
        for number, tab in enumerate(Tab, 1)
    ),
    Command("heat_map", "&View", "&Heat map", ("M",), starts_group=True, checkable=True),
)
WORD_MENU = tuple(
    command for command in GRID_COMMANDS if command.menu == "&Word" and "path" not in command.id
)
