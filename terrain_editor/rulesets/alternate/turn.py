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
from terrain_editor.rulesets.alternate.settings import VILLAGE_SIZE, scattering_for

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


class AlternateState(Value, frozen=True):
    """What a game of taking turns has to remember between prompts."""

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


class AlternateTurn(PlacingProcedure[AlternateState]):
    """The bookkeeping that all the stages share."""

    name = "alternate"
    rulebook = RULEBOOK
    village_size = VILLAGE_SIZE
    state_form = AlternateState

    @property
    def places_objectives(self) -> bool:
        """Tells whether the players put down objective markers by turns in this game."""
        rules = game_of(self.layout).objectives
        return rules.form == "markers" and bool(rules.count[1])

    @property
    def one_places_all(self) -> bool:
        """Tells whether one player places all the terrain."""
        return bool(scattering_for(self.layout)) or game_of(self.layout).turns.placer == "defender"

    def log_action(self, deed: str, piece: str = "", dice: tuple[int, ...] = ()) -> Self:
        """Returns the procedure with a line in the log on what the player whose turn it is does."""
        player = self.state.player
        return self.log(f"{self.name_of(player)} {deed}", player, piece, dice)

    def advance_past(self, stage: Stage) -> Layout:
        """Returns the layout at whatever follows a stage in this game. The roll-off's winner starts
        each.
        """
        stages: list[Stage] = (
            ["terrain", "scatter-count"] if scattering_for(self.layout) else ["terrain"]
        )
        if self.places_objectives:
            stages.insert(0 if game_of(self.layout).objectives.first else 2, "objective-count")
        # A setting that was changed meanwhile may have taken this stage away.
        order: list[Stage] = ["roll-off", *stages]
        following = order[order.index(stage) + 1 :] if stage in order else []
        cleared = self.but(player=self.state.winner, item=None, plan=None, left=0, picked="")
        if not following:
            return cleared.but(with_objective_areas(self.layout)).save(stage="closing")
        if following[0] == "scatter-count":
            cleared = cleared.but(player=opponent(self.state.winner))
        return cleared.save(stage=following[0])
