"""Each game's widgets: a panel to review a board in, and a view to play its puzzle on."""
