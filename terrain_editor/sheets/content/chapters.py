"""The text of a setup sheet, chapter by chapter."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from terrain_editor.files.exchange.warhammer_40k.areas import with_warnings_for_players
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.parts.details import has_assumed_walls
from terrain_editor.library.scenery import LOOKS, sort_of
from terrain_editor.model import Kind, Layout, Part
from terrain_editor.model.base.english import count_text, isolate_right_to_left, join_words
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content.entries import Chapter, Paragraph, SignKey, paragraphs
from terrain_editor.sheets.content.fetching.shelf import count_usual_sections, write_shelf_list
from terrain_editor.sheets.content.fetching.sizes import round_size_text
from terrain_editor.sheets.content.key import describe_feature_heights, write_key
from terrain_editor.sheets.content.mission.chapter import explain_marks, write_mission_chapter
from terrain_editor.sheets.content.mission.tokens import list_tokens_to_leave
from terrain_editor.sheets.content.piece_notes import describe_pieces
from terrain_editor.sheets.measurements import Placement, SheetKind, number_pieces
from terrain_editor.sheets.wording import explain_corner

_KEY = "Key"
_ALONG_THE_LINES = "Measure along each red line, from the table's edge to the dot."
_TO_THE_DOTS = "Keep the tape square to the edge, and measure to the dot."
_SWING = "Where a piece has a triangle too, hold the dot still and swing the piece until that reads right."
_BY_THE_MIDDLE = "Put the middle of each piece on its red dot, and turn it by eye to match the map."
_FROM_THE_EDGES = "The numbers are from the table's edges."
_NEAR_ENOUGH = "Near enough is good enough."
_EXACT_OBJECTIVES = "Only the objectives on the map must be exact."
_THROUGH_DOTS = "Lay whatever has a row of dots, such as a river, from dot to dot."
UNIT_NAMES = {"in": "inches", "cm": "centimetres", "H": "H"}
SHORT_LIST = 24  # Lines. A longer list of what to fetch may run on elsewhere.


def write_chapters(
    layout: Layout, measured: Sequence[Placement], kind: SheetKind, for_players: bool
) -> list[Chapter]:
    """Returns those chapters of a board's sheet that have something to say, most needed first."""
    chapters = [
        Chapter("Setting up", write_instructions(layout, measured, kind), is_for_building=True),
        *(() if for_players else [write_shelf_chapter(layout, measured, kind)]),
        write_mission_chapter(layout),
        *(() if for_players else write_finding_chapters(layout, registry.check(layout))),
        write_key_chapter(layout),
        write_notes_chapter(layout, for_players),
    ]
    return [chapter for chapter in chapters if chapter.entries]


def arrange_for_players(chapters: Sequence[Chapter]) -> list[Chapter]:
    """Returns the chapters in the order in which a player wants them: the game first, the building last.

    The key loses its rows of outlines, where they only name its classes again.
    """

    def shorten_key(key: Chapter) -> Chapter:
        entries = [one for one in key.entries if not (isinstance(one, SignKey) and one.is_repeat)]
        return replace(key, title="Terrain", entries=entries)

    named = (shorten_key(one) if one.title == _KEY else one for one in chapters)
    return sorted((one for one in named if one.entries), key=lambda one: one.is_for_building)


def write_shelf_chapter(layout: Layout, measured: Sequence[Placement], kind: SheetKind) -> Chapter:
    """Returns the chapter of what to fetch."""
    shelf = [*write_shelf_list(layout, measured, kind), *list_tokens_to_leave(layout)]
    title = f"Fetch from the shelf ({layout.unit})"
    return Chapter(title, shelf, len(shelf) <= SHORT_LIST, is_for_building=True)


def write_finding_chapters(layout: Layout, findings: Sequence[Finding]) -> tuple[Chapter, Chapter]:
    """Returns a chapter of the findings that the players have agreed to, and one of the others."""
    agreed = [finding for finding in findings if finding.agreed]
    still_open = [finding for finding in findings if not finding.agreed]
    return (
        Chapter("Both players agree", _write_findings(layout, agreed)),
        Chapter("Still open", _write_findings(layout, still_open)),
    )


def write_key_chapter(layout: Layout) -> Chapter:
    """Returns the chapter that explains all the terrain and the marks on a board."""
    heights = paragraphs(describe_feature_heights(layout))
    key = [*write_key(layout), *explain_marks(layout), *heights]
    return Chapter(_KEY, key, is_kept_together=True)


def write_notes_chapter(layout: Layout, for_players: bool) -> Chapter:
    """Returns the chapter of the game's notes, the rules' notes and those on single pieces.

    One `for_players` leaves doubts about the game's data to the organiser.
    """
    game = game_of(layout)
    notes = game.notes if for_players else (*game.notes, *game.caveats)
    rules = [*map(isolate_right_to_left, notes), *registry.list_notes(layout)]
    if for_players:
        layout = layout.but(pieces=tuple(map(with_warnings_for_players, layout.pieces)))
    return Chapter("Rules and notes", paragraphs(*rules, *describe_pieces(layout)))


def log_chapter(layout: Layout) -> Chapter:
    """Returns a chapter of every roll and choice that made the board. It is printed on request."""
    lines = (
        f"{number}. {entry.text_with_dice}" for number, entry in enumerate(layout.progress.log, 1)
    )
    return Chapter("How it was rolled", paragraphs(*lines))


def write_instructions(
    layout: Layout, measured: Sequence[Placement], kind: SheetKind
) -> list[Paragraph]:
    """Returns how to use the readings, and what else a builder must know; nothing for a bare table."""
    if not measured:
        return []
    return paragraphs(
        f"{_say_how_to_measure(layout, kind)} Lengths are in {UNIT_NAMES[layout.unit]}.",
        _EXACT_OBJECTIVES * (kind == "quick" and bool(layout.of_kind(Kind.OBJECTIVE))),
        _THROUGH_DOTS * any(len(placement.spots) > 1 for placement in measured),
        _describe_walls(measured),
        _describe_unmeasured(measured),
        " ".join(_describe_joins(layout, measured)),
        _describe_scenery(layout),
        _describe_assumed_walls(measured),
    )


def _say_how_to_measure(layout: Layout, kind: SheetKind) -> str:
    """Returns the sentences on where the tape is hooked, and what it is taken to."""
    corner = explain_corner(layout)
    if kind == "quick":
        return f"{_BY_THE_MIDDLE} {corner or _FROM_THE_EDGES} {_NEAR_ENOUGH}"
    return f"{corner} {_TO_THE_DOTS} {_SWING}" if corner else f"{_ALONG_THE_LINES} {_SWING}"


def _describe_walls(measured: Sequence[Placement]) -> str:
    """Returns what a quick sheet must say of walls, whose dots are not at their middles."""
    whole = [placement for placement in measured if placement.is_whole and not placement.crates]
    walled = (one for one in whole if one.piece.kind in BUILT)
    has_yards = any(
        part.kind is Kind.OBSTACLE and not part.attached
        for one in walled
        for part in one.piece.parts
    )
    has_bends = any(
        one.piece.kind is Kind.OBSTACLE and spot.what == "corner"
        for one in whole
        for spot in one.spots
    )
    sentences = ("A bent wall's dot is its corner.",) * has_bends + (
        "Walls beside a house go by eye.",
    ) * has_yards
    return " ".join(sentences)


def _describe_unmeasured(measured: Sequence[Placement]) -> str:
    """Returns a sentence that numbers the things that have no readings, or nothing if all do."""
    numbers = [placement.label for placement in measured if not placement.spots]
    return f"Put No. {join_words(numbers)} down by eye." if numbers else ""


def _describe_joins(layout: Layout, measured: Sequence[Placement]) -> Iterator[str]:
    """Yields a sentence for each set of pieces that are joined into one area."""
    labels = {placement.piece.id: placement.label for placement in measured if placement.part.area}
    for area in layout.areas:
        numbers = [labels[piece.id] for piece in area.pieces if piece.id in labels]
        if len(numbers) > 1:
            objective = ", and one objective" if area.role else ""
            yield f"No. {join_words(numbers)} are one area{objective}."


def _describe_scenery(layout: Layout) -> str:
    """Returns a sentence that lists the sorts of scenery on the board, or nothing if it has none."""
    scenery = [piece.parts[0] for piece in layout.of_kind(Kind.DECORATION)]
    counts = Counter(map(sort_of, scenery))
    counted = {"road": _count_roads(layout, scenery), "field": count_text(counts["field"], "field")}
    words = [counted.get(sort, sort) for sort in LOOKS if counts[sort]]
    return f"Scenery, by eye: {join_words(words)}. It has no effect on the game." if words else ""


def _count_roads(layout: Layout, scenery: list[Part]) -> str:
    """Returns how many roads are scenery, and how many usual sections lay those that are not owned."""
    roads = [part for part in scenery if sort_of(part) == "road"]
    laid = [
        count_usual_sections(road, layout.units) for road in roads if road.path and not road.item
    ]
    if not laid:
        return count_text(len(roads), "road")
    sections = count_text(sum(count for count, _ in laid), "section")
    length = round_size_text(laid[0][1], layout.units)
    return f"{count_text(len(roads), 'road')} ({sections} of {length})"


def _describe_assumed_walls(measured: Sequence[Placement]) -> str:
    """Returns a sentence that numbers the pieces whose walls are a guess, or nothing if none are."""
    numbers = [placement.label for placement in measured if has_assumed_walls(placement.piece)]
    if not numbers:
        return ""
    return f"The walls drawn on No. {join_words(numbers)} are assumed; yours may differ."


def _write_findings(layout: Layout, findings: Sequence[Finding]) -> list[Paragraph]:
    """Returns a paragraph for each finding, which calls its pieces by their numbers on the map."""
    numbers = {piece.id: number for number, piece in number_pieces(layout)}
    for piece_id, floor in layout.floors.items():  # A wall or a crate goes by its enclosure.
        numbers.setdefault(piece_id, numbers[floor.id])

    def describe(finding: Finding) -> str:
        shown = dict.fromkeys(numbers[piece] for piece in finding.pieces if piece in numbers)
        where = f"No. {join_words(shown)}: " if shown else ""
        if finding.agreed:
            return f"{where}{finding.fact}"
        return f"{finding.severity.title()}. {where}{finding.message}"

    return [Paragraph(describe(finding), is_prominent=True) for finding in findings]
