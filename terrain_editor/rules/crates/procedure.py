"""Scatters barricades, or fills an area as a warehouse."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from random import Random
from typing import Self

import numpy as np
import shapely

from terrain_editor.model import limits
from terrain_editor.model.editing import own_size
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.geometry import NOTHING, Array, rectangle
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
_RUN = 7  # Inches of crates in a warehouse's row, after which comes a gap.
_GAP = 2


class State(Value, frozen=True):
    placed: Count = 0
    shape: Count = 0
    blasts: Points = ()
    """Where crates exploded in the last shooting."""


class Crates(Procedure[State]):
    name = "crates"
    state_form = State

    def prompt(self) -> Prompt:
        if FORM.of(self.layout) == "warehouse":
            return self._ask_warehouse()
        return self._ask_barricade()

    def status(self) -> Status:
        count = BARRICADES.of(self.layout)
        if FORM.of(self.layout) == "warehouse":
            return Status()
        return Status(self.state.placed, count, f"Barricade {self.state.placed + 1} of {count}.")

    @property
    def _room(self) -> Room:
        return Room(self.layout, barred=placing.kept_clear(self.layout, kinds()[Kind.CRATE]))

    def _with_crates(self, crates: list[Piece], form: str) -> Self:
        layout = self.layout.adding(*crates)
        text = f"A {form} of {counted(len(crates), 'crate')} goes down."
        return self.but(layout).log(text, piece=layout.pieces[-1].id)

    def _ask_barricade(self) -> Prompt:
        chance = Random(f"{self.layout.game.seed}/{len(self.layout.pieces)}/{self.state.shape}")
        crates = list(_row(chance.uniform(3, 6.5), _supply(self.layout), chance, gaps=False))
        if not crates:
            done = Option("That is all", self.finish)
            text = "There are no crates left."
            return Choose(player=self.organiser, text=text, choices=[done], auto=done.take)
        whole = self.in_hand(assemble("Barricade", [each.table_parts[0] for each in crates]))
        middle = (whole.x, whole.y)
        wanted = BARRICADES.of(self.layout)

        def accept(piece: Piece) -> Layout:
            loose = [
                each.turned(piece.angle, middle).moved(piece.x - middle[0], piece.y - middle[1])
                for each in crates
            ]
            after = self._with_crates(loose, "barricade").but(placed=self.state.placed + 1)
            return after.save() if after.state.placed < wanted else after.finish()

        def auto() -> Layout:
            if found := self._room.spot(whole, chance, spacing=2) or self._room.any_spot(whole):
                return accept(found)
            raise TerrainError(
                f"Only {self.state.placed} of {counted(wanted, 'barricade')} fit. "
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
        width = min(WIDTH.of(layout), layout.table.width)
        depth = min(DEPTH.of(layout), layout.table.depth)
        crates = _warehouse(layout, width, depth)
        floor = part_of(kinds()[Kind.DECORATION], rectangle(width, depth))
        plan = self.in_hand(assemble("Warehouse", [floor.but(name="Warehouse", look="clearing")]))
        room = self._room

        def standing(area: Piece) -> list[Piece]:
            posed = (each.turned(area.angle, (0, 0)).moved(area.x, area.y) for each in crates)
            return [each for each in posed if room.fits(each, 0.5)]

        def accept(area: Piece) -> Layout:
            if not (kept := standing(area)):
                raise TerrainError(
                    "No crate fits there. Choose a clearer area, or take some terrain off."
                )
            return self._with_crates(kept, "warehouse").finish()

        return Place(
            player=self.organiser,
            text="Click to choose the area. Crates fill it in rows, around any terrain.",
            pose=lambda at, angle: plan.at(at).but(angle=angle),
            region=lambda _: NOTHING,
            objection=self.objection,
            accept=accept,
            auto=lambda: accept(_clearest(layout, plan, width, depth)),
            dials=[_dial(layout, setting) for setting in (WIDTH, DEPTH, AISLE)],
        )


def _dial(layout: Layout, setting: Distance) -> Dial:
    put = partial(setting.put, layout)
    return Dial(setting.label, setting.of(layout), setting.low, setting.high, put, is_length=True)


def _warehouse(layout: Layout, width: float, depth: float) -> list[Piece]:
    """Rows of crates about the origin, with aisles between."""
    chance, supply = whim(layout, "warehouse"), _supply(layout)
    deepest = max(own_size(each)[1] for each in supply)
    rows = np.arange(0, max(0, depth - deepest) + 0.01, deepest + AISLE.of(layout))
    return [
        each.moved(-width / 2, y - rows[-1] / 2 + deepest / 2)
        for y in rows.tolist()
        for each in _row(width, supply, chance, gaps=True)
    ]


def _clearest(layout: Layout, plan: Piece, width: float, depth: float) -> Piece:
    """`plan` where it covers least terrain, and favours neither side."""
    table = layout.table
    terrain = shapely.union_all([piece.footprint for piece in layout.terrain])

    def places(side: float, whole: float) -> Array:
        return np.round(np.linspace(side / 2, whole - side / 2, 7) * 4) / 4

    def cost(area: Piece) -> float:
        return area.footprint.intersection(terrain).area + abs(area.y - table.depth / 2)

    spots = product(places(width, table.width), places(depth, table.depth))
    return min(map(plan.at, spots), key=cost)


def _supply(layout: Layout) -> dict[Piece, int]:
    """How many of each crate there are."""
    if layout.stock is None:
        return {crate(key): limits.QUANTITY for key in crate_types()}
    if not any(item.kind is Kind.CRATE and item.quantity for item in layout.stock):
        raise TerrainError("Your collection has no crates. Add some, or leave crates out.")
    left = stock.left(layout, layout.stock)
    return {piece_of(item): spare for item, spare in left.items() if item.kind is Kind.CRATE}


def _row(length: float, supply: dict[Piece, int], chance: Random, gaps: bool) -> Iterator[Piece]:
    """Crates side by side from x = 0, with their backs on y = 0. They are taken from `supply`."""
    x, run = 0.0, 0.0

    def fits(piece: Piece) -> bool:
        return supply[piece] > 0 and (not x or x + own_size(piece)[0] <= length)

    while fitting := list(filter(fits, supply)):
        # A warehouse is mostly large crates, and a barricade mostly small ones.
        weights = [own_size(each)[0] ** (1 if gaps else -1) for each in fitting]
        [piece] = chance.choices(fitting, weights)
        wide, deep = own_size(piece)
        supply[piece] -= 1
        yield piece.at((x + wide / 2, -deep / 2))
        x, run = x + wide, run + wide
        if gaps and run >= _RUN:
            x, run = x + _GAP, 0
