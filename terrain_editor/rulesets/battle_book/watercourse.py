"""The stage in which a river or a stream gets its course."""

import math
from collections.abc import Sequence
from random import Random

from terrain_editor.library import stock
from terrain_editor.library.missions.deployment import half_of, home_edge
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design, usual_design
from terrain_editor.library.pieces.varieties import with_kind_defaults
from terrain_editor.model import Kind, Piece, Point, Points, Value
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.value import opponent
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.scenery.bridges import is_easy_to_cross
from terrain_editor.placement.scenery.water import propose_watercourses, spoils_the_land
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rulesets.battle_book import checks
from terrain_editor.rulesets.battle_book.turn import BattleBookTurn
from terrain_editor.rulesets.battle_book.usual_shelf import UsualShelf

_PLAINLY_OWN = 0.2  # The least share of the computer's course that is in its own half.
_SIDE_BY_SIDE = 12  # Inches between banks.


class Watercourse(Value, frozen=True):
    """What a turn asks of the course of a river or a stream, and the computer's way to find one."""

    turn: BattleBookTurn
    design: Design

    def trace(self, bends: Sequence[Point]) -> Piece:
        """Returns this turn's river or stream, through these bends."""
        table = self.turn.layout.table
        return self.turn.claim(hand.make_course_piece(self.design.variety, bends, table))

    def suggest(self, number: int) -> Points:
        """Returns the bends of one of many legal courses, or none if none is found."""
        found = self.find(chance_for(self.turn.layout, number))
        return found.table_parts[0].bends if found else ()

    def find(self, chance: Random) -> Piece | None:
        """Returns a legal river or stream, or `None` if none fits.

        One that spoils the land or is hard to cross is a last resort, for a wish or for a person. So it
        is with the bare dice, which are to be followed, but never right beside other water.
        """
        turn = self.turn
        if turn.is_person(turn.player) or self.design.variety.kind in turn.shelf.lacking:
            return self._find(chance, insists=True)
        is_bare = turn.layout.stock is None and not isinstance(turn.shelf, UsualShelf)
        found = self._find(chance, insists=False)
        if found or not is_bare:
            return found
        return self._find(chance, insists=True, from_water=_SIDE_BY_SIDE)

    def _find(self, chance: Random, insists: bool, from_water: float = 0) -> Piece | None:
        """Returns a good course; or, if there is none and the player `insists`, the best legal one."""
        turn, variety = self.turn, self.design.variety
        layout, longest = turn.layout, self._measure_longest()
        if not longest:
            return None
        room = turn.room_for(build(usual_design(variety)))
        width, half = with_kind_defaults(variety).width or 1, half_of(layout, turn.player)
        water = [river.footprint for river in layout.of_kind(*WATERWAYS)] if from_water else []
        last_resort = None
        for bends in propose_watercourses(layout, room, width, chance, longest, half, insists):
            is_poor = spoils_the_land(layout, bends, width)
            if is_poor and (last_resort or not insists):
                continue
            piece = self.trace(bends)
            if any(piece.footprint.dwithin(other, from_water) for other in water):
                continue
            if not (self._suits(piece) and room.fits(piece, 0.6)) or self.objection(piece):
                continue
            if not is_poor and (piece.kind is Kind.STREAM or is_easy_to_cross(layout, piece)):
                return piece
            last_resort = last_resort or piece
        return last_resort if insists else None

    def objection(self, piece: Piece) -> str:
        """Returns why the course will not do for this turn, or "" if it will."""
        layout = self.turn.layout
        if reason := self.turn.objection_in_hand(piece):
            return reason
        if not checks.measure_own_course(layout, piece):
            return f"Some of its course must be in the {home_edge(layout, self.turn.player)} half."
        needed, spare = checks.crossings_needed(layout, piece), self._count_spare_crossings()
        if spare < needed:
            needs = f"It needs {count_text(needed, 'crossing')}"
            remedy = f" Make it at most {layout.units.text(layout.table.length / 2)} long."
            return f"{needs}, and you have {spare or 'none'} left.{remedy if spare else ''}"
        return ""

    def remark(self, piece: Piece) -> str:
        """Returns how long a river is, and what follows if it is a long one."""
        units, half = self.turn.layout.units, self.turn.layout.table.length / 2
        length = units.text(checks.river_length(self.turn.layout, piece))
        if not self.turn.needs_consent(piece):
            return f"{length} long"
        judge = self.turn.name_of(opponent(self.turn.player))
        return (
            f"{length} long. Over {units.text(half)}, {judge} must agree and it needs two crossings"
        )

    def _suits(self, piece: Piece) -> bool:
        """Tells whether the course is plainly the player's, and does not ask again for a refusal."""
        if self.turn.state.refused and self.turn.needs_consent(piece):
            return False
        own = checks.measure_own_course(self.turn.layout, piece)
        return own >= _PLAINLY_OWN * piece.parts[0].line.length

    def _count_spare_crossings(self) -> float:
        """Returns how many more crossings the players own, which is no limit if they list none."""
        spare = stock.list_spare(self.turn.layout, Kind.CROSSING)
        return math.inf if spare is None else len(spare)

    def _measure_longest(self) -> float:
        """Returns how long a course the sections, the crossings and the opponent allow."""
        layout, variety = self.turn.layout, self.design.variety
        longest = stock.measure_spare_length(layout, variety.item) if variety.item else math.inf
        crossings = self._count_spare_crossings() if variety.kind is Kind.RIVER else math.inf
        if self.turn.state.refused or crossings < 2:
            longest = min(longest, layout.table.length / 2)
        return longest if crossings else 0
