"""The stage in which a river or a stream in hand gets its bridges and fords."""

from collections.abc import Iterator, Sequence
from random import Random

import shapely

from terrain_editor.editing.courses import CROSSINGS, crossings_of
from terrain_editor.library.missions.deployment import half_of
from terrain_editor.library.pieces.kinds.crossings import (
    BRIDGE,
    FORD,
    list_crossing_sorts,
    sort_crossing,
)
from terrain_editor.model import Kind, Layout, Piece, Player, Point, Value
from terrain_editor.model.base.value import opponent
from terrain_editor.placement.scenery.bridges import (
    find_unbridged_roads,
    keep_approachable,
    pick_crossing,
)
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Adjustment, Choose, Option, Place, Prompt
from terrain_editor.rulesets.battle_book import checks
from terrain_editor.rulesets.battle_book.turn import BattleBookTurn

_UNCROSSED = 0.4  # The chance that the computer leaves a stream without a crossing.


class BridgingStage(Value, frozen=True):
    """The prompts and the computer's answers for a river's or a stream's crossings."""

    turn: BattleBookTurn

    def ask_crossing(self) -> Prompt:
        """Asks for a crossing: the first from the river's player, and a second from the opponent."""
        river, layout = self.turn.hand, self.turn.layout
        second = bool(crossings_of(river))
        player = opponent(self.turn.player) if second else self.turn.player
        sorts = list_crossing_sorts(layout, river)
        if not sorts:
            return self._ask_with_none_left(river)
        name = _prefer(CROSSINGS[self.turn.state.ford], sorts)

        def choose(index: float) -> Layout:
            return self.turn.save(ford=bool(index))

        sort = Adjustment("Crossing", self.turn.state.ford, 0, 1, choose, names=CROSSINGS)
        return Place(
            player=player,
            text=f"Place {'the second' if second else 'a'} crossing on the water.",
            hand=river,
            pose=lambda at, _: hand.add_crossing(layout, river, at, name, player),
            region=lambda _: river.footprint,
            slides=True,
            objection=self._crossing_objection,
            accept=lambda piece: self._accept_crossing(piece, player),
            auto=lambda: self._cross_for_me(river, name, player),
            adjustments=[sort] if sorts[1:] else [],
            options=[self._offer_no_crossing(river)],
        )

    def _ask_with_none_left(self, river: Piece) -> Prompt:
        """Says that the players own no more crossings, and offers the one way on."""
        offer = self._offer_no_crossing(river)
        way_on = Option(offer.label, offer.action)
        text = "Your collection has no bridge or ford left."
        return Choose(
            player=self.turn.player, text=text, hand=river, choices=[way_on], auto=way_on.take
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
        """Returns the river with one more crossing, on a road if one meets it; `None` for no crossing.

        A person's is of the sort that they chose. Away from roads, a stream is forded or left alone.
        """
        layout, is_person = self.turn.layout, self.turn.is_person(player)
        on_roads, sorts = find_unbridged_roads(layout, river), list_crossing_sorts(layout, river)
        is_optional = river.kind is Kind.STREAM and not on_roads
        if is_optional and chance.random() < _UNCROSSED:
            return None
        wanted = on_roads[0] if on_roads else self._pick_share(river, player, chance)
        places = hand.list_crossing_places(river, wanted)
        for at in self._order_places(river, places, is_first_on_a_road=bool(on_roads)):
            sort = name if is_person else _prefer(pick_crossing(layout, river, at), sorts)
            if is_optional and sort == BRIDGE and FORD in sorts and not is_person:
                return None
            if self._is_well_crossed(crossed := hand.add_crossing(layout, river, at, sort, player)):
                return crossed
        return None

    def _order_places(
        self, river: Piece, places: Sequence[tuple[Point, float]], is_first_on_a_road: bool
    ) -> Iterator[Point]:
        """Yields the places to try: where a road meets the river, and then where the banks are clear."""
        if is_first_on_a_road:
            yield places[0][0]
        yield from keep_approachable(self.turn.layout, river, places)
        if (
            self.turn.layout.progress.people
        ):  # Their river is agreed, and must be crossed somewhere.
            yield from (at for at, _ in places)

    def _pick_share(self, river: Piece, player: Player, chance: Random) -> float:
        """Returns the share of a river's length at which a player wants a crossing that no road needs."""
        if crossings_of(river):
            return hand.find_best_crossing_share(river)
        if checks.crossings_needed(self.turn.layout, river) < 2:
            return chance.uniform(0.4, 0.6)
        start = shapely.Point(river.to_table(river.parts[0].path[0])[0])
        return 0.3 if half_of(self.turn.layout, player).distance(start) < 1 else 0.7

    def _is_well_crossed(self, river: Piece) -> bool:
        """Tells whether a legal river is still legal with its newest crossing."""
        if self.turn.layout.progress.people:  # They may have moved pieces meanwhile.
            return not self._crossing_objection(river)
        is_clear = hand.is_newest_crossing_clear(self.turn.layout, river)
        return is_clear and checks.count_spanning_crossings(river.parts) == len(crossings_of(river))

    def _accept_crossing(self, river: Piece, player: Player) -> Layout:
        """Logs the river's newest crossing, and asks for another or puts the river down."""
        name = sort_crossing(river.parts[-1].name).lower()
        after = self.turn.log(f"{self.turn.name_of(player)} places a {name}.", player, river.id)
        if len(crossings_of(river)) < checks.crossings_needed(self.turn.layout, river):
            return after.proceed(hand=river, ford=False)
        return after.put_down(river)


def _prefer(wanted: str, sorts: tuple[str, ...]) -> str:
    """Returns the wanted sort of crossing if the players have it, and else the one that they have."""
    return wanted if wanted in sorts else sorts[0]
