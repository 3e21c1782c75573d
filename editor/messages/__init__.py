"""How Handcap speaks to people, in every layer.

`errors` holds the two exceptions that a person may be shown, each with a stable code for programs.
`phrases` writes counts, dates and lists of words, so that they read the same everywhere.

This is the lowest package: any other may import it, and it imports none of them.
"""
