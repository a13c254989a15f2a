"""Scatters barricades, or fills an area as a warehouse."""

from collections.abc import Iterator
from functools import partial
from random import Random

import numpy as np
import shapely

from terrain_editor.model import limits
from terrain_editor.model.editing import own_size
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.geometry import NOTHING, rectangle
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Count, Points, Value
from terrain_editor.model.wording import counted
from terrain_editor.rules import placing, stock
from terrain_editor.rules.crates.types import crate, crate_types
from terrain_editor.rules.dice import whim
from terrain_editor.rules.pieces.items import piece_of
from terrain_editor.rules.pieces.varieties import kinds, part_of
from terrain_editor.rules.procedure import Procedure, Status
from terrain_editor.rules.prompts import Choose, Dial, Option, Place, Prompt
from terrain_editor.rules.room import Room
from terrain_editor.rules.settings import Choice, Distance, Number

FORM = Choice(
    "crates",
    "Crates stand in",
    "barricades",
    "How crates are laid out.",
    {"barricades": "Barricades", "warehouse": "A warehouse"},
)
BARRICADES = Number("barricades", "Barricades", 4, "How many barricades are scattered.", 1, 30)
WIDTH = Distance(
    "warehouse-width", "Warehouse length", 20.0, "The warehouse's size along its rows.", 4, 72
)
DEPTH = Distance(
    "warehouse-depth", "Warehouse depth", 14.0, "The warehouse's size across its rows.", 2, 48
)
AISLE = Distance("aisle", "Aisles", 2.5, "The width of a warehouse's aisles.", 1, 12)
SETTINGS = (FORM, BARRICADES, WIDTH, DEPTH, AISLE)


class State(Value, frozen=True):
    placed: Count = 0
    shape: Count = 0
    blasts: Points = ()
    """Where crates exploded in the last shooting."""


class Crates(Procedure[State]):
    name = "crates"
    state_form = State

    def prompt(self) -> Prompt:
        return (
            self._ask_warehouse() if FORM.of(self.layout) == "warehouse" else self._ask_barricade()
        )

    def status(self) -> Status:
        count = BARRICADES.of(self.layout)
        if FORM.of(self.layout) == "warehouse":
            return Status()
        return Status(self.state.placed, count, f"Barricade {self.state.placed + 1} of {count}.")

    @property
    def _room(self) -> Room:
        return Room(self.layout, barred=placing.kept_clear(self.layout, kinds()[Kind.CRATE]))

    def _ask_barricade(self) -> Prompt:
        chance = Random(f"{self.layout.game.seed}/{len(self.layout.pieces)}/{self.state.shape}")
        crates = list(_row(chance.uniform(3, 6.5), _supply(self.layout), chance, gaps=False))
        if not crates:
            done = Option("That is all", self.finish)
            return Choose(
                player=self.organiser,
                text="There are no crates left.",
                choices=[done],
                auto=done.take,
            )
        whole = self.in_hand(assemble("Barricade", [each.table_parts[0] for each in crates]))
        middle = (whole.x, whole.y)

        def accept(piece: Piece) -> Layout:
            loose = [
                each.turned(piece.angle, middle).moved(piece.x - middle[0], piece.y - middle[1])
                for each in crates
            ]
            after = self.but(self.layout.adding(*loose), placed=self.state.placed + 1)
            after = after.log(
                f"A barricade of {counted(len(loose), 'crate')} goes down.",
                piece=after.layout.pieces[-1].id,
            )
            return (
                after.save() if after.state.placed < BARRICADES.of(self.layout) else after.finish()
            )

        def auto() -> Layout:
            if found := self._room.spot(whole, chance, spacing=2) or self._room.any_spot(whole):
                return accept(found)
            raise TerrainError(
                f"Only {self.state.placed} of {counted(BARRICADES.of(self.layout), 'barricade')} fit. "
                "Ask for fewer, take some terrain off, or use a larger table."
            )

        return Place(
            player=self.organiser,
            text="Click to place the barricade.",
            pose=lambda at, angle: whole.at(at).but(angle=angle),
            region=lambda angle: Room(self.layout).centres(whole.but(angle=angle), 0),
            objection=self.objection,
            accept=accept,
            auto=auto,
            options=[
                Option("Other crates", lambda: self.save(shape=self.state.shape + 1)),
                Option("That is enough", self.finish),
            ],
        )

    def _ask_warehouse(self) -> Prompt:
        layout = self.layout
        width, depth = (
            min(WIDTH.of(layout), layout.table.width),
            min(DEPTH.of(layout), layout.table.depth),
        )
        deepest = max(own_size(each)[1] for each in _supply(layout))
        rows = np.arange(0, max(0, depth - deepest) + 0.01, deepest + AISLE.of(layout))
        chance, supply = whim(layout, "warehouse"), _supply(layout)
        crates = [
            each.moved(-width / 2, y - rows[-1] / 2 + deepest / 2)
            for y in rows.tolist()
            for each in _row(width, supply, chance, gaps=True)
        ]
        floor = part_of(kinds()[Kind.DECORATION], rectangle(width, depth)).but(
            name="Warehouse", look="clearing"
        )
        plan = self.in_hand(assemble("Warehouse", [floor]))
        room = self._room

        def standing(area: Piece) -> list[Piece]:
            posed = (each.turned(area.angle, (0, 0)).moved(area.x, area.y) for each in crates)
            return [each for each in posed if room.fits(each, 0.5)]

        def accept(area: Piece) -> Layout:
            if not (kept := standing(area)):
                raise TerrainError(
                    "No crate fits there. Choose a clearer area, or take some terrain off."
                )
            after = self.but(layout.adding(*kept))
            return after.log(
                f"A warehouse of {counted(len(kept), 'crate')} goes down.",
                piece=after.layout.pieces[-1].id,
            ).finish()

        def auto() -> Layout:
            terrain = shapely.union_all([piece.footprint for piece in layout.terrain])
            across, down = (
                np.round(np.linspace(side / 2, whole - side / 2, 7) * 4) / 4
                for side, whole in ((width, layout.table.width), (depth, layout.table.depth))
            )
            areas = [plan.at((x, y)) for x in across for y in down]
            return accept(
                min(
                    areas,
                    key=lambda area: (
                        area.footprint.intersection(terrain).area
                        + abs(area.y - layout.table.depth / 2)
                    ),
                )
            )

        return Place(
            player=self.organiser,
            text="Click to choose the area. Crates fill it in rows, around any terrain.",
            pose=lambda at, angle: plan.at(at).but(angle=angle),
            region=lambda _: NOTHING,
            objection=self.objection,
            accept=accept,
            auto=auto,
            dials=[
                Dial(
                    each.label,
                    each.of(layout),
                    each.low,
                    each.high,
                    partial(each.put, layout),
                    True,
                )
                for each in (WIDTH, DEPTH, AISLE)
            ],
        )


def _supply(layout: Layout) -> dict[Piece, int]:
    """How many of each crate there are."""
    if layout.stock is None:
        return {crate(key): limits.QUANTITY for key in crate_types()}
    owned = {
        piece_of(item): spare
        for item, spare in stock.left(layout, layout.stock).items()
        if item.kind is Kind.CRATE
    }
    if not any(item.kind is Kind.CRATE and item.quantity for item in layout.stock):
        raise TerrainError("Your collection has no crates. Add some, or leave crates out.")
    return owned


def _row(length: float, supply: dict[Piece, int], chance: Random, gaps: bool) -> Iterator[Piece]:
    """Crates side by side from x = 0, with their backs on y = 0. They are taken from `supply`."""
    x, run = 0.0, 0.0
    while fitting := [
        each
        for each, spare in supply.items()
        if spare > 0 and (not x or x + own_size(each)[0] <= length)
    ]:
        # A warehouse is mostly large crates, and a barricade mostly small ones.
        [piece] = chance.choices(
            fitting, [own_size(each)[0] ** (1 if gaps else -1) for each in fitting]
        )
        wide, deep = own_size(piece)
        supply[piece] -= 1
        yield piece.at((x + wide / 2, -deep / 2))
        x, run = x + wide, run + wide
        if gaps and run >= 7:
            x, run = x + 2, 0
