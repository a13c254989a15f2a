"""The studies of how far a unit moves, charges and shoots, and of where reserves may arrive."""

from collections.abc import Sequence

import shapely

from terrain_editor.analysis.armies.moves.charges import Attempt, Charger, chance_text
from terrain_editor.analysis.armies.moves.mover import Mover
from terrain_editor.analysis.armies.moves.movers import ground_within
from terrain_editor.analysis.armies.moves.unit_turn import describe_odds
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.armies.standing import union_of_bases
from terrain_editor.analysis.armies.studies.selection import (
    AMBER,
    BLUE,
    ORANGE,
    RED,
    VIOLET,
    Report,
    Selection,
    Study,
)
from terrain_editor.analysis.armies.views import ground_seen_by_any
from terrain_editor.analysis.movement.costs import ORDINARY, Pace, fast_pace
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.analysis.overlays import Overlay, Region
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.model import TerrainError
from terrain_editor.model.base.english import capitalise
from terrain_editor.model.base.geometry import NOTHING, Shape, ends_of
from terrain_editor.model.base.value import opponent

# The colour and the label of the ground on which a charge has over some chance.
_SURE_CHARGE = {0.0: (ORANGE, "Charge, up to {}")}
_ROLLED_CHARGES = {0.0: (AMBER, "Charge, up to {}"), 0.5: (ORANGE, "Charge, over 50%")}


def study_threat(chosen: Selection) -> Study:
    """Shows how far the first unit moves and charges, and its chance of reaching each enemy."""
    layout, fast = chosen.layout, chosen.game.movement.fast
    charger = chosen.turn.make_charger(layout, chosen.first_unit)
    regions = [_move_region(chosen, charger.movers, chosen.turn.pace)]
    if fast and not fast.adds_die and chosen.turn.pace == ORDINARY and not chosen.turn.legs:
        regions.insert(0, _move_region(chosen, charger.movers, fast_pace(chosen.game.movement)))
    legend = f"How far it gets {chosen.when}, after what terrain costs."
    if chosen.game.movement.turns_freely and not chosen.first_unit[0].base.is_round:
        legend += " It turns its long side for free."
    if not chosen.game.armies.charge.is_known:
        return Study(Overlay(legend, regions=tuple(regions)))
    if charger.why_not:
        report = {f"Cannot charge {chosen.when}": [f"{capitalise(charger.why_not)}."]}
        return Study(Overlay(legend, regions=tuple(regions)), report)
    regions = [*_list_charge_regions(chosen, charger), *regions]
    attempts = {
        enemy: charger.try_charge(theirs)
        for enemy, theirs in layout.models_by_host.items()
        if theirs[0].player != chosen.models[0].player
    }
    bases = union_of_bases(chosen.first_unit)
    lines = tuple(
        (
            *ends_of(shapely.shortest_line(bases, union_of_bases(layout.models_by_host[enemy]))),
            chance_text(attempt.chance),
        )
        for enemy, attempt in attempts.items()
        if attempt.chance
    )
    legend += " It can charge any base that is partly inside a charge's outline."
    regions.sort(key=lambda region: -region.shape.area)
    return Study(
        Overlay(legend, lines=lines, regions=tuple(regions)), _report_charges(chosen, attempts)
    )


def _move_region(chosen: Selection, movers: Sequence[Mover], pace: Pace) -> Region:
    """Returns the ground that what is left of a move covers, with its length on open ground."""
    fast, legs = chosen.game.movement.fast, chosen.turn.legs
    name = fast.name if fast and pace.is_fast else "Move"
    lengths = [
        max(0, -mover.legs[model.id].excess) if legs else pace.length(mover.unit.move)
        for mover in movers
        for model in mover.models
    ]
    length = chosen.length_text(max(lengths))
    label = f"{name}: {length} left" if legs else f"{name} {length}"
    if max(lengths) <= 2 * SLACK:
        label = "No move left"
    return Region(ground_within(movers, pace), VIOLET if pace.is_fast else BLUE, label)


def _list_charge_regions(chosen: Selection, charger: Charger) -> list[Region]:
    """Returns the ground on which a charge is possible and, if dice decide, on which it is likely."""
    levels = _ROLLED_CHARGES if charger.has_dice else _SURE_CHARGE
    grounds = charger.list_threatened(list(levels), chosen.lookouts)
    longest = chosen.length_text(charger.longest_gap)
    return [
        Region(ground, colour, label.format(longest))
        for ground, (colour, label) in zip(grounds, levels.values(), strict=True)
    ]


def _report_charges(chosen: Selection, attempts: dict[str, Attempt]) -> Report:
    """Lists the charges that can be made, and what bars the others that are in range."""
    bases, hosts = union_of_bases(chosen.first_unit), chosen.layout.models_by_host
    gaps = {enemy: bases.distance(union_of_bases(hosts[enemy])) for enemy in attempts}
    made, barred = [], []
    for enemy in sorted(attempts, key=gaps.__getitem__):
        attempt = attempts[enemy]
        name = f"{chosen.unit_name(enemy)}, {chosen.length_text(gaps[enemy])} away"
        if attempt.chance:
            made.append(f"{name}: {describe_odds(attempt)}")
        elif not attempt.is_far:
            barred.append(f"{name}: {attempt.why}")
    report = {
        f"Can charge {chosen.when}": made or ["No enemy." if barred else "No enemy is in range."]
    }
    return report | ({"Cannot charge": barred} if barred else {})


def study_shooting(chosen: Selection) -> Study:
    """Shows the ground that the first unit can see and reach with its weapons, after a move."""
    layout, turn, joined = chosen.layout, chosen.turn, chosen.first_unit
    shooter = min(
        (layout.roster[model.unit].unit for model in joined),
        key=lambda unit: (not unit.ranges, bool(unit.leads)),
    )
    ranges, models = shooter.ranges, [model for model in joined if model.unit == shooter.id]
    if not ranges:
        raise TerrainError("It has no ranges. Press Change to give it some.")
    # Ranks that step back still face ahead, so they shoot no further to the rear for it.
    moved = _move_region(chosen, turn.list_movers(layout, models), turn.pace.but(goes_ahead=True))
    sight, target = Sightlines(layout.without_armies), usual_height(chosen.game)
    height, base = max(model.height for model in models), models[0].base.gap
    figures, regions = sight.figures_anywhere_in(moved.shape, height, base), [moved]
    count = chosen.lookouts * (2 if chosen.hurry else 1)
    for reach, colour in {ranges[0]: ORANGE, ranges[-1]: VIOLET}.items():
        shot = ground_seen_by_any(sight, figures, target, count, reach) | moved.shape
        regions.insert(0, Region(shot, colour, f"Range {chosen.length_text(reach)}"))
    legend = (
        f"Where {chosen.unit_name(shooter.id)} can see and shoot a model {chosen.length_text(target)} high "
        f"{chosen.when}, after its move."
    )
    if turn.pace.is_fast:
        legend += " After a fast move, only some weapons may."
    if chosen.game.armies.detection:
        legend += (
            f" A Hidden one must be within {chosen.length_text(chosen.game.armies.detection)}."
        )
    return Study(Overlay(legend, regions=tuple(regions)))


def study_reserves(chosen: Selection) -> Study:
    """Shows where the enemy's reserves may arrive, given where this player's whole army stands."""
    layout, player, length = chosen.layout, chosen.models[0].player, chosen.length_text
    from_edge, from_enemies = chosen.game.armies.reserves
    screen = union_of_bases(model for model in layout.models if model.player == player)
    free: Shape = layout.table.shape.difference(screen.buffer(from_enemies))
    rim = free.difference(layout.table.shape.buffer(-from_edge))
    names = chosen.game.armies.arrivals
    late = rim & layout.zone_of(player) if names.enemy_edges else NOTHING
    regions = (
        Region(free if names.anywhere else NOTHING, VIOLET, names.anywhere),
        Region(rim, AMBER, names.enemy_edges if late else ""),
        Region(rim.difference(late), RED, names.edges),
    )
    legend = (
        f"Where {layout.player_name(opponent(player))}'s reserves may arrive: over "
        f"{length(from_enemies)} from this army as it stands, and within {length(from_edge)} of an edge."
    )
    return Study(Overlay(legend, regions=regions))
