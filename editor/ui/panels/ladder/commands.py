"""The ladder's rows of the command table."""

from editor.ui.commands import Command

LADDER_COMMANDS = (
    Command("ladder_through", "&Word", "Show the &route through it", ("Space",), starts_group=True),
    Command("ladder_strike", "&Word", "&Strike it from the dictionary", ("X",)),
    Command("ladder_struck", "&Word", "Strike another, or &put one back…", ("Shift+X",)),
    Command("ladder_start", "&Board", "&Type another start…", ("T",), starts_group=True),
    Command("ladder_reset_route", "&Board", "Show the su&ggested route", ("Backspace",)),
    Command("ladder_reset", "&Board", "Go &back to the proposal"),
)
