"""Lets a player lay a turn's houses and obstacles one at a time, to make one piece."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from terrain_editor.editing.courses import wall_along
from terrain_editor.library.missions.deployment import half_of, home_edge
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import LARGEST, Design, usual_design
from terrain_editor.library.pieces.varieties import is_course, part_of
from terrain_editor.model import Kind, Layout, Part, Piece, Point, TerrainError, Value, Variety
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import TOLERANCE, Array, Shape, rotate_and_move
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import propose_nearest
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.prompts import Adjustment, DrawStretch, Option, Place, Prompt
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rulesets.battle_book import checks
from terrain_editor.rulesets.battle_book.adjustments import SHORTEST, USUAL_STRETCH
from terrain_editor.rulesets.battle_book.turn import BattleBookTurn

_HOUSE = 5.0  # Across; four of them fit within the limit.
_LANE = 0.75  # Between the houses that the computer adds.


class PartByPart(Value, frozen=True, dict=True):
    """The prompts and the computer's answers for a piece that is laid part by part."""

    turn: BattleBookTurn

    @property
    def is_possible(self) -> bool:
        """Tells whether this turn's piece has several parts, which could be laid one at a time."""
        is_composite = self._allowance > 0 or self._houses_wanted[1] > 1
        return is_composite and not is_course(self.turn.design.variety)

    @property
    def wall(self) -> Callable[[], DrawStretch] | None:
        """Returns what asks for a stretch of obstacles, if this turn may have any."""
        return self.ask_stretch if self.is_possible and self._allowance else None

    def begin(self) -> Layout:
        """Starts to lay the piece part by part."""
        return self.turn.save(
            stage="place", hand=None, part=self._design_part(self.turn.design.variety)
        )

    def ask_part(self, part: Design) -> Prompt:
        """Asks for the next part: where a house goes, or the ends of a stretch of obstacles."""
        if part.variety.kind is Kind.OBSTACLE:
            return self.ask_stretch()
        house = build(part)
        return Place(
            player=self.turn.player,
            text=self.turn.with_refusal(f"Place the {house.label.lower()}. {self._remaining_text}"),
            hand=self._piece_so_far,
            pose=lambda at, angle: house.at(at).but(angle=angle),
            region=lambda angle: self._region(house.but(angle=angle)),
            remark=self._size_remark,
            objection=self._objection,
            accept=self._add,
            auto=self._finish_for_me,
            done=self._done_option,
            wall=self.wall,
            adjustments=[
                *self._variety_adjustment(part.variety),
                *hand.size_adjustments(part, lambda new: self.turn.save(part=new), 2, 2 * LARGEST),
            ],
            options=[self._whole_piece_option],
        )

    def ask_stretch(self) -> DrawStretch:
        """Asks for the two ends of a stretch of obstacles."""
        fence = self._fence
        return DrawStretch(
            player=self.turn.player,
            text=self.turn.with_refusal(f"Mark each end of a stretch. {self._remaining_text}"),
            hand=self._piece_so_far,
            trace=self._make_stretch,
            region=self._stretch_region(),
            remark=self._stretch_remark,
            objection=self._objection,
            accept=self._add,
            auto=self._finish_for_me,
            done=self._done_option,
            wall=self.wall,
            adjustments=self._variety_adjustment(fence) if fence else [],
            options=[self._whole_piece_option],
        )

    # What is laid, and what is left.

    @cached_property
    def _piece_so_far(self) -> Piece | None:
        """The piece that the parts laid so far make, if there are any."""
        return self.turn.claim(self.turn.state.hand) if self.turn.state.hand else None

    @property
    def _parts(self) -> tuple[Part, ...]:
        """Returns the parts laid so far, in the table's coordinates."""
        return self._piece_so_far.table_parts if self._piece_so_far else ()

    @property
    def _houses_wanted(self) -> tuple[int, int]:
        """Returns the least and the most houses that this turn's result has."""
        return (0, 0) if self.turn.design.variety.kind is Kind.OBSTACLE else self.turn.result.group

    @property
    def _allowance(self) -> float:
        """Returns how many inches of obstacles this turn's result allows."""
        return self.turn.result.obstacles or (0 if self._houses_wanted[1] else LARGEST)

    @property
    def _inches_left(self) -> float:
        """Returns how many inches of obstacles may still be laid."""
        return max(0, self._allowance - checks.obstacle_length(self._parts))

    @property
    def _houses_lacking(self) -> int:
        """Returns how many more houses must be laid."""
        return max(0, self._houses_wanted[0] - len(_list_houses(self._parts)))

    @cached_property
    def _shelf(self) -> Shelf:
        """What there is to take, after the parts laid so far."""
        return Shelf(self.turn.layout.with_pieces(filter(None, [self._piece_so_far])))

    @cached_property
    def _offered(self) -> list[Variety]:
        """The varieties that the next part may be, houses first."""
        shelf, most = self._shelf, self._houses_wanted[1]
        rolled = shelf.list_available(shelf.theme.pieces[key] for key in self.turn.result.pieces)
        houses = [
            variety
            for variety in rolled
            if variety.kind is not Kind.OBSTACLE and not is_course(variety)
        ]
        fences = shelf.of_kind(Kind.OBSTACLE) if most else rolled
        return [
            *(houses if len(_list_houses(self._parts)) < most else ()),
            *(
                variety
                for variety in fences
                if variety.kind is Kind.OBSTACLE
                and _shortest_stretch(variety) <= self._inches_left + TOLERANCE
            ),
        ]

    @property
    def _fence(self) -> Variety | None:
        """Returns what a stretch that is drawn now is made of, if any obstacles are left."""
        design, part = self.turn.design, self.turn.state.part
        fences = [variety for variety in self._offered if variety.kind is Kind.OBSTACLE]
        liked = (part and part.variety, design.variety, design.obstacle, *fences)
        return next((variety for variety in liked if variety and variety in fences), None)

    @property
    def _remaining_text(self) -> str:
        """Returns sentences that say how many houses and inches of obstacles are left to lay."""
        units, most = self.turn.layout.units, self._houses_wanted[1]
        least, room = self._houses_lacking, most - len(_list_houses(self._parts))
        said = []
        if most > 1 and room > 0:
            span = "Up to " if not least else f"{least} to " if least < room else ""
            said.append(f"{span}{count_text(room, 'building')} to go.")
        if self._inches_left >= SHORTEST:
            said.append(f"{units.text(self._inches_left)} of obstacles left.")
        elif self._allowance:
            said.append("No obstacles left.")
        return " ".join(said)

    # The next part.

    def _design_part(self, variety: Variety) -> Design:
        """Returns the design of the next part, if it is of this variety."""
        rolled = self.turn.design
        design = usual_design(variety).but(shape=rolled.shape + len(self._parts))
        if variety.item or variety.kind is Kind.OBSTACLE:
            return design
        if self._houses_wanted[1] == 1:
            return design.but(size=rolled.size) if variety == rolled.variety else design
        return design.but(size=_HOUSE)

    def _variety_adjustment(self, current: Variety) -> list[Adjustment]:
        """Returns the control that chooses the next part's variety, if there is any choice."""
        offered = self._offered if current in self._offered else [current, *self._offered]

        def choose(index: float) -> Layout:
            return self.turn.save(part=self._design_part(offered[int(index)]))

        names = tuple(variety.name for variety in offered)
        choice = Adjustment("Next", offered.index(current), 0, len(names) - 1, choose, names=names)
        return [choice] if names[1:] else []

    def _make_stretch(self, start: Point, toward: Point) -> Piece:
        """Returns a stretch from a point toward another, as far as the allowance goes.

        Owned obstacles come in whole lengths.
        """
        if not (fence := self._fence):
            raise TerrainError("You have no obstacles left for this turn.")
        reach = math.dist(start, toward)
        if reach < SHORTEST:
            least = self.turn.layout.units.text(SHORTEST)
            raise TerrainError(f"A stretch is at least {least} long.")
        marks = [0, min(reach, self._inches_left)]
        if fence.item:
            section = _shortest_stretch(fence)
            most = min(
                self._shelf.count_spare(fence), int((self._inches_left + TOLERANCE) / section)
            )
            marks = [
                step * section for step in range(min(most, max(1, round(reach / section))) + 1)
            ]
        points = np.add(start, np.outer(marks, np.subtract(toward, start) / reach)).tolist()
        return assemble_piece(
            fence.name, [wall_along(part_of(fence), ends) for ends in pairwise(points)]
        )

    def _join(self, new: Piece) -> Piece:
        """Returns the turn's piece with `new` in it. Houses come first, since they give it its kind."""
        old, added = self._parts, new.table_parts
        parts = [*old, *added]
        if new.kind is not Kind.OBSTACLE:
            walls = next((i for i, part in enumerate(old) if _is_stretch(part)), len(old))
            parts = [*old[:walls], *added, *old[walls:]]
        return self.turn.claim(assemble_piece(_name_piece(parts), parts))

    def _objection(self, new: Piece) -> str:
        """Returns why a new part may not go where it is, or "" if it may."""
        if len(self._parts) + len(new.parts) > limits.PARTS:
            return "This piece has all the parts that it can take."
        for part in self._parts:
            if not part.attached and _lies_on(new, part):
                return f"That lies on the {part.name.lower()} that you have laid."
        layout, player = self.turn.layout, self.turn.player
        # Or a stretch far into the other half could be balanced by one at home.
        if not half_of(layout, player).dwithin(shapely.Point(new.centre), TOLERANCE):
            return f"Keep the centre of each part in the {home_edge(layout, player)} half."
        return self.turn.objection_in_hand(self._join(new))

    def _room(self) -> Room:
        """Returns where the rules let this turn's piece lie."""
        return self.turn.room_for(self._piece_so_far or self.turn.claim(build(self.turn.design)))

    def _region(self, house: Piece, gap: float = 0) -> Shape:
        """Returns where the centre of a house can go without making the piece need consent."""
        room = self._room()
        if not self._piece_so_far:
            return room.find_free_area(house, gap)
        laid = self._piece_so_far.footprint
        free = room.bar(laid).find_free_area(house, gap)
        ours, its = _list_hull_corners(laid), _list_hull_corners(house.at((0, 0)).footprint)
        return free.intersection(_within_limit_of((ours[:, None] - its).reshape(-1, 2)))

    def _stretch_region(self) -> Shape:
        """Returns where a stretch can lie without making the piece need consent."""
        taken = shapely.union_all([piece.footprint for piece in self.turn.layout.terrain])
        within = self._room().within.difference(taken)
        if not self._piece_so_far or not self._houses_wanted[1]:
            return within
        return within.intersection(
            _within_limit_of(_list_hull_corners(self._piece_so_far.footprint))
        )

    def _size_remark(self, new: Piece) -> str:
        """Returns a warning if the new part would make the piece need consent, and else ""."""
        return self.turn.size_remark(self._join(new))

    def _stretch_remark(self, new: Piece) -> str:
        """Returns how long a new stretch is, and how many inches it leaves."""
        length, units = checks.obstacle_length(new.parts), self.turn.layout.units
        left = self._inches_left - length
        rest = units.text(left) if left >= SHORTEST else "none"
        return f"{units.text(length)} long, leaving {rest}. {self._size_remark(new)}".rstrip(". ")

    # Answers.

    def _with_part(self, new: Piece) -> "PartByPart":
        """Returns this stage with one more part laid."""
        return PartByPart(self.turn.but(stage="place", hand=self._join(new)))

    def _add(self, new: Piece) -> Layout:
        """Lays a part, and asks for the next; or ends the turn if there can be no more."""
        after, part = self._with_part(new), self.turn.state.part
        used = self._fence if new.kind is Kind.OBSTACLE else part and part.variety
        offered = after._offered
        if not offered and not after._done_option.blocked:
            return after._done_option.take()
        if used in offered and part and part.variety == used:
            return after.turn.save(part=part.but(shape=part.shape + 1))
        liked = (used, self.turn.design.variety, self.turn.design.obstacle, *offered)
        variety = next((option for option in liked if option and option in offered), used)
        return after.turn.save(part=after._design_part(variety or self.turn.design.variety))

    @cached_property
    def _done_option(self) -> Option:
        """The option to end the piece here, which is blocked while it lacks anything."""
        if self._houses_lacking:
            blocked = f"Place {count_text(self._houses_lacking, 'more building')} first."
        elif not self._piece_so_far:
            blocked = "Lay a stretch first."
        else:  # Other pieces may have been moved since.
            blocked = self.turn.objection_in_hand(self._piece_so_far)
        return Option(
            "That is all of it",
            lambda: self.turn.accept_place(self.turn.claim(self.turn.hand)),
            blocked,
        )

    @property
    def _whole_piece_option(self) -> Option:
        """Returns the option to drop the parts laid so far, and place the piece in one go."""
        return Option("Place it whole instead", lambda: self.turn.save(part=None, hand=None))

    def _finish_for_me(self) -> Layout:
        """Finishes the piece for the computer. It keeps what is laid if it can, or else starts again."""
        laying = self
        while laying._piece_so_far and (
            new := next(filter(laying._suits, laying._propose_parts()), None)
        ):
            laying = laying._with_part(new)
        if not laying._done_option.blocked:
            return laying._done_option.take()
        return self.turn.but(part=None, hand=None).prompt().auto()

    def _suits(self, new: Piece) -> bool:
        """Tells whether the computer may add this part: it is legal, and the piece needs no consent."""
        return not self._objection(new) and not self.turn.needs_consent(self._join(new))

    def _propose_parts(self) -> Iterator[Piece]:
        """Yields parts to add: a house that is lacking, close by; or a stretch on from the last."""
        if self._houses_lacking:
            houses = [variety for variety in self._offered if variety.kind is not Kind.OBSTACLE]
            houses.sort(key=lambda variety: variety != self.turn.design.variety)
            placer = Placer(self._room().bar(self.turn.hand.footprint), gap=_LANE)
            for design in (
                size for house in houses for size in self._design_part(house).shrinking_series(2)
            ):
                poses = propose_nearest(
                    self._region(build(design), _LANE), self.turn.hand.centre, 0
                )
                yield from placer.find_places(build(design), poses)
        elif self._fence and _is_stretch(last := self._parts[-1]):
            (x0, y0), (x, y) = last.path[-2:]
            heading = math.degrees(math.atan2(y - y0, x - x0))
            for turn in (0, 90, -90):
                to_x, to_y = rotate_and_move([(USUAL_STRETCH, 0)], (x, y), heading + turn)[0]
                yield self._make_stretch((x, y), (to_x, to_y))


def _is_stretch(part: Part) -> bool:
    """Tells whether a part is a free-standing stretch of obstacles."""
    return part.kind is Kind.OBSTACLE and not part.attached


def _list_houses(parts: Sequence[Part]) -> list[Part]:
    """Returns the buildings and ruins among the parts."""
    return [part for part in parts if not part.attached and part.kind is not Kind.OBSTACLE]


def _shortest_stretch(fence: Variety) -> float:
    """Returns the least length of this obstacle that can be laid: one section, if it is owned."""
    return max(fence.item.width, fence.item.depth) if fence.item else SHORTEST


def _within_limit_of(points: Array) -> Shape:
    """Returns the area that is no farther from any of the points than a piece may measure."""
    outermost = shapely.get_coordinates(shapely.MultiPoint(points).convex_hull)
    return shapely.intersection_all(shapely.buffer(shapely.points(outermost), LARGEST))


def _list_hull_corners(shape: Shape) -> Array:
    """Returns the corners of a shape's convex outline."""
    return shapely.get_coordinates(shape.convex_hull.simplify(TOLERANCE))


def _lies_on(new: Piece, part: Part) -> bool:
    """Tells whether a new part overlaps a laid one by more than stretches that meet would."""
    shared = new.footprint.intersection(part.shape).area
    if new.kind is Kind.OBSTACLE and _is_stretch(part):
        return bool(shared > 0.6 * min(new.footprint.area, part.shape.area))
    return bool(shared > max(new.parts[0].width, part.width) ** 2 + TOLERANCE)


def _name_piece(parts: Sequence[Part]) -> str:
    """Returns the name of the piece that these parts make, such as "Group of 3 houses"."""
    houses = [part.name for part in _list_houses(parts)]
    if len(houses) > 1:
        noun = houses[0].lower() if len(set(houses)) == 1 else "building"
        return f"Group of {count_text(len(houses), noun)}"
    return parts[0].name if houses or len({part.name for part in parts}) == 1 else "Obstacles"
