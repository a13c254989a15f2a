"""The stages in which a piece is in hand: its place, and the opponent's consent."""

from random import Random

from terrain_editor.library.missions.deployment import home_edge
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import LARGEST, Design
from terrain_editor.library.pieces.kinds.climates import keep_fitting
from terrain_editor.library.pieces.kinds.obstacles import is_defence
from terrain_editor.library.pieces.varieties import is_course
from terrain_editor.model import Kind, Layout, Piece, Value
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.value import opponent
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.procedure import find_place_or_shrink
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Choose, Draw, Option, Place, Prompt
from terrain_editor.rulesets.battle_book import checks, computer
from terrain_editor.rulesets.battle_book.adjustments import adjustments_for
from terrain_editor.rulesets.battle_book.part_by_part import PartByPart
from terrain_editor.rulesets.battle_book.settings import DENSE
from terrain_editor.rulesets.battle_book.turn import BattleBookTurn
from terrain_editor.rulesets.battle_book.watercourse import Watercourse
from terrain_editor.rulesets.battle_book.zone import battle_zone

_ROOMY = 40  # Inches across a table that has room for its roads and all its terrain.


class PlaceStage(Value, frozen=True):
    """The prompts and the computer's answers for where a turn's piece goes."""

    turn: BattleBookTurn

    def ask_place(self) -> Prompt:
        """Asks where this turn's piece goes, or for its course or its next part."""
        design = self.turn.design
        if is_course(design.variety):
            return self._ask_course(design)
        laying = PartByPart(self.turn)
        if part := self.turn.state.part:
            return laying.ask_part(part)
        if not self.turn.layout.progress.people:  # Nobody will see the prompt.
            return Prompt(player=self.turn.player, text="", auto=self._place_for_me)
        where = f"the {home_edge(self.turn.layout, self.turn.player)} half"
        if self.turn.is_due_in_zone:
            where += " and in the battle zone"
        piece = build(design)
        by_parts = [Option("Lay it part by part", laying.begin)] if laying.is_possible else []
        return Place(
            player=self.turn.player,
            text=self.turn.with_refusal(f"{piece.label}: place its centre in {where}."),
            pose=lambda at, angle: self.turn.claim(piece.at(at).but(angle=angle)),
            region=lambda angle: self._region(piece.but(angle=angle)),
            remark=self.turn.size_remark,
            wall=laying.wall,
            objection=self.turn.objection_in_hand,
            accept=self.turn.accept_place,
            auto=self._place_for_me,
            adjustments=adjustments_for(
                design, self.turn.result, self.turn.shelf, self.turn.layout.units, self._redesign
            ),
            options=[
                *by_parts,
                hand.offer_another_shape(design, self._redesign),
                *self._back_to_varieties(),
            ],
        )

    def _ask_course(self, design: Design) -> Draw:
        """Asks the player to draw a river or a stream from edge to edge."""
        through = ", through the battle zone" if self.turn.is_due_in_zone else ""
        course = Watercourse(self.turn, design)
        return Draw(
            player=self.turn.player,
            text=self.turn.with_refusal(
                f"Draw the {design.variety.name.lower()} from edge to edge{through}."
            ),
            trace=course.trace,
            remark=course.remark,
            suggest=course.suggest,
            objection=course.objection,
            accept=self.turn.accept_place,
            auto=self._place_for_me,
            adjustments=[hand.width_adjustment(design, self._redesign)],
            options=self._back_to_varieties(),
        )

    def ask_consent(self) -> Prompt:
        """Asks the opponent to agree to a long river, or to a piece over the size limit."""
        piece, judge = self.turn.hand, opponent(self.turn.player)
        units = self.turn.layout.units
        if piece.kind is Kind.RIVER:
            what = f"a long river, of {units.text(checks.river_length(self.turn.layout, piece))}"
        else:
            what = f"{piece.label}, {units.text(piece.size)} across (over {units.text(LARGEST)})"

        def grant() -> Layout:
            after = self.turn.log(f"{self.turn.name_of(judge)} agrees to {what}.", judge, piece.id)
            return after.accept_consent(piece)

        def refuse() -> Layout:
            after = self.turn.log(f"{self.turn.name_of(judge)} refuses {what}.", judge)
            after = after.but(stage="place", hand=None, refused=True)
            return PartByPart(after).begin() if after.state.part else after.save()

        return Choose(
            player=judge,
            text=f"{self.turn.name_of(self.turn.player)} wants {what}. Do you agree?",
            hand=piece,
            choices=[Option("Agree", grant), Option("Refuse", refuse)],
            auto=lambda: grant() if computer.consents(self.turn.layout, piece) else refuse(),
        )

    def find_place(self, design: Design, chance: Random, may_block: bool = True) -> Piece | None:
        """Returns this turn's piece where the computer would put it, or `None` if it has no room."""
        if is_course(design.variety):
            return Watercourse(self.turn, design).find(chance)
        catch_up = DENSE.of(self.turn.layout) and not self.turn.minimum_met
        # A person's piece keeps the size that they chose; the computer never asks for more.
        modest = self.turn.state.refused or not self.turn.is_person(self.turn.player)
        if not self.turn.is_person(self.turn.player):
            design = self._suit_obstacles(design, chance)
        if modest:
            design = self.shrink_to_limit(design)

        def suits(piece: Piece) -> bool:
            return not (modest and self.turn.needs_consent(piece))

        room = self.turn.room_for(self.turn.claim(build(design)))
        zone = battle_zone(self.turn.layout)
        for tried in (
            [room.narrow_to(zone), room] if catch_up and not self.turn.is_due_in_zone else [room]
        ):
            if found := find_place_or_shrink(tried, design, chance, suits, may_block=may_block):
                return self.turn.claim(found)
        return None

    def _suit_obstacles(self, design: Design, chance: Random) -> Design:
        """Returns the design with walls or hedges for a house, and defences for a wreck or a bunker.

        A wreck goes without, where there are none.
        """
        kind, obstacle = design.variety.kind, design.obstacle
        if kind is Kind.OBSTACLE or not obstacle or not design.stretches:
            return design
        is_held = kind not in (Kind.BUILDING, Kind.RUIN)
        is_either = kind is Kind.RUIN or self.turn.shelf.theme.ways == "streets"
        if is_defence(obstacle) == is_held or (is_either and not is_held):
            return design
        fences = self.turn.shelf.of_kind(Kind.OBSTACLE)
        fitting = [fence for fence in fences if is_defence(fence) == is_held and not fence.item]
        if fitting:
            return design.but(obstacle=chance.choice(fitting))
        return design if kind in BUILT else design.but(stretches=())

    def shrink_to_limit(self, design: Design) -> Design:
        """Returns the design, made small enough to need nobody's consent."""
        if is_course(design.variety):
            return design
        if design.variety.has_fixed_size:  # It cannot shrink, but it can do without its obstacles.
            while design.obstacle and design.stretches and checks.is_oversize(build(design)):
                design = design.but(stretches=design.stretches[:-1])
            return design
        while self.turn.needs_consent(build(design)) and design.size > 2:
            stretches = tuple(min(length, 6) for length in design.stretches)
            design = design.but(size=design.size - 0.5, stretches=stretches)
        return design

    def _region(self, piece: Piece) -> Shape:
        """Returns where the centre of the piece, turned as it is, may go."""
        return self.turn.room_for(self.turn.claim(piece)).find_free_area(piece, gap=0)

    def _redesign(self, design: Design) -> Layout:
        """Returns the layout with another design for the piece in hand."""
        return self.turn.save(design=design)

    def _back_to_varieties(self) -> list[Option]:
        """Returns the option to pick another variety, if the result has more than one."""
        if len(self.turn.offered) < 2:
            return []
        return [Option("Another variety", lambda: self.turn.save(stage="variety", design=None))]

    def _place_for_me(self) -> Layout:
        """Places the piece for the computer, or another of this result; or else rolls again."""
        chance = chance_for(self.turn.layout, "place")
        design = self.turn.design
        found = self._place_or_take_smallest(design, chance, may_block=False)
        may_block = not found and self._is_worth_a_road(design)
        if may_block:
            found = self._place_or_take_smallest(design, chance, may_block=True)
        found = found or self.place_other_kind(chance, design, may_block)
        return self.turn.accept_place(found) if found else self.turn.roll_again("no room for it")

    def _is_worth_a_road(self, design: Design) -> bool:
        """Tells whether a piece should block a road sooner than be rolled again.

        One from the usual shelf should not, unless it is wished for or the table is small.
        """
        is_usual = design.variety.has_fixed_size and not design.variety.item
        is_cramped = min(self.turn.layout.table.width, self.turn.layout.table.depth) < _ROOMY
        return not is_usual or bool(self.turn.shelf.lacking) or is_cramped

    def _place_or_take_smallest(
        self, design: Design, chance: Random, may_block: bool
    ) -> Piece | None:
        """Returns the design's piece, placed, or else the shelf's smallest of its variety.

        Unless it `may_block` them, it leaves the roads and the crossings clear.
        """
        if may_block and is_course(design.variety):
            return None
        if found := self.find_place(design, chance, may_block):
            return found
        offered = (variety for variety in self.turn.offered if variety.name == design.variety.name)
        for variety in offered:
            smallest = self.turn.shelf.list_sizes(variety)[0]
            if smallest != design.variety and smallest.size and smallest.has_fixed_size:
                stretches = design.stretches[:1] if variety.kind is Kind.OBSTACLE else ()
                small = design.but(variety=smallest, size=smallest.size[0], stretches=stretches)
                return self.find_place(small, chance, may_block)
        return None

    def place_other_kind(
        self, chance: Random, besides: Design | None = None, may_block: bool = True
    ) -> Piece | None:
        """Returns a placed piece of this result, trying each kind once but for that of `besides`."""
        by_kind = {
            variety.kind: variety for variety in keep_fitting(self.turn.layout, self.turn.offered)
        }
        for kind, variety in by_kind.items():
            if not besides or kind is not besides.variety.kind:
                design = computer.design_for(variety, self.turn.result, self.turn.shelf, chance)
                if found := self.find_place(design, chance, may_block):
                    return found
        return None
