"""What the sheet says of pieces and measurements."""

from collections import Counter
from collections.abc import Iterable

from terrain_editor.model.geometry import extent
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part
from terrain_editor.model.terrain import Ground, Sight
from terrain_editor.model.units import Units
from terrain_editor.model.wording import counted, shortened
from terrain_editor.rules import registry
from terrain_editor.rules.themes import theme_of
from terrain_editor.sheets.measurements import Placement, Reading, Spot, is_line

GROUNDS = {
    Ground.OPEN: "no hindrance",
    Ground.BROKEN: "breaks up ranks",
    Ground.DIFFICULT: "slow going",
    Ground.VERY_DIFFICULT: "very slow going",
    Ground.DANGEROUS: "may do harm",
    Ground.IMPASSABLE: "no way in",
}


def summary(layout: Layout) -> str:
    rules = registry.rule_set(layout.rules).title if layout.rules else ""
    seed = "" if layout.game.seed is None else f"seed {layout.game.seed}"
    counts = f"{counted(len(layout.terrain), 'piece')}, {layout.coverage:.0f}% covered"
    return " · ".join(
        filter(
            None,
            (f"{layout.table.label} table", rules, shortened(theme_of(layout).name), seed, counts),
        )
    )


def size_text(part: Part, units: Units) -> str:
    length, breadth = (part.line.length, part.width) if is_line(part) else extent(part.shape)[:2]
    return f"{units.tape(length)} × {units.tape(breadth)}"


def reading_text(reading: Reading, units: Units) -> str:
    """Spaces that do not break keep a number with its edge."""
    return f"{units.tape(reading.inches)}\N{NO-BREAK SPACE}{reading.edge.title()}"


def spot_text(spot: Spot, units: Units) -> str:
    first, *others = spot.readings
    if spot.what == "end" and others and not units.on_tape(first.inches):
        return f"on the {first.edge.title()} edge, {reading_text(others[0], units)}"
    return ", ".join(reading_text(each, units) for each in spot.readings)


def shelf_list(placements: Iterable[Placement], units: Units) -> list[str]:
    """A line for each sort and size of thing to fetch."""
    counts = Counter(
        f"{shortened(each.name, 60)}, {size_text(each.part, units)}" for each in placements
    )
    return [f"{count} × {thing}" for thing, count in sorted(counts.items())]


def effects(layout: Layout, part: Part) -> str:
    """All that a part does to the game, in a line."""
    units = layout.units
    words = [part.ground.label.capitalize()]
    if part.cover:
        words.append(f"{part.cover}+ cover")
    if part.sight is Sight.SOLID:
        words.append(f"blocks sight up to {units.text(part.height)} high")
    elif part.sight is Sight.OBSCURING:
        depth = f", only {units.text(part.depth)} into it" if part.depth is not None else ""
        words.append(f"no sight through it{depth}")
    return f"{'; '.join(words)}. {registry.effect(layout, part)}".strip()
