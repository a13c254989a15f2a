"""The short phrases for boards, sizes and readings that every kind of page shares."""

from collections import Counter

from terrain_editor.library.games import class_name, game_title
from terrain_editor.library.missions.deployment import side_of
from terrain_editor.library.missions.known import mission_of
from terrain_editor.library.stock import item_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Edge, Item, Layout, Part
from terrain_editor.model.base.english import count_text, isolate_right_to_left, shorten
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.base.units import Units
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rulesets import registry
from terrain_editor.sheets.measurements import Placement, count_terrain_things, is_laid_along_a_line
from terrain_editor.sheets.tape.spots import Reading, Spot


def describe_game(layout: Layout) -> str:
    """Returns a board's game and table, which is all that a player is told of how it was made."""
    game = isolate_right_to_left(shorten(game_title(layout), 60))
    return join_facts(game, f"{layout.table.label} table")


def describe_board(layout: Layout) -> str:
    """Returns one line that gives a board's game, table, rules, map, theme, seed and coverage."""
    deployment = mission_of(layout)
    rules = registry.rule_set(layout.rules).title if layout.rules else ""
    return join_facts(
        describe_game(layout),
        rules,
        shorten(deployment.name) if deployment and deployment.name != rules else "",
        isolate_right_to_left(shorten(theme_of(layout).name)),
        "" if layout.progress.seed is None else f"seed {layout.progress.seed}",
        f"{count_text(count_terrain_things(layout), 'piece')}, {layout.coverage:.0f}% covered",
    )


def name_edge(layout: Layout, edge: Edge) -> str:
    """Returns the words that stand outside an edge of a map: its name, whose side it is, and its use."""
    owners = {side_of(layout, player): layout.player_name(player) for player in PLAYERS}
    is_measured_from = bool(layout.measured_from and edge in layout.measured_from.edges)
    return join_facts(
        f"{edge.upper()} EDGE", owners.get(edge, ""), "measure from here" * is_measured_from
    )


def explain_corner(layout: Layout) -> str:
    """Returns the sentence that says which corner a board is measured from, or nothing if none."""
    if not (corner := layout.measured_from):
        return ""
    across, down = corner.edges
    return (
        f"Measure everything from the two red edges at the {corner} corner: "
        f"{down.initial} is from the {down.title()} edge, and {across.initial} from the {across.title()}."
    )


def mark_figure(layout: Layout, figure: str, edge: Edge) -> str:
    """Returns a figure for a map. From a corner it names its edge, which may be far away."""
    return keep_on_one_line(f"{figure} {edge.initial}") if layout.measured_from else figure


def join_facts(*facts: str) -> str:
    """Returns the facts that are not empty on one line, with raised dots between them."""
    return " · ".join(filter(None, facts))


def keep_on_one_line(text: str) -> str:
    """Returns the text with spaces at which a line may not break."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def find_listed_item(layout: Layout, part: Part) -> Item | None:
    """Returns the owned item that a part is, even if a shared board has it under another box."""
    stock = layout.stock or ()
    return item_of(part, stock) or item_of(
        part, [item.but(box=part.box) for item in stock if item.name == part.item]
    )


def measure_sides(layout: Layout, part: Part) -> tuple[float, float]:
    """Returns a part's length and breadth, as its publisher or its owner gives them if they do."""
    item = find_listed_item(layout, part)
    if part.nominal:
        return part.nominal
    if item and item.shape == "natural" and not item.outline:  # Its lobes are only our drawing.
        return max(item.width, item.depth), min(item.width, item.depth)
    if is_laid_along_a_line(part):
        return part.line.length, part.width
    return extent(part.shape)[:2]


def sides_text(sides: tuple[float, float], units: Units) -> str:
    """Returns a length and a breadth, such as `8 × 4½`, without the unit."""
    return keep_on_one_line(" × ".join(map(units.tape_text, sides)))


def size_text(layout: Layout, part: Part) -> str:
    """Returns a part's length and breadth as text, without the unit."""
    return sides_text(measure_sides(layout, part), layout.units)


def list_crates(placement: Placement) -> str:
    """Returns what a barricade is made of, such as `2 × Barrel, 1 × Small crate`."""
    names = Counter(isolate_right_to_left(shorten(crate.name)) for crate in placement.crates)
    return ", ".join(f"{count} × {name}" for name, count in names.items())


def class_text(layout: Layout, part: Part) -> str:
    """Returns what a part counts as: a sort of objective, its game's class, or else its ground."""
    if part.objective:
        return f"{part.objective.title()} objective"
    return isolate_right_to_left(class_name(layout, part)) or part.ground.label


def box_note(part: Part) -> str:
    """Returns the name of the box that a part is kept in, in brackets to follow its own name."""
    return f" ({isolate_right_to_left(shorten(part.box, 24))})" if part.box else ""


def reading_text(reading: Reading, units: Units) -> str:
    """Returns a reading such as `12½ from West`, which no line break can split."""
    return keep_on_one_line(f"{reading.number(units)} from {reading.edge.title()}")


def spot_text(spot: Spot, units: Units) -> str:
    """Returns all the readings that find a point, after the edge that it lies on if it does."""
    needed = spot.needed_readings(units)
    edges = [reading.edge for reading in spot.readings if reading not in needed]
    on_edges = [f"on the {edge.title()} edge" for edge in edges]
    return ", ".join([*on_edges, *(reading_text(reading, units) for reading in needed)])
