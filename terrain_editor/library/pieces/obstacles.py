"""Tells the obstacles that farmers put up from those that soldiers do, by how they are drawn."""

from terrain_editor.model import Kind, Part, Variety

_DEFENCES = ("sandbags", "wire", "barricade", "drums")


def is_defence(thing: Part | Variety) -> bool:
    """Tells whether a part or a variety is an obstacle to fight from, and not a wall or a hedge."""
    return thing.kind is Kind.OBSTACLE and thing.look in _DEFENCES
