"""The state of a game, and the order of its stages."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from terrain_editor.library.games import game_of
from terrain_editor.model import Count, Layout, Player, Text, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.value import opponent
from terrain_editor.placement.objective_areas import with_objective_areas
from terrain_editor.placement.procedure import PlacingProcedure
from terrain_editor.rulesets.alternate.checks import RULEBOOK
from terrain_editor.rulesets.alternate.computer import Move
from terrain_editor.rulesets.alternate.settings import scattering

Stage = Literal[
    "roll-off",
    "objective-count",
    "objective",
    "terrain",
    "scatter-count",
    "scatter",
    "closing",
    "over",
]


class State(Value, frozen=True):
    stage: Stage = "roll-off"
    player: Player = 1
    first_die: Count = 0
    winner: Player = 1
    item: Count | None = None
    """The one in hand, by its place in the set or the collection."""
    plan: Annotated[tuple[Move, ...], Meta(max_length=limits.PIECES)] | None = None
    """The computer's. It is empty once that has been carried out."""
    left: Count = 0
    """Objectives to place, or pieces to scatter."""
    scattered: tuple[Text, ...] = ()
    picked: Text = ""
    hour: Annotated[int, Meta(ge=0, le=12)] = 0


class Turn(PlacingProcedure[State]):
    name = "alternate"
    rulebook = RULEBOOK
    state_form = State

    @property
    def places_objectives(self) -> bool:
        rules = game_of(self.layout).objectives
        return rules.form == "markers" and bool(rules.count[1])

    @property
    def one_places_all(self) -> bool:
        return bool(scattering(self.layout)) or game_of(self.layout).turns.placer == "defender"

    def said(self, deed: str, piece: str = "", dice: tuple[int, ...] = ()) -> Self:
        player = self.state.player
        return self.log(f"{self.who(player)} {deed}", player, piece, dice)

    def after(self, stage: Stage) -> Layout:
        """At whatever follows a stage in this game. The winner of the roll-off starts each."""
        stages: list[Stage] = (
            ["terrain", "scatter-count"] if scattering(self.layout) else ["terrain"]
        )
        if self.places_objectives:
            stages.insert(0 if game_of(self.layout).objectives.first else 2, "objective-count")
        # A setting that was changed meanwhile may have taken this stage away.
        following = (
            stages
            if stage == "roll-off"
            else stages[stages.index(stage) + 1 :]
            if stage in stages
            else []
        )
        cleared = self.but(player=self.state.winner, item=None, plan=None, left=0, picked="")
        if not following:
            return cleared.but(with_objective_areas(self.layout)).save(stage="closing")
        if following[0] == "scatter-count":
            cleared = cleared.but(player=opponent(self.state.winner))
        return cleared.save(stage=following[0])
