"""The D6 table, and which of its pieces each theme has."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

from terrain_editor.library.classes import list_barred_kinds
from terrain_editor.library.games import game_of
from terrain_editor.library.resources import read_resource
from terrain_editor.library.themes import find_nearest_builtin_theme
from terrain_editor.model import Layout, Value, Variety
from terrain_editor.rules.play import hand
from terrain_editor.rules.settings import WITHOUT
from terrain_editor.rules.wishes import wishes_for

AREA_ROLL = 6
_COMMON = 3  # How many times as likely the computer is to take one of a theme's common pieces.


class ScatterRow(Value, frozen=True):
    """One result of the D6 table, with the keys of its varieties in all themes."""

    rolls: tuple[int, ...]
    name: str
    pieces: tuple[str, ...]


class ThemePieces(Value, frozen=True):
    """The part of the table that belongs in one theme."""

    pieces: Mapping[str, str]
    """The key of each variety, and that of the one that it comes with, if any."""
    common: tuple[str, ...]


class ScatterTable(Value, frozen=True):
    table: tuple[ScatterRow, ...]
    themes: Mapping[str, ThemePieces]
    pieces: Mapping[str, Variety]

    def row(self, roll: int) -> ScatterRow:
        """Returns the result for a roll of the D6."""
        return next(row for row in self.table if roll in row.rolls)


@cache
def scatter_table() -> ScatterTable:
    return read_resource("scatter.toml", ScatterTable)


def _pieces_in_theme(layout: Layout) -> ThemePieces:
    return scatter_table().themes[find_nearest_builtin_theme(layout, scatter_table().themes)]


def list_varieties(layout: Layout, roll: int) -> list[Variety]:
    """Returns the varieties that a roll of the D6 offers in the board's theme."""
    table, own = scatter_table(), _pieces_in_theme(layout).pieces
    return [table.pieces[key] for key in table.row(roll).pieces if key in own]


def find_companion(layout: Layout, variety: Variety) -> Variety | None:
    """Returns what a variety comes with in the board's theme, unless that is lacking or is counted by a wish."""
    pieces = scatter_table().pieces
    for key, other in _pieces_in_theme(layout).pieces.items():
        if other and pieces[key].name == variety.name and not variety.item:
            kind = pieces[other].kind
            missing = WITHOUT.kinds(layout) | list_barred_kinds(game_of(layout))
            is_barred = kind in missing or wishes_for(layout, 0).is_counted(kind)
            return None if is_barred else pieces[other]
    return None


def choose_variety(layout: Layout, offered: Sequence[Variety], chance: Random) -> Variety:
    """Returns the computer's choice: mostly what is common in the theme, and a rarity only once."""
    common = {scatter_table().pieces[key].name for key in _pieces_in_theme(layout).common}
    used = {piece.parts[0].name for piece in layout.pieces}
    weighted = [
        variety
        for variety in offered
        for _ in range(_COMMON if variety.name in common else variety.name not in used)
    ]
    return hand.pick_variety(layout, weighted or offered, chance)
