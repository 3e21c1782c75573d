"""The grid game's review panel."""
