"""Qt: shows desk objects, calls desk operations, and decides nothing."""
