"""The bookkeeping of a turn, which all the stages share."""

from abc import ABC
from collections.abc import Sequence
from functools import cached_property
from typing import Self

from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.design import LARGEST, Design
from terrain_editor.model import Kind, Layout, Piece, Player, RollResult, TerrainError, Variety
from terrain_editor.model.base.value import opponent
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.placement.space.crowding import make_small_piece
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rules.checks.spacing import has_spacing
from terrain_editor.rules.play.hand import ROLLS_BEFORE_PASSING
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.settings import WITHOUT
from terrain_editor.rulesets.battle_book import checks
from terrain_editor.rulesets.battle_book.settings import VILLAGE_SIZE
from terrain_editor.rulesets.battle_book.state import NAME, BattleBookState
from terrain_editor.rulesets.battle_book.usual_shelf import UsualShelf, shelf_for
from terrain_editor.rulesets.battle_book.zone import (
    battle_zone,
    in_zone,
    last_turn,
    must_go_in_zone,
)


class BattleBookTurn(PlacingProcedure[BattleBookState], ABC):
    """The game at one moment of a turn, with the steps that lead from stage to stage."""

    name = NAME
    rulebook = checks.RULEBOOK
    village_size = VILLAGE_SIZE
    state_form = BattleBookState

    @property
    def player(self) -> Player:
        return self.state.player

    @cached_property
    def shelf(self) -> Shelf:
        return shelf_for(self.layout)

    @cached_property
    def result(self) -> RollResult:
        """The row of the theme's dice table that was rolled this turn."""
        return self.shelf.theme.result(self.state.roll)

    @cached_property
    def offered(self) -> list[Variety]:
        """The varieties that the players have for this turn's result."""
        return self.shelf.narrow_to_wished(self.shelf.for_result(self.result))

    @property
    def design(self) -> Design:
        """Returns the design of this turn's piece. Raises if a damaged file has none."""
        if not self.state.design:
            raise TerrainError("The game in this file is damaged: it has no piece to place.")
        return self.state.design

    @property
    def hand(self) -> Piece:
        """Returns the piece that has its place but is not yet down. Raises if a damaged file has none."""
        if not self.state.hand:
            raise TerrainError("The game in this file is damaged: it has no piece in hand.")
        return self.renew_id_if_taken(self.state.hand)

    @property
    def is_due_in_zone(self) -> bool:
        """Tells whether this turn's piece must go in the battle zone."""
        return must_go_in_zone(self.layout, self.player, self.number)

    @cached_property
    def number(self) -> int:
        """The number of this turn. It comes after any piece that its player has been given by hand."""
        last = last_turn(self.layout, self.player)
        return last + 2 if last > self.state.turns else self.state.turns + 1

    @property
    def minimum_met(self) -> bool:
        """Tells whether the board has the least number of pieces that was rolled."""
        return checks.count_toward_minimum(self.layout) >= self.state.minimum

    def log_action(self, text: str, piece: str = "") -> Self:
        """Returns the procedure with a line in the log on what the player whose turn it is does."""
        return self.log(f"{self.name_of(self.player)} {text}", self.player, piece)

    def claim(self, piece: Piece) -> Piece:
        """Returns the piece as this turn's: with its id, its player, its turn and its roll."""
        return self.prepare_piece(piece).but(
            player=self.player, turn=self.number, roll=self.state.roll
        )

    def objection_in_hand(self, piece: Piece) -> str:
        """Returns why a piece may not go where it is, ignoring what consent or crossings will settle."""
        return self.objection(piece, excused=checks.SETTLED_LATER)

    def needs_consent(self, piece: Piece) -> bool:
        """Tells whether the opponent must agree to the piece: a long river, or one over the size
        limit.
        """
        if piece.kind is Kind.RIVER:
            return checks.is_long(self.layout, piece)
        return checks.is_oversize(piece) and not (piece.is_owned and piece.is_one_thing)

    def size_remark(self, piece: Piece) -> str:
        """Returns a warning if the piece needs consent for its size, and else ""."""
        if not self.needs_consent(piece):
            return ""
        across, judge = self.layout.units.text(piece.size), self.name_of(opponent(self.player))
        return f"The piece is {across} across, so {judge} must agree"

    def with_refusal(self, request: str) -> str:
        """Returns a prompt's text, and after a refusal also the limit within which nobody is asked."""
        if not self.state.refused:
            return request
        units = self.layout.units
        if self.design.variety.kind is Kind.RIVER:
            limit = f"{units.text(self.layout.table.length / 2)} long"
        else:
            limit = f"{units.text(LARGEST)} across"
        return f"{request} The last was refused: make it at most {limit}."

    def accept_place(self, piece: Piece) -> Layout:
        """Goes on from a piece that has its place: to the opponent's consent, if it needs that."""
        if self.needs_consent(piece):
            return self.proceed(stage="consent", hand=piece)
        return self.accept_consent(piece)

    def accept_consent(self, piece: Piece) -> Layout:
        """Goes on from a piece that has any consent it needs: to its crossings, or onto the board."""
        if piece.kind in WATERWAYS:
            return self.proceed(stage="crossing", hand=piece, refused=False)
        return self.put_down(piece)

    def put_down(self, piece: Piece) -> Layout:
        """Puts the piece on the board with whatever consent it got, and ends the turn."""
        alone = self.layout.but(pieces=(piece,))
        consented = [*checks.check_sizes(alone), *checks.check_long_rivers(alone)]
        inside = in_zone(piece, battle_zone(self.layout))
        layout = self.layout.with_pieces([piece])
        layout = agree(layout, consented) if consented else layout
        after = self.but(layout, turns=piece.turn or self.state.turns)
        where = " in the battle zone" if inside else ""
        after = after.with_empty_hand().log_action(f"places {piece.label}{where}.", piece.id)
        if after.minimum_met and not after.state.declared:
            return after.proceed(stage="declare")
        return after.next_turn()

    def roll_again(self, reason: str) -> Layout:
        """Drops this turn's result for a `reason`, and rolls again; or passes after too many rolls."""
        dead_ends = (*self.state.dead_ends, self.state.roll)
        text = f"{self.result.name}: {reason}, so it is rolled again."
        after = self.with_empty_hand().log(text, self.player)
        if len(dead_ends) == 1 and not self.is_person(self.player) and self._is_crowded_out():
            after = after.log_action("passes, since the game's spacing leaves no more room.")
        elif len(dead_ends) < ROLLS_BEFORE_PASSING:
            return after.save(stage="roll", dead_ends=dead_ends)
        else:
            after = after.log_action(
                f"passes after {ROLLS_BEFORE_PASSING} rolls that could not be placed."
            )
        if self._has_run_out(dead_ends):  # The usual shelf is ours, so its end is no finding.
            count = checks.count_toward_minimum(self.layout)
            after = after.but(minimum=min(self.state.minimum, count))
        return after.but(passes=self.state.passes + 1).next_turn()

    def _has_run_out(self, rolls: Sequence[int]) -> bool:
        """Tells whether the usual shelf is all that limits the board, and has nothing left for most of these rolls."""
        shelf = self.shelf
        if not isinstance(shelf, UsualShelf) or WITHOUT.kinds(self.layout):
            return False
        used_up = sum(not shelf.for_result(shelf.theme.result(roll)) for roll in rolls)
        return 2 * used_up > len(rolls)

    def _is_crowded_out(self) -> bool:
        """Tells whether the game's spacing leaves no room even for a small piece.

        Rivers are exempt from that spacing, so rolling on would only flood the table.
        """
        if not has_spacing(game_of(self.layout)):
            return False
        small = self.claim(make_small_piece(self.layout))
        return self.room_for(small).find_free_area(small).is_empty

    def next_turn(self) -> Layout:
        """Passes the turn to the opponent, or closes the game if it is over."""
        if self.state.declared or self.state.passes >= 2:
            return self.close()
        return self.save(stage="roll", player=opponent(self.player))

    def close(self) -> Layout:
        """Ends the turns. People may then shift pieces and add scenery."""
        after = self.with_empty_hand().log("The placement ends.")
        if people := self.layout.progress.people:
            return after.save(stage="closing", player=people[0])
        return after.finish(stage="over")

    def with_empty_hand(self) -> Self:
        """Returns the procedure with no piece in hand."""
        return self.but(design=None, hand=None, part=None, refused=False, ford=False, dead_ends=())
