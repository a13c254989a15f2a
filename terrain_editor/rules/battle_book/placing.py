"""The stages in which a piece is in hand: its place, the opponent's consent, and crossings."""

from abc import ABC
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

import shapely

from terrain_editor.model.courses import CROSSINGS, crossings_of, with_crossing
from terrain_editor.model.geometry import Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import WATERWAYS, Kind
from terrain_editor.model.value import Player, Point, Points, opponent
from terrain_editor.rules import placing
from terrain_editor.rules.battle_book import checks, computer
from terrain_editor.rules.battle_book.dials import dials_for
from terrain_editor.rules.battle_book.moment import Moment
from terrain_editor.rules.battle_book.settings import DENSE
from terrain_editor.rules.deployment import half_of, home_edge
from terrain_editor.rules.dice import whim
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import Design
from terrain_editor.rules.pieces.meander import courses
from terrain_editor.rules.pieces.varieties import complete, is_course
from terrain_editor.rules.prompts import Choose, Dial, Draw, Option, Place, Prompt
from terrain_editor.rules.room import Room

_SETTLED_LATER = (*checks.NEEDS_CONSENT, checks.CROSSINGS)


class Placing(Moment, ABC):
    def ask_place(self) -> Prompt:
        design = self.design
        if is_course(design.variety):
            return self._ask_course(design)
        where = f"the {home_edge(self.layout, self.player)} half"
        where = f"{where} and in the battle zone" if self.due else where
        across = self.layout.units.text(build(design).size)
        return Place(
            player=self.player,
            text=f"{build(design).label}, {across} across. Click to place its centre in {where}.",
            pose=lambda at, angle: self.owned(build(design).at(at).but(angle=angle)),
            region=lambda angle: self._region(build(design).but(angle=angle)),
            objection=lambda piece: self.objection(piece, _SETTLED_LATER),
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
            objection=lambda piece: self.objection(piece, _SETTLED_LATER),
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
            what = f"{piece.label} at {units.text(piece.size)}, over {units.text(checks.LARGEST)}"

        def grant() -> Layout:
            return self.log(f"{self.who(judge)} agrees to {what}.", judge, piece.id)._consented(
                piece
            )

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

    def ask_crossing(self) -> Prompt:
        river, name = self.hand, CROSSINGS[self.state.ford]
        second = bool(crossings_of(river))
        player = opponent(self.player) if second else self.player
        if river.kind is Kind.STREAM:
            other = Option("No crossing", lambda: self.put_down(river))
        else:
            owner = f"It is {self.who(self.player)}'s river." if second else ""
            redraw = self.says("draws the river again.")
            other = Option(
                "Draw the river again", lambda: redraw.save(stage="place", hand=None), owner
            )

        def auto() -> Layout:
            chance = whim(self.layout, "crossing")
            if river.kind is Kind.STREAM and chance.random() < 0.4:
                return self.put_down(river)
            which = name if self.is_person(player) else chance.choice(CROSSINGS)
            if found := self._find_crossing(river, which, player, chance):
                return self._crossed(found, player)
            return (
                self.roll_again("no room for its crossing")
                if river.kind is Kind.RIVER
                else other.take()
            )

        return Place(
            player=player,
            text=f"Click on the water to place {'the second' if second else 'a'} crossing.",
            hand=river,
            pose=lambda at, _: with_crossing(river, at, name, player),
            region=lambda _: river.footprint,
            objection=self._crossing_objection,
            accept=lambda piece: self._crossed(piece, player),
            auto=auto,
            dials=[
                Dial(
                    "Crossing",
                    self.state.ford,
                    0,
                    1,
                    lambda n: self.save(ford=bool(n)),
                    names=CROSSINGS,
                )
            ],
            options=[other],
        )

    def find_place(self, design: Design, chance: Random) -> Piece | None:
        """Where the computer would put this turn's piece."""
        if is_course(design.variety):
            return next(self._courses(design, chance), None)
        catch_up = DENSE.of(self.layout) and not self.minimum_met
        barred = placing.kept_clear(self.layout, design.variety)
        # A person's piece keeps the size that they chose; the computer never asks for more.
        modest = self.state.refused or not self.is_person(self.player)
        for zone_only in dict.fromkeys((self.due or catch_up, self.due)):
            room = Room(self.layout, self._allowed(zone_only), barred)
            suits = (lambda piece: not self._needs_consent(piece)) if modest else (lambda _: True)
            if found := placing.find_place(
                self.within_limit(design) if modest else design, room, chance, suits
            ):
                return self.owned(found)
        return None

    def within_limit(self, design: Design) -> Design:
        """`design`, made small enough to need nobody's consent."""
        while (
            not is_course(design.variety) and self._needs_consent(build(design)) and design.size > 2
        ):
            design = design.but(
                size=design.size - 0.5, stretches=tuple(min(each, 6) for each in design.stretches)
            )
        return design

    def _needs_consent(self, piece: Piece) -> bool:
        if piece.kind is Kind.RIVER:
            return checks.is_long(self.layout, piece)
        return checks.is_oversize(piece) and not piece.is_owned

    def _courses(self, design: Design, chance: Random) -> Iterator[Piece]:
        room = Room(self.layout, barred=placing.kept_clear(self.layout, design.variety))
        width = complete(design.variety).width or 1
        across = not self.state.refused and chance.random() < 0.75
        for way in (False,) if self.state.refused else (across, not across):
            for bends in courses(room, width, chance, across=way, tries=4):
                piece = self._traced(design, bends)
                if self.state.refused and self._needs_consent(piece):
                    continue
                if room.fits(piece, 0.6) and not self.objection(piece, _SETTLED_LATER):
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
        several = len(self.shelf.for_result(self.result)) > 1
        back = Option("Another variety", lambda: self.save(stage="variety", design=None))
        return [back] * several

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

    def _crossing_objection(self, river: Piece) -> str:
        if checks.spanning_crossings(river.parts) < len(crossings_of(river)):
            return "A crossing must reach from bank to bank, clear of any other."
        return self.objection(river, _SETTLED_LATER)

    def _find_crossing(
        self, river: Piece, name: str, player: Player, chance: Random
    ) -> Piece | None:
        if crossings_of(river):
            wanted = placing.far_from_crossings(river)
        elif checks.crossings_needed(self.layout, river) > 1:
            start = shapely.Point(river.to_table(river.parts[0].path[0])[0])
            wanted = 0.3 if half_of(self.layout, player).distance(start) < 1 else 0.7
        else:
            wanted = chance.uniform(0.4, 0.6)
        places = placing.crossing_places(river, name, player, wanted)
        return next((piece for piece in places if not self._crossing_objection(piece)), None)

    def _crossed(self, river: Piece, player: Player) -> Layout:
        name = river.parts[-1].name.lower()
        after = self.log(f"{self.who(player)} places a {name}.", player, river.id)
        if len(crossings_of(river)) < checks.crossings_needed(self.layout, river):
            return after.save(hand=river, ford=False)
        return after.put_down(river)
