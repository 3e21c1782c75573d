"""The ladder's review panel and stage."""
