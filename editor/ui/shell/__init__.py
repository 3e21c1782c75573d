"""What the views share: the controller, the command table, and the window's own dialogs."""
