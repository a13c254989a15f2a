"""Players take turns with their game's set of pieces, or with their own, within its spacing."""

from collections.abc import Iterator
from random import Random
from typing import Self

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import list_placed_markers
from terrain_editor.library.sets import count_most_of_kinds
from terrain_editor.model import Layout, Piece, Player, TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.placement.scenery.options import scenery_options
from terrain_editor.placement.space.crowding import check_room
from terrain_editor.rules.play.dice import Dice
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import Choose, Option, Prompt
from terrain_editor.rules.play.roll_off import describe_tie, describe_win
from terrain_editor.rules.ruleset import RuleSet
from terrain_editor.rules.wishes import WISHES, wished_crowding
from terrain_editor.rulesets.alternate.objectives import ObjectiveStage
from terrain_editor.rulesets.alternate.placing import TerrainStage
from terrain_editor.rulesets.alternate.scattering import ScatterStage
from terrain_editor.rulesets.alternate.settings import OPTIONS, SETTINGS, scattering_for
from terrain_editor.rulesets.alternate.supply import Supply
from terrain_editor.rulesets.alternate.turn import AlternateTurn


class Alternate(AlternateTurn):
    """The whole game: the roll-off, then each stage that the game has, and the close."""

    def begin(self) -> Layout:
        """Starts placement, first removing objectives it will place anew; raises if no terrain can go."""
        layout = self.layout
        if not Supply(layout).left and not layout.terrain:
            raise TerrainError("The collection has no terrain that can be laid out on a table.")
        if placing_of(layout):  # Those of the last board.
            layout = layout.without_pieces(
                [marker.id for marker in list_placed_markers(layout) if not marker.locked]
            )
        check_room(layout)
        return self.but(layout).save()

    def prompt(self) -> Prompt:
        """Returns this stage's question: the roll-off, objectives, terrain, scattering or closing."""
        return {
            "roll-off": self._ask_roll_off,
            "objective-count": ObjectiveStage(self).ask_count,
            "objective": ObjectiveStage(self).ask_place,
            "terrain": TerrainStage(self).ask,
            "scatter-count": ScatterStage(self).ask_count,
            "scatter": ScatterStage(self).ask,
        }.get(self.state.stage, self._ask_closing)()

    def status(self) -> Status:
        """Returns how many pieces are down, and until the closing stage how many are due."""
        supply = Supply(self.layout)
        least, most = supply.due
        if self.state.stage == "closing":
            return Status(text=f"{count_text(supply.done, 'piece is', 'pieces are')} down.")
        due = f"{least}" if least == most else f"{least} to {most}"
        return Status(supply.done, least, f"{supply.done} of {due} pieces.")

    def describe_shortfall(self) -> str:
        """Returns how few pieces fitted, if the computer played alone, with no wishes, and ran out of room."""
        supply, layout = Supply(self.layout), self.layout
        is_by_choice = layout.progress.people or supply.wishes.each
        if is_by_choice or supply.done >= supply.due[0] or not supply.offered:
            return ""
        return (
            f"Only {supply.done} of the {supply.due[0]} pieces found room on a "
            f"{layout.table.label} table. Use a larger table or fewer pieces."
        )

    def _ask_roll_off(self) -> Prompt:
        """Asks each player for a D6, and again after a tie. The winner starts every stage."""
        role = "places the first piece"
        if self.one_places_all:
            role = (
                "places all the terrain"
                if scattering_for(self.layout)
                else "defends, and places the terrain"
            )

        def rolled(self: Self, dice: Dice) -> Layout:
            """Logs a player's die, and after both have rolled names the winner, or restarts on a tie."""
            after, first = self.log_action(f"rolls {dice[0]}.", dice=dice), self.state.first_die
            if self.state.player == 1:
                return after.save(player=2, first_die=dice[0])
            if dice[0] == first:
                return after.log(describe_tie(dice[0])).save(player=1)
            winner: Player = 1 if first > dice[0] else 2
            return (
                after.but(player=winner, winner=winner)
                .log_action(f"{role}, {describe_win(first, dice[0])}.")
                .advance_past("roll-off")
            )

        text = f"Roll off with a D6. The winner {role}."
        if self.state.player == 2:
            text += f" The roll to beat is {self.state.first_die}."
        return self.ask_roll(self.state.player, text, 1, rolled)

    def _ask_closing(self) -> Prompt:
        """Asks whether the table is ready, and offers scenery."""
        done = Option("The table is ready", lambda: self.finish(stage="over"))
        return Choose(
            player=self.organiser,
            text="If you both agree, drag pieces to shift them. Scenery has no effect on the game.",
            choices=[done],
            options=scenery_options(self.layout),
            is_closing=True,
            auto=done.take,
        )


def _list_palette_pieces(layout: Layout) -> Iterator[Piece]:
    """Yields our own set of pieces for the palette, on the boards that use it."""
    if layout.rules == Alternate.name and not game_of(layout).pieces:
        supply = Supply(layout.but(stock=None))
        yield from map(supply.sample, range(len(supply.items)))


def _draw_another_piece(layout: Layout, chance: Random) -> Piece | None:
    """Returns a random piece from those that are left to take, if any are."""
    supply = Supply(layout)
    return supply.piece(chance.choice(supply.offered)) if supply.offered else None


def _is_crowded_as_wished(layout: Layout) -> bool:
    """Tells whether the board has fewer pieces than its game usually does, or more, as wished."""
    supply = Supply(layout)
    least, most = supply.usually_due
    return supply.done < max(2, least) if wished_crowding(layout) == "open" else supply.done > most


RULE_SET = RuleSet(
    procedure=Alternate,
    settings=SETTINGS,
    options=OPTIONS,
    wishes=WISHES,
    most_of_kinds=lambda layout: count_most_of_kinds(layout, Supply(layout).game.pieces),
    most_pieces=lambda layout: Supply(layout).due[1],
    is_crowded_as_wished=_is_crowded_as_wished,
    pieces=_list_palette_pieces,
    roll_piece=_draw_another_piece,
)
