"""The one reader and the one writer of people's CSV, TSV and xlsx files."""
