"""Defines the base class of every value, and the bounded types that files are checked by."""

from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta

from terrain_editor.model.base import limits

Coordinate = Annotated[float, Meta(ge=-limits.COORDINATE, le=limits.COORDINATE)]
Length = Annotated[float, Meta(ge=0, le=limits.COORDINATE)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Text = Annotated[str, Meta(max_length=limits.TEXT)]
Colour = Annotated[str, Meta(pattern=r"\A(#[0-9a-fA-F]{6})?\Z")]
Jpeg = Annotated[str, Meta(max_length=limits.PHOTO_TEXT)]
"""A photo in Base64. Copies share the one string, and a file holds each photo once."""
Player = Literal[1, 2]
Point = tuple[Coordinate, Coordinate]
Points = Annotated[tuple[Point, ...], Meta(max_length=limits.OUTLINE_POINTS)]

PLAYERS: tuple[Player, Player] = (1, 2)
# Blue and orange, which colour-blind eyes tell apart.
PLAYER_COLOURS = {1: "#0f62ad", 2: "#c2500a"}


def opponent(player: Player) -> Player:
    """Returns the other player."""
    return 2 if player == 1 else 1


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable record. An edit makes a new one, so undo and workers can keep the old."""

    def but(self, **changes: Any) -> Self:
        """Returns a copy with these fields changed."""
        return msgspec.structs.replace(self, **changes)
