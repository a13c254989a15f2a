"""The forms that a sheet's text takes. Each medium knows how to draw every one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from terrain_editor.library.missions.known import MissionMark
from terrain_editor.model import Ground, Part
from terrain_editor.model.pieces.profile import OpeningSort


@dataclass(frozen=True)
class Paragraph:
    """A run of plain text."""

    text: str
    is_prominent: bool = False
    """Whether it is set larger than the small print."""


@dataclass(frozen=True)
class ShelfLine:
    """Some pieces of one sort to fetch, with a box to tick."""

    text: str
    numbers: tuple[str, ...]
    """What those pieces are numbered on the map."""


@dataclass(frozen=True)
class TerrainKey:
    """A line of the key: a picture of one part, and what all parts like it do."""

    text: str
    sample: Part


@dataclass(frozen=True)
class SignKey:
    """A line of the key: the border of one class of ground or an opening's sign, and its meaning."""

    text: str
    sign: Ground | OpeningSort
    is_repeat: bool = False
    """Whether it only names classes that the key has already pictured."""


@dataclass(frozen=True)
class MarkKey:
    """A line of the key: the line that draws one of the mission's marks, and its meaning."""

    text: str
    mark: MissionMark


SheetEntry = Paragraph | ShelfLine | TerrainKey | SignKey | MarkKey


@dataclass(frozen=True)
class Chapter:
    """A heading on the sheet, and what stands under it."""

    title: str
    entries: Sequence[SheetEntry]
    is_kept_together: bool = False
    """Whether it must all stand in one place on a page."""
    is_for_building: bool = False
    """Whether only the one who sets the table up needs it."""


def paragraphs(*texts: str) -> list[Paragraph]:
    """Returns a paragraph of small print for each text that is not empty."""
    return [Paragraph(text) for text in texts if text]
