"""The control that says what a drawn shape becomes."""

from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.library.pieces.drawn import AREA_KINDS, ZoneEdit, ZoneWay
from terrain_editor.model import Kind, Player
from terrain_editor.model.base.value import PLAYERS

_SHAPE_TOOLS = ("tool-rectangle", "tool-oval", "tool-outline")
_ZONE_WORDS: dict[ZoneWay, str] = {
    "replace": "as zone",
    "add": "add to zone",
    "cut": "cut from zone",
}


class ShapeChooser(Chooser[Kind | ZoneEdit]):
    """Offers each kind of area terrain, and each player's deployment zone."""

    def __init__(self, editor: Editor) -> None:
        """Offers each kind of area and each player's zone, and starts with a ruin."""
        super().__init__("What a drawn shape becomes", self.draw_as)
        self._editor = editor
        kinds = [(kind, f"as {kind}") for kind in AREA_KINDS]
        zones = [
            (ZoneEdit(player, way), f"{words} {player}")
            for way, words in _ZONE_WORDS.items()
            for player in PLAYERS
        ]
        self.offer([*kinds, *zones], Kind.RUIN)
        editor.toolbox.changed.connect(self._follow_tool)
        self._follow_tool()

    def draw_as(self, chosen: Kind | ZoneEdit) -> None:
        """Makes drawn shapes become `chosen`, and takes up a drawing tool if none is in hand."""
        editor = self._editor
        self.show_value(chosen)
        if not self._is_drawing:
            editor.toolbox.pick("tool-rectangle" if isinstance(chosen, Kind) else "tool-outline")
        editor.canvas.setFocus()

    def draw_zone(self, player: Player, way: ZoneWay) -> None:
        """Makes drawn shapes become a player's zone, a patch of it or a hole in it."""
        self.draw_as(ZoneEdit(player, way))

    @property
    def _is_drawing(self) -> bool:
        """Returns whether a tool that draws shapes is in hand."""
        return any(self._editor.actions[name].isChecked() for name in _SHAPE_TOOLS)

    def _follow_tool(self) -> None:
        """Shows this control only while a shape can be drawn."""
        self._editor.menus.show_control("shape-chooser", self._is_drawing)
