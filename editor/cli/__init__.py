"""The desk's operations as commands."""
