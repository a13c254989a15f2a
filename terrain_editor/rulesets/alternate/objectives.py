"""Objective markers that the players put down by turns."""

from dataclasses import dataclass
from functools import partial

from terrain_editor.library.deployment import new_objective
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.value import opponent
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import propose_anywhere
from terrain_editor.placement.scorers import objectives, spread
from terrain_editor.rules.play.dice import Dice, chance_for
from terrain_editor.rules.play.prompts import Option, Place, Prompt
from terrain_editor.rulesets.alternate.turn import AlternateTurn

_POSES = 600
_CLEAR_OF_EDGES = 5.2


@dataclass(frozen=True)
class ObjectiveStage:
    """The stage in which the players roll for the number of objectives, and place them."""

    turn: AlternateTurn

    def ask_count(self) -> Prompt:
        """Asks for the D6 that says how many objectives there are."""
        least, most = game_of(self.turn.layout).objectives.count

        def rolled(turn: AlternateTurn, dice: Dice) -> Layout:
            count = least + (dice[0] - 1) * (most - least + 1) // 6
            turn = turn.log_action(f"rolls {dice[0]}: {count_text(count, 'objective')}.", dice=dice)
            return _go_on(turn.but(left=max(0, count - len(turn.layout.of_kind(Kind.OBJECTIVE)))))

        text = f"Roll a D6 for the number of objectives, from {least} to {most}."
        return self.turn.ask_roll(self.turn.state.player, text, 1, rolled)

    def ask_place(self) -> Prompt:
        """Asks the player whose turn it is to place one objective marker."""
        turn, layout = self.turn, self.turn.layout
        rules = game_of(layout).objectives
        marker = turn.prepare_piece(
            layout.assign_free_number(new_objective((0, 0), 1, rules.range))
        )
        apart = f", over {layout.units.text(rules.apart)} from the others" * bool(rules.apart)
        return Place(
            player=turn.state.player,
            text=f"Place {marker.label.lower()}{apart}{', outside the zones' * rules.out_of_zones}.",
            pose=lambda at, _: marker.at(at),
            region=lambda _: turn.room_for(marker).find_free_area(marker, gap=0),
            objection=turn.objection,
            accept=self._put_down,
            auto=partial(self._place_for_me, marker),
            options=[Option("No more objectives", partial(turn.advance_past, "objective-count"))],
        )

    def _place_for_me(self, marker: Piece) -> Layout:
        """Places a marker well apart, off the edges, and so that neither side has shorter walks."""
        room = self.turn.room_for(marker)
        chance = chance_for(self.turn.layout, "objective")
        # Only the last has to even things up. Before it, a player may take one nearer home.
        scorers = [
            objectives.as_far_from_both_sides(1 if self.turn.state.left == 1 else 0.03),
            objectives.apart_from_markers,
            spread.off_the_edges(_CLEAR_OF_EDGES, 5),
            spread.at_random(chance, 1.5),
        ]
        placer = Placer(room, scorers, slow_scorers=[objectives.clear_of_walls])
        poses = propose_anywhere(room, _POSES, [0], chance).round_to(1, 90)
        if found := placer.find_place(marker, poses):
            return self._put_down(found)
        return self.turn.log("There is no room for more objectives.").advance_past(
            "objective-count"
        )

    def _put_down(self, marker: Piece) -> Layout:
        """Puts the marker on the board, and passes the turn to the opponent."""
        turn = self.turn.but(self.turn.layout.with_pieces([marker.but(turn=0)]))
        turn = turn.log_action(f"places {marker.label}.", marker.id)
        return _go_on(
            turn.but(left=max(0, turn.state.left - 1), player=opponent(turn.state.player))
        )


def _go_on(turn: AlternateTurn) -> Layout:
    """Goes on to the next objective, or to the next stage if none is left to place."""
    return turn.save(stage="objective") if turn.state.left else turn.advance_past("objective-count")
