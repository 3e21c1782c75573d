"""The bridge's review panel and puzzle view."""
