"""The side panel's page while a mission is drawn: the tools for zones and objectives, in order."""

from collections.abc import Callable
from functools import partial

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.controls import TableChooser
from terrain_editor.library.authoring.drawn_mission import has_twin_zones, with_opposite_zone
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.library.missions.known import mission_of
from terrain_editor.library.missions.objectives import MARKER_MM, marker_mm, with_marker_mm
from terrain_editor.model import Kind, Layout, Mission, Piece, Player
from terrain_editor.model.base.value import PLAYERS, opponent

PANEL = "Draw a mission"
_SHAPES = {
    "tool-rectangle": "A rectangle, by a drag",
    "tool-outline": "Any outline, by clicks",
    "tool-oval": "An oval, by a drag",
}


class MissionDrawingPanel(LivePanel):
    """Offers the tools that draw a mission, and the button that keeps it."""

    def __init__(self, editor: Editor) -> None:
        document = editor.document
        super().__init__(document, document.settled, document.selection_changed)
        self._editor = editor
        self._shape = next(iter(_SHAPES))
        self.redrawn: Mission | None = None
        """The mission that is being drawn again, whose name and other facts are offered when it is kept."""
        document.replaced.connect(self.close_page)

    def start(self, key: str = "") -> None:
        """Opens the page, on the board as it is or on one of its game's missions."""
        document = self.document
        if key and document.try_edit(
            "change the mission", partial(deploy, document.committed, key)
        ):
            document.mark_chosen_by_user("map")
        self._editor.panels.open(PANEL)
        self.redrawn = mission_of(document.committed) if key else None

    def close_page(self) -> None:
        """Makes way for the side panel's usual pages."""
        self.redrawn = None
        self._editor.panels.close(PANEL)

    def describe(self) -> None:
        """Adds the tools for the zones and the objectives, and the way on."""
        layout, actions = self.document.committed, self._editor.actions
        blocked = "" if layout.zones or layout.objectives else "There are none."
        self.button(Button("Clear the zones and objectives", self._clear, blocked, icon("eraser")))
        if (table := self.document.layout_for_new_board.table) != layout.table:
            resize = partial(self._editor.instance(TableChooser).set_table, table)
            self.button(Button(f"Use the game's table, {table.label}", resize))
        self.choice("Draw", _SHAPES.items(), self._shape, self._choose_shape)
        for player in PLAYERS:
            self._describe_zone(layout, player)
        self.heading("Objectives")
        place = actions["tool-objective"].trigger
        self.button(Button("Place an objective", place, icon=icon("flag-outline")))
        self._describe_markers(layout)
        self.heading("When it is ready")
        keep = actions["keep-mission"].trigger
        self.button(Button("Keep as a mission…", keep, icon=icon("content-save-outline")))

    def _describe_zone(self, layout: Layout, player: Player) -> None:
        """Adds the buttons that draw one player's zone."""
        other = opponent(player)
        lacking = "Draw the zone first." if layout.zone_of(player).is_empty else ""
        is_twinned = "The zones are opposite already." if has_twin_zones(layout) else ""
        twin = partial(self._edit, "copy a zone", partial(with_opposite_zone, player=player))
        self.heading(f"Player {player}'s zone")
        self.buttons(
            [
                Button(f"Draw zone {player}", partial(self._draw, f"draw-zone-{player}")),
                Button(
                    f"Copy to zone {other}",
                    twin,
                    lacking or is_twinned,
                    help=f"Give player {other} the same zone, turned half round.",
                ),
                Button("Add a patch", partial(self._draw, f"add-to-zone-{player}"), lacking),
                Button("Cut a hole", partial(self._draw, f"cut-from-zone-{player}"), lacking),
            ]
        )

    def _describe_markers(self, layout: Layout) -> None:
        """Adds the range and the size of the selected objectives, or else of all."""
        selected = [piece for piece in self.document.selected if piece.kind is Kind.OBJECTIVE]
        markers = [
            piece for piece in selected or layout.of_kind(Kind.OBJECTIVE) if not piece.locked
        ]
        if not markers:
            return

        def change(text: str, edit: Callable[[Piece], Piece]) -> None:
            self._edit(text, lambda layout: layout.with_pieces(map(edit, markers)))

        ranges = {marker.radius for marker in markers}
        self.note(
            "For the selected ones:" if selected else "For all. Select one to change it alone."
        )
        self.length(
            "Range",
            ranges.pop() if len(ranges) == 1 else None,
            layout.units,
            lambda inches: change("change the range", lambda marker: marker.but(radius=inches)),
            high=48,
        )
        self.number(
            "Marker in mm",
            marker_mm(markers[0]),
            *MARKER_MM,
            lambda mm: change("resize", partial(with_marker_mm, mm=mm)),
        )

    def _choose_shape(self, tool: str) -> None:
        """Notes what zones are drawn with, and changes over if one is being drawn."""
        self._shape = tool
        if any(self._editor.actions[name].isChecked() for name in _SHAPES):
            self._editor.toolbox.pick(tool)

    def _draw(self, action: str) -> None:
        """Takes up the chosen shape's tool, for what one of the zones' actions draws."""
        self._editor.toolbox.pick(self._shape)
        self._editor.actions[action].trigger()

    def _clear(self) -> None:
        """Takes the zones off the table, and the objective markers that are not locked."""
        layout = self.document.committed
        loose = [marker.id for marker in layout.of_kind(Kind.OBJECTIVE) if not marker.locked]
        cleared = layout.without_pieces(loose).but(zones=(), divider=(), deployment="")
        self.document.edit("clear the mission", cleared)

    def _edit(self, text: str, change: Callable[[Layout], Layout]) -> None:
        self.document.try_edit(text, partial(change, self.document.committed))
