"""What every study starts from, and what it gives."""

from dataclasses import dataclass, field
from functools import cached_property

from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.moves.unit_turn import UnitTurn
from terrain_editor.analysis.overlays import Overlay, OverlayRequest
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Layout, Model
from terrain_editor.model.base.english import with_runs_isolated

BLUE, ORANGE, AMBER, VIOLET = "#1fa9ff", "#ff5a36", "#ffb02e", "#c778ff"
GREEN, RED = "#22e06a", "#ff3b30"
_LOOKOUTS, _HURRIED_LOOKOUTS = 32, 2
Report = dict[str, list[str]]
"""Lines of text for the panel, by their headings."""


@dataclass(frozen=True)
class Study:
    """What is found out about some models: an overlay for the table, and a report in words."""

    overlay: Overlay
    report: Report = field(default_factory=dict)


@dataclass(frozen=True)
class Selection:
    """One player's selected models on a board, and what is asked about them."""

    layout: Layout
    models: list[Model]
    request: OverlayRequest
    hurry: bool

    @cached_property
    def game(self) -> Game:
        return game_of(self.layout)

    @property
    def lookouts(self) -> int:
        """Returns from how many points of the bases a view is taken."""
        return _HURRIED_LOOKOUTS if self.hurry else _LOOKOUTS

    @cached_property
    def first_unit(self) -> list[Model]:
        """Returns the selected models of the first selected unit, with its leaders'."""
        host_of = self.layout.host_of
        return [
            model for model in self.models if host_of(model.unit) == host_of(self.models[0].unit)
        ]

    @cached_property
    def turn(self) -> UnitTurn:
        """Returns what the first unit has spent of the turn that is asked about."""
        return (
            UnitTurn()
            if self.request.is_next_turn
            else trace_turn(self.layout, self.models[0].unit)
        )

    @property
    def when(self) -> str:
        """Returns the words for the turn that is asked about, such as `this turn`."""
        if not self.layout.step_before:
            return "in its first turn"
        return "next turn" if self.request.is_next_turn else "this turn"

    def unit_name(self, unit: str) -> str:
        """Returns the name and the number of the unit with this id, as a report shows them."""
        return with_runs_isolated(self.layout.roster[unit].label)

    def length_text(self, inches: float) -> str:
        """Returns a length as text, in the board's unit."""
        return self.layout.units.text(inches)
