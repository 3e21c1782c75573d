"""How close two words are in meaning. Only `encoder` and `vectors` need the optional extra."""
