"""What is known about a word, apart from any board."""
