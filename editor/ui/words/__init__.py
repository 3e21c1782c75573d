"""The Words view."""
