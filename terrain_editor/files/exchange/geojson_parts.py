"""Makes a part from a GeoJSON feature's properties, which another program may have written."""

from typing import Any, TypeVar

import msgspec
import shapely

from terrain_editor.files.text import convert
from terrain_editor.library.pieces.varieties import guess_kind, kinds, part_of
from terrain_editor.library.scenery import LOOKS, Sort
from terrain_editor.model import (
    Ground,
    Kind,
    Part,
    Sight,
)
from terrain_editor.model.base.english import slug
from terrain_editor.model.terrain import BUILT, NATURAL

T = TypeVar("T")
OF_PART = set(Part.__struct_fields__) - {"outline", "holes", "name", "player", "photo"}
_FEATURES = BUILT | {Kind.OBSTACLE, Kind.ROUGH}
EFFECTS = {"ground", "sight", "depth", "height", "cover"}
Properties = dict[str, Any]


def leniently(data: object, form: type[T], place: str = "") -> T:
    """Other programs write 4.0 for 4 in a column that has gaps, and some write numbers as text."""
    return convert(data, form, place, strict=False)


def part_from(role: str, given: Properties, shape: Properties, place: str) -> Part:
    fields = {key: value for key, value in given.items() if key in OF_PART}
    for key in ("kind", "ground", "sight"):
        if isinstance(fields.get(key), str):
            fields[key] = slug(fields[key])
    if "cover" in fields:
        fields["cover"] = leniently(fields["cover"] or 0, int, f"{place}.cover")
    fields |= _area_fields(given, shape)
    name = convert(given.get("part", given.get("name", "")), str, f"{place}.name")
    stated = fields.pop("kind", None) or (role if role != "terrain" else None)
    kind = Kind(stated) if stated in list(Kind) else _likely_kind(name, fields)
    usual = part_of(kinds()[kind]).but(width=0)
    if EFFECTS & given.keys():  # Whoever gives the effects gives them all.
        usual = usual.but(cover=0)
    if stated != kind:  # A guess may choose the drawing, but must not invent rules.
        usual = usual.but(ground=Ground.OPEN, sight=Sight.CLEAR, cover=0)
        name = name or "Terrain"
    if kind is Kind.DECORATION and "scenery" in given:
        usual = _usual_scenery(usual, convert(given["scenery"], str, f"{place}.scenery"))
    fields = {**msgspec.to_builtins(usual), **fields, **shape, "name": name or usual.name}
    if kind is Kind.CROSSING:
        fields["player"] = given.get("player")
    part = leniently(fields, Part, place)
    if len(set(part.path)) > 1 and not part.width:
        return part.but(width=round(part.shape.area / part.line.length, 2))
    return part


def _area_fields(given: Properties, shape: Properties) -> Properties:
    """Other programs number their ids, and a mapping program's `area` is a measurement."""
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


def on_its_area(part: Part, earlier: list[Part]) -> Part:
    """A wall that is listed after its area, in the same piece, is a feature of it."""
    area = next((each for each in reversed(earlier) if not each.attached), None)
    if not area or not area.is_area or part.sight is Sight.OBSCURING:
        return part
    is_on_it = part.shape.area < area.shape.area and area.shape.contains(part.shape.centroid)
    return part.but(attached=True) if is_on_it and part.kind in _FEATURES else part


def _usual_scenery(part: Part, called: str) -> Part:
    """Other programs may know more sorts than we do. Those are drawn as any decoration."""
    sort: Sort | None = next((each for each in LOOKS if each == slug(called)), None)
    return part.but(name=sort.title(), look=LOOKS[sort][0]) if sort else part


def _likely_kind(name: str, fields: Properties) -> Kind:
    kind = guess_kind(name)
    # Other pieces may stand on a hill, so a hill fort or a ruin on a hill must not pass for one.
    others = {guess_kind(word) for word in name.split()} - {Kind.HILL, None}
    if kind is Kind.HILL and (others or fields.get("sight") == "solid"):
        kind = min(others, key=str, default=None)
    if kind in NATURAL | BUILT:
        return kind
    by_sight = {"solid": Kind.BUILDING, "obscuring": Kind.RUIN}
    return by_sight.get(str(fields.get("sight")), Kind.ROUGH)
