"""Models, notes and arrows as GeoJSON features. A file holds one step of one plan."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import shapely

from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.editing import armies, plans
from terrain_editor.files.exchange.geojson_parts import Properties, leniently
from terrain_editor.library.bases import base_called, name_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Army, Layout, Model, Note, Points, TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quoted
from terrain_editor.model.base.geometry import as_points, centre_of, extent, outline_of, polygons_in
from terrain_editor.model.base.units import MM

_SQUARISH = 0.92  # Of the rectangle round it, where an oval has 0.79.
_SAME = 0.02


def model_features(layout: Layout) -> Iterator[tuple[Points, Properties]]:
    for each in layout.models:
        facts = {key: getattr(each, key) for key in ("player", "unit", "name", "height")}
        own = {} if each.outline else {"base": name_of(each.base), "angle": each.angle}
        outline = outline_of(polygons_in(each.footprint)[0])
        yield outline, {"role": "model", "piece": each.id, **facts, **own}


def fielded_armies(layout: Layout) -> tuple[Army, ...]:
    """Gives only the units that are on the table, so that a file tells nothing of the others."""
    fielded = {
        army.player: tuple(unit for unit in army.units if unit.id in layout.models_by_unit)
        for army in layout.armies
    }
    return tuple(Army(player, units=units) for player, units in fielded.items() if units)


def note_features(layout: Layout) -> Iterator[Properties]:
    for each in layout.shown_notes:
        geometry: Properties = {"type": "LineString", "coordinates": each.points}
        properties: Properties = {"role": "arrow", "measures": each.form == "ruler"}
        if not each.path:
            geometry = {"type": "Point", "coordinates": each.points[0]}
            properties = {"role": "note", "text": each.name}
        yield {"type": "Feature", "properties": properties, "geometry": geometry}


def note_from(role: str, given: Properties, coordinates: Any, place: str) -> Note:
    positions = leniently(
        [coordinates] if role == "note" else coordinates, list[list[float]], place
    )
    points = leniently([each[:2] for each in positions], Points, place)
    if role == "note":
        return plans.note_along(points, "text", str(given.get("text", given.get("name", ""))))
    if len(set(as_points(points))) < 2:
        raise TerrainError(f"The arrow at {place} has no length.")
    return plans.note_along(points, "ruler" if given.get("measures") else "arrow")


def model_from(given: Properties, outline: Points, bare: Layout, place: str) -> Model:
    shape = shapely.Polygon(outline)
    (x, y), (length, breadth, _) = centre_of(shape), extent(shape)
    sides = (round(each / MM, 1) for each in (length, breadth))
    model_id = str(given.get("piece", place))
    fields = {
        "id": model_id,
        "name": str(given.get("name", given.get("unit", "Model"))),
        "player": given.get("player", 1),
        "unit": str(given.get("unit", model_id)),
        "height": given.get("height", usual_height(game_of(bare))),
        "base": dict(zip(("width", "depth"), sides, strict=True))
        | {"is_square": shape.area > _SQUARISH * length * breadth},
        "outline": as_points([(at[0] - x, at[1] - y) for at in outline]),
    }
    model = leniently(fields, Model, place).at((x, y))
    with suppress(TerrainError):  # Another program may mean something else by these.
        base = base_called(str(given.get("base")))
        angle = leniently(given.get("angle", 0), float) % 360
        exact = model.but(base=base, outline=(), angle=angle if angle >= 0 else 0)
        if exact.footprint.hausdorff_distance(shape) < _SAME:
            return exact
    return model


def with_models(layout: Layout, models: Sequence[Model]) -> Layout:
    """Those of a unit that the file's armies do not list make a new one."""
    if len(models) > 2 * limits.ARMY_MODELS:
        raise TerrainError(f"An army can have {limits.ARMY_MODELS} models at most.")
    if len({each.id for each in models}) < len(models):
        twice = next(each.id for each in models if sum(m.id == each.id for m in models) > 1)
        raise TerrainError(f"Two models have the id {quoted(twice)}.")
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
        layout = layout.with_things(each.but(unit=new) for each in members)
    return layout
