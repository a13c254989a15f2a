"""The stage in which a river or a stream in hand gets its bridges and fords."""

from random import Random

import shapely

from terrain_editor.editing.courses import CROSSINGS, crossings_of, with_crossing
from terrain_editor.library.deployment import half_of
from terrain_editor.library.pieces.crossings import pick_crossing, with_styled_crossings
from terrain_editor.model import Kind, Layout, Piece, Player, Value
from terrain_editor.model.base.value import opponent
from terrain_editor.placement.scenery.water import find_unbridged_roads
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Adjustment, Option, Place, Prompt
from terrain_editor.rulesets.battle_book import checks
from terrain_editor.rulesets.battle_book.turn import BattleBookTurn

_UNCROSSED = 0.4  # The chance that the computer leaves a stream without a crossing.


class BridgingStage(Value, frozen=True):
    """The prompts and the computer's answers for a river's or a stream's crossings."""

    turn: BattleBookTurn

    def ask_crossing(self) -> Prompt:
        """Asks for a crossing: the first from the river's player, and a second from the opponent."""
        river, name = self.turn.hand, CROSSINGS[self.turn.state.ford]
        second = bool(crossings_of(river))
        player = opponent(self.turn.player) if second else self.turn.player

        def choose(index: float) -> Layout:
            return self.turn.save(ford=bool(index))

        return Place(
            player=player,
            text=f"Click on the water to place {'the second' if second else 'a'} crossing.",
            hand=river,
            pose=lambda at, _: with_styled_crossings(
                self.turn.layout, with_crossing(river, at, name, player)
            ),
            region=lambda _: river.footprint,
            objection=self._crossing_objection,
            accept=lambda piece: self._accept_crossing(piece, player),
            auto=lambda: self._cross_for_me(river, name, player),
            adjustments=[
                Adjustment("Crossing", self.turn.state.ford, 0, 1, choose, names=CROSSINGS)
            ],
            options=[self._offer_no_crossing(river)],
        )

    def _offer_no_crossing(self, river: Piece) -> Option:
        """Returns the option to leave a stream with no crossing, or to draw a river again."""
        if river.kind is Kind.STREAM:
            return Option("No crossing", lambda: self.turn.put_down(river))

        def redraw() -> Layout:
            return self.turn.log_action("draws the river again.").save(stage="place", hand=None)

        blocked = (
            f"It is {self.turn.name_of(self.turn.player)}'s river." if crossings_of(river) else ""
        )
        return Option("Draw the river again", redraw, blocked)

    def _cross_for_me(self, river: Piece, name: str, player: Player) -> Layout:
        """Places a crossing for the computer. It may leave a stream without one, or give a river up."""
        chance = chance_for(self.turn.layout, "crossing")
        is_on_a_road = bool(find_unbridged_roads(self.turn.layout, river))
        if river.kind is Kind.STREAM and not is_on_a_road and chance.random() < _UNCROSSED:
            return self.turn.put_down(river)
        if not self.turn.is_person(player):
            name = pick_crossing(river, is_on_a_road, chance)
        if found := self._find_crossing(river, name, player, chance):
            return self._accept_crossing(found, player)
        if river.kind is Kind.RIVER:
            return self.turn.roll_again("no room for its crossing")
        return self._offer_no_crossing(river).take()

    def _crossing_objection(self, river: Piece) -> str:
        """Returns why the river may not have its crossings where they are, or "" if it may."""
        if checks.count_spanning_crossings(river.parts) < len(crossings_of(river)):
            return "A crossing must reach from bank to bank, clear of any other."
        return self.turn.objection_in_hand(river)

    def _find_crossing(
        self, river: Piece, name: str, player: Player, chance: Random
    ) -> Piece | None:
        """Returns the river with one more crossing, on a planned road if one meets it; `None` if
        none fits.
        """
        if on_roads := find_unbridged_roads(self.turn.layout, river):
            wanted = on_roads[0]
        elif crossings_of(river):
            wanted = hand.find_best_crossing_share(river)
        elif checks.crossings_needed(self.turn.layout, river) > 1:
            start = shapely.Point(river.to_table(river.parts[0].path[0])[0])
            wanted = 0.3 if half_of(self.turn.layout, player).distance(start) < 1 else 0.7
        else:
            wanted = chance.uniform(0.4, 0.6)
        places = hand.propose_crossings(self.turn.layout, river, name, player, wanted)
        return next(filter(self._is_well_crossed, places), None)

    def _is_well_crossed(self, river: Piece) -> bool:
        """Tells whether a legal river is still legal with its newest crossing."""
        # A collection may run out of crossings, and a person may have moved pieces meanwhile.
        if self.turn.layout.stock is not None or self.turn.layout.progress.people:
            return not self._crossing_objection(river)
        is_clear = hand.is_newest_crossing_clear(self.turn.layout, river)
        return is_clear and checks.count_spanning_crossings(river.parts) == len(crossings_of(river))

    def _accept_crossing(self, river: Piece, player: Player) -> Layout:
        """Logs the river's newest crossing, and asks for another or puts the river down."""
        name = river.parts[-1].name.lower()
        after = self.turn.log(f"{self.turn.name_of(player)} places a {name}.", player, river.id)
        if len(crossings_of(river)) < checks.crossings_needed(self.turn.layout, river):
            return after.proceed(hand=river, ford=False)
        return after.put_down(river)
