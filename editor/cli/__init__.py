"""The `handcap` command. It offers the same operations as the window, and holds no logic itself.

`entry` is where the process starts, and `main` reads the arguments. `table` lists every command,
and `main` imports only the one that was asked for, which keeps `--help` and `--version` quick.

Each command is a function in one of the `*_commands` modules. It opens the desk, calls one
operation of `editor.desk`, and prints the result with `output.emit`, as text or as JSON.
`shared_options` holds the options that every command takes, and `options` the parameters that
several have in common.
"""
