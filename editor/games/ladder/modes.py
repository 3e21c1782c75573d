"""The ladder's one mode."""

from editor.games.protocol import Mode

MODES = {"ladder": Mode("ladder", "Ladder", is_optional=True)}
