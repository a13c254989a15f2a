"""What the selected models' places mean: an overlay for the table, and words for the panel."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import shapely

from terrain_editor.analysis.armies.contacts import Contact, contacts, together
from terrain_editor.analysis.armies.hiding import Hiding
from terrain_editor.analysis.armies.movement import Advance, charge_chance, charge_rolls
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.armies.views import seen_from_any
from terrain_editor.analysis.overlays import Overlay, Question, Region
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Layout, Model, TerrainError, Unit
from terrain_editor.model.base.english import counted, isolated
from terrain_editor.model.base.geometry import NOTHING, Shape, ends_of
from terrain_editor.model.base.value import opponent

_MOVE, _CHARGE, _LONG_CHARGE, _SHOOT = "#1fa9ff", "#ff5a36", "#ffb02e", "#c778ff"
_SAFE, _DANGER = "#22e06a", "#ff3b30"
_LOOKOUTS, _HURRIED_LOOKOUTS = 32, 2
Report = dict[str, list[str]]
"""Lines, by their headings."""


@dataclass(frozen=True)
class Study:
    overlay: Overlay
    report: Report = field(default_factory=dict)


def study(layout: Layout, question: Question, hurry: bool) -> Study:
    """In a `hurry`, as during a drag, it leaves out what is slow."""
    chosen = [each for each in layout.models if each.id in question.chosen]
    if not chosen:
        return Study(Overlay("Select a unit or a model."))
    ours = [each for each in chosen if each.player == chosen[0].player]
    try:
        return STUDIES[question.name][1](_Subject(layout, ours, question.enemy, hurry))
    except TerrainError as error:
        return Study(Overlay(str(error)))


@dataclass(frozen=True)
class _Subject:
    layout: Layout
    models: list[Model]
    enemy: str
    hurry: bool

    @cached_property
    def sight(self) -> Sightlines:
        return Sightlines(self.layout)

    @property
    def game(self) -> Game:
        return game_of(self.layout)

    def name(self, unit: str) -> str:
        listed = self.layout.roster[unit]
        return f"{listed.number} {isolated(listed.unit.label)}"

    def length(self, inches: float) -> str:
        return self.layout.units.text(inches)

    def seen(self) -> Study:
        found, target = contacts(self.layout, self.sight, self.models), usual_height(self.game)
        figures = list(map(self.sight.figure, self.models))
        view = seen_from_any(
            self.sight, figures, target, _HURRIED_LOOKOUTS if self.hurry else _LOOKOUTS
        )
        legend = (
            f"Shaded: where it cannot see a model {self.length(target)} high. "
            "Each line proves sight to or from an enemy unit."
        )
        lines = tuple((*each.line, self.length(each.distance)) for each in found)
        rings = tuple(
            m.footprint.buffer(0.15, 4) for each in found for m in {*each.seen, *each.seeing}
        )
        shade = self.layout.table.shape.difference(view)
        overlay = Overlay(legend, shade=shade, lines=lines, ghosts=rings, regions=self._detection())
        return Study(overlay, self._contact_report(found))

    def _contact_report(self, found: list[Contact]) -> Report:
        def line(contact: Contact, models: tuple[Model, ...]) -> str:
            count = len(self.layout.models_by_unit[contact.unit])
            share = f"{len(models)} of {count}, " if count > 1 else ""
            is_far = self._is_hidden and contact.distance > self.game.armies.detection
            too_far = " (too far to detect it)" * is_far
            return f"{self.name(contact.unit)}: {share}{self.length(contact.distance)}{too_far}"

        sees = [line(each, each.seen) for each in found if each.seen] or ["No enemy."]
        if all(each.seen == each.seeing for each in found):
            return {"Sees, and is seen by": sees}
        seen_by = [line(each, each.seeing) for each in found if each.seeing]
        return {"Sees": sees, "Is seen by": seen_by or ["No enemy."]}

    @cached_property
    def _is_hidden(self) -> bool:
        """All are on foot, in areas that have a feature."""
        if not self.game.armies.detection:
            return False
        pieces = (each for each in self.layout.terrain if each.parts[0].is_area and each.parts[1:])
        areas = shapely.STRtree([each.footprint for each in pieces])
        return all(
            self.layout.roster[each.unit].unit.passes_walls
            and len(areas.query(each.footprint, "intersects"))
            for each in self.models
        )

    def _detection(self) -> tuple[Region, ...]:
        if not self._is_hidden:
            return ()
        reach = self.game.armies.detection
        ring = together(self.models).buffer(reach) & self.layout.table.shape
        return (Region(ring, _LONG_CHARGE, f"Hidden beyond {self.length(reach)}"),)

    def threat(self) -> Study:
        (unit, models), charge = self._one_unit, self.game.armies.charge
        advance, rolls = Advance(self.layout, models), charge_rolls(charge)
        run_up, moved = charge.moves * unit.move + charge.extra, advance.covers(unit.move)
        regions = [Region(moved, _MOVE, f"Move {self.length(unit.move)}")]
        for roll, colour in {rolls[-1]: _LONG_CHARGE, rolls[len(rolls) // 2]: _CHARGE}.items():
            chance = f", {charge_chance(charge, unit.move, run_up + roll):.0%}" * bool(roll)
            if run_up + roll > unit.move:
                label = f"Charge {self.length(run_up + roll)}{chance}"
                regions.insert(-1, Region(advance.covers(run_up + roll), colour, label))
        charges = sorted(self._charges(advance, unit.move, run_up + rolls[-1]))
        bases = together(models)
        lines = tuple(
            (
                *ends_of(shapely.shortest_line(bases, together(self.layout.models_by_unit[enemy]))),
                f"{chance:.0%}",
            )
            for _, chance, enemy in charges
        )
        words = [
            f"{self.name(enemy)}: {chance:.0%}, {self.length(way)} away"
            for way, chance, enemy in charges
        ]
        legend = "How far it gets in one turn, round what it cannot cross. Lines: the chance of each charge."
        overlay = Overlay(legend, lines=lines, regions=tuple(regions))
        return Study(overlay, {"Can charge": words or ["No enemy."]})

    @property
    def _one_unit(self) -> tuple[Unit, list[Model]]:
        key = self.models[0].unit
        return self.layout.roster[key].unit, [each for each in self.models if each.unit == key]

    def shooting(self) -> Study:
        unit, models = self._one_unit
        if not unit.ranges:
            raise TerrainError("It has no ranges. Press Change to give it some.")
        moved = Advance(self.layout, models).covers(unit.move)
        sight, target = Sightlines(self.layout.unplanned), usual_height(self.game)
        figures = sight.anywhere_in(moved, unit.height, models[0].base.gap)
        regions = [Region(moved, _MOVE, f"Move {self.length(unit.move)}")]
        count = 2 * _HURRIED_LOOKOUTS if self.hurry else _LOOKOUTS
        for reach, colour in {unit.ranges[0]: _CHARGE, unit.ranges[-1]: _SHOOT}.items():
            shot = seen_from_any(sight, figures, target, count, reach) | moved
            regions.insert(0, Region(shot, colour, f"Range {self.length(reach)}"))
        legend = f"Where it can see and shoot a model {self.length(target)} high, after its move."
        return Study(Overlay(legend, regions=tuple(regions)))

    def _charges(
        self, advance: Advance, move: float, most: float
    ) -> Iterator[tuple[float, float, str]]:
        for unit, theirs in self.layout.models_by_unit.items():
            if theirs[0].player != self.models[0].player:
                way = advance.distance_to(together(theirs), most)
                if math.isfinite(way):
                    yield way, charge_chance(self.game.armies.charge, move, way), unit

    def hiding(self) -> Study:
        enemy = self.enemy if self.enemy in self.layout.models_by_unit else ""
        hiding = Hiding(self.layout, self.models, enemy)
        whom = f"{self.name(enemy)}, wherever it moves" if enemy else "anywhere in the enemy's zone"
        legend = f"A base that is wholly on the green is unseen from {whom}."
        regions = (Region(hiding.watchers[0].shape, _DANGER), Region(hiding.room, _SAFE))
        overlay = Overlay(legend, regions=regions)
        if self.hurry:
            return Study(overlay)
        seen = sum(map(hiding.is_seen, self.models))
        verdict = f"{counted(seen, 'model')} can be seen." if seen else "It cannot be seen."
        return Study(overlay, {f"From {whom}": [verdict]})

    def reserves(self) -> Study:
        layout, player = self.layout, self.models[0].player
        from_edge, from_enemies = self.game.armies.reserves
        screen = together([each for each in layout.models if each.player == player])
        free: Shape = layout.table.shape.difference(screen.buffer(from_enemies))
        rim = free.difference(layout.table.shape.buffer(-from_edge))
        names = self.game.armies.arrivals
        late = rim & layout.zone_of(player) if names.enemy_edges else NOTHING
        regions = (
            Region(free if names.anywhere else NOTHING, _SHOOT, names.anywhere),
            Region(rim, _LONG_CHARGE, names.enemy_edges if late else ""),
            Region(rim.difference(late), _DANGER, names.edges),
        )
        legend = (
            f"Where {layout.player_name(opponent(player))}'s reserves may arrive: over "
            f"{self.length(from_enemies)} from this army, and within {self.length(from_edge)} of an edge."
        )
        return Study(Overlay(legend, regions=regions))


STUDIES: dict[str, tuple[str, Callable[[_Subject], Study]]] = {
    "unit-sight": ("What it sees", _Subject.seen),
    "unit-threat": ("How far it moves and charges", _Subject.threat),
    "unit-shooting": ("Where it shoots after moving", _Subject.shooting),
    "unit-hiding": ("Where it can hide", _Subject.hiding),
    "unit-reserves": ("Where reserves may arrive", _Subject.reserves),
}
"""Each one's title, and the function that works it out."""


def studies_in(game: Game) -> dict[str, str]:
    has_reserves = any(game.armies.reserves)
    return {
        name: title
        for name, (title, _) in STUDIES.items()
        if has_reserves or name != "unit-reserves"
    }
