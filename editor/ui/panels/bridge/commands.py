"""The bridge's rows of the command table."""

from editor.ui.commands import Command

BRIDGE_COMMANDS = (
    Command("bridge_bar", "&Word", "&Bar from the route", ("B",), starts_group=True),
    Command("bridge_drop", "&Word", "&Drop from the vocabulary", ("D",)),
    Command("bridge_restore", "&Word", "&Restore", ("Backspace",)),
    Command("bridge_try", "&Word", "&Score any word", ("/", "Ctrl+F"), starts_group=True),
    Command("bridge_next_list", "&Word", "Show the next &list", ("L",)),
    Command("bridge_start", "&Board", "Replace the start…", ("A",), starts_group=True),
    Command("bridge_target", "&Board", "Replace the &target…", ("T",)),
    Command("bridge_reset", "&Board", "Reset the bridge"),
    Command("bridge_get_model", "&Board", "&Get the model"),
)
