"""A turn at the terrain: take a piece, and put it down."""

from dataclasses import dataclass
from functools import cached_property, partial

from terrain_editor.model import Layout, Piece, Player
from terrain_editor.model.base.english import join_words, shorten
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.base.value import opponent
from terrain_editor.placement.space.room import crop_layout
from terrain_editor.rules.checks.guidelines import list_counted_terrain
from terrain_editor.rules.checks.spacing import class_spacing_of
from terrain_editor.rules.play.dice import chance_for
from terrain_editor.rules.play.prompts import Choose, Option, Place, Prompt
from terrain_editor.rulesets.alternate.computer import Computer, Move
from terrain_editor.rulesets.alternate.settings import scattering_for
from terrain_editor.rulesets.alternate.supply import Supply
from terrain_editor.rulesets.alternate.turn import AlternateTurn


@dataclass(frozen=True)
class TerrainStage:
    """The stage in which the players take turns to place terrain."""

    turn: AlternateTurn

    @cached_property
    def supply(self) -> Supply:
        return Supply(self.turn.layout)

    def ask(self) -> Prompt:
        """Asks the player to take a piece, or to place the one in hand."""
        item = self.turn.state.item
        return (
            self._ask_place(item)
            if item is not None and item in self.supply.offered
            else self._ask_piece()
        )

    def _ask_piece(self) -> Prompt:
        """Asks which item of the supply the player takes."""
        turn, supply = self.turn, self.supply

        def choice(index: int) -> Option:
            """Returns the option to take an item, labelled with how many are left and what it counts as."""
            weight = supply.weight(index)
            label = f"{shorten(supply.items[index].name, 24)} ×{supply.left[index]}"
            label += f", counts as {weight}" if weight > 1 else ""
            return Option(
                label, partial(turn.save, item=index), picture=partial(supply.piece, index)
            )

        def auto() -> Layout:
            plan = self._find_plan(None)
            is_unwatched = not turn.layout.progress.people and turn.state.plan is None
            if is_unwatched and plan and (played := self._play_out(plan)):
                return played
            return turn.save(item=plan[0].item, plan=plan) if plan else self._end()

        enough = Option("That is enough terrain", self._end)
        choices = [choice(index) for index in supply.offered]
        return Choose(
            player=turn.state.player,
            text="Take a piece." if choices else "There is nothing more to take.",
            choices=choices or [enough],
            options=[enough] if choices else [],
            auto=auto,
        )

    def _ask_place(self, index: int) -> Prompt:
        """Asks where the item with this index in the supply goes."""
        turn, piece = self.turn, self._make_piece(index)

        def region(angle: float) -> Shape:
            return turn.room_for(piece).find_free_area(piece.but(angle=angle), gap=0)

        def auto() -> Layout:
            """Puts the piece where the computer's plan has it, or logs that there is no room for it."""
            plan = self._find_plan(index)
            if plan and plan[0].item == index:
                return self._put_down(plan[0].apply_to(piece), plan[1:])
            return turn.log_action(f"finds no room for {piece.label}.").save(item=None, plan=plan)

        return Place(
            player=turn.state.player,
            text=f"Place the {piece.label.lower()}{self._describe_spacing(piece)}.",
            pose=lambda at, angle: piece.at(at).but(angle=angle),
            region=region,
            objection=turn.objection,
            accept=partial(self._put_down, plan=None),
            auto=auto,
            options=[Option("Take another piece", partial(turn.save, item=None))],
        )

    def _describe_spacing(self, piece: Piece) -> str:
        """Returns a piece's spacing as the end of a sentence, such as ", over 3 in from the edges"."""
        layout, rules = self.turn.layout, self.supply.game.spacing
        way, own = scattering_for(layout), class_spacing_of(self.supply.game, piece)
        between = max(rules.between, way.between if way else 0)
        distances = {
            "other pieces": between,
            "others of its sort": own.between if own.between > between else 0,
            "the centre": rules.from_centre,
            "your opponent's pieces": 0 if self.turn.one_places_all else rules.from_opponents,
            "the edges": max(rules.from_edges, own.from_edges),
            "objectives": max(rules.from_objectives, own.from_objectives),
        }
        clauses = [
            f"over {layout.units.text(least)} from "
            + join_words(what for what, gap in distances.items() if gap == least)
            for least in dict.fromkeys(filter(None, distances.values()))
        ]
        clauses += ["outside the zones"] * rules.out_of_zones
        clauses += [f"wholly in {'your own' if piece.player else 'one'} half"] * rules.own_half
        return "".join(f", {clause}" for clause in clauses)

    @property
    def _players(self) -> tuple[Player, ...]:
        """Returns who places the next turns, in order: only this player, if one places all."""
        player = self.turn.state.player
        return (player,) if self.turn.one_places_all else (player, opponent(player))

    @property
    def _owners(self) -> tuple[Player | None, ...]:
        """Returns whose the next pieces are. Those of one who places all are not bound to their half."""
        is_for_both = self.turn.one_places_all and self.supply.game.spacing.own_half
        return (None,) if is_for_both else self._players

    def _make_piece(self, index: int) -> Piece:
        """Returns the item with this index in the supply as this turn's piece."""
        number = len(list_counted_terrain(self.turn.layout)) + 1
        return self.supply.piece(index).but(player=self._owners[0], turn=number)

    def _find_plan(self, in_hand: int | None) -> tuple[Move, ...]:
        """Returns the computer's plan: the one under way for as long as it can be kept to, or a new
        one.
        """
        turn, plan = self.turn, self.turn.state.plan
        if plan == () and in_hand is None:
            return ()
        if plan and in_hand in (None, plan[0].item) and plan[0].item in self.supply.offered:
            piece = plan[0].apply_to(self._make_piece(plan[0].item))
            if not turn.but(crop_layout(turn.layout, piece.footprint)).objection(piece):
                return plan
        chance = chance_for(turn.layout, "plan")
        return Computer(turn.layout, turn.in_force, self._owners, chance).plan(in_hand)

    def _put_down(self, piece: Piece, plan: tuple[Move, ...] | None) -> Layout:
        """Puts the piece on the board and passes the turn, keeping what is left of the computer's
        `plan`.
        """
        return self._pass_turn(piece, plan)._save()

    def _play_out(self, plan: tuple[Move, ...]) -> Layout | None:
        """Plays all the turns of a plan at once, or gives `None` if the board would break a rule.

        That spares checking the board and storing the rest of the plan at each turn.
        """
        stage = self
        for move in plan:
            if move.item not in stage.supply.offered:
                return None
            stage = stage._pass_turn(move.apply_to(stage._make_piece(move.item)), ())
        old = {piece.id for piece in self.turn.layout.pieces}
        errors = (
            found for found in self.turn.rulebook.check(stage.turn.layout) if found.is_open_error
        )
        return stage._save() if all(old.issuperset(error.pieces) for error in errors) else None

    def _pass_turn(self, piece: Piece, plan: tuple[Move, ...] | None) -> "TerrainStage":
        """Returns the stage at the next turn, with the piece on the board and in the log."""
        turn = self.turn.but(self.turn.layout.with_pieces([piece]))
        turn = turn.log_action(f"places {piece.label}.", piece.id)
        return TerrainStage(turn.but(player=self._players[-1], item=None, plan=plan))

    def _save(self) -> Layout:
        """Returns the layout at this turn, or at the next stage if there is nothing more to take."""
        return self.turn.save() if self.supply.offered else self._end()

    def _end(self) -> Layout:
        """Ends the stage, and logs it if there are fewer pieces than the game asks for."""
        turn, supply = self.turn, self.supply
        if supply.done < supply.due[0]:
            lack = "" if supply.offered else " There is nothing more to take."
            turn = turn.log(f"The terrain ends at {supply.done} of {supply.due[0]} pieces.{lack}")
        return turn.advance_past("terrain")
