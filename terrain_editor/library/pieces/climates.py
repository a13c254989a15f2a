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
    """Returns the varieties that suit the country and all that grows on the board; or else all."""
    fitting = [
        variety
        for variety in offered
        if not (_is_exotic(layout, variety) or find_clashes(layout, variety))
    ]
    return fitting or offered


def _is_exotic(layout: Layout, variety: Variety) -> bool:
    """Tells whether it is tropical, in a theme whose lone trees are not. What is owned never is."""
    if variety.item or _CLIMATES.get(variety.look) != _HOT:
        return False
    looks = _list_scenery_looks(theme_of(layout))
    return "tree" in looks and _HOT not in map(_CLIMATES.get, looks)


def _list_scenery_looks(theme: Theme) -> list[str]:
    """Returns how each variety of a theme's scenery is drawn."""
    return [variety.look for variety in theme.pieces.values() if variety.kind is Kind.DECORATION]
