"""Groups the pieces that no set names by their look, so that a user is asked once about each group."""

import colorsys
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from terrain_editor.cards.pieces.found import Found
from terrain_editor.cards.seeing.card import StraightCard
from terrain_editor.cards.seeing.colours import is_like, to_rgb
from terrain_editor.cards.seeing.filters import Field
from terrain_editor.library.classes import list_barred_kinds
from terrain_editor.library.pieces.varieties import plain_varieties
from terrain_editor.model import Game, Kind
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE

_SAME_PAINT = 2.0
_SLENDER = 1.6  # Inches. A long piece that is no broader is a wall or a hedge.
_HOUSE = 45  # Square inches. A larger rectangle is a ruin's footprint, in a game of ruins.
_GREY = 0.15  # The saturation below which a paint has no hue to speak of.


class Meaning(NamedTuple):
    """What a colour on a card stands for."""

    name: str
    kind: Kind
    category: str = ""


class Sort(NamedTuple):
    """The pieces of one colour and one manner of outline."""

    paint: Field
    form: str
    members: list[Found]

    @property
    def colour(self) -> str:
        """Gives its paint in the form `#rrggbb`."""
        return "#{:02x}{:02x}{:02x}".format(*to_rgb(self.paint))

    def is_like(self, other: "Sort") -> bool:
        return self.form == other.form and bool(is_like(self.paint, other.paint, _SAME_PAINT))


def list_meanings(game: Game) -> list[Meaning]:
    """Returns what a colour can stand for in a game: a kind of terrain, or one of its own classes."""
    kinds = [kind for kind in Kind if kind in LANDSCAPE - COURSES - list_barred_kinds(game)]
    plain = [Meaning(plain_varieties()[kind].name, kind) for kind in kinds]
    names = {meaning.name.casefold() for meaning in plain}
    return plain + [
        Meaning(category.name, category.kinds[0], key)
        for key, category in game.terrain.items()
        if category.kinds[0] in kinds
        and not category.feature
        and category.name.casefold() not in names
    ]


def sort_pieces(card: StraightCard, pieces: Sequence[Found]) -> list[Sort]:
    """Groups pieces by colour and outline. The sort with the largest piece is first."""
    sorts: list[Sort] = []
    for piece in sorted(pieces, key=lambda piece: -round(piece.shape.area)):
        alone = Sort(card.paint_at(piece.shape)[0], _name_form(piece), [piece])
        if same := next((sort for sort in sorts if sort.is_like(alone)), None):
            same.members.append(piece)
        else:
            sorts.append(alone)
    return sorts


def _name_form(piece: Found) -> str:
    """Returns a word for a piece's outline, by which a card in one colour still tells its pieces apart."""
    length, breadth, _ = extent(piece.shape)
    if breadth < _SLENDER and length > 2.5 * breadth:
        return "strip"
    if len(piece.template.corners) <= 8 and piece.shape.area < 0.8 * piece.shape.convex_hull.area:
        return "corner"
    return "rectangle" if piece.shape.area > 0.95 * length * breadth else "outline"


def guess_meaning(sort: Sort, game: Game) -> Meaning | None:
    """Returns what pieces of this look most often are: green woods, blue water, square buildings."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*to_rgb(sort.paint))
    shapes = [piece.shape for piece in sort.members]
    if listed := next((piece.template.items for piece in sort.members if piece.template.items), ()):
        kind = listed[0].kind
    elif sort.form == "strip":
        kind = Kind.OBSTACLE
    elif sort.form == "corner":
        kind = Kind.RUIN
    elif sort.form == "rectangle":
        has_ruins = not game.pieces or any(item.kind is Kind.RUIN for item in game.pieces)
        is_ruin = any(piece.walls or piece.shape.area > _HOUSE for piece in sort.members)
        kind = Kind.RUIN if has_ruins and is_ruin else Kind.BUILDING
    elif saturation < _GREY:  # A wood is drawn as a cluster of trees.
        is_lumpy = np.mean([shape.area / shape.envelope.area for shape in shapes]) < 0.7
        kind = Kind.WOOD if is_lumpy else Kind.HILL
    else:
        kind = Kind.WOOD if 0.2 < hue < 0.47 else Kind.LAKE if 0.47 <= hue < 0.7 else Kind.HILL
    meanings = list_meanings(game)
    return min(meanings, key=lambda meaning: meaning.kind is not kind, default=None)
