"""A design is what a player has decided about a piece before it is built."""

from collections.abc import Iterable
from random import Random
from typing import Annotated

from msgspec import Meta

from terrain_editor.library.pieces.varieties import sizes_of, with_kind_defaults
from terrain_editor.model import Count, Kind, Size, Value, Variety

LARGEST = 12.0
"""How far across a piece or a group may be before the players must agree to it."""
SHRINKING = (0.85, 0.7, 0.55)
FACES = 4
STRETCHES = 4
LONGEST_STRETCH = 60
_Few = Annotated[int, Meta(ge=0, le=4)]
_Stretch = Annotated[float, Meta(ge=0, le=LONGEST_STRETCH)]


class Design(Value, frozen=True, kw_only=True):
    """The variety, size and make-up of a piece, from which `build` makes it."""

    variety: Variety
    size: Size
    shape: Count = 0
    """Picks one of the endless outlines that the variety can have."""
    sheer: _Few = 0
    """How many of a hill's four faces are sheer."""
    buildings: Annotated[int, Meta(ge=1, le=4)] = 1
    other: Variety | None = None
    others: _Few = 0
    """How many of the buildings are of the `other` variety."""
    obstacle: Variety | None = None
    stretches: Annotated[tuple[_Stretch, ...], Meta(max_length=STRETCHES)] = ()
    """The length of each obstacle."""

    def shrinking_series(
        self, smallest: float, shares: Iterable[float] = SHRINKING
    ) -> list["Design"]:
        """Returns this design and then ever smaller ones, to try in turn.

        A piece of a fixed size cannot shrink, but a run of such obstacles can have fewer stretches.
        """
        if self.variety.has_fixed_size:
            counts = (
                range(len(self.stretches) - 1, 0, -1) if self.variety.kind is Kind.OBSTACLE else ()
            )
            return [self, *(self.but(stretches=self.stretches[:count]) for count in counts)]
        return list(dict.fromkeys([self, *(self._scale_down(share, smallest) for share in shares)]))

    def _scale_down(self, share: float, smallest: float) -> "Design":
        """Returns the design at a share of its size, to the half inch, and no smaller than `smallest`."""
        stretches = tuple(
            max(1, round(length * share * 2) / 2) for length in self.stretches if length
        )
        size = max(min(smallest, self.size), round(self.size * share * 2) / 2)
        return self.but(size=size, stretches=stretches)


def usual_design(variety: Variety) -> Design:
    """Returns the design of a middling piece of a variety, as the palette offers it."""
    low, high = sizes_of(variety)
    design = Design(variety=variety, size=low if low == high else round(low + high * 2) // 3)
    design = design.but(shape=sum(map(ord, variety.name)) % 1000)
    if variety.kind is Kind.OBSTACLE and not variety.item:
        return design.but(obstacle=variety, stretches=(high,))
    return design.but(size=max(low, design.size), sheer=_count_sheer_faces(variety, some=1))


def random_design(variety: Variety, chance: Random, largest: float = 60) -> Design:
    """Picks a design as a person might pick a piece from the shelf, where the large ones go first."""
    low, high = (min(size, largest) for size in sizes_of(variety))
    size = min(high, max(low, round(chance.triangular(low, high + 0.5, high) * 2) / 2))
    design = usual_design(variety).but(size=size, shape=chance.randrange(100_000))
    return design.but(sheer=_count_sheer_faces(variety, some=chance.choice((0, 1, 1, 2))))


def random_stretches(allowance: float, chance: Random) -> tuple[float, ...]:
    """Picks the lengths of a few obstacles, 3 to 6 in each, that use most of `allowance`."""
    stretches: list[float] = []
    while (left := allowance - sum(stretches)) >= 3 and len(stretches) < STRETCHES:
        stretches.append(
            float(chance.choice([length for length in (3, 4, 4, 6, 6) if length <= left]))
        )
    return tuple(stretches)


def _count_sheer_faces(variety: Variety, some: int) -> int:
    """Returns how many faces of a variety are sheer: none, all, or `some` if it leaves that open."""
    return {"none": 0, "some": some, "all": FACES}[with_kind_defaults(variety).sheer]
