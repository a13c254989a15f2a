"""The last step: the armies, the order in which their units go down, and where they may."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
import shapely

from terrain_editor.analysis.armies.advice import forbidden_ground
from terrain_editor.analysis.armies.contacts import union_of_bases
from terrain_editor.analysis.armies.formations import angle_toward_enemy, arrange_in_formation
from terrain_editor.editing import armies, plans
from terrain_editor.model import Army, Base, Ground, Layout, Model, Player, Point, Unit
from terrain_editor.model.base.geometry import TOLERANCE, Shape, centre_of, rotate_and_move
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.plan import FIRST_PLAN
from terrain_editor.rulesets.impetus import settings

# Of each type, in H: its base's depth and its move; and, for the computer, how far from the front
# of the zone it likes to stand, and whether on a wing.
_TYPES = {
    "artillery": (4 / 3, 1, 0.0, False),
    "heavy": (2 / 3, 1, 1.5, False),
    "light": (1, 2, 1.5, False),
    "mounted": (4 / 3, 4, 1.0, True),
    "skirmishers": (2 / 3, 2, 0.0, False),
}
_FOOT = ("heavy", "heavy", "light", "heavy", "skirmishers", "light", "heavy", "skirmishers")
_WING = 0.36  # Of the zone's width, from its middle.


def muster_armies(layout: Layout) -> Layout:
    """Returns the layout with all units in the tray. A side with no army gets one from its numbers."""
    for player in PLAYERS:
        if not layout.army_of(player).name:
            foot = (_FOOT[n % len(_FOOT)] for n in range(settings.FOOT[player].of(layout)))
            types = [*sorted(foot), *["mounted"] * settings.MOUNTED[player].of(layout)]
            layout = armies.with_army(
                layout, Army(player, "", tuple(_make_unit(layout, sort) for sort in types))
            )
    if any(step.models or step.notes for plan in layout.plans for step in plan.steps):
        layout = plans.with_new_plan(layout)
    return layout.with_plan(FIRST_PLAN.but(name="As deployed")).but(showing=(layout.showing[0], 0))


def _make_unit(layout: Layout, sort: str) -> Unit:
    """Returns a unit of one of the rule set's types, with its base and move scaled to H."""
    depth, move, *_ = _TYPES[sort]
    return Unit(
        id=sort,
        name=settings.TYPES[sort],
        type=settings.TYPES[sort],
        base=Base(2 * layout.h_mm, round(depth * layout.h_mm), is_square=True),
        height=2 if sort == "mounted" else 1.5,
        move=round(move * settings.h_of(layout), 2),
    )


def _sort_of(unit: Unit) -> str:
    """Returns the key of a unit's type. Any that is not known counts as heavy foot."""
    return next((key for key, name in settings.TYPES.items() if name == unit.type), "heavy")


def list_waiting_units(layout: Layout, defender: Player, held_back: Collection[str]) -> list[str]:
    """Returns the ids of the units still to go down, in order: type by type, the defender's first."""
    order = settings.ORDER.order(layout)
    units = [
        (order.index(_sort_of(unit)), player != defender, number, key)
        for key, (unit, player, number) in layout.roster.items()
        if unit.base and key not in layout.models_by_unit and key not in held_back
    ]
    return [key for *_, key in sorted(units)]


def form_up_unit(layout: Layout, unit: str, at: Point, turn: float) -> list[Model]:
    """Returns a unit's models in a block at a point, turned by `turn` from facing the enemy."""
    angle = angle_toward_enemy(layout, layout.roster[unit].player) + turn
    return arrange_in_formation(layout, armies.new_models_for(layout, unit), "block", at, angle)


def find_deployment_area(layout: Layout, player: Player) -> Shape:
    """Returns the part of a player's zone that is free to stand in."""
    taken = shapely.union_all(
        [forbidden_ground(layout), *(model.footprint for model in layout.models)]
    )
    return layout.zone_of(player).difference(taken)


def objection(layout: Layout, models: Sequence[Model]) -> str:
    """Returns why models may not be deployed where they stand, or "" if they may."""
    bases = union_of_bases(models).buffer(-TOLERANCE)
    if not layout.zone_of(models[0].player).covers(bases):
        return "It must be wholly in your zone."
    if not find_deployment_area(layout, models[0].player).covers(bases):
        return "It cannot stand on another unit, a wall or impassable ground."
    return ""


def propose_unit_places(layout: Layout, unit: str) -> Iterator[list[Model]]:
    """Yields a unit's models in legal places, best first: foot in the middle, mounted on the wings."""
    listed, h = layout.roster[unit], settings.h_of(layout)
    if not (zone := layout.zone_of(listed.player)):
        return
    angle, (_, _, back, is_wing) = (
        angle_toward_enemy(layout, listed.player),
        _TYPES[_sort_of(listed.unit)],
    )
    middle, block = (
        centre_of(zone),
        union_of_bases(form_up_unit(layout, unit, (0, 0), 0)).convex_hull,
    )
    # As if the enemy were to the north.
    own = rotate_and_move(shapely.get_coordinates(zone) - middle, (0, 0), -angle)
    (left, front), (right, rear) = own.min(axis=0), own.max(axis=0)
    step = max(h / 4, (right - left) / 160)
    grid = np.mgrid[left:right:step, front:rear:step].reshape(2, -1).T
    points = rotate_and_move(grid, middle, angle)
    shapes = shapely.polygons(points[:, None] + shapely.get_coordinates(block))
    free = find_deployment_area(layout, listed.player)
    bad = shapely.union_all(
        [
            part.shape
            for piece in layout.terrain
            for part in piece.table_parts
            if part.ground is not Ground.OPEN
        ]
    )
    shapely.prepare([free, bad])
    costs = abs(abs(grid[:, 0]) - is_wing * _WING * (right - left))
    costs += 6 * abs(grid[:, 1] - front - (back + 0.7) * h) + 5 * h * shapely.intersects(
        bad, shapes
    )
    fits = np.flatnonzero(shapely.covers(free, shapes))
    for index in fits[costs[fits].argsort(kind="stable")]:
        yield form_up_unit(layout, unit, points[index].tolist(), 0)
