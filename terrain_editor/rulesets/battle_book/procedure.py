"""The order of play: the roll-off, the minimum, the turns, the last piece and the close."""

from collections.abc import Callable
from functools import partial
from typing import Self

from terrain_editor.library.missions.deployment import facing_as_deployed
from terrain_editor.library.pieces.design import Design
from terrain_editor.model import Layout, Piece, Player, RollResult, TerrainError, Variety
from terrain_editor.model.base.english import count_text, join_words
from terrain_editor.model.base.value import opponent
from terrain_editor.model.theme import ROLLS
from terrain_editor.placement.space.crowding import check_room
from terrain_editor.rules.play import hand
from terrain_editor.rules.play.dice import Dice, chance_for
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import Choose, Option, Pick, Prompt
from terrain_editor.rules.play.roll_off import describe_tie, describe_win
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.settings import Switch
from terrain_editor.rulesets.battle_book import checks, computer
from terrain_editor.rulesets.battle_book.bridging import BridgingStage
from terrain_editor.rulesets.battle_book.closing import ClosingStage
from terrain_editor.rulesets.battle_book.part_by_part import PartByPart
from terrain_editor.rulesets.battle_book.placing import PlaceStage
from terrain_editor.rulesets.battle_book.settings import CHOOSE, DENSE, REMOVE
from terrain_editor.rulesets.battle_book.state import Stage
from terrain_editor.rulesets.battle_book.turn import BattleBookTurn
from terrain_editor.rulesets.battle_book.zone import battle_zone


class BattleBook(BattleBookTurn):
    """The whole game, from the roll-off to the close."""

    def begin(self) -> Layout:
        """Starts placement, counting on from any turns already taken; raises if there is no zone or room."""
        # Locked pieces that have owners already lie in the halves as they are.
        is_free = not any(piece.player for piece in self.layout.pieces)
        layout = facing_as_deployed(self.layout) if is_free else self.layout
        if battle_zone(layout).is_empty:
            raise TerrainError("The side margin leaves no battle zone. Make the margin smaller.")
        check_room(layout)
        return self.but(layout).save(
            turns=max((piece.turn or 0 for piece in layout.pieces), default=0)
        )

    def prompt(self) -> Prompt:
        return _ASKING[self.state.stage](self)

    def status(self) -> Status:
        """Returns the count of pieces toward the minimum, and whether the next is due in the battle zone."""
        state = self.state
        if not state.minimum:
            return Status()
        count = checks.count_toward_minimum(self.layout)
        text = f"{count} of at least {state.minimum} pieces"
        text += " in the battle zone." if DENSE.of(self.layout) else "."
        is_in_the_prompt = state.stage == "place" and not state.part
        is_to_come = state.stage in ("roll", "choose", "remove", "variety", "place", "final")
        if is_to_come and not is_in_the_prompt:
            rule = (
                "must go in the battle zone"
                if self.is_due_in_zone
                else "may go outside the battle zone"
            )
            text += f" Your piece {rule}."
        return Status(count, state.minimum, text)

    def _ask_roll_off(self) -> Prompt:
        """Asks each player for a D6, and again after a tie. The higher roll starts."""

        def rolled(self: Self, dice: Dice) -> Layout:
            """Logs a player's die, and after both have rolled lets the higher start; a tie rolls again."""
            text = f"{self.name_of(self.player)} rolls {dice[0]} to start."
            after = self.log(text, self.player, dice=dice)
            if self.player == 1:
                return after.save(player=2, first_die=dice[0])
            if dice[0] == self.state.first_die:
                return after.log(describe_tie(dice[0])).save(player=1, first_die=0)
            winner: Player = 1 if self.state.first_die > dice[0] else 2
            scores = describe_win(self.state.first_die, dice[0])
            after = after.but(player=winner).log_action(f"starts, {scores}.")
            return after.save(stage="minimum", first_die=0)

        text = "Roll a D6. The higher roll starts."
        if self.player == 2:
            text += f" The roll to beat is {self.state.first_die}."
        return self.ask_roll(self.player, text, 1, rolled)

    def _ask_minimum(self) -> Prompt:
        """Asks for the 2D6 that give the least number of pieces."""
        dense = DENSE.of(self.layout)

        def rolled(self: Self, dice: Dice) -> Layout:
            minimum = sum(dice) + (3 if dense else 0)
            text = f"At least {minimum} pieces{' in the battle zone' if dense else ''}."
            return self.log(text, self.player, dice=dice).save(stage="roll", minimum=minimum)

        formula = "2D6+3" if dense else "2D6"
        text = f"Roll {formula} for the least number of pieces, both players' together."
        return self.ask_roll(self.player, text, 2, rolled, by_total=True)

    def _ask_result(self) -> Prompt:
        """Asks for the 2D6 that give this turn's piece, or for the use of an option instead."""

        def rolled(self: Self, dice: Dice) -> Layout:
            after = self.but(roll=sum(dice))
            text = f"{self.name_of(self.player)} rolls {sum(dice)}: {after.result.name}."
            return after.log(text, self.player, dice=dice)._take_result()

        no_choice = self._explain_blocked_option(CHOOSE, self.state.chose, "chosen a result")
        no_removal = self._explain_blocked_option(REMOVE, self.state.removed, "removed a piece")
        if not no_removal and all(piece.locked for piece in self.layout.terrain):
            no_removal = "There is no piece to remove yet."

        def use_an_option() -> Layout | None:
            """Has the computer remove a piece or choose a result, or returns `None` if it does neither."""
            if self.is_person(self.player):
                return None  # A person's one use of an option is theirs to spend.
            if roll := self._pick_wished_roll():
                after = self.but(roll=roll)
                return after.log_action(f"takes, as wished: {after.result.name}.")._take_result()
            if not no_removal and (piece := computer.piece_to_remove(self.layout, self.player)):
                return self._remove(piece)
            if not no_choice and (result := computer.result_to_choose(self.layout, self.shelf)):
                return self._choose(result)
            return None

        options = [
            (CHOOSE, Option("Choose the result", lambda: self.save(stage="choose"), no_choice)),
            (REMOVE, Option("Remove a piece", lambda: self.save(stage="remove"), no_removal)),
        ]
        in_play = [option for switch, option in options if switch.of(self.layout)]
        text = "Roll 2D6 for your piece."
        return self.ask_roll(self.player, text, 2, rolled, in_play, use_an_option, by_total=True)

    def _pick_wished_roll(self) -> int | None:
        """Returns a roll that gives the next wished piece, unless none is lacking or has room."""
        if not self.shelf.lacking:
            return None
        rolls = (roll for roll in ROLLS if roll not in self.state.dead_ends)
        offers = {roll: self.shelf.for_result(self.shelf.theme.result(roll)) for roll in rolls}
        return self.shelf.pick_wished_roll(offers, chance_for(self.layout, "wish"))

    def _explain_blocked_option(self, option: Switch, used: tuple[Player, ...], done: str) -> str:
        """Returns why the player may not use an option now, or "" if they may. `done` words its use."""
        if not option.of(self.layout):
            return f"“{option.label}” is off in this game."
        if self.state.declared:
            return "A last piece has been declared."
        return f"You have already {done}." if self.player in used else ""

    def _take_result(self) -> Layout:
        """Goes on from a rolled or chosen result: to its variety, or to a new roll if it is no use."""
        offered = self.offered
        if not offered:
            return self.roll_again(self._explain_lack())
        # A computer player finds out when it tries; a person should not have to.
        if self.state.roll in self.state.dead_ends or (
            self.is_person(self.player)
            and not PlaceStage(self).place_other_kind(chance_for(self.layout, "room"))
        ):
            return self.roll_again("no room for it")
        return self._pick(offered[0]) if len(offered) == 1 else self.proceed(stage="variety")

    def _explain_lack(self) -> str:
        """Returns why nothing is on offer for this turn's result, in the log's words."""
        is_beyond_the_shelf = Shelf(self.layout, self.village_size).for_result(self.result)
        return "the usual shelf has no more" if is_beyond_the_shelf else "you have none"

    def _ask_which_result(self) -> Prompt:
        """Asks which result the player chooses instead of rolling."""

        def choice(result: RollResult) -> Option:
            label = f"{join_words(map(str, result.rolls), 'or')}: {result.name}"
            missing = "" if self.shelf.for_result(result) else "You have none of these."
            return Option(label, partial(self._choose, result), missing)

        back = Option("Roll instead", lambda: self.save(stage="roll"))
        choices = [choice(result) for result in self.shelf.theme.table]
        return Choose(
            player=self.player,
            text="Choose your result.",
            choices=choices,
            options=[back],
            auto=back.take,
        )

    def _choose(self, result: RollResult) -> Layout:
        """Spends the player's one choice on this result."""
        after = self.but(roll=result.rolls[0], chose=(*self.state.chose, self.player))
        return after.log_action(f"chooses the result: {result.name}.")._take_result()

    def _ask_which_to_remove(self) -> Prompt:
        """Asks the player to click the piece to remove."""
        back = Option("Remove nothing", lambda: self.save(stage="roll"))
        text = "Pick the piece to remove."
        loose = [piece for piece in self.layout.terrain if not piece.locked]
        return Pick(
            player=self.player,
            text=text,
            among=loose,
            pick=self._remove,
            options=[back],
            auto=back.take,
        )

    def _remove(self, piece: Piece) -> Layout:
        """Spends the player's one removal on this piece. Raises if it is locked or is not terrain."""
        if piece.locked or not piece.is_terrain:
            reason = "locked" if piece.locked else "not terrain"
            raise TerrainError(f"{piece.label} is {reason}, so it stays.")
        removed = (*self.state.removed, self.player)
        after = self.but(self.layout.without_pieces([piece.id]), removed=removed)
        return after.log_action(f"removes {piece.label}.", piece.id).save(stage="roll")

    def _ask_variety(self) -> Prompt:
        """Asks which of the result's varieties the player takes."""
        offered = self.offered

        def auto() -> Layout:
            """Picks one of the offered varieties for the player, or rolls again if there are none."""
            if not offered:
                return self.roll_again(self._explain_lack())
            chance = chance_for(self.layout, "variety")
            return self._pick(hand.pick_variety(self.layout, offered, chance))

        if not self.layout.progress.people:  # Nobody will see the prompt.
            return Prompt(player=self.player, text="", auto=auto)
        choices = hand.variety_choices(offered, self._pick)
        text = f"{self.result.name}: which will it be?"
        wall = (
            PartByPart(self.but(design=self._design_piece(offered[0]))).wall
            if offered and self.is_person(self.player)
            else None
        )
        return Choose(player=self.player, text=text, choices=choices, auto=auto, wall=wall)

    def _design_piece(self, variety: Variety) -> Design:
        """Returns a random design of this variety for the turn's result."""
        chance = chance_for(self.layout, "design")
        return computer.design_for(variety, self.result, self.shelf, chance)

    def _pick(self, variety: Variety) -> Layout:
        """Takes a piece of this variety in hand, and goes on to placing it."""
        design = self._design_piece(variety)
        several = len(self.offered) > 1
        after = self.log_action(f"picks {variety.name}.") if several else self
        return after.proceed(stage="place", design=PlaceStage(self).shrink_to_limit(design))

    def _ask_last_piece(self) -> Prompt:
        """Asks whether the piece just placed was the player's last, once the minimum is met."""

        def declare() -> Layout:
            after = self.log_action("declares that piece their last.")
            return after.save(stage="final", declared=self.player, player=opponent(self.player))

        def auto() -> Layout:
            is_done = computer.has_enough_terrain(self.layout) and not self.shelf.lacking
            return declare() if is_done else self.next_turn()

        return Choose(
            player=self.player,
            text=f"The minimum of {count_text(self.state.minimum, 'piece')} is met. Was that your last?",
            choices=[Option("Play on", self.next_turn), Option("That was my last piece", declare)],
            auto=auto,
        )

    def _ask_final_turn(self) -> Prompt:
        """Asks whether the opponent of the player who has finished takes one more turn."""
        take = Option("Take a last turn", lambda: self.save(stage="roll"))
        leave = Option("Pass", lambda: self.log_action("passes the last turn.").close())

        def auto() -> Layout:
            wanted = computer.wants_last_turn(self.layout, self.player)
            return take.take() if wanted else leave.take()

        text = f"{self.name_of(opponent(self.player))} has finished. You may place one more piece."
        return Choose(player=self.player, text=text, choices=[take, leave], auto=auto)


_ASKING: dict[Stage, Callable[[BattleBook], Prompt]] = {
    "roll-off": BattleBook._ask_roll_off,
    "minimum": BattleBook._ask_minimum,
    "roll": BattleBook._ask_result,
    "choose": BattleBook._ask_which_result,
    "remove": BattleBook._ask_which_to_remove,
    "variety": BattleBook._ask_variety,
    "place": lambda turn: PlaceStage(turn).ask_place(),
    "consent": lambda turn: PlaceStage(turn).ask_consent(),
    "crossing": lambda turn: BridgingStage(turn).ask_crossing(),
    "declare": BattleBook._ask_last_piece,
    "final": BattleBook._ask_final_turn,
    "closing": lambda turn: ClosingStage(turn).ask_closing(),
    "decorate": lambda turn: ClosingStage(turn).ask_decoration(),
    "over": lambda turn: ClosingStage(turn).ask_closing(),
}
"""What asks the question at each stage of the game."""
