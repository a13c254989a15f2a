"""Tells which growth does not belong together, such as jungle and pines, by how it is drawn."""

from collections.abc import Sequence

from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece, Theme, Variety

_HOT, _COLD = 1, -1
_CLIMATES = {
    **dict.fromkeys(("palms", "lone-palm", "cacti", "lone-cactus"), _HOT),
    **dict.fromkeys(("pines", "lone-pine"), _COLD),
}


def find_clashes(layout: Layout, variety: Variety) -> list[Piece]:
    """Returns the pieces on the board that grow in the opposite climate to the variety's.

    A theme whose scenery is of one climate has drawn all its own pieces for that, as a jungle's
    bamboo is drawn like pines.
    """
    climate = _CLIMATES.get(variety.look)
    if not climate:
        return []
    theme = theme_of(layout)
    is_settled = any(look in _CLIMATES for look in _list_scenery_looks(theme))
    if is_settled and any(variety.name == own.name for own in theme.pieces.values()):
        return []
    return [piece for piece in layout.pieces if _CLIMATES.get(piece.parts[0].look) == -climate]


def keep_fitting(layout: Layout, offered: Sequence[Variety]) -> Sequence[Variety]:
    """Returns the varieties that suit all that grows on the board; or else all."""
    return [variety for variety in offered if not find_clashes(layout, variety)] or offered


def _list_scenery_looks(theme: Theme) -> list[str]:
    """Returns how each variety of a theme's scenery is drawn."""
    return [variety.look for variety in theme.pieces.values() if variety.kind is Kind.DECORATION]
