"""The state of a game, and the order of its stages."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import list_placed_markers
from terrain_editor.model import Count, Layout, Player, Text, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.value import opponent
from terrain_editor.model.mission import Placing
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
    asks_for_objectives = True

    @property
    def placing(self) -> Placing:
        """Returns the rule by which the players put down objectives. Its count is 0 if they put none."""
        return placing_of(self.layout) or Placing(count=(0, 0))

    def start_objectives(self, count: int) -> Layout:
        """Goes on to place so many objectives, less those that are already down."""
        down = len(list_placed_markers(self.layout))
        return self.but(left=max(0, count - down)).ask_for_objective()

    def ask_for_objective(self) -> Layout:
        """Goes on to the next objective, or to the next stage if none is left to place."""
        if self.state.left:
            return self.save(stage="objective")
        return self.advance_past("objective-count")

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
        least, most = self.placing.count
        if most:
            stages.insert(0 if game_of(self.layout).objectives.first else 2, "objective-count")
        # A setting that was changed meanwhile may have taken this stage away.
        order: list[Stage] = ["roll-off", *stages]
        following = order[order.index(stage) + 1 :] if stage in order else []
        cleared = self.but(player=self.state.winner, item=None, plan=None, left=0, picked="")
        if not following:
            return cleared.but(with_objective_areas(self.layout)).save(stage="closing")
        if following[0] == "scatter-count":
            cleared = cleared.but(player=opponent(self.state.winner))
        if following[0] == "objective-count" and least == most:
            return cleared.start_objectives(self.placing.count_for(1))
        return cleared.save(stage=following[0])
