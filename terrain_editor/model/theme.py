"""A theme is a mat, the varieties of terrain that stand on it, and the 2D6 table that picks them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from terrain_editor.model.base.value import Colour, Length, Text, Value
from terrain_editor.model.collection import Item, Name, Outline
from terrain_editor.model.pieces.effects import StatedEffects
from terrain_editor.model.pieces.profile import Profile
from terrain_editor.model.pieces.terrain import Kind

Texture = Literal["grass", "sand", "snow", "ash", "paving"]
Ways = Literal["lanes", "track", "streets"]
Size = Annotated[float, Meta(ge=0.25, le=60)]
_Held = Annotated[int, Meta(ge=0, le=100)]
ROLLS = range(2, 13)


class Mat(Value, frozen=True):
    """The cloth that covers the table."""

    colour: Colour = "#8fa968"
    texture: Texture = "grass"


class Variety(StatedEffects, frozen=True, kw_only=True):
    """A sort of piece, such as a pine wood. What it leaves out comes from its kind."""

    name: Name
    kind: Kind
    category: Text = ""
    look: Text = ""
    colour: Colour = ""
    shape: Outline | None = None
    size: tuple[Size, Size] | None = None
    """The least and the most size that a computer player picks."""
    proportion: Annotated[float, Meta(ge=0.1, le=1)] | None = None
    """Its breadth over its length, where that should not vary."""
    width: Annotated[float, Meta(ge=0.1, le=12)] | None = None
    """Its width, if it is a river, a road or an obstacle."""
    height: Length | None = None
    sheer: Literal["none", "some", "all"] = "none"
    """Which of a hill's faces may be sheer."""
    profile: Profile | None = None
    item: Item | None = None
    """The owned piece that it is, whose size cannot change."""
    near: Annotated[tuple[Text, ...], Meta(max_length=12)] | None = None
    """What it belongs beside, the likeliest first: kinds, keys of the theme's pieces, or `road`."""
    doors: Annotated[int, Meta(ge=0, le=12)] = 0
    fire_points: Annotated[int, Meta(ge=0, le=12)] = 0
    rare: bool = False
    """Whether it is something that the usual shelf does not have."""

    @property
    def has_fixed_size(self) -> bool:
        """Tells whether it stands for a real piece, which cannot be shrunk or cut to fit."""
        return bool(self.item or (self.size and self.size[0] == self.size[1]))


class RollResult(Value, frozen=True, kw_only=True):
    """One row of a theme's dice table."""

    rolls: Annotated[tuple[Annotated[int, Meta(ge=2, le=12)], ...], Meta(min_length=1)]
    name: Name
    pieces: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=40)]
    """The keys of the varieties that the player chooses from."""
    group: tuple[Annotated[int, Meta(ge=1, le=4)], Annotated[int, Meta(ge=1, le=4)]] = (1, 1)
    """The least and the most buildings that it gives."""
    obstacles: Annotated[float, Meta(ge=0, le=24)] = 0
    """How many inches of obstacles may come with it."""


class ShelfContents(Value, frozen=True, kw_only=True):
    """How much terrain an ordinary club has for one 6×4 ft table."""

    hills: _Held = 4
    woods: _Held = 4
    rough: _Held = 3
    buildings: _Held = 4
    ruins: _Held = 3
    lakes: _Held = 1
    rivers: _Held = 1
    """Rivers and streams. A larger table gets no more of them."""
    obstacles: Annotated[float, Meta(ge=0, le=1000)] = 36
    """Their length in all, in inches."""

    @property
    def by_kind(self) -> dict[Kind, int]:
        """Gives the numbers that grow with the table, by their kinds."""
        return {
            Kind.HILL: self.hills,
            Kind.WOOD: self.woods,
            Kind.ROUGH: self.rough,
            Kind.BUILDING: self.buildings,
            Kind.RUIN: self.ruins,
            Kind.LAKE: self.lakes,
        }


class Theme(Value, frozen=True, kw_only=True):
    """A kind of country, such as a desert or a ruined city."""

    name: Name
    mat: Mat = Mat()
    ways: Ways = "lanes"
    """Its roads are country lanes that branch, one lonely track, or a grid of streets."""
    shelf: ShelfContents = ShelfContents()
    table: Annotated[tuple[RollResult, ...], Meta(max_length=11)]
    pieces: Annotated[Mapping[str, Variety], Meta(max_length=300)]

    def result(self, roll: int) -> RollResult:
        """Returns the row of the dice table for a roll of 2D6."""
        return next(result for result in self.table if roll in result.rolls)
