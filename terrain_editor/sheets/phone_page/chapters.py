"""Writes the chapters of a sheet's text."""

from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element

from terrain_editor.library.games import class_name
from terrain_editor.model import Ground, Layout, Part
from terrain_editor.sheets.content.effects import PartEffects, describe_effects
from terrain_editor.sheets.content.entries import (
    Chapter,
    MarkKey,
    Paragraph,
    SheetEntry,
    ShelfLine,
    SignKey,
    TerrainKey,
)
from terrain_editor.sheets.phone_page.figures import with_units
from terrain_editor.sheets.phone_page.map.shapes import style_of
from terrain_editor.sheets.phone_page.markup import tag

_BOX, _LINE, _SIGN = "M2 2h24v14H2z", "M2 9h24", "M14 9h0"


def write_entries(layout: Layout, chapter: Chapter) -> Iterator[Element]:
    """Yields a paragraph for each of a chapter's entries."""
    return (_write_entry(layout, entry) for entry in chapter.entries)


class RuleFinder:
    """Finds the lines of a sheet's key that say what some terrain does."""

    def __init__(self, layout: Layout, chapters: Sequence[Chapter]) -> None:
        self._layout = layout
        entries = (entry for chapter in chapters for entry in chapter.entries)
        samples = (entry.sample for entry in entries if isinstance(entry, TerrainKey))
        self._sorts = list(map(self._sort_of, samples))

    def find(self, parts: Iterable[Part]) -> tuple[int, ...]:
        """Returns the places of these parts' lines among the key's lines on terrain."""
        own = set(map(self._sort_of, parts))
        return tuple(index for index, sort in enumerate(self._sorts) if sort in own)

    def _sort_of(self, part: Part) -> tuple[str, PartEffects]:
        """Returns what the parts that share a line of the key have in common."""
        return class_name(self._layout, part) or part.kind, describe_effects(self._layout, part)


def _write_entry(layout: Layout, entry: SheetEntry) -> Element:
    """Returns one entry of a chapter."""
    text = with_units(entry.text, layout.units)
    match entry:
        case Paragraph():
            return tag("p.prominent" if entry.is_prominent else "p", text)
        case ShelfLine():
            return tag("p.shelf", tag("span", text), tag("b", ", ".join(entry.numbers)))
        case TerrainKey():
            style = style_of(layout, entry.sample)
            sample = _draw_sample(style, _LINE if style == "fence" else _BOX)
            return tag("p.key.rule", sample, text)
        case SignKey() if isinstance(entry.sign, Ground):
            return tag("p.key", _draw_sample(f"border.{entry.sign}", _BOX), text)
        case SignKey():
            return tag("p.key", _draw_sample(f"sign.{entry.sign}", _SIGN), text)
        case MarkKey():
            outline = _BOX if entry.mark.shape.area else _LINE
            return tag("p.key", _draw_sample(f"mark.{entry.mark.role}", outline), text)


def _draw_sample(style: str, outline: str) -> Element:
    """Returns a small picture for a line of the key."""
    return tag("svg.parts", tag(f"path.{style}", d=outline))
