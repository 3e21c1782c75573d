"""Words apart from any board: looking one up, and changing the house lists."""
