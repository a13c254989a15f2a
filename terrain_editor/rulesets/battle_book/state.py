"""What a game of `battle-book` has to remember between prompts."""

from typing import Annotated, Literal

from msgspec import Meta

from terrain_editor.library.pieces.design import Design
from terrain_editor.model import Count, Piece, Player, Value

NAME = "battle-book"
Total = Annotated[int, Meta(ge=2, le=12)]
Stage = Literal[
    "roll-off",
    "minimum",
    "roll",
    "choose",
    "remove",
    "variety",
    "place",
    "consent",
    "crossing",
    "declare",
    "final",
    "closing",
    "decorate",
    "over",
]


class BattleBookState(Value, frozen=True):
    """The stage of the game, and the turn under way."""

    stage: Stage = "roll-off"
    player: Player = 1
    first_die: Count = 0
    """Player 1's die, while player 2 rolls off."""
    minimum: Count = 0
    chose: tuple[Player, ...] = ()
    removed: tuple[Player, ...] = ()
    declared: Player | None = None
    passes: Count = 0
    turns: Count = 0

    # The turn under way.
    roll: Total = 7
    dead_ends: tuple[Total, ...] = ()
    """The results that were rolled again."""
    design: Design | None = None
    hand: Piece | None = None
    """A piece that has its place, but waits for consent, crossings or more parts."""
    part: Design | None = None
    """The next part of a piece that is laid part by part."""
    refused: bool = False
    ford: bool = False
