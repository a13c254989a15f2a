"""Chooses between a bridge and a ford, and styles each to suit its theme or river."""

from random import Random

from terrain_editor.editing.courses import CROSSINGS
from terrain_editor.library.pieces.varieties import look_colours
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Part, Piece

_DRY = ("dry-bed", "chasm")


def with_styled_crossings(layout: Layout, river: Piece) -> Piece:
    """Returns the river with its plain bridges in the theme's look, and its fords in the river's colour."""
    bed = river.parts[0]
    bridges = [
        variety for variety in theme_of(layout).pieces.values() if variety.kind is Kind.CROSSING
    ]

    def dress(part: Part) -> Part:
        if part.kind is not Kind.CROSSING or part.colour:
            return part
        if part.look == "ford":
            colour = bed.colour or look_colours().get(bed.look, "")
            return part.but(look="dry-ford" if bed.look in _DRY else "ford", colour=colour)
        return (
            part.but(look=bridges[0].look or part.look, colour=bridges[0].colour)
            if bridges
            else part
        )

    return river.but(parts=tuple(map(dress, river.parts)))


def pick_crossing(river: Piece, is_on_a_road: bool, chance: Random) -> str:
    """Picks a bridge or a ford for a river.

    Nobody fords a chasm or bridges a dry bed, and roads mostly have bridges.
    """
    bridged = {"chasm": 1, "dry-bed": 0}.get(river.parts[0].look, 0.8 if is_on_a_road else 0.3)
    return CROSSINGS[chance.random() >= bridged]
