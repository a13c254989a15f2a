"""Makes a part from a GeoJSON feature's properties, which another program may have written."""

import shapely

from terrain_editor.files.exchange.geojson.schema import EFFECT_KEYS, PART_KEYS, Properties
from terrain_editor.forms.conversion import from_stored, to_stored
from terrain_editor.forms.faults import convert
from terrain_editor.library.pieces.varieties import guess_kind, part_of, plain_varieties
from terrain_editor.library.scenery import LOOKS, Sort
from terrain_editor.model import Ground, Kind, Part, Sight
from terrain_editor.model.base.english import slug
from terrain_editor.model.pieces.terrain import BUILT, NATURAL

_FEATURE_KINDS = BUILT | {Kind.OBSTACLE, Kind.ROUGH}


def read_part(role: str, given: Properties, shape: Properties, place: str) -> Part:
    """Returns a part from a feature's role, properties and rings.

    `place` is for messages. What the properties leave out comes from the part's kind, which is
    guessed if it is not stated.
    """
    fields = {key: value for key, value in given.items() if key in PART_KEYS}
    for key in ("kind", "ground", "sight"):
        if isinstance(fields.get(key), str):
            fields[key] = slug(fields[key])
    if "cover" in fields:
        fields["cover"] = convert(fields["cover"] or 0, int, place, "cover", strict=False)
    fields |= _area_fields(given, shape)
    name = convert(given.get("part", given.get("name", "")), str, place, "name")
    stated = fields.pop("kind", None) or (role if role != "terrain" else None)
    kind = Kind(stated) if stated in list(Kind) else _guess_kind(name, fields)
    usual = part_of(plain_varieties()[kind]).but(width=0)
    if given.keys() & EFFECT_KEYS:  # Whoever gives the effects gives them all.
        usual = usual.but(cover=0)
    if stated != kind:  # A guess may choose the drawing, but must not invent rules.
        usual = usual.but(ground=Ground.OPEN, sight=Sight.CLEAR, cover=0)
        name = name or "Terrain"
    if kind is Kind.DECORATION and "scenery" in given:
        usual = _as_scenery(usual, convert(given["scenery"], str, place, "scenery"))
    fields = {**to_stored(usual), **fields, **shape, "name": name or usual.name}
    if kind is Kind.CROSSING:
        fields["player"] = given.get("player")
    part = from_stored(fields, Part, place, strict=False)
    if len(set(part.path)) > 1 and not part.width:
        return part.but(width=round(part.shape.area / part.line.length, 2))
    return part


def _area_fields(given: Properties, shape: Properties) -> Properties:
    """Returns a part's "area" and "objective" as a layout file would state them.

    Other programs number their ids, and a mapping program's `area` is a measurement.
    """
    area, role = given.get("area", ""), given.get("objective", "")
    if isinstance(area, int | float):
        size = shapely.Polygon(shape["outline"], shape["holes"]).area
        is_measurement = area != area // 1 or 0.99 * size <= area <= 1.01 * size
        area = "" if is_measurement else str(int(area))
    if isinstance(role, bool):
        role = "centre" if role else ""
    elif isinstance(role, str):
        role = slug(role).replace("center", "centre")
    return {"area": area, "objective": role}


def attach_to_area(part: Part, earlier: list[Part]) -> Part:
    """Returns a part marked as a feature, if it stands on the last area among the `earlier` parts."""
    area = next((other for other in reversed(earlier) if not other.attached), None)
    if not area or not area.is_area or part.sight is Sight.OBSCURING:
        return part
    is_on_it = part.shape.area < area.shape.area and area.shape.contains(part.shape.centroid)
    return part.but(attached=True) if is_on_it and part.kind in _FEATURE_KINDS else part


def _as_scenery(part: Part, called: str) -> Part:
    """Returns a decoration with the name and look of the sort of scenery that it is `called`.

    A sort that we do not know leaves it as it is.
    """
    sort: Sort | None = next((known for known in LOOKS if known == slug(called)), None)
    return part.but(name=sort.title(), look=LOOKS[sort][0]) if sort else part


def _guess_kind(name: str, fields: Properties) -> Kind:
    """Returns the kind to draw a part as, from its name, or else from how it blocks sight."""
    kind = guess_kind(name)
    # Other pieces may stand on a hill, so a hill fort or a ruin on a hill must not pass for one.
    others = {guess_kind(word) for word in name.split()} - {Kind.HILL, None}
    if kind is Kind.HILL and (others or fields.get("sight") == "solid"):
        kind = min(others, key=str, default=None)
    if kind in NATURAL | BUILT:
        return kind
    by_sight = {"solid": Kind.BUILDING, "obscuring": Kind.RUIN}
    return by_sight.get(str(fields.get("sight")), Kind.ROUGH)
