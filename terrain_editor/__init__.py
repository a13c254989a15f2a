"""A map editor for tabletop wargamers. Programs use `terrain_editor.api`; all else is internal."""

__version__ = "0.1.0"
