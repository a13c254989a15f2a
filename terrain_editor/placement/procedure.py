"""What every procedure that puts pieces down shares: their room, and the computer's answers."""

from abc import ABC
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, ClassVar

from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import SHRINKING, Design
from terrain_editor.library.pieces.varieties import is_course, with_kind_defaults
from terrain_editor.model import Kind, Layout, Piece, Player, Point, Points
from terrain_editor.model.base.geometry import NOTHING
from terrain_editor.placement.markers import with_placed_markers
from terrain_editor.placement.placer import Scorer
from terrain_editor.placement.places import find_roomy_place, find_tight_place
from terrain_editor.placement.scenery.landscape import find_natural_place, leave_ways_clear
from terrain_editor.placement.scenery.meander import ROAD_WINDING, propose_courses
from terrain_editor.placement.space.crowding import check_room
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.hand import make_course_piece
from terrain_editor.rules.play.procedure import Procedure, S
from terrain_editor.rules.play.prompts import Draw, Option, Place, Prompt


class PlacingProcedure(Procedure[S], ABC):
    """A procedure that knows where the board's rules leave room for a piece."""

    asks_for_objectives: ClassVar[bool] = False
    """Whether it has turns of its own for the objectives that players place."""

    def begin(self) -> Layout:
        if self.name == self.layout.rules:  # Add-ons are not bound by the game's spacing.
            check_room(self.layout)
        return super().begin()

    def finish(self, **changes: Any) -> Layout:
        """Ends the procedure. The computer first places any objectives that the players have not."""
        layout = super().finish(**changes)
        if self.name != layout.rules or self.asks_for_objectives:
            return layout
        return with_placed_markers(layout, self.in_force, chance_for(layout, "objective"))

    def room_for(self, piece: Piece) -> Room:
        """Returns where all the rules in force let `piece` lie."""
        return Room.under_rules(self.in_force, self.layout, piece)

    def ask_anywhere(
        self, player: Player, design: Design, accept: Callable[[Piece], Layout], back: Option
    ) -> Prompt:
        """Asks for a piece that may lie over anything, such as decoration. `back` gives it up."""
        layout, name = self.layout, design.variety.name.lower()
        room = Room.among_terrain(layout)

        def trace(bends: Sequence[Point]) -> Piece:
            return self.prepare_piece(make_course_piece(design.variety, bends, layout.table))

        def suggest(number: int) -> Points:
            width, chance = (
                with_kind_defaults(design.variety).width or 1,
                chance_for(layout, number),
            )
            return next(propose_courses(room, width, chance, across=True, winding=ROAD_WINDING), ())

        def auto() -> Layout:
            if is_course(design.variety):
                found = trace(bends) if (bends := suggest(0)) else None
            else:
                found = find_roomy_place(room, build(design), chance_for(layout, "anywhere"))
            return accept(self.prepare_piece(found)) if found else back.take()

        shared: dict[str, Any] = {
            "player": player,
            "objection": self.objection,
            "accept": accept,
            "auto": auto,
            "options": [back],
        }
        if is_course(design.variety):
            return Draw(
                text=f"Draw the {name}, from edge to edge.",
                trace=trace,
                remark=lambda piece: layout.units.text(piece.parts[0].line.length),
                suggest=suggest,
                **shared,
            )
        return Place(
            text=f"Place the {name}.",
            pose=lambda at, angle: self.prepare_piece(build(design).at(at).but(angle=angle)),
            region=lambda _: NOTHING,
            **shared,
        )


def find_place_or_shrink(
    room: Room,
    design: Design,
    chance: Random,
    suits: Callable[[Piece], bool] = lambda _: True,
    smallest: float = 2,
    shares: Sequence[float] = SHRINKING,
    scorers: Sequence[Scorer] = (),
    may_block: bool = True,
) -> Piece | None:
    """Returns the design's piece in a good place by any further `scorers`, or `None` if there is none.

    Where room is short it gives up the landscape first, then the spacing, and then its size, by
    `shares` of it down to `smallest`. Only then, and if it `may_block` one, does it squeeze into a
    tight gap, or go on a road or before a crossing.
    """
    tile = room.pick_tile(chance)
    sizes = list(design.shrinking_series(smallest, shares))
    # A short wall with a purpose is better than a long one with none.
    for tried in sizes if design.variety.kind is Kind.OBSTACLE else sizes[:1]:
        if found := find_natural_place(
            room.layout, tile, build(tried), tried.variety, chance, suits, scorers
        ):
            return found
    if tile is not room:  # A huge table has other tiles to try.
        return find_roomy_place(tile, build(sizes[-1]), chance, suits)
    clear = leave_ways_clear(room.layout, room)
    for where in (clear, room) if may_block and clear.distances != room.distances else (clear,):
        for tried in sizes:
            if found := find_roomy_place(where, build(tried), chance, suits):
                return found
        if may_block and (found := find_tight_place(where, build(sizes[-1]), suits)):
            return found
    return None
