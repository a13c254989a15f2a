"""Makes the usual units of a game, which a player picks by name."""

from terrain_editor.library.bases import parse_base
from terrain_editor.model import Base, Game, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.units import DEFAULT_H_MM


def usual_units(game: Game, h_mm: int) -> list[Unit]:
    """Returns one of each of a game's usual units. If it uses H, their bases and moves follow that."""
    scale = h_mm / DEFAULT_H_MM if game.uses_h else 1
    return [
        Unit(
            id=f"usual-{number}",
            name=sort.name,
            models=sort.models,
            base=_scale_base(parse_base(sort.base), scale),
            height=sort.height,
            move=round(sort.move * scale, 3),
            is_swift=sort.is_swift,
            type=sort.type,
        )
        for number, sort in enumerate(game.armies.units, 1)
    ]


def _scale_base(base: Base, scale: float) -> Base:
    """Returns a base at another scale, to the nearest millimetre that a base can have."""
    width, depth = (
        min(max(round(side * scale), limits.SMALLEST_BASE), limits.LARGEST_BASE)
        for side in (base.width, base.depth)
    )
    return base if scale == 1 else base.but(width=width, depth=depth)
