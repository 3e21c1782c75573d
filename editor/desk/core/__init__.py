"""The desk itself, on which every job builds: one workspace, its reviews and its archive."""
