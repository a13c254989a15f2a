"""The setup sheet: all that a volunteer needs to build one board with a tape measure."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.model.layout import Layout
from terrain_editor.model.value import PLAYERS
from terrain_editor.model.wording import listed
from terrain_editor.rules import registry
from terrain_editor.rules.findings import Finding
from terrain_editor.sheets import flow, wording
from terrain_editor.sheets.flow import SMALL, Block
from terrain_editor.sheets.key import key
from terrain_editor.sheets.measurement_table import measurement_table
from terrain_editor.sheets.measurements import Placement, numbered, placements
from terrain_editor.sheets.printing import Paper, Section
from terrain_editor.sheets.table_map import TableMap

_SIDE_COLUMN = 122.0
_GUTTER = 8.0
_MAP_SHARE = 0.6  # Of the page's height, at most.
_KEPT_WHOLE = 200.0  # A part of the sheet up to this high does not run over a page.


@dataclass(frozen=True)
class Extras:
    """What a sheet may carry beyond the board."""

    log: bool = False
    overlay: Overlay | None = None


def setup_sheet(
    layout: Layout, paper: Paper, extras: Extras = Extras(), title: str = ""
) -> Section:
    heading = title or layout.title or "Setup sheet"
    blocks = _Sheet(layout, paper, extras).blocks()
    return Section(heading, wording.summary(layout), blocks, layout.credit)


@dataclass(frozen=True)
class _Sheet:
    layout: Layout
    paper: Paper
    extras: Extras

    def blocks(self) -> list[Block]:
        """The roomiest arrangement that stays on one page; if none does, the roomiest of all."""
        width = self.paper.text_width
        roomy = [*self._map(width), *self._table(width), *self._shelf(width), *self._key(width)]
        room = self.paper.text_height - flow.stacked(self._closing).height
        for way in chain([roomy], self._with_a_side_column()):
            if flow.stacked(way).height <= room:
                return way + self._closing
        return roomy + self._closing

    def _with_a_side_column(self) -> Iterator[list[Block]]:
        width = self.paper.text_width
        main = width - _SIDE_COLUMN - _GUTTER
        table = self._table(main)
        shelf = self._shelf(_SIDE_COLUMN)

        def side_by_side(left: list[Block], right: list[Block]) -> Block:
            block = flow.stacked(left)
            return flow.beside(block.paint, main + _GUTTER, flow.stacked(right), block.height)

        yield [*self._map(width), side_by_side(table, shelf), *self._key(width)]
        yield [side_by_side([*self._map(main), *table], [*shelf, *self._key(_SIDE_COLUMN)])]
        # Long names wrap in a narrow table, and then it is shorter at the full width.
        yield [side_by_side(self._map(main), shelf), *self._table(width), *self._key(width)]

    @cached_property
    def _placements(self) -> list[Placement]:
        return placements(self.layout)

    def _map(self, width: float) -> list[Block]:
        layout = self.layout
        tallest = self.paper.text_height * _MAP_SHARE * width / self.paper.text_width
        chart = TableMap(layout, self._placements, width, tallest, overlay=self.extras.overlay)
        zones = " ".join(filter(None, (wording.zone_text(layout, player) for player in PLAYERS)))
        if not zones:
            return [chart.block]
        return [chart.block, *flow.paragraph(zones, width, SMALL)]

    def _table(self, width: float) -> list[Block]:
        return measurement_table(self.layout, self._placements, width)

    def _shelf(self, width: float) -> list[Block]:
        lines = wording.shelf_list(self._placements, self.layout.units)
        ticks = flow.tick_list(lines, width, int(width // _SIDE_COLUMN))
        return _titled(f"Fetch from the shelf ({self.layout.unit})", ticks, width)

    def _key(self, width: float) -> list[Block]:
        return _titled("Key", key(self.layout, width), width)

    @cached_property
    def _closing(self) -> list[Block]:
        layout, width = self.layout, self.paper.text_width
        blocks = _findings(layout, width)
        blocks += _titled("Rules and notes", _notes(layout, width), width)
        if self.extras.log:
            blocks += _titled("How it was rolled", _log(layout, width), width)
        return blocks


def _titled(title: str, blocks: list[Block], width: float) -> list[Block]:
    if not blocks:
        return []
    whole = flow.stacked(blocks)
    body = [whole] if whole.height <= _KEPT_WHOLE else blocks
    return [flow.heading(title, width), *body]


def _findings(layout: Layout, width: float) -> list[Block]:
    numbers = {piece.id: number for number, piece in numbered(layout)}

    def lines(finding: Finding) -> list[Block]:
        where = ""
        if finding.pieces:
            where = f"No. {listed(numbers[each] for each in finding.pieces)}: "
        if finding.agreed:
            return flow.paragraph(f"{where}{finding.fact}", width)
        return flow.paragraph(f"{finding.severity.title()}. {where}{finding.message}", width)

    findings = registry.check(layout)
    agreed = [line for each in findings if each.agreed for line in lines(each)]
    still_open = [line for each in findings if not each.agreed for line in lines(each)]
    return _titled("Both players agree", agreed, width) + _titled("Still open", still_open, width)


def _notes(layout: Layout, width: float) -> list[Block]:
    own = [
        f"No. {number}, {piece.label}: {text}"
        for number, piece in numbered(layout)
        for text in dict.fromkeys((*map(wording.profile_text, piece.parts), piece.notes))
        if text
    ]
    return _small_print([*registry.notes(layout), *own], width)


def _log(layout: Layout, width: float) -> list[Block]:
    entries = [f"{number}. {entry.with_dice}" for number, entry in enumerate(layout.game.log, 1)]
    return _small_print(entries, width)


def _small_print(texts: list[str], width: float) -> list[Block]:
    return [line for text in texts for line in flow.paragraph(text, width, SMALL)]
