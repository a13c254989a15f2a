"""The armies, the roll for who defends, two rolls each on a terrain table, and deployment."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Self

from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design, random_design
from terrain_editor.library.pieces.varieties import is_course, with_kind_defaults
from terrain_editor.model import (
    Ground,
    Kind,
    Layout,
    Piece,
    Player,
    Point,
    Points,
    Sight,
)
from terrain_editor.model.base.geometry import NOTHING, Shape, polygons_in
from terrain_editor.model.base.value import opponent
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.places import find_roomy_place, find_tight_place
from terrain_editor.placement.procedure import find_place_or_shrink
from terrain_editor.placement.scenery.meander import ROAD_WINDING, propose_courses
from terrain_editor.placement.scorers.zones import off_the_battle_line
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import Dice, chance_for
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import (
    Adjustment,
    Choose,
    Draw,
    Option,
    Place,
    Prompt,
)
from terrain_editor.rules.play.roll_off import describe_tie, describe_win
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.settings import Number
from terrain_editor.rulesets.impetus import checks, settings
from terrain_editor.rulesets.impetus.deployment_stage import DeploymentStage
from terrain_editor.rulesets.impetus.state import ImpetusState

ROLLS = 4
_SHRINKING = (0.8, 0.6, 0.4, 0)
_CROSSABLE = 0.8  # The chance that the computer lets its river be crossed.
_FLANK = 0.2  # The share of the table that the computer lets an uncrossable river cut off.
_NO_ROOM = "There is no room for it"


class Impetus(DeploymentStage):
    """The whole game: the armies, the defender, four rolls for terrain, and deployment."""

    name = "impetus"
    rulebook = checks.RULEBOOK
    village_size = 1
    state_form = ImpetusState

    def prompt(self) -> Prompt:
        """Returns this stage's question, from the armies and who defends to the terrain and deployment."""
        state = self.state
        if state.stage == "place" and state.design:
            ask = self._ask_course if is_course(state.design.variety) else self._ask_place
            return ask(state.design)
        if state.stage == "question" and state.hand:
            return self._ask_effect(self.renew_id_if_taken(state.hand))
        if state.stage == "army":
            return self._ask_army()
        if state.stage == "defence":
            return self._ask_defence()
        if state.stage == "ready":
            return self._ask_whether_to_deploy()
        if state.stage == "deploy":
            return self._ask_deploy()
        return self._ask_result()

    def status(self) -> Status:
        """Returns who defends and which terrain roll is next, or how many army units are deployed."""
        if not (defender := self.state.defender):
            return Status()
        if self.state.stage == "ready":
            return Status(text=f"{self.name_of(defender)} defends, and deploys first.")
        if self.state.stage == "deploy":
            done, needed = len(self.layout.models_by_unit), len(self.layout.roster)
            return Status(done, needed, f"Units deployed: {done} of {needed}.")
        text = (
            f"Defender: {self.name_of(defender)}. This is turn {self.state.rolls + 1} of {ROLLS}."
        )
        return Status(self.state.rolls, ROLLS, text)

    @property
    def exclusion(self) -> Shape:
        """Returns what the piece in hand must keep out of, which is nothing unless it is the second."""
        design, first = self.state.design, checks.find_piece_of_turn(self.layout, 1)
        if not first or self.state.placed != 1 or not design or is_course(design.variety):
            return NOTHING
        return first.footprint.buffer(checks.KEEP_AWAY * settings.h_of(self.layout))

    def _ask_army(self) -> Prompt:
        """Asks a player for their numbers of mounted and foot units."""
        player = self.state.player

        def adjustment(label: str, setting: Number) -> Adjustment:
            """Returns a labelled control that changes a whole-number setting within its range."""

            def put(count: float) -> Layout:
                return setting.put(self.layout, int(count))

            return Adjustment(label, setting.of(self.layout), setting.low, setting.high, put)

        def done() -> Layout:
            return self.save(player=opponent(player), stage="army" if player == 1 else "defence")

        adjustments = [
            adjustment("Mounted units", settings.MOUNTED[player]),
            adjustment("Foot units", settings.FOOT[player]),
        ]
        return Choose(
            player=player,
            text="What is in your army?",
            adjustments=adjustments,
            choices=[Option("That is my army", done)],
            auto=done,
        )

    def _ask_defence(self) -> Prompt:
        """Asks a player for the 2D6 that decide who defends."""
        player = self.state.player
        mounted = settings.MOUNTED[player].of(self.layout)

        def rolled(self: Self, dice: Dice) -> Layout:
            """Logs a player's dice plus mounted units; the lower total defends, and a tie rolls again."""
            total, first = sum(dice) + mounted, self.state.first_total
            text = f"{self.name_of(player)} rolls {sum(dice)} + {mounted} mounted = {total}."
            after = self.log(text, player, dice=dice)
            if player == 1:
                return after.save(player=2, first_total=total)
            if total == first:
                return after.log(describe_tie(total)).save(player=1)
            defender: Player = 1 if first < total else 2
            scores = describe_win(first, total, lower_wins=True)
            after = after.log(f"{self.name_of(defender)} defends, {scores}.", defender)
            return after.save(stage="roll", player=defender, defender=defender)

        text = f"Roll 2D6, and add {mounted} for your mounted units. The lower total defends."
        if player == 2:
            text += f" The other total is {self.state.first_total}."
        return self.ask_roll(player, text, 2, rolled, by_total=True)

    def _ask_result(self) -> Prompt:
        """Asks a player to roll on their terrain table."""
        player = self.state.player
        table = settings.table_for(self.layout, player)
        count, results = table.dice(self.layout), table.results(self.layout)

        def rolled(self: Self, dice: Dice) -> Layout:
            text = f"{self.name_of(player)} rolls {sum(dice)}: {table.options[results[sum(dice)]]}."
            return self.log(text, player, dice=dice)._take_result(sum(dice), results[sum(dice)])

        def take_a_wish() -> Layout | None:
            """Takes the result that gives the next wished piece, if there is one and it has room."""
            shelf = Shelf(self.layout, self.village_size)
            if not shelf.lacking or self.state.dead_ends:
                return None
            offers = {roll: settings.list_offered(shelf, key) for roll, key in results.items()}
            if not (roll := shelf.pick_wished_roll(offers, chance_for(self.layout, "wish"))):
                return None
            text = f"{self.name_of(player)} takes, as wished: {table.options[results[roll]]}."
            return self.log(text, player)._take_result(roll, results[roll])

        text = f"Roll {'2D6' if count == 2 else 'a D6'} on the {table.label.lower()}."
        return self.ask_roll(player, text, count, rolled, auto=take_a_wish, by_total=True)

    def _take_result(self, roll: int, key: str) -> Layout:
        """Designs the piece of a result, or goes on if it is none, or rolls again if it cannot be had."""
        after = self.but(roll=roll)
        if key == settings.NOTHING:
            if self.layout.progress.people:  # The turn passes before they have seen the dice.
                text = f"A roll of {roll} gives {self.name_of(self.state.player)} no terrain."
                after = after.log(text, self.state.player)
            return after._next_roll()
        offered = settings.list_offered(Shelf(self.layout, self.village_size), key)
        if not offered:
            return after._roll_again("You have none")
        if offered[0].kind in WATERWAYS and self.layout.of_kind(*WATERWAYS):
            return after._roll_again("The table has its one river")
        chance = chance_for(self.layout, "design")
        return after.but(design=random_design(chance.choice(offered), chance))._shrink_to_fit(
            chance
        )

    def _shrink_to_fit(self, chance: Random) -> Layout:
        """Goes on to placing the rolled piece, smaller if room is short; or rolls again if none fits."""
        design = self.state.design
        if not design or is_course(design.variety):
            return self.save(stage="place")
        room = self._room(design)
        smallest = settings.SMALLEST_ROLLED * settings.h_of(self.layout)
        for tried in design.shrinking_series(smallest, _SHRINKING):
            if find_roomy_place(room, build(tried), chance) or find_tight_place(room, build(tried)):
                after = self
                if tried != design:
                    after = self.log("Room is short, so it shrinks.", self.state.player)
                return after.save(stage="place", design=tried)
        return self._roll_again(_NO_ROOM)

    def _ask_place(self, design: Design) -> Prompt:
        """Asks where the piece in hand goes."""
        h = settings.h_of(self.layout)
        where = "anywhere"
        if not self.exclusion.is_empty:
            where = f"at least {checks.KEEP_AWAY}H from the first piece"

        def region(angle: float) -> Shape:
            return self._room(design).find_free_area(build(design).but(angle=angle), gap=0)

        smallest, largest = checks.SMALLEST * h, checks.LARGEST * h
        return Place(
            player=self.state.player,
            text=f"Place the {design.variety.name.lower()}, {where}.",
            pose=lambda at, angle: self._claim(build(design).at(at).but(angle=angle)),
            region=region,
            objection=self.objection,
            accept=self._accept_place,
            auto=lambda: self._place_for_me(design),
            adjustments=hand.size_adjustments(design, self._redesign, smallest, largest),
            options=[hand.offer_another_shape(design, self._redesign)],
        )

    def _place_for_me(self, design: Design) -> Layout:
        """Places the piece in hand for the computer, or rolls again if it has no room."""

        def suits(piece: Piece) -> bool:
            return not self.objection(self._claim(piece))

        room, chance = self._room(design), chance_for(self.layout, "place")
        smallest = settings.SMALLEST_ROLLED * settings.h_of(self.layout)
        found = find_place_or_shrink(
            room, design, chance, suits, smallest, _SHRINKING, [off_the_battle_line]
        )
        return self._accept_place(self._claim(found)) if found else self._roll_again(_NO_ROOM)

    def _ask_course(self, design: Design) -> Prompt:
        """Asks the player to draw a river or a road from one edge to the opposite one."""

        def trace(bends: Sequence[Point]) -> Piece:
            return self._claim(hand.make_course_piece(design.variety, bends, self.layout.table))

        def suggest(chance: Random) -> Points:
            """Returns the bends of an allowed course across the table, or none if none is found."""
            width = with_kind_defaults(design.variety).width or 1
            boards, winding = [self.layout], 1.0
            if design.variety.kind is Kind.ROAD:
                # A road may lie over terrain, but looks better going round it.
                boards.append(self.layout.but(pieces=()))
                winding = ROAD_WINDING
            for board in boards:
                for bends in propose_courses(
                    Room.among_terrain(board), width, chance, across=True, winding=winding
                ):
                    if not self.objection(trace(bends)):
                        return bends
            return ()

        def auto() -> Layout:
            bends = suggest(chance_for(self.layout, "place"))
            return self._accept_place(trace(bends)) if bends else self._roll_again(_NO_ROOM)

        return Draw(
            player=self.state.player,
            text=f"Draw the {design.variety.name.lower()} from one edge to the opposite one.",
            trace=trace,
            remark=lambda piece: self.layout.units.text(piece.parts[0].line.length),
            suggest=lambda number: suggest(chance_for(self.layout, number)),
            objection=self.objection,
            accept=self._accept_place,
            auto=auto,
            adjustments=[hand.width_adjustment(design, self._redesign)],
        )

    def _ask_effect(self, piece: Piece) -> Prompt:
        """Asks whether a placed river can be crossed, or whether any other piece blocks sight."""

        def answer(label: str, **changes: object) -> Option:
            stated = piece.but(parts=(piece.parts[0].but(**changes), *piece.parts[1:]))
            return Option(label, partial(self._put_down, stated, f" {label}."))

        if piece.kind in WATERWAYS:
            text = "Can the river be crossed?"
            is_chosen = chance_for(self.layout, "river").random() < _CROSSABLE
            usual = is_chosen or self._splits_the_table(piece)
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

    def _splits_the_table(self, river: Piece) -> bool:
        """Tells whether a river leaves a good part of the table on each bank, and not just a flank."""
        table = self.layout.table
        banks = sorted(bank.area for bank in polygons_in(table.shape.difference(river.footprint)))
        return sum(banks[:-1]) > _FLANK * table.area

    def _claim(self, piece: Piece) -> Piece:
        """Returns the piece as this turn's: with its id, its player, its turn and its roll."""
        return self.prepare_piece(piece).but(
            player=self.state.player, turn=self.state.placed + 1, roll=self.state.roll
        )

    def _room(self, design: Design) -> Room:
        """Returns where the rules let this turn's piece lie, if it has this design."""
        return self.room_for(self._claim(build(design)))

    def _redesign(self, design: Design) -> Layout:
        """Returns the layout with another design for the piece in hand."""
        return self.save(design=design)

    def _accept_place(self, piece: Piece) -> Layout:
        """Goes on from a piece that has its place: to its question, or onto the board."""
        # An item has its own ruling, but for a river that might be crossed.
        if piece.kind is Kind.ROAD or (piece.is_owned and not _is_open_question(piece)):
            return self._put_down(piece)
        return self.save(stage="question", hand=piece)

    def _put_down(self, piece: Piece, remark: str = "") -> Layout:
        """Puts the piece on the board, logs it with any `remark`, and goes on to the next roll."""
        after = self.but(self.layout.with_pieces([piece]), placed=self.state.placed + 1)
        text = f"{self.name_of(self.state.player)} places {piece.label}.{remark}"
        return after.log(text, self.state.player, piece.id)._next_roll()

    def _roll_again(self, reason: str) -> Layout:
        """Drops this result for a `reason`, and rolls again; or passes after too many rolls."""
        after = self.log(f"{reason}, so it is rolled again.", self.state.player)
        if self.state.dead_ends + 1 < hand.ROLLS_BEFORE_PASSING:
            return after.save(stage="roll", design=None, dead_ends=self.state.dead_ends + 1)
        return after.log(
            f"{self.name_of(self.state.player)} passes.", self.state.player
        )._next_roll()

    def _next_roll(self) -> Layout:
        """Passes the turn to the opponent, or ends the terrain after the last roll."""
        after = self.but(
            rolls=self.state.rolls + 1,
            player=opponent(self.state.player),
            design=None,
            hand=None,
            dead_ends=0,
        )
        if after.state.rolls < ROLLS:
            return after.save(stage="roll")
        return after.log("The placement ends.").save(stage="ready")


def _is_open_question(piece: Piece) -> bool:
    """Tells whether an owned piece is a river that its owner has not listed as impassable."""
    return piece.kind in WATERWAYS and piece.parts[0].stated.ground is not Ground.IMPASSABLE
