"""The rules of each game: no files, no clock, no Qt."""
