"""The stage in which a river or a stream in hand gets its bridges and fords."""

from abc import ABC
from random import Random

import shapely

from terrain_editor.model.courses import CROSSINGS, crossings_of, with_crossing
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Player, opponent
from terrain_editor.rules import placing
from terrain_editor.rules.battle_book import checks
from terrain_editor.rules.battle_book.moment import Moment
from terrain_editor.rules.deployment import half_of
from terrain_editor.rules.dice import whim
from terrain_editor.rules.prompts import Dial, Option, Place, Prompt

_UNCROSSED = 0.4  # The chance that the computer leaves a stream without a crossing.


class Bridging(Moment, ABC):
    def ask_crossing(self) -> Prompt:
        river, name = self.hand, CROSSINGS[self.state.ford]
        second = bool(crossings_of(river))
        player = opponent(self.player) if second else self.player

        def choose(index: float) -> Layout:
            return self.save(ford=bool(index))

        return Place(
            player=player,
            text=f"Click on the water to place {'the second' if second else 'a'} crossing.",
            hand=river,
            pose=lambda at, _: with_crossing(river, at, name, player),
            region=lambda _: river.footprint,
            objection=self._crossing_objection,
            accept=lambda piece: self._crossed(piece, player),
            auto=lambda: self._cross_for_me(river, name, player),
            dials=[Dial("Crossing", self.state.ford, 0, 1, choose, names=CROSSINGS)],
            options=[self._instead_of_crossing(river)],
        )

    def _instead_of_crossing(self, river: Piece) -> Option:
        if river.kind is Kind.STREAM:
            return Option("No crossing", lambda: self.put_down(river))

        def redraw() -> Layout:
            return self.says("draws the river again.").save(stage="place", hand=None)

        blocked = f"It is {self.who(self.player)}'s river." if crossings_of(river) else ""
        return Option("Draw the river again", redraw, blocked)

    def _cross_for_me(self, river: Piece, name: str, player: Player) -> Layout:
        chance = whim(self.layout, "crossing")
        if river.kind is Kind.STREAM and chance.random() < _UNCROSSED:
            return self.put_down(river)
        if not self.is_person(player):
            name = chance.choice(CROSSINGS)
        if found := self._find_crossing(river, name, player, chance):
            return self._crossed(found, player)
        if river.kind is Kind.RIVER:
            return self.roll_again("no room for its crossing")
        return self._instead_of_crossing(river).take()

    def _crossing_objection(self, river: Piece) -> str:
        if checks.spanning_crossings(river.parts) < len(crossings_of(river)):
            return "A crossing must reach from bank to bank, clear of any other."
        return self.objection_in_hand(river)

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
