"""Getting boards into the queue: typed, generated or imported."""
