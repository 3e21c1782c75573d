"""The bridge's one mode."""

from editor.games.protocol import Mode

MODES = {"bridge": Mode("bridge", "Bridge", is_optional=True)}
