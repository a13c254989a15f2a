"""What the sheet says of pieces and measurements."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely

from terrain_editor.editing.courses import on_edge
from terrain_editor.library.deployment import maps_of
from terrain_editor.library.games import category_of, class_name, game_of, game_title, has_saves
from terrain_editor.library.pieces.details import has_assumed_walls
from terrain_editor.library.scenery import LOOKS, sort_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Edge, Ground, Kind, Layout, Part, Piece, Player, Point, Sight
from terrain_editor.model.base.english import counted, isolated, listed, shortened
from terrain_editor.model.base.geometry import Shape, extent, polygons_in
from terrain_editor.model.base.units import Units
from terrain_editor.model.enclosures import is_floor
from terrain_editor.rulesets import registry
from terrain_editor.sheets.measurements import (
    Placement,
    by_eye_in,
    is_line,
    is_measured,
    loose_parts,
    name_of,
)
from terrain_editor.sheets.tape.spots import Reading, Spot, spot_at

GROUNDS = {
    Ground.OPEN: "no hindrance",
    Ground.BROKEN: "breaks up ranks",
    Ground.DIFFICULT: "slow going",
    Ground.VERY_DIFFICULT: "very slow going",
    Ground.DANGEROUS: "may do harm",
    Ground.IMPASSABLE: "cannot be crossed",
}
_MOST_SORTS = 20
_SHORTEST_SIDE = 3  # Of a zone, in inches. Shorter ones make up a curve.


def summary(layout: Layout) -> str:
    rules = registry.rule_set(layout.rules).title if layout.rules else ""
    seed = "" if layout.progress.seed is None else f"seed {layout.progress.seed}"
    plan = maps_of(layout).get(layout.deployment)
    counts = f"{counted(len(layout.terrain), 'piece')}, {layout.coverage:.0f}% covered"
    table = f"{layout.table.label} table"
    theme = isolated(shortened(theme_of(layout).name))
    game = isolated(shortened(title, 60)) if (title := game_title(layout)) else ""
    facts = (game, table, rules, shortened(plan.name) if plan else "", theme, seed, counts)
    return " · ".join(filter(None, facts))


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def size_text(part: Part, units: Units) -> str:
    length, breadth = (part.line.length, part.width) if is_line(part) else extent(part.shape)[:2]
    length, breadth = part.nominal or (length, breadth)
    return unbroken(f"{units.tape(length)} × {units.tape(breadth)}")


def box_note(part: Part) -> str:
    return f" ({isolated(shortened(part.box, 24))})" if part.box else ""


def reading_text(reading: Reading, units: Units) -> str:
    """Spaces that do not break keep a number with its edge."""
    return unbroken(f"{reading.number(units)} from {reading.edge.title()}")


def spot_text(spot: Spot, units: Units) -> str:
    asked = spot.asked(units)
    on_edge = [f"on the {each.edge.title()} edge" for each in spot.readings if each not in asked]
    return ", ".join([*on_edge, *(reading_text(each, units) for each in asked)])


def thing(piece: Piece, part: Part, units: Units) -> str:
    """What to look for on the shelf."""
    name = shortened(part.item or name_of(piece, part), 60)
    return f"{isolated(name)}, {size_text(part, units)}"


def bare_name(layout: Layout, piece: Piece) -> str:
    """`Large area (EF, GH)` is the same footprint as `Large area (CD, L)`, with other features."""
    footprints = (item.name.partition(" (")[0] for item in game_of(layout).pieces if item.features)
    name = piece.name.partition(" (")[0]
    return name if name in footprints else piece.name


def things_to_fetch(layout: Layout) -> list[tuple[str, Part]]:
    """Each as the shelf list calls it. Of scenery, only what the players are known to own."""
    things = []
    for piece in layout.pieces:
        if piece.kind is Kind.DECORATION:
            parts = [part for part in piece.parts if part.item]
        elif is_measured(layout, piece) or piece.kind is Kind.CRATE:
            parts = loose_parts(layout, piece)
        else:
            continue
        things += [(thing(piece, part, layout.units), part) for part in parts]
    return things


def shelf_list(layout: Layout, found: Sequence[Placement]) -> list[tuple[str, list[str]]]:
    """A line for each sort and size of thing to fetch, and their numbers on the map."""
    counts = Counter(what + box_note(part) for what, part in things_to_fetch(layout))
    numbers: dict[str, dict[str, None]] = defaultdict(dict)
    for each in found:
        for part in loose_parts(layout, each.piece) if each.is_whole else [each.part]:
            numbers[thing(each.piece, part, layout.units) + box_note(part)][each.label] = None
    return [(f"{count} × {what}", list(numbers[what])) for what, count in sorted(counts.items())]


def joins(layout: Layout, found: Sequence[Placement]) -> Iterator[str]:
    labels = {each.piece.id: each.label for each in found if each.part.area}
    for area in layout.areas:
        numbers = [labels[piece.id] for piece in area.pieces if piece.id in labels]
        if len(numbers) > 1:
            yield f"No. {listed(numbers)} are one area{', and one objective' * bool(area.role)}."


def assumed_text(found: Sequence[Placement]) -> str:
    numbers = dict.fromkeys(each.label for each in found if has_assumed_walls(each.piece))
    return f"The walls drawn on No. {listed(numbers)} are assumed; yours may differ." * bool(
        numbers
    )


def feature_heights(layout: Layout) -> Iterator[str]:
    names: dict[tuple[str, float], set[str]] = defaultdict(set)
    for piece in layout.terrain:
        for part in named_features(layout, piece):
            names[class_name(layout, part), -part.height].add(isolated(shortened(part.name)))
    for (name, height), some in sorted(names.items())[:_MOST_SORTS]:
        yield f"{isolated(name)}, {layout.units.text(-height)} high: {', '.join(sorted(some))}."


def named_features(layout: Layout, piece: Piece) -> list[Part]:
    """On the table, in a game that tells features apart."""
    game = game_of(layout)
    sorts = ((part, category_of(game, part)) for part in piece.table_parts if part.is_feature)
    return [part for part, category in sorts if category and category.feature]


def territories_text(layout: Layout) -> str:
    if len(layout.divider) != 2:
        return ""
    start, end = (_border_point(layout, point) for point in layout.divider)
    return f"The territories meet on the dash-dot line, which starts {start} and ends {end}."


def _border_point(layout: Layout, point: Point) -> str:
    edges = sorted(
        layout.table.nearest_edges(point), key=lambda e: layout.table.from_edge(e, point)
    )
    return spot_text(spot_at(layout, "end", point, *edges), layout.units)


def scenery_text(layout: Layout) -> str:
    sorts = Counter(sort_of(piece.parts[0]) for piece in layout.of_kind(Kind.DECORATION))
    words = [
        counted(sorts[sort], sort) if sort in ("road", "field") else sort
        for sort in LOOKS
        if sorts[sort]
    ]
    return f"Scenery, by eye: {listed(words)}. It has no effect on the game." if words else ""


def height_text(layout: Layout, part: Part) -> str:
    """Where models stand above the table, if the game's sight rule cares."""
    facts = ((part.elevation, "its foot is at"), (part.floor, "models stand on a floor at"))
    stated = (f"{words} {layout.units.text(inches)}" for inches, words in facts if inches)
    return "" if game_of(layout).sight == "flat" else "; ".join(stated)


def contents_text(layout: Layout, piece: Piece) -> str:
    if not is_floor(piece):
        return ""
    crates = sum(each.kind is Kind.CRATE for each in by_eye_in(layout, piece))
    return f"set {counted(crates, 'crate')} inside by eye, as on the map." if crates else ""


def effects(layout: Layout, part: Part) -> str:
    """All that a part does to the game, in a line."""
    units = layout.units
    if category := category_of(game_of(layout), part):
        is_usual = category.height in (None, part.height)
        facts = [isolated(category.effect) or "No effect."]
        facts += [] if is_usual else [f"This one is {units.text(part.height)} high."]
        return " ".join(facts)
    words = [part.ground.label.capitalize()]
    if part.cover:
        words.append(f"{part.cover}+ cover")
    if part.sight is Sight.SOLID:
        words.append(f"blocks sight up to {units.text(part.height)} high")
    elif part.sight is Sight.OBSCURING:
        depth = "" if part.depth is None else f" within {units.text(part.depth)} of its edge"
        words.append(f"sight in and out{depth}, not through")
    return f"{'; '.join(words)}. {registry.effect(layout, part)}".strip()


def profile_text(layout: Layout, part: Part) -> str:
    """What the players have recorded about a structure."""
    if not (profile := part.profile) or part.kind is Kind.CRATE or not has_saves(layout):
        return ""
    material = f" ({isolated(shortened(profile.material))})" if profile.material else ""
    doors = counted(len(profile.doors), "door")
    fire_points = counted(len(profile.fire_points), "fire point")
    facts = (
        (profile.armour, f"armour value {profile.armour}{material}"),
        (profile.doors, doors),
        (profile.fire_points, f"{fire_points} (2 models each)"),
        (profile.ladders, counted(len(profile.ladders), "ladder")),
        (profile.capacity, f"holds {profile.capacity} (bulky models count as 2)"),
        (profile.levels, counted(profile.levels, "level")),
        (profile.climb, f"walkable by {shortened(profile.climb)}"),
        (part.cover, f"{part.cover}+ cover"),
    )
    return "; ".join(text for present, text in facts if present)


def zone_text(layout: Layout, player: Player) -> str:
    """How to mark out a deployment zone that is a plain strip."""
    table, units, zone = layout.table, layout.units, layout.zone_of(player)
    corners = shapely.get_coordinates(zone).tolist()
    for edge in Edge if corners else ():
        reach = max(table.from_edge(edge, corner) for corner in corners)
        if abs(zone.area - reach * (table.depth, table.width)[edge.axis]) < 0.1:
            name = layout.player_name(player)
            return f"{name} deploys within {units.tape(reach)}{units.suffix} of the {edge} edge."
    return ""


def zone_marks(layout: Layout, player: Player) -> dict[Shape, str]:
    """What to write beside the straight sides of any other zone, and where."""
    if zone_text(layout, player):
        return {}
    table, units = layout.table, layout.units
    marks: dict[Shape, str] = {}
    for area in polygons_in(layout.zone_of(player).simplify(0.01)):
        for start, end in pairwise(area.exterior.coords):
            middle = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            if math.dist(start, end) < _SHORTEST_SIDE or on_edge(table, middle):
                continue
            readings = spot_at(layout, "side", middle).readings
            if square := [r for r in readings if abs(start[r.edge.axis] - end[r.edge.axis]) < 0.01]:
                marks[shapely.LineString([start, end])] = reading_text(square[0], units)
                continue
            for spot in (spot_at(layout, "corner", (x, y)) for x, y in (start, end)):
                if asked := [each for each in spot.readings if each.rounded(units)]:
                    marks[shapely.Point(spot.point)] = ", ".join(
                        reading_text(each, units) for each in asked
                    )
    return marks
