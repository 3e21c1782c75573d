"""The Kids view, and its printed form."""
