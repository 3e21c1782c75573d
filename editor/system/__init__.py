"""What Handcap needs of the computer that it runs on, apart from any workspace.

- `locations` says where the bundled data and the user's own folders are.
- `file_names` knows how people type paths, and which names Windows and macOS treat specially.
- `cache` keeps derived data, which is always safe to delete.
- `crash_log` keeps the details of a fault in Handcap itself.
- `verbose` turns on the log of what is read, chosen and written.
- `web` fetches a file from a web server, with this computer's proxy and certificates. It is slow
  to load. `pacing` holds its requests back from a server that is busy.
- `menu_entry` puts Handcap in Linux's applications menu.

Nothing here knows about words or puzzles.
"""
