"""Scatters barricades, or builds a hangar."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Self

import numpy as np

from terrain_editor.library.scenery import scenery_on
from terrain_editor.model import Count, Layout, Piece, Point, Points, TerrainError, Value
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import LANDSCAPE
from terrain_editor.placement.placer import Candidates, Placer
from terrain_editor.placement.places import find_roomy_place, find_tight_place
from terrain_editor.placement.poses import Poses, propose_lattice
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import Adjustment, Choose, Option, Place, Prompt
from terrain_editor.rules.settings import Distance
from terrain_editor.rulesets.crates.hangar import LEAST_DEPTH, LEAST_LENGTH, Hangar
from terrain_editor.rulesets.crates.rows import lay_row, supply_of
from terrain_editor.rulesets.crates.settings import AISLE, BARRICADES, DEPTH, WIDTH, is_indoors

_MARGINS = (1.25, 0.25)  # Round a hangar: room to reach its doors, and failing that, less.
_POSES = 14000
_PLACES_TRIED = 3
_CROSSWISE = 6  # Inches off the centre line that are better than pointing at a player.


class CratesState(Value, frozen=True):
    """How far the placing of crates has got, and what the last shooting did."""

    placed: Count = 0
    shape: Count = 0
    hangar: Point | None = None
    """The length and the depth of the hangar, if it came out other than was asked."""
    blasts: Points = ()
    """Where crates exploded in the last shooting."""


class Crates(PlacingProcedure[CratesState]):
    """Places barricades one at a time, or a hangar."""

    name = "crates"
    state_form = CratesState

    def prompt(self) -> Prompt:
        if is_indoors(self.layout):
            return self._ask_hangar()
        return self._ask_barricade()

    def status(self) -> Status:
        """Returns which barricade is being placed and of how many, or an empty status indoors."""
        count = BARRICADES.of(self.layout)
        if is_indoors(self.layout):
            return Status()
        return Status(self.state.placed, count, f"Barricade {self.state.placed + 1} of {count}.")

    def describe_shortfall(self) -> str:
        """Returns why the hangar has another size than was asked for, or "" if it has not."""
        if not self.state.hangar:
            return ""
        layout, allowed = self.layout, Hangar.from_settings(self.layout)
        asked = WIDTH.of(layout), DEPTH.of(layout)
        if allowed.length < asked[0] or allowed.depth < asked[1]:
            reason = f"the table is only {self._size_text(layout.table.width, layout.table.depth)}"
        elif self.state.hangar != (allowed.length, allowed.depth):
            others = layout.of_kind(*LANDSCAPE)[2:]  # Besides its own floor and walls.
            reason = (
                f"the {'terrain' if others else 'table'} leaves no room for a larger one, "
                "with a way to its doors"
            )
        else:
            reason = (
                f"its doors and crates need at least {self._size_text(LEAST_LENGTH, LEAST_DEPTH)}"
            )
        built = self._size_text(*self.state.hangar)
        return f"The hangar is {built}, not {self._size_text(*asked)}: {reason}."

    def _size_text(self, length: float, depth: float) -> str:
        """Returns a hangar's size in the board's unit, such as "20 × 14 in"."""
        return f"{self.layout.units.number_text(length)} × {self.layout.units.text(depth)}"

    def _with_barricade(self, crates: list[Piece]) -> Self:
        """Returns the procedure with these crates on the board, and a line in the log."""
        layout = self.layout.with_added_pieces(*crates)
        text = f"A barricade of {count_text(len(crates), 'crate')} goes down."
        return self.but(layout).log(text, piece=layout.pieces[-1].id)

    def _ask_barricade(self) -> Prompt:
        """Asks where the next barricade goes."""
        chance = Random(f"{self.layout.progress.seed}/{len(self.layout.pieces)}/{self.state.shape}")
        crates = list(lay_row(chance.uniform(3, 6.5), supply_of(self.layout), chance, large=False))
        if not crates:
            done = Option("That is all", self.finish)
            text = "There are no crates left."
            return Choose(player=self.organiser, text=text, choices=[done], auto=done.take)
        whole = self.prepare_piece(
            assemble_piece("Barricade", [piece.table_parts[0] for piece in crates])
        )
        middle = (whole.x, whole.y)
        wanted = BARRICADES.of(self.layout)

        def accept(piece: Piece) -> Layout:
            """Lays the barricade's loose crates where `piece` was put, and finishes if it was the last."""
            shift = piece.x - middle[0], piece.y - middle[1]
            loose = [crate.turned(piece.angle, middle).moved(*shift) for crate in crates]
            after = self._with_barricade(loose).but(placed=self.state.placed + 1)
            return after.save() if after.state.placed < wanted else after.finish()

        def auto() -> Layout:
            """Puts the barricade in a roomy place, or else a tight one, or raises if it fits nowhere."""
            room = self.room_for(whole)
            if found := find_roomy_place(room, whole, chance) or find_tight_place(room, whole):
                return accept(found)
            raise TerrainError(
                f"Only {self.state.placed} of {count_text(wanted, 'barricade')} fit. "
                "Ask for fewer, take some terrain off, or use a larger table."
            )

        return Place(
            player=self.organiser,
            text="Place the barricade.",
            pose=lambda at, angle: whole.at(at).but(angle=angle),
            region=lambda angle: self.room_for(whole).find_free_area(whole.but(angle=angle), 0),
            objection=self.objection,
            accept=accept,
            auto=auto,
            options=[
                Option("Other crates", lambda: self.save(shape=self.state.shape + 1)),
                Option("That is enough", self.finish),
            ],
        )

    def _ask_hangar(self) -> Prompt:
        """Asks where the hangar goes, and offers its size."""
        layout, hangar = self.layout, Hangar.from_settings(self.layout)
        whole, plot = self.prepare_piece(hangar.whole), self.prepare_piece(hangar.make_plot(0))
        least = {WIDTH: LEAST_LENGTH, DEPTH: LEAST_DEPTH, AISLE: AISLE.low}
        return Place(
            player=self.organiser,
            text="Place the hangar. Its wide door is between the striped leaves.",
            pose=lambda at, angle: whole.at(at).but(angle=angle),
            region=lambda angle: self.room_for(plot).find_free_area(plot.but(angle=angle), 0),
            objection=lambda piece: self.objection(piece.but(parts=plot.parts)),
            accept=partial(self._with_hangar, hangar),
            auto=partial(self._with_largest_that_fits, hangar),
            options=[Option("No hangar", self.finish)],
            adjustments=[_adjustment(layout, setting, low) for setting, low in least.items()],
        )

    def _with_hangar(self, hangar: Hangar, place: Piece) -> Layout:
        """Puts a hangar down where `place` lies, clears the scenery under it, and finishes."""
        floor, walls = self.layout.fresh_ids(2)
        layout = self.layout.with_added_pieces(*hangar.pieces_at(place, f"hangar-{floor}"))
        site = hangar.make_plot(0).at((place.x, place.y)).but(angle=place.angle).footprint
        loose = [
            piece
            for piece in scenery_on(layout, "field", "trees", "rocks", "clutter")
            if not piece.locked
        ]
        layout = layout.without_pieces(
            [piece.id for piece in loose if site.intersects(piece.footprint)]
        )
        # To ask for a hangar is to agree to a piece of its size.
        findings = self.in_force.check(layout)
        layout = agree(
            layout,
            [finding for finding in findings if finding.rule == "size" and walls in finding.pieces],
        )
        size, crates = (hangar.length, hangar.depth), count_text(len(hangar.crates), "crate")
        is_as_asked = size == (WIDTH.of(layout), DEPTH.of(layout))
        after = self.but(layout, hangar=None if is_as_asked else size)
        text = f"A hangar of {self._size_text(*size)} goes down, with {crates}."
        return after.log(f"{text} {after.describe_shortfall()}".strip(), piece=floor).finish()

    def _with_largest_that_fits(self, asked: Hangar) -> Layout:
        """Puts down the largest hangar, up to the one `asked` for, that fits and breaks no rule."""
        errors = self._list_errors(self.layout)
        for margin in _MARGINS:
            for hangar in asked.list_sizes_down():
                for place in self._find_hangar_places(self.prepare_piece(hangar.make_plot(margin))):
                    # Its walls might come between two generators, for one.
                    if self._list_errors(after := self._with_hangar(hangar, place)) <= errors:
                        return after
        raise TerrainError(
            f"There is no room for a hangar, even of {self._size_text(LEAST_LENGTH, LEAST_DEPTH)}. "
            "Take some terrain off, use a larger table, or have barricades."
        )

    def _list_errors(self, layout: Layout) -> set[str]:
        """Returns the keys of a layout's open errors."""
        return {finding.key for finding in self.in_force.check(layout) if finding.is_open_error}

    def _find_hangar_places(self, plot: Piece) -> Iterator[Piece]:
        """Yields the best few places for a hangar's plot, with its wide door to no near edge."""
        table = self.layout.table
        spots = propose_lattice(table.shape, _POSES, Random(0)).round_to(0.5, 90)
        poses = Poses.join(
            Poses.at(
                spots.centres,
                angle + 180 * (spots.centres[:, axis] > 4 / 3 * table.centre[axis]),
                bonus=-_CROSSWISE * (axis != self.layout.faces_west_east),
            )
            for axis, angle in enumerate((0, 90))
        )
        placer = Placer(self.room_for(plot), [_near_the_centre_line])
        return islice(placer.find_places(plot, poses), _PLACES_TRIED)


def _near_the_centre_line(candidates: Candidates) -> Array:
    """Prefers the centre line, and a little the middle of that."""
    layout = candidates.layout
    offsets = np.abs(candidates.centres - layout.table.centre)
    return np.asarray(-offsets[:, int(not layout.faces_west_east)] - np.hypot(*offsets.T) / 10)


def _adjustment(layout: Layout, setting: Distance, low: float) -> Adjustment:
    """Returns the control for one of the hangar's lengths, which goes no lower than `low`."""
    value, put = max(setting.of(layout), low), partial(setting.put, layout)
    return Adjustment(setting.label, value, low, setting.high, put, is_length=True)
