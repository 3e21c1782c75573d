"""How close two words are in meaning. The model needs the optional bridge extra."""
