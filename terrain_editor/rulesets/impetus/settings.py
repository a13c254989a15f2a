"""The figures' scale, the two armies and the two terrain tables."""

from collections.abc import Mapping
from functools import cache

from terrain_editor.library.games import builtin_game
from terrain_editor.library.resources import read_resource
from terrain_editor.library.themes import find_nearest_builtin_theme
from terrain_editor.model import Layout, Player, SettingValue, Value, Variety
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rules.settings import (
    EDGES,
    SCENERY,
    WITHOUT,
    Choice,
    DiceTable,
    H,
    Number,
    Order,
    Switch,
)

NOTHING = "nothing"
SMALLEST_ROLLED = 2.4
"""In H: a little over the least that the rules allow."""
_SCALES = {"6-10mm": 30, "15mm": 40, "25-28mm": 60}


class Guise(Value, frozen=True):
    """Another name and look for a variety, which plays just the same."""

    name: str
    look: str
    colour: str = ""


class TerrainTables(Value, frozen=True):
    """The two terrain tables, and the varieties that their results name."""

    foot: tuple[str, ...]
    mounted: tuple[str, ...]
    pieces: Mapping[str, Variety]
    themes: Mapping[str, Mapping[str, Guise]]
    """For each theme, what the varieties that do not belong in it are there."""


@cache
def terrain_tables() -> TerrainTables:
    """Returns our own terrain tables and varieties."""
    return read_resource("impetus.toml", TerrainTables)


class _Scale(Choice):
    """Another way to set H."""

    def of(self, layout: Layout) -> str:
        return next((scale for scale, h in _SCALES.items() if h == H.of(layout)), "")

    def put(self, layout: Layout, value: SettingValue) -> Layout:
        text = str(value).replace(" ", "").removesuffix("mm") + "mm"
        band = next((scale for scale in _SCALES if text[:-2] in scale[:-2].split("-")), text)
        return H.put(layout, _SCALES[self.read(band)])


SCALE = _Scale(
    "scale",
    "Figures",
    "25-28mm",
    "The figures' scale, which sets H.",
    {scale: scale.replace("mm", " mm") for scale in _SCALES},
    field=H.field,
)
MOUNTED: Mapping[Player, Number] = {
    1: Number("mounted-1", "Player 1 mounted", 3, "Player 1's mounted units.", 0, 40),
    2: Number("mounted-2", "Player 2 mounted", 3, "Player 2's mounted units.", 0, 40),
}
FOOT: Mapping[Player, Number] = {
    1: Number("foot-1", "Player 1 foot", 7, "Player 1's foot units.", 0, 40),
    2: Number("foot-2", "Player 2 foot", 7, "Player 2's foot units.", 0, 40),
}
_RESULTS = {
    NOTHING: "Nothing",
    **{key: variety.name for key, variety in terrain_tables().pieces.items()},
}
_OURS = "This table is our own. If you have the book, put its results in."
FOOT_TABLE = DiceTable("foot-table", "Foot table", ",".join(terrain_tables().foot), _OURS, _RESULTS)
MOUNTED_TABLE = DiceTable(
    "mounted-table", "Mounted table", ",".join(terrain_tables().mounted), _OURS, _RESULTS
)
TYPES = dict(
    zip(
        ("artillery", "heavy", "light", "mounted", "skirmishers"),
        builtin_game("impetus").armies.types,
        strict=True,
    )
)
ORDER = Order(
    "order",
    "Order of deployment",
    ",".join(TYPES),
    "This order is our own. If you have the book, put its order in.",
    TYPES,
)
DEPLOY = Switch(
    "deploy", "Generate deploys the armies", False, "The computer deploys both armies too."
)
OPTIONS = (SCALE, EDGES)
SETTINGS = (
    SCALE,
    H,
    EDGES,
    MOUNTED[1],
    FOOT[1],
    MOUNTED[2],
    FOOT[2],
    SCENERY,
    WITHOUT,
    FOOT_TABLE,
    MOUNTED_TABLE,
    DEPLOY,
    ORDER,
)


def h_of(layout: Layout) -> float:
    """Returns the board's unit H, in inches."""
    return H.of(layout) / 25.4


def table_for(layout: Layout, player: Player) -> DiceTable:
    """Returns the terrain table that a player rolls on: the mounted one if most of their units are."""
    return MOUNTED_TABLE if MOUNTED[player].of(layout) > FOOT[player].of(layout) else FOOT_TABLE


def variety_called(layout: Layout, key: str) -> Variety:
    """Returns the variety with this key as the theme has it, with sizes in inches inside the limits."""
    tables = terrain_tables()
    variety = tables.pieces[key]
    if guise := tables.themes[find_nearest_builtin_theme(layout, tables.themes)].get(key):
        variety = variety.but(name=guise.name, look=guise.look, colour=guise.colour)
    if not variety.size:
        return variety
    low, high = variety.size
    return variety.but(size=(max(low, SMALLEST_ROLLED) * h_of(layout), high * h_of(layout)))


def list_offered(shelf: Shelf, key: str) -> list[Variety]:
    """Returns what the players have for the result with this key."""
    return shelf.list_in_theme([] if key == NOTHING else [variety_called(shelf.layout, key)])
