"""The armies, the roll for who defends, and two rolls each on a terrain table."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Literal, Self

from terrain_editor.model.geometry import NOTHING, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import WATERWAYS, Ground, Kind, Sight
from terrain_editor.model.value import Count, Player, Point, Points, Value, opponent
from terrain_editor.rules import placing
from terrain_editor.rules.dice import Dice, whim
from terrain_editor.rules.impetus import checks, settings
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import Design, random_design
from terrain_editor.rules.pieces.meander import courses
from terrain_editor.rules.pieces.varieties import complete, is_course
from terrain_editor.rules.procedure import Procedure, Status
from terrain_editor.rules.prompts import Choose, Dial, Draw, Option, Place, Prompt
from terrain_editor.rules.room import Room
from terrain_editor.rules.settings import Number
from terrain_editor.rules.shelf import Shelf

_ROLLS = 4
_SHRINKING = (0.8, 0.6, 0.4, 0)
_CROSSABLE = 0.8  # The chance that the computer lets its river be crossed.
_NO_ROOM = "There is no room for it"


class State(Value, frozen=True):
    stage: Literal["army", "defence", "roll", "place", "question", "over"] = "army"
    player: Player = 1
    first_total: Count = 0
    defender: Player | None = None
    rolls: Count = 0
    placed: Count = 0
    roll: Count = 0
    dead_ends: Count = 0
    design: Design | None = None
    hand: Piece | None = None


class Impetus(Procedure[State]):
    name = "impetus"
    rules = checks.RULES
    state_form = State

    def prompt(self) -> Prompt:
        state = self.state
        if state.stage == "place" and state.design:
            ask = self._ask_course if is_course(state.design.variety) else self._ask_place
            return ask(state.design)
        if state.stage == "question" and state.hand:
            return self._ask_question(self.kept_in_hand(state.hand))
        if state.stage == "army":
            return self._ask_army()
        if state.stage == "defence":
            return self._ask_defence()
        return self._ask_result()

    def status(self) -> Status:
        if not (defender := self.state.defender):
            return Status()
        text = f"Defender: {self.who(defender)}. Roll {self.state.rolls + 1} of {_ROLLS}."
        return Status(self.state.rolls, _ROLLS, text)

    @property
    def exclusion(self) -> Shape:
        """What the piece in hand must keep out of, if it is the second."""
        design, first = self.state.design, checks.placed_on_turn(self.layout, 1)
        if not first or self.state.placed != 1 or not design or is_course(design.variety):
            return NOTHING
        return checks.kept_away_from(self.layout, first)

    def _ask_army(self) -> Prompt:
        player = self.state.player

        def dial(label: str, setting: Number) -> Dial:
            def put(count: float) -> Layout:
                return setting.put(self.layout, int(count))

            return Dial(label, setting.of(self.layout), setting.low, setting.high, put)

        def done() -> Layout:
            return self.save(player=opponent(player), stage="army" if player == 1 else "defence")

        dials = [
            dial("Mounted units", settings.MOUNTED[player]),
            dial("Foot units", settings.FOOT[player]),
        ]
        return Choose(
            player=player,
            text="What is in your army?",
            dials=dials,
            choices=[Option("That is my army", done)],
            auto=done,
        )

    def _ask_defence(self) -> Prompt:
        player = self.state.player
        mounted = settings.MOUNTED[player].of(self.layout)

        def rolled(self: Self, dice: Dice) -> Layout:
            total, first = sum(dice) + mounted, self.state.first_total
            text = f"{self.who(player)} rolls {sum(dice)} + {mounted} mounted = {total}."
            after = self.log(text, player, dice=dice)
            if player == 1:
                return after.save(player=2, first_total=total)
            if total == first:
                return after.log("A tie: both roll again.").save(player=1)
            defender: Player = 1 if first < total else 2
            after = after.log(f"{self.who(defender)} defends.", defender)
            return after.save(stage="roll", player=defender, defender=defender)

        text = f"Roll 2D6, and add your {mounted} mounted units. The lower total defends."
        return self.ask_roll(player, text, 2, rolled)

    def _ask_result(self) -> Prompt:
        player = self.state.player
        table = settings.table_for(self.layout, player)
        count = table.dice(self.layout)

        def rolled(self: Self, dice: Dice) -> Layout:
            key = table.results(self.layout)[sum(dice)]
            text = f"{self.who(player)} rolls {sum(dice)}: {table.options[key]}."
            after = self.but(roll=sum(dice)).log(text, player, dice=dice)
            if key == settings.NOTHING:
                return after._next_roll()
            offered = Shelf(self.layout).themed([settings.variety_called(self.layout, key)])
            if not offered:
                return after._roll_again("You have none")
            if offered[0].kind in WATERWAYS and self.layout.of_kind(*WATERWAYS):
                return after._roll_again("The table has its one river")
            chance = whim(self.layout, "design")
            design = random_design(chance.choice(offered), chance)
            return after.but(design=design)._shrink_to_fit(chance)

        text = f"Roll {'2D6' if count == 2 else 'a D6'} on the {table.label.lower()}."
        return self.ask_roll(player, text, count, rolled)

    def _shrink_to_fit(self, chance: Random) -> Layout:
        design, room = self.state.design, Room(self.layout, barred=self.exclusion)
        if not design or is_course(design.variety):
            return self.save(stage="place")
        smallest = settings.SMALLEST_ROLLED * settings.h_of(self.layout)
        for tried in design.shrinking(smallest, _SHRINKING):
            if room.spot(build(tried), chance, 0) or room.any_spot(build(tried)):
                after = self
                if tried != design:
                    after = self.log("Room is short, so it shrinks.", self.state.player)
                return after.save(stage="place", design=tried)
        return self._roll_again(_NO_ROOM)

    def _ask_place(self, design: Design) -> Prompt:
        h, barred = settings.h_of(self.layout), self.exclusion
        where = "anywhere"
        if not barred.is_empty:
            where = f"at least {checks.KEEP_AWAY}H from the first piece"

        def region(angle: float) -> Shape:
            return Room(self.layout, barred=barred).centres(build(design).but(angle=angle), gap=0)

        smallest, largest = checks.SMALLEST * h, checks.LARGEST * h
        return Place(
            player=self.state.player,
            text=f"Click to place the {design.variety.name.lower()}, {where}.",
            pose=lambda at, angle: self._owned(build(design).at(at).but(angle=angle)),
            region=region,
            objection=self.objection,
            accept=self._placed,
            auto=lambda: self._place_for_me(design, barred),
            dials=placing.size_dials(design, self._redesign, smallest, largest),
            options=[placing.another_shape(design, self._redesign)],
        )

    def _place_for_me(self, design: Design, barred: Shape) -> Layout:
        def suits(piece: Piece) -> bool:
            return not self.objection(self._owned(piece))

        barred = barred.union(placing.kept_clear(self.layout, design.variety))
        room, chance = Room(self.layout, barred=barred), whim(self.layout, "place")
        smallest = settings.SMALLEST_ROLLED * settings.h_of(self.layout)
        found = placing.find_place(design, room, chance, suits, smallest, _SHRINKING)
        return self._placed(self._owned(found)) if found else self._roll_again(_NO_ROOM)

    def _ask_course(self, design: Design) -> Prompt:
        def trace(bends: Sequence[Point]) -> Piece:
            return self._owned(placing.course_piece(design.variety, bends, self.layout.table))

        def suggest(chance: Random) -> Points:
            width = complete(design.variety).width or 1
            boards, winding = [self.layout], 1.0
            if design.variety.kind is Kind.ROAD:
                # A road may lie over terrain, but looks better going round it.
                boards.append(self.layout.but(pieces=()))
                winding = placing.ROAD_WINDING
            for board in boards:
                for bends in courses(Room(board), width, chance, across=True, winding=winding):
                    if not self.objection(trace(bends)):
                        return bends
            return ()

        def auto() -> Layout:
            bends = suggest(whim(self.layout, "place"))
            return self._placed(trace(bends)) if bends else self._roll_again(_NO_ROOM)

        return Draw(
            player=self.state.player,
            text=f"Click along the {design.variety.name.lower()}, from one edge to the opposite one.",
            trace=trace,
            remark=lambda piece: self.layout.units.text(piece.parts[0].line.length),
            suggest=lambda number: suggest(whim(self.layout, number)),
            objection=self.objection,
            accept=self._placed,
            auto=auto,
            dials=[placing.width_dial(design, self._redesign)],
        )

    def _ask_question(self, piece: Piece) -> Prompt:
        def answer(label: str, **changes: object) -> Option:
            stated = piece.but(parts=(piece.parts[0].but(**changes), *piece.parts[1:]))
            return Option(label, partial(self._put_down, stated, f" {label}."))

        if piece.kind in WATERWAYS:
            text = "Can the river be crossed?"
            usual = whim(self.layout, "river").random() < _CROSSABLE
            yes = answer("It is crossable", ground=Ground.BROKEN)
            no = answer("It is uncrossable", ground=Ground.IMPASSABLE, look="water")
        else:
            text = f"Does the {piece.label.lower()} block sight?"
            usual = piece.parts[0].sight is not Sight.CLEAR
            yes = answer("It blocks sight", sight=Sight.OBSCURING)
            no = answer("It does not block sight", sight=Sight.CLEAR)
        return Choose(
            player=self.state.player,
            text=text,
            hand=piece,
            choices=[yes, no],
            auto=(yes if usual else no).take,
        )

    def _owned(self, piece: Piece) -> Piece:
        return self.in_hand(piece).but(
            player=self.state.player, turn=self.state.placed + 1, roll=self.state.roll
        )

    def _redesign(self, design: Design) -> Layout:
        return self.save(design=design)

    def _placed(self, piece: Piece) -> Layout:
        if piece.kind is Kind.ROAD:
            return self._put_down(piece)
        return self.save(stage="question", hand=piece)

    def _put_down(self, piece: Piece, remark: str = "") -> Layout:
        after = self.but(self.layout.with_pieces([piece]), placed=self.state.placed + 1)
        text = f"{self.who(self.state.player)} places {piece.label}.{remark}"
        return after.log(text, self.state.player, piece.id)._next_roll()

    def _roll_again(self, reason: str) -> Layout:
        after = self.log(f"{reason}, so it is rolled again.", self.state.player)
        if self.state.dead_ends + 1 < placing.ROLLS_BEFORE_PASSING:
            return after.save(stage="roll", design=None, dead_ends=self.state.dead_ends + 1)
        return after.log(f"{self.who(self.state.player)} passes.", self.state.player)._next_roll()

    def _next_roll(self) -> Layout:
        after = self.but(
            rolls=self.state.rolls + 1,
            player=opponent(self.state.player),
            design=None,
            hand=None,
            dead_ends=0,
        )
        if after.state.rolls < _ROLLS:
            return after.save(stage="roll")
        return after.log("The placement ends.").finish(stage="over")
