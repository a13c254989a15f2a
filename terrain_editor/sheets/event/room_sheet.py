"""The content of the one setup sheet that serves all the tables of a round's map. It needs no Qt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from terrain_editor.editing import battle
from terrain_editor.events.room_maps import MapPlace, RoomMap, list_room_maps
from terrain_editor.library.games import game_of
from terrain_editor.library.likeness import class_of_part
from terrain_editor.library.missions.objectives import without_placed_markers
from terrain_editor.model import Build, Event, Kind, Layout
from terrain_editor.model.base.english import join_words
from terrain_editor.model.event import tables_text
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content import chapters
from terrain_editor.sheets.content.entries import Chapter, Paragraph, paragraphs
from terrain_editor.sheets.content.fetching.shelf import write_shelf_list
from terrain_editor.sheets.content.mission.chapter import write_mission_chapter
from terrain_editor.sheets.content.mission.tokens import list_tokens_to_leave
from terrain_editor.sheets.content.sheet import SheetContent, map_content
from terrain_editor.sheets.event import contents, place_words
from terrain_editor.sheets.event.room_board import (
    is_varied,
    name_as_keyed,
    room_layout,
    with_all_terrain,
)
from terrain_editor.sheets.measurements import (
    Placement,
    SheetKind,
    is_laid_along_a_line,
    measure_placements,
    pack_sheet_kind,
)
from terrain_editor.sheets.tape.spots import spot_at
from terrain_editor.sheets.wording import describe_game, join_facts

MIXED_PLACES = "On your table"
"""The title of the chapter that tells players which tables have which class."""


def room_sheet_content(event: Event, room_map: RoomMap, for_players: bool = False) -> SheetContent:
    """Returns the content of the sheet from which every table that follows a map is built.

    A place whose piece differs between tables goes by its class. A sheet `for_players` says which
    tables have which class, but has nothing to fetch and no findings.
    """
    layout, kind = room_layout(room_map), pack_sheet_kind(room_map.layout)
    is_for_a_room = for_players and len(room_map.tables) > 1
    keyed = with_all_terrain(layout, [room_map], is_for_a_room)
    layout = name_as_keyed(layout, keyed) if is_for_a_room else layout
    varied = {key: place for key, place in room_map.places.items() if is_varied(place)}
    measured = list(_measure_places(layout, varied, kind))
    numbers = {one.piece.id: one.label for one in reversed(measured) if one.piece.id in varied}
    numbers = dict(reversed(numbers.items()))
    instructions = [
        *_name_other_tables(event, room_map),
        *chapters.write_instructions(layout, measured, kind),
        *paragraphs(_describe_centred(measured) if kind == "exact" else ""),
    ]
    if for_players:
        fetched = Chapter(MIXED_PLACES, place_words.list_mixed_places(room_map, numbers))
    else:
        lines = [
            *place_words.list_places(room_map, numbers),
            *write_shelf_list(layout.without_pieces(list(numbers)), measured, kind),
            *list_tokens_to_leave(layout),
        ]
        title = "From your table's kit" if varied else "Fetch from the shelf"
        is_short = len(lines) <= chapters.SHORT_LIST
        fetched = Chapter(f"{title} ({layout.unit})", lines, is_short, is_for_building=True)
    order = [] if for_players else place_words.say_which_goes_where(room_map, numbers)
    which_where = Chapter("Which goes where", order, is_for_building=True)
    mission = write_mission_chapter(layout)
    written = [
        Chapter("Setting up", instructions, is_for_building=True),
        *([mission, fetched] if for_players else [fetched, which_where, mission]),
        *(() if for_players else _gather_findings(room_map)),
        chapters.write_key_chapter(keyed),
        chapters.write_notes_chapter(layout, for_players=True),  # The overview has the rest.
    ]
    where = contents.describe_tables(event, room_map)
    return SheetContent(
        title=event.heading(where, room_map.round + 1),
        summary=join_facts(
            # The title may have had room for only some of the tables' numbers.
            "" if where in (contents.ALL_TABLES, room_map.where) else room_map.where,
            contents.title_map(event, room_map).text,
            describe_game(layout),
        ),
        map=map_content(layout, measured),
        chapters=[chapter for chapter in written if chapter.entries],
        credit=layout.credit,
        kind=kind,
    )


def split_by_table(room_map: RoomMap) -> list[RoomMap]:
    """Returns a map for each table alone, whose sheet has that table's own pieces and boxes."""
    builds = room_map.builds
    return [RoomMap((one._replace(tables=(table,)),)) for one in builds for table in one.tables]


def split_by_classes(room_map: RoomMap) -> list[RoomMap]:
    """Returns a map for each group of tables that have the same class in every place."""
    game, groups = game_of(room_map.layout), defaultdict[tuple[str, ...], list[Build]](list)
    for build in room_map.builds:
        terrain = build.board.layout.terrain
        groups[tuple(class_of_part(game, piece.parts[0]).key for piece in terrain)].append(build)
    return [RoomMap(tuple(builds)) for builds in groups.values()]


def _measure_places(
    layout: Layout, varied: dict[str, MapPlace], kind: SheetKind
) -> Iterator[Placement]:
    """Yields the sheet's readings, which go to the centre of a place whose outline varies."""
    step = layout.units.rough_step if kind == "quick" else layout.units.tape_step
    centred = set()
    for one in measure_placements(layout, kind):
        place, piece = varied.get(one.piece.id), one.piece
        is_laid = piece.kind is not Kind.OBSTACLE and is_laid_along_a_line(piece.parts[0])
        if not place or place.is_same_everywhere or is_laid or one.crates or not one.spots:
            yield one
        elif piece.id not in centred:
            centred.add(piece.id)
            spot = spot_at(layout, "centre", piece.centre).to_nearest(step)
            part = one.part.but(path=(), bends=())
            yield Placement(one.label.rstrip("a"), piece, part, (spot,), is_whole=True)


def _describe_centred(measured: Sequence[Placement]) -> str:
    """Returns how to put down those pieces of an exact sheet that are measured to their centres."""
    numbers = [one.label for one in measured if one.is_whole]
    which = "every piece" if all(one.is_whole for one in measured if one.piece.is_terrain) else ""
    return (
        f"Sizes differ from table to table, so for {which or f'No. {join_words(numbers)}'}, "
        "put the piece's centre on the dot and turn it as drawn."
    ) * bool(numbers)


def _name_other_tables(event: Event, room_map: RoomMap) -> list[Paragraph]:
    """Returns a line that names the tables that cannot follow the room's map, if this is that map."""
    if not event.rounds[room_map.round].is_shared:
        return []
    room, *others = list_room_maps(event, room_map.round)
    numbers = [table.number for other in others for table in other.tables]
    if not numbers or room.where != room_map.where:
        return []
    own = "have their own" if numbers[1:] else "has its own"
    return [Paragraph(f"{tables_text(numbers)} cannot follow this map, and {own}.", True)]


def _gather_findings(room_map: RoomMap) -> list[Chapter]:
    """Returns the findings on all of a map's boards. One that is not on all names its tables."""
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for build in room_map.builds:
        layout = battle.before_battle(build.board.layout.without_armies)
        for chapter in chapters.write_finding_chapters(layout, _list_findings(layout)):
            for text in dict.fromkeys(entry.text for entry in chapter.entries):
                found[chapter.title][text] += (table.number for table in build.tables)

    def write(text: str, numbers: list[int]) -> Paragraph:
        is_on_all = len(numbers) == len(room_map.tables)
        return Paragraph(text if is_on_all else f"{tables_text(numbers)}: {text}", is_on_all)

    return [
        Chapter(title, [write(*line) for line in lines.items()]) for title, lines in found.items()
    ]


def _list_findings(layout: Layout) -> list[Finding]:
    """Returns a board's errors and agreements, but none on the players' markers or an owned piece's size.

    Advice is left out, since it is for whoever designs the map.
    """
    tokens = {piece.id for piece in layout.pieces}
    tokens -= {piece.id for piece in without_placed_markers(layout).pieces}
    owned = {piece.id for piece in layout.pieces if piece.is_owned}
    return [
        finding
        for finding in registry.check(layout)
        if (finding.is_open_error or finding.agreed)
        and tokens.isdisjoint(finding.pieces)
        and not (finding.agreed and finding.rule == "size" and owned.issuperset(finding.pieces))
    ]
