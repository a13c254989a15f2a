"""Objective markers that the players put down by turns."""

from dataclasses import dataclass
from functools import partial

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.objectives import make_placed_marker
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.value import opponent
from terrain_editor.placement.markers import plan_markers
from terrain_editor.rules.checks.missions import (
    describe_placing_ground,
    least_between_objectives,
    snap_to_placing_line,
)
from terrain_editor.rules.play.dice import Dice, chance_for
from terrain_editor.rules.play.prompts import Option, Place, Prompt
from terrain_editor.rulesets.alternate.turn import AlternateTurn


@dataclass(frozen=True)
class ObjectiveStage:
    """The stage in which the players roll for the number of objectives, and place them."""

    turn: AlternateTurn

    def ask_count(self) -> Prompt:
        """Asks for the D6 that says how many objectives there are."""
        placing = self.turn.placing

        def rolled(turn: AlternateTurn, dice: Dice) -> Layout:
            count = placing.count_for(dice[0])
            turn = turn.log_action(f"rolls {dice[0]}: {count_text(count, 'objective')}.", dice=dice)
            return turn.start_objectives(count)

        least, most = placing.count
        text = f"Roll a D6 for the number of objectives, from {least} to {most}{' each' * placing.each}."
        return self.turn.ask_roll(self.turn.state.player, text, 1, rolled)

    def ask_place(self) -> Prompt:
        """Asks the player whose turn it is to place one objective marker."""
        turn, layout = self.turn, self.turn.layout
        marker = make_placed_marker(layout, turn.state.player)
        apart = least_between_objectives(layout)
        demands = (
            f"Place {marker.label.lower()}",
            describe_placing_ground(layout, turn.placing),
            f"over {layout.units.text(apart)} from the others" * bool(apart),
            "outside the zones" * game_of(layout).objectives.out_of_zones,
        )
        return Place(
            player=turn.state.player,
            text=f"{', '.join(filter(None, demands))}.",
            pose=lambda at, _: snap_to_placing_line(layout, marker.at(at)),
            region=lambda _: turn.room_for(marker).find_free_area(marker, gap=0),
            objection=turn.objection,
            accept=self._put_down,
            auto=self._place_for_me,
            options=[Option("No more objectives", partial(turn.advance_past, "objective-count"))],
        )

    def _place_for_me(self) -> Layout:
        """Places this player's marker so that all those that are left can still come out even."""
        turn, layout = self.turn, self.turn.layout
        chance = chance_for(layout, "objective")
        plan = plan_markers(layout, turn.in_force, turn.state.player, turn.state.left, chance)
        if not plan:
            return turn.log("There is no room for more objectives.").advance_past("objective-count")
        return self._put_down(plan[0])

    def _put_down(self, marker: Piece) -> Layout:
        """Puts the marker on the board, and passes the turn to the opponent."""
        turn = self.turn.but(self.turn.layout.with_pieces([marker]))
        turn = turn.log_action(f"places {marker.label}.", marker.id)
        turn = turn.but(left=max(0, turn.state.left - 1), player=opponent(turn.state.player))
        return turn.ask_for_objective()
