"""What a game of `impetus` has to remember between prompts."""

from typing import Literal

from terrain_editor.library.pieces.design import Design
from terrain_editor.model import Count, Piece, Player, Value


class ImpetusState(Value, frozen=True):
    """What a game has to remember between prompts."""

    stage: Literal["army", "defence", "roll", "place", "question", "ready", "deploy", "over"] = (
        "army"
    )
    player: Player = 1
    first_total: Count = 0
    defender: Player | None = None
    rolls: Count = 0
    placed: Count = 0
    roll: Count = 0
    dead_ends: Count = 0
    design: Design | None = None
    hand: Piece | None = None
    held_back: tuple[str, ...] = ()
    """The units for which there was no room."""
