"""People's CSV, TSV and xlsx files. `reader` is the way in, and `writer` the way out."""
