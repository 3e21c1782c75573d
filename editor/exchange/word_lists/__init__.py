"""Word lists as people keep them: text, sheets and JSON."""
