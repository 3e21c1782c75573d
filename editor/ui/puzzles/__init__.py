"""A puzzle as players get it, for any view: shown, played, amended, or previewed for a repair."""
