"""Puzzles after approval: explaining, verifying, amending and adopting them."""
