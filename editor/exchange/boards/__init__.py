"""Boards as people and other programs write them. Start at `finding.py`."""
