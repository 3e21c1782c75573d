"""The meaning bridge: join two anchors by a chain of words that are close in meaning."""
