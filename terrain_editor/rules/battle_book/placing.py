"""The stages in which a piece is in hand: its place, and the opponent's consent."""

from abc import ABC
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

import shapely

from terrain_editor.model.geometry import TOLERANCE, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import WATERWAYS, Kind
from terrain_editor.model.value import Point, Points, opponent
from terrain_editor.rules import placing
from terrain_editor.rules.battle_book import checks, computer
from terrain_editor.rules.battle_book.dials import dials_for
from terrain_editor.rules.battle_book.moment import Moment
from terrain_editor.rules.battle_book.settings import DENSE
from terrain_editor.rules.deployment import half_of, home_edge
from terrain_editor.rules.dice import whim
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import LARGEST, Design
from terrain_editor.rules.pieces.meander import courses
from terrain_editor.rules.pieces.varieties import complete, is_course
from terrain_editor.rules.prompts import Choose, Draw, Option, Place, Prompt
from terrain_editor.rules.room import Room


class Placing(Moment, ABC):
    def ask_place(self) -> Prompt:
        design = self.design
        if is_course(design.variety):
            return self._ask_course(design)
        where = f"the {home_edge(self.layout, self.player)} half"
        if self.due:
            where += " and in the battle zone"
        piece = build(design)
        across = self.layout.units.text(piece.size)
        return Place(
            player=self.player,
            text=f"{piece.label}, {across} across. Click to place its centre in {where}.",
            pose=lambda at, angle: self.owned(piece.at(at).but(angle=angle)),
            region=lambda angle: self._region(piece.but(angle=angle)),
            objection=self.objection_in_hand,
            accept=self._placed,
            auto=self._place_for_me,
            dials=dials_for(design, self.result, self.shelf, self.layout.units, self._redesign),
            options=[placing.another_shape(design, self._redesign), *self._back_to_varieties()],
        )

    def _ask_course(self, design: Design) -> Draw:
        through = ", through the battle zone" if self.due else ""
        again = "Draw it again, shorter. " if self.state.refused else ""

        def suggest(number: int) -> Points:
            found = self.find_place(design, whim(self.layout, number))
            return found.table_parts[0].bends if found else ()

        return Draw(
            player=self.player,
            text=f"{again}Click along the {design.variety.name.lower()} from edge to edge{through}.",
            trace=partial(self._traced, design),
            remark=self._length_remark,
            suggest=suggest,
            objection=self.objection_in_hand,
            accept=self._placed,
            auto=self._place_for_me,
            dials=[placing.width_dial(design, self._redesign)],
            options=self._back_to_varieties(),
        )

    def ask_consent(self) -> Prompt:
        piece, judge = self.hand, opponent(self.player)
        units = self.layout.units
        if piece.kind is Kind.RIVER:
            what = f"a long river, of {units.text(checks.river_length(self.layout, piece))}"
        else:
            what = f"{piece.label} at {units.text(piece.size)}, over {units.text(LARGEST)}"

        def grant() -> Layout:
            after = self.log(f"{self.who(judge)} agrees to {what}.", judge, piece.id)
            return after._consented(piece)

        def refuse() -> Layout:
            after = self.log(f"{self.who(judge)} refuses {what}.", judge)
            return after.save(stage="place", hand=None, refused=True)

        return Choose(
            player=judge,
            text=f"{self.who(self.player)} wants {what}. Do you agree?",
            hand=piece,
            choices=[Option("Agree", grant), Option("Refuse", refuse)],
            auto=lambda: grant() if computer.consents(self.layout, piece) else refuse(),
        )

    def find_place(self, design: Design, chance: Random) -> Piece | None:
        """Where the computer would put this turn's piece."""
        if is_course(design.variety):
            return next(self._courses(design, chance), None)
        catch_up = DENSE.of(self.layout) and not self.minimum_met
        barred = placing.kept_clear(self.layout, design.variety)
        # A person's piece keeps the size that they chose; the computer never asks for more.
        modest = self.state.refused or not self.is_person(self.player)
        if modest:
            design = self.within_limit(design)

        def suits(piece: Piece) -> bool:
            return not (modest and self._needs_consent(piece))

        for zone_only in dict.fromkeys((self.due or catch_up, self.due)):
            # Not on the very border, where rounding would decide whether a piece is in.
            allowed = _inset(self._allowed(zone_only))
            room = Room(self.layout, allowed, barred)
            if found := placing.find_place(design, room, chance, suits):
                return self.owned(found)
        return None

    def within_limit(self, design: Design) -> Design:
        """`design`, made small enough to need nobody's consent."""
        if is_course(design.variety):
            return design
        if design.variety.item:  # It cannot shrink, but it can do without its obstacles.
            while design.obstacle and design.stretches and checks.is_oversize(build(design)):
                design = design.but(stretches=design.stretches[:-1])
            return design
        while self._needs_consent(build(design)) and design.size > 2:
            stretches = tuple(min(each, 6) for each in design.stretches)
            design = design.but(size=design.size - 0.5, stretches=stretches)
        return design

    def _needs_consent(self, piece: Piece) -> bool:
        if piece.kind is Kind.RIVER:
            return checks.is_long(self.layout, piece)
        return checks.is_oversize(piece) and not (piece.is_owned and piece.is_one_thing)

    def _courses(self, design: Design, chance: Random) -> Iterator[Piece]:
        room = Room(self.layout, barred=placing.kept_clear(self.layout, design.variety))
        width = complete(design.variety).width or 1
        across = not self.state.refused and chance.random() < 0.75
        ways = (False,) if self.state.refused else (across, not across)
        for way in ways:
            for bends in courses(room, width, chance, across=way, tries=4):
                piece = self._traced(design, bends)
                if self.state.refused and self._needs_consent(piece):
                    continue
                if room.fits(piece, 0.6) and not self.objection_in_hand(piece):
                    yield piece

    def _traced(self, design: Design, bends: Sequence[Point]) -> Piece:
        return self.owned(placing.course_piece(design.variety, bends, self.layout.table))

    def _length_remark(self, piece: Piece) -> str:
        units, half = self.layout.units, self.layout.table.length / 2
        length = units.text(checks.river_length(self.layout, piece))
        if piece.kind is not Kind.RIVER:
            return length
        verdict = ": long, needs consent and two crossings" if self._needs_consent(piece) else ""
        return f"{length} of {units.text(half)}{verdict}"

    def _allowed(self, zone_only: bool) -> Shape:
        half = half_of(self.layout, self.player)
        return half.intersection(checks.battle_zone(self.layout)) if zone_only else half

    def _region(self, piece: Piece) -> Shape:
        return Room(self.layout, self._allowed(self.due)).centres(piece, gap=0)

    def _redesign(self, design: Design) -> Layout:
        return self.save(design=design)

    def _back_to_varieties(self) -> list[Option]:
        if len(self.shelf.for_result(self.result)) < 2:
            return []
        return [Option("Another variety", lambda: self.save(stage="variety", design=None))]

    def _place_for_me(self) -> Layout:
        chance = whim(self.layout, "place")
        found = self.find_place(self.design, chance) or self.find_other(chance, self.design)
        return self._placed(found) if found else self.roll_again("no room for it")

    def find_other(self, chance: Random, besides: Design | None = None) -> Piece | None:
        """A place for some variety of this result, trying each kind once."""
        by_kind = {variety.kind: variety for variety in self.shelf.for_result(self.result)}
        for kind, variety in by_kind.items():
            if not besides or kind is not besides.variety.kind:
                design = computer.design_for(variety, self.result, self.shelf, chance)
                if found := self.find_place(design, chance):
                    return found
        return None

    def _placed(self, piece: Piece) -> Layout:
        if self._needs_consent(piece):
            return self.save(stage="consent", hand=piece)
        return self._consented(piece)

    def _consented(self, piece: Piece) -> Layout:
        if piece.kind in WATERWAYS:
            return self.save(stage="crossing", hand=piece, refused=False)
        return self.put_down(piece)


def _inset(box: Shape) -> Shape:
    if box.is_empty:
        return box
    left, top, right, bottom = box.bounds
    return shapely.box(left + TOLERANCE, top + TOLERANCE, right - TOLERANCE, bottom - TOLERANCE)
