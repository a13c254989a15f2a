"""The bookkeeping of a turn, which all the stages share."""

from abc import ABC
from functools import cached_property
from typing import Self

from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.theme import Result
from terrain_editor.model.value import Player, opponent
from terrain_editor.rules.battle_book import checks
from terrain_editor.rules.battle_book.state import NAME, State
from terrain_editor.rules.findings import agree
from terrain_editor.rules.pieces.design import Design
from terrain_editor.rules.placing import ROLLS_BEFORE_PASSING
from terrain_editor.rules.procedure import Procedure
from terrain_editor.rules.shelf import Shelf


class Moment(Procedure[State], ABC):
    name = NAME
    rules = checks.RULES
    state_form = State

    @property
    def player(self) -> Player:
        return self.state.player

    @cached_property
    def shelf(self) -> Shelf:
        return Shelf(self.layout)

    @property
    def result(self) -> Result:
        return self.shelf.theme.result(self.state.roll)

    @property
    def design(self) -> Design:
        if not self.state.design:
            raise TerrainError("The game in this file is damaged: it has no piece to place.")
        return self.state.design

    @property
    def hand(self) -> Piece:
        if not self.state.hand:
            raise TerrainError("The game in this file is damaged: it has no piece in hand.")
        return self.kept_in_hand(self.state.hand)

    @property
    def due(self) -> bool:
        """Whether this turn's piece must go in the battle zone."""
        return self.player in self.state.outside

    @property
    def minimum_met(self) -> bool:
        return checks.pieces_that_count(self.layout) >= self.state.minimum

    def says(self, text: str, piece: str = "") -> Self:
        """Logs what the player whose turn it is does."""
        return self.log(f"{self.who(self.player)} {text}", self.player, piece)

    def owned(self, piece: Piece) -> Piece:
        """`piece` as this turn's."""
        state = self.state
        return self.in_hand(piece).but(
            player=self.player, turn=state.turns + 1, roll=state.roll, due=self.due
        )

    def objection_in_hand(self, piece: Piece) -> str:
        return self.objection(piece, excused=checks.SETTLED_LATER)

    def put_down(self, piece: Piece) -> Layout:
        """Puts the piece on the board with whatever consent it got, and ends the turn."""
        alone = self.layout.but(pieces=(piece,))
        consented = [*checks.size(alone), *checks.long_rivers(alone)]
        inside = checks.in_zone(piece, checks.battle_zone(self.layout))
        others = set(self.state.outside) - {self.player}
        outside = others if inside else others | {self.player}
        layout = agree(self.layout.with_pieces([piece]), consented)
        after = self.but(layout, outside=tuple(sorted(outside)), turns=self.state.turns + 1)
        where = " in the battle zone" if inside else ""
        after = after.cleared().says(f"places {piece.label}{where}.", piece.id)
        if after.minimum_met and not after.state.declared:
            return after.save(stage="declare")
        return after.next_turn()

    def roll_again(self, reason: str) -> Layout:
        dead_ends = (*self.state.dead_ends, self.state.roll)
        text = f"{self.result.name}: {reason}, so it is rolled again."
        after = self.cleared().log(text, self.player)
        if len(dead_ends) < ROLLS_BEFORE_PASSING:
            return after.save(stage="roll", dead_ends=dead_ends)
        after = after.says(f"passes after {ROLLS_BEFORE_PASSING} rolls that could not be placed.")
        return after.but(passes=self.state.passes + 1).next_turn()

    def next_turn(self) -> Layout:
        if self.state.declared or self.state.passes >= 2:
            return self.close()
        return self.save(stage="roll", player=opponent(self.player))

    def close(self) -> Layout:
        after = self.cleared().log("The placement ends.")
        if people := self.layout.game.people:
            return after.save(stage="closing", player=people[0])
        return after.finish(stage="over")

    def cleared(self) -> Self:
        """With nothing in hand."""
        return self.but(design=None, hand=None, refused=False, ford=False, dead_ends=())
