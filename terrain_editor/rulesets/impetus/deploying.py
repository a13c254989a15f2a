"""The last step: the armies, the order in which their units go down, and where they may."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

import numpy as np
import shapely

from terrain_editor.analysis.armies.formations import angle_toward_enemy, arrange_in_formation
from terrain_editor.analysis.armies.standing import forbidden_ground, union_of_bases
from terrain_editor.editing import armies, plans
from terrain_editor.library.games import builtin_game
from terrain_editor.library.usual_units import usual_units
from terrain_editor.model import Army, Ground, Kind, Layout, Model, Player, Point, Unit
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Shape,
    centre_of,
    polygons_in,
    rotate_and_move,
)
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.model.plan import FIRST_PLAN
from terrain_editor.rulesets.impetus import battle_line, settings

_LINE = ("heavy", "light", "mounted")  # From its middle outward. The others stand ahead of it.
_FOOT = ("heavy", "heavy", "light", "heavy", "skirmishers", "light", "heavy", "skirmishers")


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
    usual = usual_units(builtin_game("impetus"), layout.h_mm)
    return next(unit for unit in usual if unit.type == settings.TYPES[sort])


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


def _find_bad_going(layout: Layout) -> Shape:
    """Returns the woods, the water and all other ground that is not open."""
    return shapely.union_all(
        [
            part.shape
            for piece in layout.terrain
            for part in piece.table_parts
            if part.ground is not Ground.OPEN or part.kind in (Kind.WOOD, *WATERWAYS)
        ]
    )


def _find_home_bank(layout: Layout, zone: Shape) -> Shape:
    """Returns the larger part of a zone that an uncrossable river divides, or else all of it."""
    rivers = [
        piece.footprint
        for piece in layout.of_kind(*WATERWAYS)
        if piece.parts[0].ground is Ground.IMPASSABLE
    ]
    banks = polygons_in(zone.difference(shapely.union_all(rivers))) if rivers else ()
    return max(banks, key=shapely.area, default=zone)


def _count_units(layout: Layout, player: Player, sorts: Collection[str]) -> int:
    """Returns how many units of these types a player has to deploy."""
    units = (listed.unit for listed in layout.roster.values() if listed.player == player)
    return sum(_sort_of(unit) in sorts for unit in units if unit.base)


def _assign_post(layout: Layout, unit: str, width: float, depth: float) -> battle_line.Post:
    """Returns a unit's place in the order of battle, reckoning each other unit a base wide."""
    player, sort = layout.roster[unit].player, _sort_of(layout.roster[unit].unit)
    inside = _count_units(layout, player, _LINE[: _LINE.index(sort)] if sort in _LINE else ())
    is_middle = not inside and _count_units(layout, player, [sort]) % 2
    outward = 0 if is_middle else inside * settings.h_of(layout) + width / 2
    return battle_line.Post(width, depth, outward, is_ahead=sort not in _LINE)


def propose_unit_places(layout: Layout, unit: str) -> Iterator[list[Model]]:
    """Yields a unit's models in legal places, best first. Bad going comes after all the free ground."""
    player = layout.roster[unit].player
    if not (zone := layout.zone_of(player)):
        return
    angle, middle, h = angle_toward_enemy(layout, player), centre_of(zone), settings.h_of(layout)

    def face_north(shape: Shape) -> Shape:
        turned = shapely.transform(shape, lambda at: rotate_and_move(at - middle, (0, 0), -angle))
        shapely.prepare(turned)
        return turned

    block = face_north(union_of_bases(form_up_unit(layout, unit, middle, 0)))
    low, high = np.reshape(block.bounds, (2, 2))
    post, reach = _assign_post(layout, unit, *(high - low).tolist()), (high - low) / 2
    friends = [face_north(model.footprint) for model in layout.models if model.player == player]
    home, bad = face_north(_find_home_bank(layout, zone)), face_north(_find_bad_going(layout))
    free, whole = face_north(find_deployment_area(layout, player)), face_north(zone)
    line = battle_line.choose_line(home, bad, 2 * h * _count_units(layout, player, _LINE), h)
    for is_bad, is_home in product((False, True), (True, False)):
        for places in battle_line.rank_places(post, line, whole, friends, h):
            bases = shapely.box(*(places - reach).T, *(places + reach).T)
            suits = shapely.covers(free, bases) & (shapely.intersects(bad, bases) == is_bad)
            suits &= shapely.intersects_xy(home, *places.T) == is_home
            for x, y in rotate_and_move(places[suits] - (low + high) / 2, middle, angle).tolist():
                yield form_up_unit(layout, unit, (x, y), 0)
