"""The word ladder: change one letter a step, from a start to a fixed target."""
