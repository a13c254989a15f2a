"""Several boards as a map pack, which is no event: it has no tables and no rounds. It needs no Qt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from terrain_editor.library.games import game_title
from terrain_editor.library.missions.known import mission_of
from terrain_editor.library.missions.objectives import without_placed_markers
from terrain_editor.model import Corner, Layout, TerrainError
from terrain_editor.model.base.english import count_text, isolate_right_to_left, shorten
from terrain_editor.sheets.content.chapters import arrange_for_players, write_shelf_chapter
from terrain_editor.sheets.content.sheet import SheetContent, sheet_content
from terrain_editor.sheets.content.titles import (
    MapTitle,
    make_title,
    mission_name,
    tell_apart,
    title_as_edited,
)
from terrain_editor.sheets.measurements import default_sheet_kind, pack_sheet_kind
from terrain_editor.sheets.wording import join_facts

USUAL_NAME = "Map pack"


class PackedMap(NamedTuple):
    """One board of a map pack, with a title that no other has."""

    title: MapTitle
    layout: Layout

    @property
    def note(self) -> str:
        """Gives its mission's set-up line, if it has one."""
        mission = mission_of(self.layout)
        return isolate_right_to_left(shorten(mission.notes, 300)) if mission else ""

    def write_content(self) -> SheetContent:
        """Returns all that its page says: what the players need, and then what to fetch."""
        kinds = default_sheet_kind(self.layout), pack_sheet_kind(self.layout)
        sheet = sheet_content(
            self.layout, "quick" if "quick" in kinds else "exact", for_players=True
        )
        shelf = write_shelf_chapter(sheet.map.layout, sheet.map.placements, sheet.kind)
        return replace(sheet, chapters=arrange_for_players([*sheet.chapters, shelf]))


@dataclass(frozen=True)
class MapPack:
    """Some boards that are published under one name."""

    name: str
    maps: tuple[PackedMap, ...]

    @property
    def facts(self) -> str:
        """Gives its game and its size of table, if all its maps agree on them, and their count."""
        games = {shorten(game_title(layout), 60) for _, layout in self.maps}
        tables = {f"{layout.table.label} table" for _, layout in self.maps}
        shared = (isolate_right_to_left(*some) for some in (games, tables) if len(some) == 1)
        return join_facts(*shared, count_text(len(self.maps), "map"))


def gather_map_pack(
    layouts: Sequence[Layout], name: str = "", corner: Corner | None = None
) -> MapPack:
    """Returns a pack of the boards, in this order. One without a title goes by its mission.

    With a `corner`, they are all measured from that.
    """
    if not layouts:
        raise TerrainError("A map pack needs at least one board.")
    titles = [
        make_title(title_as_edited(layout), mission_name(layout), otherwise=f"Map {number}")
        for number, layout in enumerate(layouts, 1)
    ]
    titles = tell_apart(titles, range(len(layouts)))
    shown = (without_placed_markers(layout).but(measured_from=corner) for layout in layouts)
    return MapPack(name.strip() or USUAL_NAME, tuple(map(PackedMap, titles, shown)))
