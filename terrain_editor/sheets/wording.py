"""What the sheet says of pieces and measurements."""

from collections import Counter
from collections.abc import Iterable

import shapely

from terrain_editor.model.geometry import extent
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.table import Edge
from terrain_editor.model.terrain import Ground, Kind, Sight
from terrain_editor.model.units import Units
from terrain_editor.model.value import Player
from terrain_editor.model.wording import counted, shortened
from terrain_editor.rules import registry
from terrain_editor.rules.deployment import deployment_maps
from terrain_editor.rules.themes import theme_of
from terrain_editor.sheets.measurements import Placement, Reading, Spot, is_line, name_of, spot_at

GROUNDS = {
    Ground.OPEN: "no hindrance",
    Ground.BROKEN: "breaks up ranks",
    Ground.DIFFICULT: "slow going",
    Ground.VERY_DIFFICULT: "very slow going",
    Ground.DANGEROUS: "may do harm",
    Ground.IMPASSABLE: "no way in",
}
_MOST_ZONE_CORNERS = 8  # A zone with more is a curve, which no list of corners describes well.


def summary(layout: Layout) -> str:
    rules = registry.rule_set(layout.rules).title if layout.rules else ""
    seed = "" if layout.game.seed is None else f"seed {layout.game.seed}"
    plan = deployment_maps().get(layout.deployment)
    counts = f"{counted(len(layout.terrain), 'piece')}, {layout.coverage:.0f}% covered"
    table = f"{layout.table.label} table"
    theme = shortened(theme_of(layout).name)
    facts = (table, rules, plan.name if plan else "", theme, seed, counts)
    return " · ".join(filter(None, facts))


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def size_text(part: Part, units: Units) -> str:
    length, breadth = (part.line.length, part.width) if is_line(part) else extent(part.shape)[:2]
    return unbroken(f"{units.tape(length)} × {units.tape(breadth)}")


def box_note(part: Part) -> str:
    return f" ({shortened(part.box, 24)})" if part.box else ""


def reading_text(reading: Reading, units: Units) -> str:
    """Spaces that do not break keep a number with its edge."""
    return f"{units.tape(reading.inches)}\N{NO-BREAK SPACE}{reading.edge.title()}"


def spot_text(spot: Spot, units: Units) -> str:
    first, *others = spot.readings
    if spot.what == "end" and others and not units.on_tape(first.inches):
        return f"on the {first.edge.title()} edge, {reading_text(others[0], units)}"
    return ", ".join(reading_text(each, units) for each in spot.readings)


def thing(piece: Piece, part: Part, units: Units) -> str:
    """What to look for on the shelf."""
    return f"{shortened(part.item or name_of(piece, part), 60)}, {size_text(part, units)}"


def shelf_list(placements: Iterable[Placement], units: Units) -> list[str]:
    """A line for each sort and size of thing to fetch."""
    counts = Counter(
        thing(each.piece, each.part, units) + box_note(each.part) for each in placements
    )
    return [f"{count} × {what}" for what, count in sorted(counts.items())]


def effects(layout: Layout, part: Part) -> str:
    """All that a part does to the game, in a line."""
    units = layout.units
    words = [part.ground.label.capitalize()]
    if part.cover:
        words.append(f"{part.cover}+ cover")
    if part.sight is Sight.SOLID:
        words.append(f"blocks sight up to {units.text(part.height)} high")
    elif part.sight is Sight.OBSCURING:
        depth = "" if part.depth is None else f" within {units.text(part.depth)} of its edge"
        words.append(f"sight in and out{depth}, not through")
    return f"{'; '.join(words)}. {registry.effect(layout, part)}".strip()


def profile_text(part: Part) -> str:
    """What the players have recorded about a structure."""
    if not (profile := part.profile) or part.kind is Kind.CRATE:
        return ""
    material = f" ({shortened(profile.material)})" if profile.material else ""
    ways_in = counted(len(profile.doors), "way in", "ways in")
    fire_points = counted(len(profile.fire_points), "fire point")
    facts = (
        (profile.armour, f"armour value {profile.armour}{material}"),
        (profile.doors, f"{ways_in} (white gaps)"),
        (profile.fire_points, f"{fire_points} (black wedges, 2 models each)"),
        (profile.capacity, f"holds {profile.capacity} (bulky models count as 2)"),
        (profile.levels, counted(profile.levels, "level")),
        (profile.climb, f"walkable by {shortened(profile.climb)}"),
        (part.cover, f"{part.cover}+ cover"),
    )
    return "; ".join(text for present, text in facts if present)


def zone_text(layout: Layout, player: Player) -> str:
    """How to mark out a deployment zone, where a tape can do that."""
    table, units = layout.table, layout.units
    zone = layout.zone_of(player).simplify(0.01)
    corners = [(x, y) for x, y in shapely.get_coordinates(zone)[:-1].tolist()]
    if not corners or len(corners) > _MOST_ZONE_CORNERS:
        return ""
    name = layout.player_name(player)
    for edge in Edge:
        reach = max(table.from_edge(edge, corner) for corner in corners)
        strip_area = reach * (table.depth, table.width)[edge.axis]
        if abs(zone.area - strip_area) < 0.1:
            return f"{name} deploys within {units.tape(reach)}{units.suffix} of the {edge} edge."
    spots = "; ".join(spot_text(spot_at(layout, "corner", corner), units) for corner in corners)
    return f"{name}'s zone has its corners at {spots}."
