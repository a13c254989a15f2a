"""Once one player has placed all the terrain, the other scatters some of it."""

import math
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.model.pieces.terrain import COURSES
from terrain_editor.rules.checks.guidelines import list_counted_terrain
from terrain_editor.rules.play import scatter_die
from terrain_editor.rules.play.dice import Dice, chance_for
from terrain_editor.rules.play.prompts import Option, Pick, Prompt
from terrain_editor.rulesets.alternate.settings import scattering_for
from terrain_editor.rulesets.alternate.turn import AlternateTurn

_STEP = 0.25


@dataclass(frozen=True)
class ScatterStage:
    """The stage in which one player scatters some of the pieces that the other placed."""

    turn: AlternateTurn

    def ask_count(self) -> Prompt:
        """Asks for the die that says how many pieces are scattered."""
        way = scattering_for(self.turn.layout)
        extra = way.extra if way else 0

        def rolled(turn: AlternateTurn, dice: Dice) -> Layout:
            """Logs the die, and goes on to scatter half that many pieces, rounded up, plus any extra."""
            count = (dice[0] + 1) // 2 + extra
            turn = turn.log_action(
                f"rolls {dice[0]}: {count_text(count, 'piece')} to scatter.", dice=dice
            )
            return ScatterStage(turn.but(left=count))._go_on()

        name = f"{way.name}: roll" if way else "Roll"
        text = (
            f"{name} a D6, halved, for how many pieces you scatter: D3{f'+{extra}' * bool(extra)}."
        )
        return self.turn.ask_roll(self.turn.state.player, text, 1, rolled)

    def ask(self) -> Prompt:
        """Asks which piece to scatter, or for the dice that scatter the one that was picked."""
        picked = self.turn.layout.piece(self.turn.state.picked)
        return self._ask_roll(picked) if picked and picked in self._loose else self._ask_piece()

    @property
    def _loose(self) -> list[Piece]:
        """Returns the pieces that may still be scattered."""
        return [
            piece
            for piece in list_counted_terrain(self.turn.layout)
            if not (piece.locked or piece.kind in COURSES or piece.id in self.turn.state.scattered)
        ]

    def _ask_piece(self) -> Prompt:
        """Asks the player to click the piece to scatter."""
        turn, loose = self.turn, self._loose

        def pick(piece: Piece) -> Layout:
            if piece not in loose:
                raise TerrainError("Pick terrain that is not locked and has not been scattered.")
            return turn.save(picked=piece.id)

        done = Option("Scatter no more", partial(turn.advance_past, "scatter-count"))
        return Pick(
            player=turn.state.player,
            text=f"Pick a piece to scatter. You have {turn.state.left} to go.",
            among=loose,
            pick=pick,
            options=[done],
            auto=lambda: (
                pick(chance_for(turn.layout, "pick").choice(loose)) if loose else done.take()
            ),
        )

    def _ask_roll(self, piece: Piece) -> Prompt:
        """Asks for the 2D6 and the scatter die that move a piece."""

        def rolled(turn: AlternateTurn, dice: Dice) -> Layout:
            """Slides the piece by the dice unless the scatter die shows a Hit, logs it and goes on."""
            text = "stays: a Hit"
            if dice[2] < scatter_die.LEAST_HIT:
                degrees = scatter_die.resolve_direction(turn.layout, turn.state.hour)
                moved, distance = self._slide(piece, sum(dice[:2]), degrees)
                text = f"scatters {turn.layout.units.text(distance)} to the {scatter_die.compass_point(degrees)}"
                text += ", where it is stopped" * (distance < sum(dice[:2]))
                turn = turn.but(turn.layout.with_pieces([moved]))
            state = turn.state
            turn = turn.log(f"{piece.label} {text}.", state.player, piece.id, dice)
            turn = turn.but(scattered=(*state.scattered, piece.id), left=max(0, state.left - 1))
            return ScatterStage(turn)._go_on()

        turn = self.turn
        text = f"Roll 2D6 to scatter the {piece.label.lower()}, and a scatter die: 5 or 6 is a Hit."
        another = Option("Pick another piece", partial(turn.save, picked=""))
        arrow = scatter_die.real_arrow_adjustment(
            turn.state.hour, lambda hour: turn.save(hour=hour)
        )
        return replace(
            turn.ask_roll(turn.state.player, text, 3, rolled, [another]), adjustments=[arrow]
        )

    def _slide(self, piece: Piece, distance: int, degrees: float) -> tuple[Piece, float]:
        """Slides a piece until it meets another, an edge or a limit. Returns it, and how far it went."""
        room, turn = self.turn.room_for(piece), math.radians(degrees)
        moved, gone = piece, 0.0
        while gone < distance:
            further = piece.moved((gone + _STEP) * math.cos(turn), (gone + _STEP) * math.sin(turn))
            if not room.fits(further):
                break
            moved, gone = further, gone + _STEP
        return moved, gone

    def _go_on(self) -> Layout:
        """Goes on to the next piece to scatter, or to the next stage."""
        if self.turn.state.left and self._loose:
            return self.turn.save(stage="scatter", picked="", hour=0)
        return self.turn.advance_past("scatter-count")
