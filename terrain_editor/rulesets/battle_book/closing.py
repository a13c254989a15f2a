"""After the last turn: shifting pieces by agreement, and adding scenery."""

from terrain_editor.library.pieces.design import random_design
from terrain_editor.model import Kind, Layout, Piece, Value
from terrain_editor.placement.scenery.options import scenery_options
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Adjustment, Choose, Option, Prompt
from terrain_editor.rulesets.battle_book.turn import BattleBookTurn


class ClosingStage(Value, frozen=True):
    """The prompts that come after the last turn."""

    turn: BattleBookTurn

    def ask_closing(self) -> Prompt:
        """Asks whether the table is ready, and offers scenery."""
        turn = self.turn
        offered = turn.shelf.of_kind(Kind.DECORATION)

        def decorate(number: float) -> Layout:
            """Goes on to placing the scenery with this number in the list, or does nothing for 0."""
            if number < 1:
                return turn.layout
            design = random_design(offered[int(number) - 1], chance_for(turn.layout, "decor"))
            return turn.save(stage="decorate", design=design)

        names = ("Choose…", *(variety.name for variety in offered))
        by_hand = Adjustment("Scenery by hand", 0, 0, len(offered), decorate, names=names)
        done = Option("The table is ready", lambda: turn.finish(stage="over"))
        return Choose(
            player=turn.player,
            text="If you both agree, drag pieces to shift them. Scenery has no effect on the game.",
            choices=[done],
            options=scenery_options(turn.layout),
            adjustments=[by_hand] if offered else [],
            is_closing=True,
            auto=done.take,
        )

    def ask_decoration(self) -> Prompt:
        """Asks where the chosen piece of scenery goes."""
        turn = self.turn

        def accept(piece: Piece) -> Layout:
            after = turn.but(turn.layout.with_pieces([piece]), design=None)
            after = after.log(f"{piece.label} is added as decoration.", piece=piece.id)
            return after.save(stage="closing")

        back = Option("Back", lambda: turn.save(stage="closing", design=None))
        return turn.ask_anywhere(turn.player, turn.design, accept, back)
