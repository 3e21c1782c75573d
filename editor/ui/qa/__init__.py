"""The QA view."""
