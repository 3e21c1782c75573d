"""The one search for letters, which serves the generator, themes, repair and the bench.

Start at `boards`. It begins from the `starts`, where `planting` has laid some words, moves a `beam`
of boards forward a tile at a time, and ends with `polishing`. `scoring` says what each board costs,
and rests on `walk`, which finds the words on a whole batch of boards at once.

This is the only part of the grid that needs NumPy, so import it inside the function that uses it.
"""
