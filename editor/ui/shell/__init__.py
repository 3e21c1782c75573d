"""What the views share: the controller, the command table, and the window's own dialogs.

Start at `controller`, through which the window runs every desk operation. It runs slow work on
other threads with `tasks`. `commands` is the table behind the menus and the keys, `view` is the
base class of the views, and `action_dialog` is the base of dialogs that stay open on a refusal.
`working_dialog` is the base of those that run slow work.

The other modules each serve a command or two, such as generating boards (`board_dialogs`),
importing (`import_dialog`), publishing (`publish_actions`) and changing workspace (`workspaces`).
"""
