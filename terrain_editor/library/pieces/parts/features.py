"""Builds the features that a user puts on an area, and gives each its class in the game."""

from collections.abc import Sequence

from terrain_editor.editing.courses import wall_along
from terrain_editor.library.games import as_category, game_of
from terrain_editor.library.pieces.parts.details import wall_for
from terrain_editor.model import Game, Layout, Part, Point, Sight
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.geometry import as_points, centre_of, rectangle, rotate_and_move

_THICKNESS = 0.5
_HEIGHT = 5  # On an area that has none.
SHAPES = ("Corner wall", "Straight wall", "Block")


def feature_classes(game: Game) -> dict[str, str]:
    """Returns the names of a game's classes of feature, by their keys.

    A game that has none still has features that block sight and features that do not.
    """
    own = {key: category.name for key, category in game.terrain.items() if category.feature}
    return own or {Sight.SOLID: "Blocks sight", Sight.CLEAR: "Does not block sight"}


def class_of(part: Part, game: Game) -> str:
    """Returns the key among `feature_classes` that a feature names, or else the one that it plays like."""
    classes = feature_classes(game)
    if Sight.SOLID in classes:
        return Sight.SOLID if part.sight is Sight.SOLID else Sight.CLEAR
    if part.category in classes:
        return part.category
    return max(classes, key=lambda key: game.terrain[key].sight is part.sight)


def feature_text(layout: Layout, part: Part) -> str:
    """Describes a feature in a line, with its name, its class and its height."""
    game = game_of(layout)
    sort = feature_classes(game)[class_of(part, game)].lower()
    return f"{shorten(part.name)}: {shorten(sort)}, {layout.units.text(part.height)} high"


def as_feature(part: Part, game: Game, key: str) -> Part:
    """Returns a part with the effects and the look of one of the game's `feature_classes`."""
    if not (category := game.terrain.get(key)) or not category.feature:
        return part.but(sight=Sight(key), look="ruin-wall" if key == Sight.SOLID else "wall")
    return as_category(part, game, key).but(look=category.look or part.look, colour=category.colour)


def wall_on(area: Part, game: Game, line: Sequence[Point]) -> Part:
    """Builds a solid wall along a line, as a feature of `area`."""
    wall = wall_for(area).but(name="Wall", height=area.height or _HEIGHT, width=_THICKNESS)
    return wall_along(as_feature(wall, game, class_of(wall, game)), line)


def new_feature(area: Part, game: Game, shape: str) -> Part:
    """Builds a feature with one of the `SHAPES`, in the middle of `area` and in its frame."""
    left, top, right, bottom = area.shape.bounds
    x, y = (min(max(round(side / 2), 1), 4) / 2 for side in (right - left, bottom - top))
    middle = centre_of(area.shape)
    if not area.shape.contains(area.shape.centroid):
        middle = centre_of(area.shape.representative_point())
    line = [(-x, 0), (x, 0)] if shape == "Straight wall" else [(-x, y), (-x, -y), (x, -y)]
    wall = wall_on(area, game, as_points(rotate_and_move(line, middle))).but(name=shape)
    return (
        wall.but(outline=rectangle(2, 1.5, middle), width=0, path=()) if shape == "Block" else wall
    )
