"""The ladder's review panel and puzzle view."""
