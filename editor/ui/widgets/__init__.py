"""Widgets that any view may use, and the theme. They know nothing of the controller."""
