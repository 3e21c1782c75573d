"""The bridge's review panel and stage."""
