"""The grid's review panel and puzzle view."""
