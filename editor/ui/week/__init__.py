"""The dialogs for a run of days before it ships: its read-through, and its test solves."""
