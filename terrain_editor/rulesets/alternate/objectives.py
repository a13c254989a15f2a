"""Objective markers that the players put down by turns."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely

from terrain_editor.library.deployment import objective
from terrain_editor.library.games import game_of
from terrain_editor.model import Ground, Kind, Layout, Piece, Sight
from terrain_editor.model.base.english import counted
from terrain_editor.model.base.value import PLAYERS, opponent
from terrain_editor.rules.play.dice import Dice, chance_for
from terrain_editor.rules.play.prompts import Option, Place, Prompt
from terrain_editor.rulesets.alternate.turn import Turn

_SPOTS = 600
_CLEAR_OF_EDGES, _WELL_APART = 6, 18
_CLEAR_OF_WALLS, _ON_A_WALL = 2.25, 30


@dataclass(frozen=True)
class Objectives:
    turn: Turn

    def ask_count(self) -> Prompt:
        least, most = game_of(self.turn.layout).objectives.count

        def rolled(turn: Turn, dice: Dice) -> Layout:
            count = least + (dice[0] - 1) * (most - least + 1) // 6
            turn = turn.said(f"rolls {dice[0]}: {counted(count, 'objective')}.", dice=dice)
            return _next(turn.but(left=max(0, count - len(turn.layout.of_kind(Kind.OBJECTIVE)))))

        text = f"Roll a D6 for the number of objectives, from {least} to {most}."
        return self.turn.ask_roll(self.turn.state.player, text, 1, rolled)

    def ask_place(self) -> Prompt:
        turn, layout = self.turn, self.turn.layout
        rules = game_of(layout).objectives
        marker = turn.in_hand(layout.numbered(objective((0, 0), 1, rules.range)))
        apart = f", over {layout.units.text(rules.apart)} from the others" * bool(rules.apart)
        return Place(
            player=turn.state.player,
            text=f"Click to place {marker.label.lower()}{apart}{', outside the zones' * rules.out_of_zones}.",
            pose=lambda at, _: marker.at(at),
            region=lambda _: turn.room_for(marker).centres(marker, gap=0),
            objection=turn.objection,
            accept=self._put_down,
            auto=partial(self._place_for_me, marker),
            options=[Option("No more objectives", partial(turn.after, "objective-count"))],
        )

    def _place_for_me(self, marker: Piece) -> Layout:
        """Well apart, off the edges, and so that neither side has the shorter walk to them all."""
        layout, room = self.turn.layout, self.turn.room_for(marker)
        draw = np.random.default_rng(chance_for(layout, "objective").getrandbits(64))
        size = (layout.table.width, layout.table.depth)
        down = [each.centre for each in layout.of_kind(Kind.OBJECTIVE)]
        spots = np.round(draw.uniform(0, size, (_SPOTS, 2)))
        points = shapely.points(np.vstack([spots, np.reshape(down, (-1, 2))]))
        first, second = (shapely.distance(layout.zone_of(player), points) for player in PLAYERS)
        leads = np.nan_to_num(np.array(first) - np.array(second))
        # Only the last has to even things up. Before it, a player may take one nearer home.
        cost = np.abs(leads[:_SPOTS] + leads[_SPOTS:].sum()) * (
            1 if self.turn.state.left == 1 else 0.03
        )
        cost += np.maximum(0, _CLEAR_OF_EDGES - np.minimum(spots, size - spots).min(axis=1)) * 5
        cost += [
            max(0, _WELL_APART - min((math.dist(at, each) for each in down), default=99)) / 2
            for at in spots
        ]
        # A marker lies flat, with room for bases round it.
        solid = [
            part.shape
            for piece in layout.terrain
            for part in piece.table_parts
            if part.sight is Sight.SOLID or part.ground is Ground.IMPASSABLE
        ]
        cost += _ON_A_WALL * shapely.dwithin(
            shapely.GeometryCollection(solid), shapely.points(spots), _CLEAR_OF_WALLS
        )
        for x, y in spots[np.argsort(cost + draw.uniform(0, 1.5, _SPOTS))].tolist():
            if room.fits(marker.at((x, y))):
                return self._put_down(marker.at((x, y)))
        return self.turn.log("There is no room for more objectives.").after("objective-count")

    def _put_down(self, marker: Piece) -> Layout:
        turn = self.turn.but(self.turn.layout.with_pieces([marker.but(turn=0)]))
        turn = turn.said(f"places {marker.label}.", marker.id)
        return _next(turn.but(left=max(0, turn.state.left - 1), player=opponent(turn.state.player)))


def _next(turn: Turn) -> Layout:
    return turn.save(stage="objective") if turn.state.left else turn.after("objective-count")
