"""Models, notes and arrows as GeoJSON features. A file holds one step of one plan."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import shapely

from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.editing import armies, plans
from terrain_editor.files.exchange.geojson.schema import Properties
from terrain_editor.forms.conversion import from_stored
from terrain_editor.forms.faults import convert
from terrain_editor.library.bases import name_of, parse_base
from terrain_editor.library.games import game_of
from terrain_editor.model import Army, Layout, Model, Note, Points, TerrainError, Unit
from terrain_editor.model.army import with_ids_changed
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.geometry import as_points, centre_of, extent, outline_of, polygons_in
from terrain_editor.model.base.units import MM

_SQUARISH = 0.92  # Of the rectangle round it, where an oval has 0.79.
_SAME_OUTLINE = 0.02
"""Outlines that are never further apart than this, in inches, are the same."""


def describe_models(layout: Layout) -> Iterator[tuple[Points, Properties]]:
    """Yields the outline and the properties of each model on the table."""
    for model in layout.models:
        facts = {
            "player": model.player,
            "unit": model.unit,
            "name": model.name,
            "height": model.height,
        }
        own = {} if model.outline else {"base": name_of(model.base), "angle": model.angle}
        outline = outline_of(polygons_in(model.footprint)[0])
        yield outline, {"role": "model", "piece": model.id, **facts, **own}


def armies_on_table(layout: Layout) -> tuple[Army, ...]:
    """Returns the armies with only their units on the table, so a file tells nothing of the others."""
    fielded = {
        army.player: tuple(unit for unit in army.units if unit.id in layout.models_by_unit)
        for army in layout.armies
    }
    return tuple(
        Army(player, units=with_ids_changed(units, [unit.id for unit in units]))
        for player, units in fielded.items()
        if units
    )


def note_features(layout: Layout) -> Iterator[Properties]:
    """Yields a point for each note of text that is on show, and a line for each arrow or ruler."""
    for note in layout.shown_notes:
        geometry: Properties = {"type": "LineString", "coordinates": note.points}
        properties: Properties = {"role": "arrow", "measures": note.form == "ruler"}
        if not note.path:
            geometry = {"type": "Point", "coordinates": note.points[0]}
            properties = {"role": "note", "text": note.name}
        yield {"type": "Feature", "properties": properties, "geometry": geometry}


def read_note(role: str, given: Properties, coordinates: Any, place: str) -> Note:
    """Returns a note from a point, if `role` is "note"; otherwise an arrow or a ruler from a line."""
    listed = [coordinates] if role == "note" else coordinates
    positions = convert(listed, list[list[float]], place, strict=False)
    points = convert([position[:2] for position in positions], Points, place)
    if role == "note":
        return plans.note_along(points, "text", str(given.get("text", given.get("name", ""))))
    if len(set(as_points(points))) < 2:
        raise TerrainError(f"The arrow at {place} has no length.")
    return plans.note_along(points, "ruler" if given.get("measures") else "arrow")


def read_model(given: Properties, outline: Points, bare: Layout, place: str) -> Model:
    """Returns a model from the outline of its base and its properties.

    `place` is for messages. It keeps that outline unless the properties name a base and an angle
    that match it.
    """
    shape = shapely.Polygon(outline)
    (x, y), (length, breadth, _) = centre_of(shape), extent(shape)
    sides = (round(side / MM, 1) for side in (length, breadth))
    model_id = str(given.get("piece", place))
    fields = {
        "id": model_id,
        "name": str(given.get("name", given.get("unit", "Model"))),
        "player": given.get("player", 1),
        "unit": str(given.get("unit", model_id)),
        "height": given.get("height", usual_height(game_of(bare))),
        "base": dict(zip(("width", "depth"), sides, strict=True))
        | {"is_square": shape.area > _SQUARISH * length * breadth},
        "outline": as_points([(point[0] - x, point[1] - y) for point in outline]),
    }
    model = from_stored(fields, Model, place, strict=False).at((x, y))
    with suppress(TerrainError):  # Another program may mean something else by these.
        base = parse_base(str(given.get("base")))
        angle = convert(given.get("angle", 0), float, strict=False) % 360
        exact = model.but(base=base, outline=(), angle=angle if angle >= 0 else 0)
        if exact.footprint.hausdorff_distance(shape) < _SAME_OUTLINE:
            return exact
    return model


def with_models(layout: Layout, models: Sequence[Model]) -> Layout:
    """Returns a board with the models on it, and a new unit for any that its armies do not list."""
    if len(models) > 2 * limits.ARMY_MODELS:
        raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
    for model_id, count in Counter(model.id for model in models).items():
        if count > 1:
            raise TerrainError(f"Two models have the id {quote_input(model_id)}.")
    units: dict[tuple[int, str], list[Model]] = {}
    for model in models:
        units.setdefault((model.player, model.unit), []).append(model)
    known = layout.roster
    for (_, key), members in units.items():
        first = members[0]
        if key in known and known[key].player == first.player:
            layout = layout.with_things(members)
            continue
        if len(members) > limits.UNIT_MODELS:
            raise TerrainError(f"A unit can have {limits.UNIT_MODELS} models at most.")
        unit = Unit(
            id=key, name=first.name, models=len(members), base=first.base, height=first.height
        )
        layout = armies.with_new_units(layout, first.player, [unit], keep_ids=True)
        new = layout.army_of(first.player).units[-1].id
        layout = layout.with_things(member.but(unit=new) for member in members)
    return layout
