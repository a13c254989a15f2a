"""Finishes a new bridge or ford: as an item that the players own, or in the look of its theme."""

import re

from terrain_editor.editing.courses import CROSSINGS, crossing_over
from terrain_editor.library import stock
from terrain_editor.library.pieces.items import variety_of
from terrain_editor.library.pieces.varieties import look_colours, part_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Item, Kind, Layout, Part, Piece, TerrainError
from terrain_editor.model.base.geometry import centre_of

BRIDGE, FORD = CROSSINGS
_DRY = ("dry-bed", "chasm")
_FORD_WORDS = {"ford", "fords", "shallows", "stepping"}
_BRIDGE_LOOKS = {
    "stone": "stone-bridge",
    "brick": "stone-bridge",
    "concrete": "stone-bridge",
    "wood": "bridge",
    "timber": "bridge",
    "plank": "bridge",
    "pontoon": "bridge",
    "rope": "bridge",
}


def sort_crossing(name: str) -> str:
    """Returns `BRIDGE` or `FORD`, whichever a crossing's name makes it."""
    words = set(re.findall(r"[a-z]+", name.lower()))
    return FORD if words & _FORD_WORDS and "bridge" not in name.lower() else BRIDGE


def list_spare_crossings(layout: Layout, river: Piece) -> list[Item] | None:
    """Returns the owned crossings that neither the board nor this river uses, one entry for each.

    `None` means that the players list none, so that any may be assumed.
    """
    return stock.list_spare(layout.with_pieces([river]), Kind.CROSSING) if layout.stock else None


def list_crossing_sorts(layout: Layout, river: Piece) -> tuple[str, ...]:
    """Returns which of `BRIDGE` and `FORD` the players have for one more crossing on the river."""
    spare = list_spare_crossings(layout, river)
    if spare is None:
        return CROSSINGS
    names = {item.name for item in spare}
    return tuple(sort for sort in CROSSINGS if sort in map(sort_crossing, names))


def with_styled_crossings(layout: Layout, river: Piece) -> Piece:
    """Returns the river with each of its new, plain crossings finished.

    Where the players list crossings it becomes one of theirs. Raises if none of its sort is left.
    """
    for index, part in enumerate(river.parts):
        if part.kind is Kind.CROSSING and not (part.colour or part.item):
            spare = list_spare_crossings(layout, river)
            owned = part if spare is None else _make_owned(river.parts[0], part, spare)
            dressed = _dress(layout, river.parts[0], owned)
            river = river.but(parts=(*river.parts[:index], dressed, *river.parts[index + 1 :]))
    return river


def _make_owned(bed: Part, plain: Part, spare: list[Item]) -> Part:
    """Returns the best of the spare items in a plain crossing's place: the shortest that spans."""
    sort = sort_crossing(plain.name)

    def rank(item: Item) -> tuple[bool, bool, float]:
        length = max(item.width, item.depth)
        return item.name != plain.name, length <= bed.width, abs(length - bed.width)

    item = min((item for item in spare if sort_crossing(item.name) == sort), key=rank, default=None)
    if not item:
        raise TerrainError(f"Your collection has no {sort.lower()} left for this board.")
    width, span = sorted((item.width, item.depth))
    deck = crossing_over(bed, centre_of(plain.shape), sort, width=width, span=span)
    owned = part_of(variety_of(item), deck.outline)
    return owned.but(look=deck.look, width=width, player=plain.player)


def _dress(layout: Layout, bed: Part, part: Part) -> Part:
    """Returns a ford in its river's colour, or a bridge as its name or else the theme says."""
    if part.look == "ford":
        colour = bed.colour or look_colours().get(bed.look, "")
        return part.but(look="dry-ford" if bed.look in _DRY else "ford", colour=colour)
    for word, look in _BRIDGE_LOOKS.items():
        if word in part.name.lower():
            return part.but(look=look)
    for variety in theme_of(layout).pieces.values():
        if variety.kind is Kind.CROSSING:
            return part.but(look=variety.look or part.look, colour=variety.colour)
    return part
