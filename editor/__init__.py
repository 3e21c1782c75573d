"""Handcap. Everything here is private: the public surface is the commands and the files."""

__version__ = "0.10.0"
