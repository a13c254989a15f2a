"""The stages in which a piece is in hand: its place, and the opponent's consent."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from terrain_editor.library.deployment import home_edge
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import LARGEST, Design, usual_design
from terrain_editor.library.pieces.varieties import complete, is_course
from terrain_editor.model import Kind, Layout, Piece, Point, Points
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.value import opponent
from terrain_editor.placement.procedure import find_place_or_shrink
from terrain_editor.placement.scenery.water import propose_watercourses
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Choose, Draw, Option, Place, Prompt
from terrain_editor.rulesets.battle_book import checks, computer
from terrain_editor.rulesets.battle_book.adjustments import adjustments_for
from terrain_editor.rulesets.battle_book.laying import Laying
from terrain_editor.rulesets.battle_book.settings import DENSE
from terrain_editor.rulesets.battle_book.turn import Turn


@dataclass(frozen=True)
class Placing:
    turn: Turn

    def ask_place(self) -> Prompt:
        design = self.turn.design
        if is_course(design.variety):
            return self._ask_course(design)
        laying = Laying(self.turn)
        if part := self.turn.state.part:
            return laying.ask_part(part)
        if not self.turn.layout.progress.people:  # Nobody will see the prompt.
            return Prompt(player=self.turn.player, text="", auto=self._place_for_me)
        where = f"the {home_edge(self.turn.layout, self.turn.player)} half"
        if self.turn.due:
            where += " and in the battle zone"
        piece = build(design)
        by_parts = [Option("Lay it part by part", laying.begin)] if laying.is_possible else []
        return Place(
            player=self.turn.player,
            text=f"{piece.label}: click to place its centre in {where}.",
            pose=lambda at, angle: self.turn.owned(piece.at(at).but(angle=angle)),
            region=lambda angle: self._region(piece.but(angle=angle)),
            remark=self.turn.size_remark,
            wall=laying.wall,
            objection=self.turn.objection_in_hand,
            accept=self.turn.placed,
            auto=self._place_for_me,
            adjustments=adjustments_for(
                design, self.turn.result, self.turn.shelf, self.turn.layout.units, self._redesign
            ),
            options=[
                *by_parts,
                hand.another_shape(design, self._redesign),
                *self._back_to_varieties(),
            ],
        )

    def _ask_course(self, design: Design) -> Draw:
        through = ", through the battle zone" if self.turn.due else ""
        again = "Draw it again, shorter. " if self.turn.state.refused else ""

        def suggest(number: int) -> Points:
            found = self.find_place(design, chance_for(self.turn.layout, number))
            return found.table_parts[0].bends if found else ()

        return Draw(
            player=self.turn.player,
            text=f"{again}Click along the {design.variety.name.lower()} from edge to edge{through}.",
            trace=partial(self._traced, design),
            remark=self._length_remark,
            suggest=suggest,
            objection=self.turn.objection_in_hand,
            accept=self.turn.placed,
            auto=self._place_for_me,
            adjustments=[hand.width_adjustment(design, self._redesign)],
            options=self._back_to_varieties(),
        )

    def ask_consent(self) -> Prompt:
        piece, judge = self.turn.hand, opponent(self.turn.player)
        units = self.turn.layout.units
        if piece.kind is Kind.RIVER:
            what = f"a long river, of {units.text(checks.river_length(self.turn.layout, piece))}"
        else:
            what = f"{piece.label} at {units.text(piece.size)}, over {units.text(LARGEST)}"

        def grant() -> Layout:
            after = self.turn.log(f"{self.turn.who(judge)} agrees to {what}.", judge, piece.id)
            return after.consented(piece)

        def refuse() -> Layout:
            after = self.turn.log(f"{self.turn.who(judge)} refuses {what}.", judge)
            after = after.but(stage="place", hand=None, refused=True)
            return Laying(after).begin() if after.state.part else after.save()

        return Choose(
            player=judge,
            text=f"{self.turn.who(self.turn.player)} wants {what}. Do you agree?",
            hand=piece,
            choices=[Option("Agree", grant), Option("Refuse", refuse)],
            auto=lambda: grant() if computer.consents(self.turn.layout, piece) else refuse(),
        )

    def find_place(self, design: Design, chance: Random) -> Piece | None:
        """Where the computer would put this turn's piece."""
        if is_course(design.variety):
            return self._course(design, chance)
        catch_up = DENSE.of(self.turn.layout) and not self.turn.minimum_met
        # A person's piece keeps the size that they chose; the computer never asks for more.
        modest = self.turn.state.refused or not self.turn.is_person(self.turn.player)
        if modest:
            design = self.within_limit(design)

        def suits(piece: Piece) -> bool:
            return not (modest and self.turn.needs_consent(piece))

        room = self.turn.room_for(self.turn.owned(build(design)))
        zone = checks.battle_zone(self.turn.layout)
        for tried in [room.narrow_to(zone), room] if catch_up and not self.turn.due else [room]:
            if found := find_place_or_shrink(tried, design, chance, suits):
                return self.turn.owned(found)
        return None

    def within_limit(self, design: Design) -> Design:
        """`design`, made small enough to need nobody's consent."""
        if is_course(design.variety):
            return design
        if design.variety.item:  # It cannot shrink, but it can do without its obstacles.
            while design.obstacle and design.stretches and checks.is_oversize(build(design)):
                design = design.but(stretches=design.stretches[:-1])
            return design
        while self.turn.needs_consent(build(design)) and design.size > 2:
            stretches = tuple(min(each, 6) for each in design.stretches)
            design = design.but(size=design.size - 0.5, stretches=stretches)
        return design

    def _course(self, design: Design, chance: Random) -> Piece | None:
        room, refused = (
            self.turn.room_for(build(usual_design(design.variety))),
            self.turn.state.refused,
        )
        width = complete(design.variety).width or 1
        for bends in propose_watercourses(self.turn.layout, room, width, chance, short=refused):
            piece = self._traced(design, bends)
            if refused and self.turn.needs_consent(piece):
                continue
            if room.fits(piece, 0.6) and not self.turn.objection_in_hand(piece):
                return piece
        return None

    def _traced(self, design: Design, bends: Sequence[Point]) -> Piece:
        return self.turn.owned(hand.course_piece(design.variety, bends, self.turn.layout.table))

    def _length_remark(self, piece: Piece) -> str:
        units, half = self.turn.layout.units, self.turn.layout.table.length / 2
        length = units.text(checks.river_length(self.turn.layout, piece))
        if not self.turn.needs_consent(piece):
            return f"{length} long"
        judge = self.turn.who(opponent(self.turn.player))
        return (
            f"{length} long. Over {units.text(half)}, {judge} must agree and it needs two crossings"
        )

    def _region(self, piece: Piece) -> Shape:
        return self.turn.room_for(self.turn.owned(piece)).find_free_area(piece, gap=0)

    def _redesign(self, design: Design) -> Layout:
        return self.turn.save(design=design)

    def _back_to_varieties(self) -> list[Option]:
        if len(self.turn.shelf.for_result(self.turn.result)) < 2:
            return []
        return [Option("Another variety", lambda: self.turn.save(stage="variety", design=None))]

    def _place_for_me(self) -> Layout:
        chance = chance_for(self.turn.layout, "place")
        found = self.find_place(self.turn.design, chance) or self.find_other(
            chance, self.turn.design
        )
        return self.turn.placed(found) if found else self.turn.roll_again("no room for it")

    def find_other(self, chance: Random, besides: Design | None = None) -> Piece | None:
        """A place for some variety of this result, trying each kind once."""
        by_kind = {
            variety.kind: variety for variety in self.turn.shelf.for_result(self.turn.result)
        }
        for kind, variety in by_kind.items():
            if not besides or kind is not besides.variety.kind:
                design = computer.design_for(variety, self.turn.result, self.turn.shelf, chance)
                if found := self.find_place(design, chance):
                    return found
        return None
