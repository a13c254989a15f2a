"""The setup sheet: all that a volunteer needs to build one board with a tape measure."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from terrain_editor.drawing.photos import decoded
from terrain_editor.editing import battle
from terrain_editor.files.exchange.published import is_altered
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.base.english import isolated, listed
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rulesets import registry
from terrain_editor.sheets import wording
from terrain_editor.sheets.extras import Extras
from terrain_editor.sheets.key import key
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.measurement_table import measurement_table
from terrain_editor.sheets.measurements import Placement, Sheet, numbered, placements
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.card import COLUMN, Fit, card, in_columns
from terrain_editor.sheets.paper.flow import SMALL, STRONG, Block
from terrain_editor.sheets.paper.printing import Paper, Section

_FITS = [Fit(1, 1), Fit(1, 0.92), Fit(1, 0.84), Fit(0.93, 0.84), Fit(0.86, 0.84)]
_TIGHT_FITS = [Fit(0.8, 0.8), Fit(0.78, 0.72)]  # For a quick sheet, which must be one page.
_MOST_ON_ONE_PAGE = 30
_MOST_NUMBERS = 8  # Beside a line of the shelf list.
_NUMBERS_WIDTH = 34.0
_HOW: dict[Sheet, str] = {
    "exact": "Measure along each red line, from the table's edge to the dot. Where a piece has a "
    "triangle too, hold the dot still and swing the piece until that reads right.",
    "quick": "Put each piece at its red dot, and turn it by eye to match the map. "
    "The numbers are from the table's edges. Near enough is good enough.",
}
_UNITS = {"in": "inches", "cm": "centimetres", "H": "H"}
_CUT_SHORT = "The exact sheet has the rest."


def setup_sheet(
    layout: Layout, paper: Paper, extras: Extras | None = None, title: str = ""
) -> Section:
    layout = battle.as_set_up(layout)
    heading = title or layout.title or "Setup sheet"
    heading += " (edited)" if is_altered(layout) else ""
    paper, extras = paper.facing(landscape=True), extras or Extras()
    blocks = _Sheet(layout, paper, extras).blocks()
    blocks += _titled("As it will stand", _picture(extras.view, paper), paper.text_width)
    return Section(heading, wording.summary(layout), blocks, layout.credit, landscape=True)


@dataclass(frozen=True)
class _Sheet:
    layout: Layout
    paper: Paper
    extras: Extras

    def blocks(self) -> list[Block]:
        """The largest map with which all stays on one page; if none does, the largest of all."""
        layout, paper, text = self.layout, self.paper, self._text()
        log = _titled("How it was rolled", _log(layout, COLUMN), COLUMN) if self.extras.log else []
        is_quick = self.extras.sheet == "quick" and len(layout.terrain) <= _MOST_ON_ONE_PAGE
        if self._placements and not self._map(paper.text_width - COLUMN, paper.text_height).lines:
            page, over = card(paper, self._chart, text + log, _FITS[0])
            table = measurement_table(layout, self._placements, paper.text_width)
            return [page, *table, *in_columns(paper, over)]
        for fit in _FITS + _TIGHT_FITS * is_quick:
            page, over = card(paper, self._chart, text + log, fit)
            if len(over) <= len(log) and (not over or is_quick):
                return [page, *in_columns(paper, over)]
        if is_quick:
            kept = text[: len(text) + len(log) - len(over) - 2] + _small_print([_CUT_SHORT], COLUMN)
            return [card(paper, self._chart, kept, fit)[0], *in_columns(paper, log)]
        page, over = card(paper, self._chart, text + log, _FITS[0])
        return [page, *in_columns(paper, over)]

    @cached_property
    def _placements(self) -> list[Placement]:
        return placements(self.layout, self.extras.sheet)

    def _map(self, width: float, height: float) -> TableMap:
        overlay = self.extras.overlay
        legend = 3 * SMALL.height if overlay else 0
        return TableMap(self.layout, self._placements, width, height - legend, overlay=overlay)

    def _chart(self, width: float, height: float) -> tuple[float, Block]:
        used = self._map(width, height).used_width
        return used, self._map(used, height).block

    def _text(self) -> list[Block]:
        """The most needed first."""
        layout = self.layout
        how = [f"{_HOW[self.extras.sheet]} Lengths are in {_UNITS[layout.unit]}."]
        how += [" ".join(wording.joins(layout, self._placements)), wording.scenery_text(layout)]
        how.append(wording.assumed_text(self._placements))
        zones = [wording.zone_text(layout, player) for player in PLAYERS]
        zones.append(wording.territories_text(layout))
        shelf = [] if self.extras.for_players else self._shelf()
        heights = _small_print([" ".join(wording.feature_heights(layout))], COLUMN)
        return [
            *_titled("Setting up", _small_print(how, COLUMN) if self._placements else [], COLUMN),
            *_titled(f"Fetch from the shelf ({layout.unit})", shelf, COLUMN),
            *_titled("Deployment", _small_print([" ".join(filter(None, zones))], COLUMN), COLUMN),
            *([] if self.extras.for_players else _findings(layout, COLUMN)),
            *_titled("Key", key(layout, COLUMN) + heights, COLUMN),
            *_titled("Rules and notes", _notes(layout, COLUMN), COLUMN),
        ]

    def _shelf(self) -> list[Block]:
        """Each line with the numbers that its pieces have on the map."""
        lines = []
        for what, numbers in wording.shelf_list(self.layout, self._placements):
            [tick] = flow.tick_list([what], COLUMN - _NUMBERS_WIDTH + 4, 1)
            shown = ", ".join(numbers) if len(numbers) <= _MOST_NUMBERS else ""
            where = flow.stacked(flow.paragraph(shown, _NUMBERS_WIDTH - 3, STRONG))
            lines.append(flow.beside(tick.paint, COLUMN - _NUMBERS_WIDTH + 3, where, tick.height))
        return lines


def _titled(title: str, blocks: list[Block], width: float) -> list[Block]:
    return [flow.heading(title, width), *blocks] if blocks else []


def _picture(jpeg: bytes, paper: Paper) -> list[Block]:
    """Too large to share a page, so that it never takes room from the map."""
    if not jpeg:
        return []
    image, room = decoded(jpeg), QSizeF(paper.text_width, paper.text_height * 0.9)
    size = QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    return [Block(size.height(), lambda painter: painter.drawImage(QRectF(QPointF(), size), image))]


def _findings(layout: Layout, width: float) -> list[Block]:
    numbers = {piece.id: number for number, piece in numbered(layout)}
    numbers = {key: numbers[floor.id] for key, floor in layout.floors.items()} | numbers

    def lines(finding: Finding) -> list[Block]:
        where = ""
        if shown := [numbers[each] for each in finding.pieces if each in numbers]:
            where = f"No. {listed(dict.fromkeys(shown))}: "
        if finding.agreed:
            return flow.paragraph(f"{where}{finding.fact}", width)
        return flow.paragraph(f"{finding.severity.title()}. {where}{finding.message}", width)

    findings = registry.check(layout)
    agreed = [line for each in findings if each.agreed for line in lines(each)]
    still_open = [line for each in findings if not each.agreed for line in lines(each)]
    return _titled("Both players agree", agreed, width) + _titled("Still open", still_open, width)


def _notes(layout: Layout, width: float) -> list[Block]:
    alike: dict[str, list[str]] = {}
    for number, piece in numbered(layout):
        stated = Counter(filter(None, (wording.profile_text(layout, part) for part in piece.parts)))
        profiles = (
            f"{text} (each of {count})" if count > 1 else text for text, count in stated.items()
        )
        heights = (wording.height_text(layout, part) for part in piece.parts)
        texts = (*profiles, *heights, wording.contents_text(layout, piece), isolated(piece.notes))
        for text in filter(None, dict.fromkeys(texts)):
            alike.setdefault(f"{isolated(piece.label)}: {text}", []).append(number)
    own = [f"No. {listed(numbers)}, {note}" for note, numbers in alike.items()]
    return _small_print(
        [*map(isolated, game_of(layout).notes), *registry.notes(layout), *own], width
    )


def _log(layout: Layout, width: float) -> list[Block]:
    entries = [
        f"{number}. {entry.with_dice}" for number, entry in enumerate(layout.progress.log, 1)
    ]
    return _small_print(entries, width)


def _small_print(texts: list[str], width: float) -> list[Block]:
    return [line for text in texts if text for line in flow.paragraph(text, width, SMALL)]
