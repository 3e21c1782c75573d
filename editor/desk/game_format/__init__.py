"""The team's own game: learning its format from a sample, and the files that it is served."""
