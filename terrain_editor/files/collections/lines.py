"""Holds one row of a list, with the item or the problems that were found in it."""

from dataclasses import dataclass, field

from terrain_editor.files.collections.terrain_lists import TerrainList
from terrain_editor.model import Item

WHOLE_ROW = -1
"""Stands for a column's index in a problem or a note that is about no one cell."""


@dataclass
class ListLine:
    """One row under a list's headings, with the item that was read from it or its problems."""

    block: TerrainList
    index: int
    """The row's index on its spreadsheet tab."""
    cells: list[str]
    item: Item | None = None
    on: str = ""
    """The name of the footprint that it stands on, if it is a feature."""
    word: str = ""
    """The text that its kind was read from."""
    is_skipped: bool = False
    """Whether the user has chosen to leave it out."""
    is_aside: bool = False
    """Whether it is no piece, but a subheading, a total, a footnote or the like."""
    is_about_unit: bool = False
    """Whether naming the unit of length of bare numbers would settle a problem."""
    problems: dict[int, str] = field(default_factory=dict)
    notes: dict[int, str] = field(default_factory=dict)
    """Both are by the column's index."""

    def cell(self, field: str) -> str:
        """Returns the text in the column that holds a field, or "" if there is no such column."""
        index = self.block.index_of(field)
        return self.cells[index] if 0 <= index < len(self.cells) else ""

    @property
    def text(self) -> str:
        """Returns all of the row's cells as one line of text."""
        return " ".join(filter(None, self.cells))
