"""What a game's classes add to sight: limits on seeing through them, and tops to stand on."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from terrain_editor.library.games import category_of
from terrain_editor.model import Game, Ground, Kind, Part, Piece


class SightLimit(NamedTuple):
    """How much of a part a line may cross, as `Blocker` has it."""

    inches: float
    is_seen_across: bool


def with_climbable_as_hills(game: Game, pieces: Sequence[Piece]) -> Sequence[Piece]:
    """Returns the pieces with every part that models climb onto, such as a flat roof, as a hill."""
    if not any(category.climbable for category in game.terrain.values()):
        return pieces
    return [
        _as_hills(piece, tuple(_is_climbed_onto(game, part) for part in piece.parts))
        for piece in pieces
    ]


def _is_climbed_onto(game: Game, part: Part) -> bool:
    """Returns whether its class puts models on top of a part. A wall is too narrow to stand on."""
    if part.kind is Kind.OBSTACLE or part.attached or part.ground is Ground.IMPASSABLE:
        return False
    return bool((category := category_of(game, part)) and category.climbable)


@lru_cache(maxsize=1024)
def _as_hills(piece: Piece, chosen: tuple[bool, ...]) -> Piece:
    """Returns the piece with the `chosen` ones of its parts as hills."""
    pairs = zip(piece.parts, chosen, strict=True)
    parts = tuple(part.but(kind=Kind.HILL) if is_chosen else part for part, is_chosen in pairs)
    return piece.but(parts=parts) if any(chosen) else piece


def list_sight_limits(game: Game, piece: Piece) -> tuple[SightLimit | None, ...]:
    """Returns, for each part of a piece, any limit that its class sets to the sight through it."""
    return tuple(
        SightLimit(category.sight_limit, category.seen_across)
        if (category := category_of(game, part)) and category.sight_limit is not None
        else None
        for part in piece.parts
    )
