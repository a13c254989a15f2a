"""The published Warhammer 40,000 layouts, read through the `wh40kdc` package's own resolver."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import shapely

from terrain_editor.files.exchange.warhammer_40k.areas import objective_role, read_area
from terrain_editor.files.exchange.warhammer_40k.dataset import DataRecord, dataset, read_points
from terrain_editor.library.games import builtin_game
from terrain_editor.library.missions.deployment import deploy, side_of, zones_from
from terrain_editor.library.missions.known import deployment_maps
from terrain_editor.library.missions.objectives import new_objective
from terrain_editor.model import Layout, Piece, Point, Points, Table, TerrainError, Zone
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.geometry import Shape, distances, outline_of, rotate_and_move
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.model.base.work import allow_cancel

PREFIX = "40kdc:"
CREDIT, LINK = "Powered by 40kdc-data", "https://40kdc.alpacasoft.dev"
GAME = "40k-11"
_SAME_PLACE = 1  # Inches. Any two layouts have an area that is more than twice as far apart.


@dataclass(frozen=True)
class PublishedEntry:
    """One entry in the list of published layouts, which has no terrain."""

    id: str
    name: str
    dispositions: tuple[str, ...]
    """The two players' dispositions, in either order.

    It has none if it is for another way to play.
    """
    letter: str
    deployment: str


def data_version() -> str:
    """Returns the package's name and version, for the credit."""
    from wh40kdc import __version__

    return f"wh40kdc {__version__}"


def published_layouts() -> list[PublishedEntry]:
    """Returns an entry for every published layout."""
    return [_describe_layout(source) for source in dataset().terrain_layouts.all]


def entries_with_letters(letters: str) -> list[PublishedEntry]:
    """Returns the entries that have one of these letters and dispositions, sorted by name."""
    if not letters:  # The data takes a second to load.
        return []
    found = (entry for entry in published_layouts() if entry.dispositions and entry.letter)
    return sorted(
        (entry for entry in found if entry.letter in letters), key=lambda entry: entry.name
    )


def _describe_layout(source: DataRecord) -> PublishedEntry:
    """Returns the entry for one of the package's layouts."""
    data, name = dataset(), source.get("name") or source["id"]
    matchup = data.mission_matchups.get(source.get("mission_matchup_id") or "")
    sides = ("disposition", "opponent_disposition") if matchup else ()
    dispositions = tuple(data.force_dispositions.get(matchup[side])["name"] for side in sides)
    letter = chr(ord("A") + source["variant"] - 1) if source.get("variant") else ""
    if dispositions and letter:
        name = f"{' vs '.join(dispositions)}, layout {letter}"
    deployment = _deployment_pattern(source).get("name", "No deployment map")
    return PublishedEntry(source["id"], name, dispositions, letter, deployment)


def _deployment_pattern(source: DataRecord) -> DataRecord:
    """Returns the package's deployment map for a layout, which is empty if it has none."""
    return dataset().deployment_patterns.get(source.get("deployment_pattern_id") or "") or {}


@cache
def published_layout(layout_id: str) -> Layout:
    """Returns the board with this id, under its game but no rule set: its designers chose the gaps."""
    source = dataset().terrain_layouts.get(layout_id.strip().lower())
    if not source:
        raise TerrainError(
            f"There is no published layout called {quote_input(layout_id)}. See: list layouts."
        )
    try:
        return _read_layout(source)
    except (LookupError, TypeError, ValueError) as error:
        raise TerrainError(
            f"The published layout {quote_input(layout_id)} is faulty in the wh40kdc package: {error}"
        ) from error


def find_published_layout(board: Layout, centres: Sequence[Point]) -> Layout | None:
    """Returns the layout, for a board's game and table, whose areas have these centres and no others."""
    for source in dataset().terrain_layouts.all if board.game == GAME else ():
        own = [(area["position"]["x"], area["position"]["y"]) for area in _list_areas(source)]
        if own and len(own) == len(centres):
            is_near = distances(np.array(own), np.array(centres)) < _SAME_PLACE
            if is_near.any(axis=0).all() and is_near.any(axis=1).all():
                layout = published_layout(source["id"])
                return layout if layout.table == board.table else None
    return None


def suits_published_layouts(board: Layout) -> bool:
    """Tells whether an event of this board's game may be played on the published layouts."""
    return board.game in (GAME, "")


def is_altered(layout: Layout) -> bool:
    """Returns whether a board has a published layout's title, but terrain in other places."""
    if not layout.credit.startswith(CREDIT) or layout.stock is not None:
        return False  # A club's pieces stand in for the publisher's, and differ a little.
    named = (
        published_layout(entry.id) for entry in published_layouts() if entry.name == layout.title
    )
    return any(_terrain_outlines(original) != _terrain_outlines(layout) for original in named)


def _terrain_outlines(layout: Layout) -> set[Points]:
    """Returns the outline on the table of every part of a board's terrain."""
    return {part.outline for piece in layout.terrain for part in piece.table_parts}


def _read_layout(source: DataRecord) -> Layout:
    """Returns one of the package's layouts as a board, with its objectives and zones."""
    allow_cancel()
    # A piece need not have an id, but that is how its resolved shapes are found.
    pieces = [{"id": f"#{index}", **piece} for index, piece in enumerate(source.get("pieces", ()))]
    source = source | {"pieces": pieces}
    size = source.get("board", {"width": 60, "height": 44})
    layout = Layout(
        title=_describe_layout(source).name,
        table=Table(size["width"], size["height"]),
        game=GAME,
        theme="ruined-city",
        credit=f"{CREDIT}, {LINK} ({data_version()}; heights are estimates)",
    )
    resolved = dataset().resolve_terrain(source)
    terrain = (
        read_area(area, source, resolved, builtin_game(GAME)) for area in _list_areas(source)
    )
    layout = layout.with_added_pieces(*terrain, *_objective_markers(source))
    if pattern := _deployment_pattern(source):
        layout = layout.but(zones=_read_zones(pattern, layout.table))
        layout = layout.but(edges="long" if side_of(layout, 1).axis else "short")
        if (named := slug(pattern["name"])) in deployment_maps():
            # The package draws a step in two dividers that are straight in the official pictures.
            layout = layout.but(deployment=named, divider=deploy(layout, named).divider)
    return layout


def _list_areas(source: DataRecord) -> list[DataRecord]:
    """Returns the records of a layout's terrain areas, without the features on them."""
    pieces = source.get("pieces", ())
    return [one for one in pieces if one.get("terrain", True) and not one.get("parent_area_id")]


def _objective_markers(source: DataRecord) -> list[Piece]:
    """Returns a marker for each objective that is not an area of terrain."""
    bare = (
        piece
        for piece in source["pieces"]
        if objective_role(piece) and not piece.get("terrain", True)
    )
    spots = (piece.get("objective", {}).get("position", piece["position"]) for piece in bare)
    return [new_objective((at["x"], at["y"]), number) for number, at in enumerate(spots, 1)]


def _read_zones(pattern: DataRecord, table: Table) -> tuple[Zone, ...]:
    """Returns a deployment map's zones. Player 1's is to the south, or else to the west."""

    def north_easterly(shape: Shape) -> float:
        """Returns how far to the north and east a shape lies. North counts for slightly more."""
        return shape.centroid.x / table.width - 1.001 * shape.centroid.y / table.depth

    shapes = sorted(map(_zone_shape, pattern["zones"]), key=north_easterly)
    owned = zip(shapes, PLAYERS, strict=False)
    return tuple(zone for shape, player in owned for zone in zones_from(shape, player))


def _zone_shape(zone: DataRecord) -> Shape:
    """Returns the shape on the table of one of the package's zones."""
    form, position = zone["shape"], zone["position"]
    if form["type"] == "polygon":
        corners = read_points(form["points"])
    else:
        corners = outline_of(shapely.box(0, 0, form["width"], form["height"]))
    return shapely.make_valid(
        shapely.Polygon(rotate_and_move(corners, (position["x"], position["y"])))
    )
