"""The format in which a team's own game loads its puzzles."""
