"""Puts gates, generators or control panels on a board, one by one or all at once."""

from abc import ABC, abstractmethod
from random import Random
from typing import Annotated, ClassVar

import numpy as np
import shapely
from msgspec import Meta

from terrain_editor.analysis.shadows import hidden_by, unpacked
from terrain_editor.analysis.sight import Mask, blockers
from terrain_editor.analysis.viewshed import seen_from
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.game import Die
from terrain_editor.model.geometry import Array, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import PLAYERS, Count, Point, Text, Value
from terrain_editor.model.wording import counted
from terrain_editor.rules.devices import checks, settings
from terrain_editor.rules.devices.pieces import device_of, new_device
from terrain_editor.rules.devices.siting import choose_sites, free_points
from terrain_editor.rules.dice import whim
from terrain_editor.rules.findings import apply_rules
from terrain_editor.rules.procedure import Procedure, Status
from terrain_editor.rules.prompts import Place, Prompt
from terrain_editor.rules.room import Room
from terrain_editor.rules.settings import Number


class Traveller(Value, frozen=True):
    name: Text
    skilled: bool = False
    gate: Text = ""
    """The id of the gate that it is at; none while it waits off the table."""
    dice: Annotated[tuple[Die, ...], Meta(max_length=2)] = ()
    """A skilled character's two dice, until one is picked."""


class State(Value, frozen=True):
    travellers: tuple[Traveller, ...] = ()
    links: tuple[tuple[Text, Count], ...] = ()
    """Which panel worked which number, before these devices were placed afresh."""
    strained: tuple[Text, ...] = ()
    """The generators that have stopped a shot this turn."""
    overloads: tuple[tuple[Text, Text], ...] = ()
    """The ends of the last turn's arcs; the same id twice is a field that burst."""


class Installing(Procedure[State], ABC):
    state_form = State
    kind: ClassVar[Kind]
    count: ClassVar[Number]
    rule: ClassVar[str]
    advice: ClassVar[str]

    @abstractmethod
    def ground(self) -> Shape:
        """Where one may stand, whatever the others do."""

    @abstractmethod
    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        """As many as can be found."""

    @property
    def gap(self) -> float:
        return 0

    @property
    def standing(self) -> list[Point]:
        return [piece.centre for piece in self.layout.of_kind(self.kind)]

    def begin(self) -> Layout:
        """Those that are locked stay; the others are placed afresh."""
        loose = [piece.id for piece in self.layout.of_kind(self.kind) if not piece.locked]
        numbers = {piece.id: piece.number or 0 for piece in self.layout.pieces if piece.id in loose}
        panels = self.layout.of_kind(Kind.PANEL)
        links = tuple(
            (panel.id, numbers[each])
            for panel in panels
            for each in device_of(panel).links
            if each in numbers
        )
        return self.but(self.layout.without(loose), links=links)._with([])

    def status(self) -> Status:
        done, count = len(self.standing), self.count.of(self.layout)
        return Status(done, count, f"{self.kind.title()} {done + 1} of {count}.")

    def prompt(self) -> Prompt:
        piece = self.in_hand(self.fitted(self.layout))
        return Place(
            player=self.organiser,
            text=f"Click to place {piece.label.lower()}: {self.rule}.",
            pose=lambda at, angle: piece.at(at).but(angle=angle),
            region=lambda angle: Room(self.layout, self.lit()).centres(piece.but(angle=angle), 0),
            objection=self._any_objection,
            accept=lambda placed: self._with([placed]),
            auto=self._place_for_me,
        )

    def fitted(self, layout: Layout) -> Piece:
        """The next device for `layout`."""
        return layout.numbered(new_device(layout, self.kind))

    def lit(self) -> Shape:
        return self.ground().difference(shapely.MultiPoint(self.standing).buffer(self.gap + 0.02))

    def _any_objection(self, piece: Piece) -> str:
        """While they are being placed, devices keep even the rules that are later only advice."""
        findings = apply_rules(self.layout.with_pieces([piece]), self.rules)
        return self.objection(piece) or next(
            (each.message for each in findings if piece.id in each.pieces), ""
        )

    def _place_for_me(self) -> Layout:
        count, chance = self.count.of(self.layout), whim(self.layout, self.name)
        wanted = max(0, count - len(self.standing))
        found: list[Point] = []
        for most_points in (300, 900, 1800):
            found = max(found, self.sites(wanted, most_points, chance), key=len)
            if len(found) == wanted:
                break
        else:
            fit = len(found) + len(self.standing)
            raise TerrainError(
                f"Only {fit} of {counted(count, self.kind)} fit: they must be {self.rule}. {self.advice}"
            )
        layout = self.layout
        for at in found[:1] if self.is_person(self.organiser) else sorted(found):
            layout = layout.adding(self.fitted(layout).at(at))
        return self._with(list(layout.pieces[len(self.layout.pieces) :]))

    def _with(self, pieces: list[Piece]) -> Layout:
        after = self.but(self.layout.with_pieces(pieces))
        for piece in pieces:
            for panel in after.layout.of_kind(Kind.PANEL):
                if (panel.id, piece.number) in self.state.links:
                    relinked = device_of(panel).but(links=(*device_of(panel).links, piece.id))
                    after = after.but(after.layout.with_pieces([panel.but(device=relinked)]))
            after = after.log(f"{piece.label} goes down.", piece=piece.id)
        return after.finish() if len(after.standing) >= self.count.of(self.layout) else after.save()


class Gates(Installing):
    name, kind, count, rules = "gates", Kind.GATE, settings.GATES, checks.GATE_RULES
    rule = "well apart, away from the edges and near cover"
    advice = "Ask for fewer, let them stand closer or further from cover, or use a larger table."

    @property
    def gap(self) -> float:
        return settings.GATE_GAP.of(self.layout)

    def ground(self) -> Shape:
        near = shapely.buffer(
            np.array(checks.shelter(self.layout), object),
            settings.GATE_COVER.of(self.layout),
            quad_segs=3,
        )
        return checks.inner_table(self.layout, settings.GATE_MARGIN.of(self.layout)).intersection(
            shapely.union_all(near)
        )

    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        # The first, coarse search keeps the distances from rim to rim, as a person would.
        rim = new_device(self.layout, self.kind).size / 2 * (most_points < 500)
        inner = checks.inner_table(self.layout, settings.GATE_MARGIN.of(self.layout) + rim)
        points = free_points(
            self.layout, self.ground().intersection(inner), 1.1 + rim / 2, most_points, chance
        )
        return choose_sites(points, self.standing, wanted, self.gap + 2 * rim, chance)


class Generators(Installing):
    name, kind, count, rules = (
        "generators",
        Kind.GENERATOR,
        settings.GENERATORS,
        checks.GENERATOR_RULES,
    )
    rule = "12 in apart, between the zones, away from the edges and all in sight of each other"
    advice = "Ask for fewer, or take off some terrain that blocks sight."

    @property
    def gap(self) -> float:
        return checks.GENERATOR_GAP

    def ground(self) -> Shape:
        return checks.generator_ground(self.layout)[0]

    def lit(self) -> Shape:
        return shapely.intersection_all(
            [super().lit(), *(seen_from(self.layout, at) for at in self.standing)]
        )

    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        def in_sight(points: Array) -> Mask:
            return ~unpacked(hidden_by(blockers(self.layout), points), len(points))

        points = free_points(self.layout, self.ground().buffer(-0.8), 0.85, most_points, chance)
        return choose_sites(
            points, self.standing, wanted, self.gap, chance, in_sight, self._lopsided
        )

    def _lopsided(self, sites: Array) -> float:
        """How much nearer they are to one side's zone than to the other's."""
        spots = shapely.points(sites)
        first, second = (shapely.distance(self.layout.zone_of(player), spots) for player in PLAYERS)
        return float(
            np.nan_to_num(abs((first - second).sum()) + 4 * abs(np.sign(first - second).sum()))
        )


class Panels(Installing):
    name, kind, count, rules = "panels", Kind.PANEL, settings.PANELS, checks.PANEL_RULES
    rule = "as far a walk from one deployment zone as from the other"
    advice = "Let the walks differ by more, or clear the ground between the zones."

    def begin(self) -> Layout:
        if {zone.player for zone in self.layout.zones} != set(PLAYERS):
            raise TerrainError(
                "Control panels need two deployment zones. Choose a deployment map first."
            )
        return super().begin()

    def fitted(self, layout: Layout) -> Piece:
        """Linked to its share of the board's other devices."""
        piece = super().fitted(layout)
        devices = sorted(
            layout.of_kind(Kind.GENERATOR, Kind.GATE, Kind.DOOR), key=lambda each: each.x
        )
        share = [
            each
            for i, each in enumerate(devices)
            if i * self.count.of(layout) // len(devices) + 1 == piece.number
        ]
        return piece.but(device=device_of(piece).but(links=tuple(each.id for each in share[:100])))

    def ground(self) -> Shape:
        step = max(1.0, self.layout.table.length / 72)
        points = self._fair(
            free_points(
                self.layout,
                self.layout.table.shape,
                1,
                round(self.layout.table.area / step**2),
                Random(0),
            ),
            step,
        )
        return shapely.union_all(shapely.box(*(points - step * 0.51).T, *(points + step * 0.51).T))

    def sites(self, wanted: int, most_points: int, chance: Random) -> list[Point]:
        points = self._fair(
            free_points(
                self.layout, checks.inner_table(self.layout, 3), 1.2, most_points * 2, chance
            )
        )
        roomy = choose_sites(points, self.standing, wanted, self.layout.table.depth / 4, chance)
        return (
            roomy
            if len(roomy) == wanted
            else choose_sites(points, self.standing, wanted, 3, chance)
        )

    def _fair(self, points: Array, slack: float = 0) -> Array:
        both = checks.walks(self.layout, points)
        reached = np.isfinite(both).all(axis=0)
        even = np.abs(both[0, reached] - both[1, reached]) <= max(
            0.25, settings.PANEL_MARGIN.of(self.layout) - slack
        )
        fair: Array = points[reached][even]
        return fair
