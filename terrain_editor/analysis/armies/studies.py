"""Works out an overlay and a written report about the selected models."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import shapely

from terrain_editor.analysis.armies.contacts import Contact, find_contacts, union_of_bases
from terrain_editor.analysis.armies.hiding import HidingPlaces
from terrain_editor.analysis.armies.movement import MoveReach, charge_chance, charge_rolls
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.armies.views import ground_seen_by_any
from terrain_editor.analysis.overlays import Overlay, OverlayRequest, Region
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Layout, Model, TerrainError, Unit
from terrain_editor.model.base.english import count_text, with_runs_isolated
from terrain_editor.model.base.geometry import NOTHING, Shape, ends_of
from terrain_editor.model.base.value import opponent

_BLUE, _ORANGE, _AMBER, _VIOLET = "#1fa9ff", "#ff5a36", "#ffb02e", "#c778ff"
_GREEN, _RED = "#22e06a", "#ff3b30"
_LOOKOUTS, _HURRIED_LOOKOUTS = 32, 2  # The points of the bases from which a view is taken.
Report = dict[str, list[str]]
"""Lines of text for the panel, by their headings."""


@dataclass(frozen=True)
class Study:
    """What is found out about some models: an overlay for the table, and a report in words."""

    overlay: Overlay
    report: Report = field(default_factory=dict)


def make_study(layout: Layout, request: OverlayRequest, hurry: bool) -> Study:
    """Makes the requested study of the chosen models. If it cannot be made, its legend says why.

    In a `hurry`, as during a drag, it leaves out what is slow.
    """
    chosen = [model for model in layout.models if model.id in request.chosen]
    if not chosen:
        return Study(Overlay("Select a unit or a model."))
    ours = [model for model in chosen if model.player == chosen[0].player]
    try:
        study = STUDIES[request.name](_Selection(layout, ours, request.enemy, hurry))
    except TerrainError as error:
        return Study(Overlay(str(error)))
    left_out = game_of(layout).armies.left_out
    words = {"unit-threat": left_out.moves, "unit-reserves": ""}.get(request.name, left_out.sight)
    return Study(study.overlay, {**study.report, "Left out": [words]}) if words else study


@dataclass(frozen=True)
class _Selection:
    """One player's selected models on a board, with a method for each study of them."""

    layout: Layout
    models: list[Model]
    enemy: str
    """The id of the unit to hide from, if one is chosen."""
    hurry: bool

    @cached_property
    def sight(self) -> Sightlines:
        """Returns the board's sightlines, with both armies on it."""
        return Sightlines(self.layout)

    @property
    def game(self) -> Game:
        return game_of(self.layout)

    def unit_name(self, unit: str) -> str:
        """Returns the name and the number of the unit with this id, as a report shows them."""
        return with_runs_isolated(self.layout.roster[unit].label)

    def length_text(self, inches: float) -> str:
        """Returns a length as text, in the board's unit."""
        return self.layout.units.text(inches)

    def study_sight(self) -> Study:
        """Shades the ground that the models cannot see, and lists the enemies in sight either way."""
        sighted = find_contacts(self.layout, self.sight, self.models)
        target = usual_height(self.game)
        figures = list(map(self.sight.figure, self.models))
        view = ground_seen_by_any(
            self.sight, figures, target, _HURRIED_LOOKOUTS if self.hurry else _LOOKOUTS
        )
        legend = (
            f"Shaded: where it cannot see a model {self.length_text(target)} high. "
            "Each line proves sight to or from an enemy unit."
        )
        lines = tuple((*contact.line, self.length_text(contact.distance)) for contact in sighted)
        rings = tuple(
            model.footprint.buffer(0.15, 4)
            for contact in sighted
            for model in {*contact.seen, *contact.seeing}
        )
        shade = self.layout.table.shape.difference(view)
        overlay = Overlay(
            legend, shade=shade, lines=lines, ghosts=rings, regions=self._detection_ring()
        )
        return Study(overlay, self._contact_report(sighted))

    def _contact_report(self, found: list[Contact]) -> Report:
        """Lists the enemy units that the models see and that see them, with their distances."""

        def describe(contact: Contact, models: tuple[Model, ...]) -> str:
            """Returns the unit's name, how many of its models these are, and its distance."""
            count = len(self.layout.models_by_unit[contact.unit])
            share = f"{len(models)} of {count}, " if count > 1 else ""
            is_far = self._is_hidden and contact.distance > self.game.armies.detection
            too_far = " (too far to detect it)" * is_far
            distance = self.length_text(contact.distance)
            return f"{self.unit_name(contact.unit)}: {share}{distance}{too_far}"

        sees = [describe(contact, contact.seen) for contact in found if contact.seen] or [
            "No enemy."
        ]
        if all(contact.seen == contact.seeing for contact in found):
            return {"Sees, and is seen by": sees}
        seen_by = [describe(contact, contact.seeing) for contact in found if contact.seeing]
        return {"Sees": sees, "Is seen by": seen_by or ["No enemy."]}

    @cached_property
    def _is_hidden(self) -> bool:
        """Returns whether the models are hidden from afar: all on foot, in areas with features."""
        if not self.game.armies.detection:
            return False
        pieces = (
            piece for piece in self.layout.terrain if piece.parts[0].is_area and piece.parts[1:]
        )
        areas = shapely.STRtree([piece.footprint for piece in pieces])
        return all(
            self.layout.roster[model.unit].unit.passes_walls
            and len(areas.query(model.footprint, "intersects"))
            for model in self.models
        )

    def _detection_ring(self) -> tuple[Region, ...]:
        """Returns the region from which hidden models are detected; nothing if they are not hidden."""
        if not self._is_hidden:
            return ()
        reach = self.game.armies.detection
        ring = union_of_bases(self.models).buffer(reach) & self.layout.table.shape
        return (Region(ring, _AMBER, f"Hidden beyond {self.length_text(reach)}"),)

    def study_threat(self) -> Study:
        """Shows how far the first unit moves and charges, and its chance of reaching each enemy."""
        (unit, models), charge = self._first_unit, self.game.armies.charge
        advance, rolls = MoveReach(self.layout, models), charge_rolls(charge)
        run_up, moved = charge.moves * unit.move + charge.extra, advance.ground_within(unit.move)
        regions = [Region(moved, _BLUE, f"Move {self.length_text(unit.move)}")]
        if not charge.is_known:
            legend = "How far it moves in one turn, round what it cannot cross."
            return Study(Overlay(legend, regions=tuple(regions)))
        best_roll, median_roll = rolls[-1], rolls[len(rolls) // 2]
        for roll, colour in {best_roll: _AMBER, median_roll: _ORANGE}.items():
            chance = f", {charge_chance(charge, unit.move, run_up + roll):.0%}" * bool(roll)
            if run_up + roll > unit.move:
                label = f"Charge {self.length_text(run_up + roll)}{chance}"
                regions.insert(-1, Region(advance.ground_within(run_up + roll), colour, label))
        charges = sorted(self._possible_charges(advance, unit.move, run_up + best_roll))
        bases = union_of_bases(models)
        lines = tuple(
            (
                *ends_of(
                    shapely.shortest_line(bases, union_of_bases(self.layout.models_by_unit[enemy]))
                ),
                f"{chance:.0%}",
            )
            for _, chance, enemy in charges
        )
        words = [
            f"{self.unit_name(enemy)}: {chance:.0%}, {self.length_text(distance)} away"
            for distance, chance, enemy in charges
        ]
        legend = "How far it gets in one turn, round what it cannot cross. Lines: the chance of each charge."
        overlay = Overlay(legend, lines=lines, regions=tuple(regions))
        return Study(overlay, {"Can charge": words or ["No enemy."]})

    @property
    def _first_unit(self) -> tuple[Unit, list[Model]]:
        """Returns the unit of the first selected model, and those of its models that are selected."""
        unit_id = self.models[0].unit
        models = [model for model in self.models if model.unit == unit_id]
        return self.layout.roster[unit_id].unit, models

    def study_shooting(self) -> Study:
        """Shows the ground that the first unit can see and reach with its weapons, after a move."""
        unit, models = self._first_unit
        if not unit.ranges:
            raise TerrainError("It has no ranges. Press Change to give it some.")
        moved = MoveReach(self.layout, models).ground_within(unit.move)
        sight, target = Sightlines(self.layout.without_armies), usual_height(self.game)
        figures = sight.figures_anywhere_in(moved, unit.height, models[0].base.gap)
        regions = [Region(moved, _BLUE, f"Move {self.length_text(unit.move)}")]
        count = 2 * _HURRIED_LOOKOUTS if self.hurry else _LOOKOUTS
        for reach, colour in {unit.ranges[0]: _ORANGE, unit.ranges[-1]: _VIOLET}.items():
            shot = ground_seen_by_any(sight, figures, target, count, reach) | moved
            regions.insert(0, Region(shot, colour, f"Range {self.length_text(reach)}"))
        legend = (
            f"Where it can see and shoot a model {self.length_text(target)} high, after its move."
        )
        return Study(Overlay(legend, regions=tuple(regions)))

    def _possible_charges(
        self, advance: MoveReach, move: float, most: float
    ) -> Iterator[tuple[float, float, str]]:
        """Yields the distance, the chance of a charge and the id of each enemy unit within `most`."""
        for unit, theirs in self.layout.models_by_unit.items():
            if theirs[0].player != self.models[0].player:
                distance = advance.distance_to(union_of_bases(theirs), most)
                if math.isfinite(distance):
                    yield distance, charge_chance(self.game.armies.charge, move, distance), unit

    def study_hiding(self) -> Study:
        """Shows where the models would be unseen by the enemy, and says how many are seen now."""
        enemy = self.enemy if self.enemy in self.layout.models_by_unit else ""
        hiding = HidingPlaces(self.layout, self.models, enemy)
        whom = (
            f"{self.unit_name(enemy)}, wherever it moves"
            if enemy
            else "anywhere in the enemy's zone"
        )
        legend = f"A base that is wholly on the green is unseen from {whom}."
        regions = (Region(hiding.watchers[0].shape, _RED), Region(hiding.room, _GREEN))
        overlay = Overlay(legend, regions=regions)
        if self.hurry:
            return Study(overlay)
        seen = sum(map(hiding.is_seen, self.models))
        verdict = f"{count_text(seen, 'model')} can be seen." if seen else "It cannot be seen."
        return Study(overlay, {f"From {whom}": [verdict]})

    def study_reserves(self) -> Study:
        """Shows where the enemy's reserves may arrive, given where this player's whole army stands."""
        layout, player = self.layout, self.models[0].player
        from_edge, from_enemies = self.game.armies.reserves
        screen = union_of_bases([model for model in layout.models if model.player == player])
        free: Shape = layout.table.shape.difference(screen.buffer(from_enemies))
        rim = free.difference(layout.table.shape.buffer(-from_edge))
        names = self.game.armies.arrivals
        late = rim & layout.zone_of(player) if names.enemy_edges else NOTHING
        regions = (
            Region(free if names.anywhere else NOTHING, _VIOLET, names.anywhere),
            Region(rim, _AMBER, names.enemy_edges if late else ""),
            Region(rim.difference(late), _RED, names.edges),
        )
        legend = (
            f"Where {layout.player_name(opponent(player))}'s reserves may arrive: over "
            f"{self.length_text(from_enemies)} from this army, "
            f"and within {self.length_text(from_edge)} of an edge."
        )
        return Study(Overlay(legend, regions=regions))


STUDIES: dict[str, Callable[[_Selection], Study]] = {
    "unit-sight": _Selection.study_sight,
    "unit-threat": _Selection.study_threat,
    "unit-shooting": _Selection.study_shooting,
    "unit-hiding": _Selection.study_hiding,
    "unit-reserves": _Selection.study_reserves,
}
"""The method that makes each study, by its name in `overlays.study_titles`."""
