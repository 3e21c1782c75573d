"""The grid game: find the words that can be traced through touching tiles."""
