"""The producer's dates: the calendar, and publishing what is due."""
