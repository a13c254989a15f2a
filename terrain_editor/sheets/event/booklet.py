"""The players' booklet: a cover, the schedule, and each round's mission and map."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.files.exchange.warhammer_40k.published import (
    PublishedEntry,
    entries_with_letters,
)
from terrain_editor.model import Event, Kind, Layout, Piece
from terrain_editor.model.base.english import count_text, isolate_right_to_left, join_words
from terrain_editor.model.base.work import allow_cancel, counted
from terrain_editor.sheets.book import map_pages, style
from terrain_editor.sheets.book.binding import bind_book, book_section, pages_text
from terrain_editor.sheets.book.cover import Cover
from terrain_editor.sheets.book.listing import typeset_listing
from terrain_editor.sheets.book.map_pages import MOST_SMALL_MAPS
from terrain_editor.sheets.content import chapters
from terrain_editor.sheets.content.entries import Chapter
from terrain_editor.sheets.content.mission.chapter import write_mission_chapter
from terrain_editor.sheets.content.sheet import MapContent, map_content, sheet_content
from terrain_editor.sheets.content.titles import make_title, mission_name, own_title
from terrain_editor.sheets.event import contents, schedule
from terrain_editor.sheets.event.room_board import room_layout, with_all_terrain
from terrain_editor.sheets.event.room_sheet import room_sheet_content
from terrain_editor.sheets.event.warhammer_40k import layout_to_print
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.measurements import measure_placements
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.wording import describe_game, join_facts

_NORTH = "North is at the top"
_KIND = "Players' booklet"


def booklet_sections(event: Event, rounds: Sequence[int], paper: Paper) -> Iterator[Section]:
    """Yields the booklet for the rounds at these indices, with its own page numbers."""
    set_rounds = [index for index in rounds if not event.rounds[index].letters]
    letters = "".join(event.rounds[index].letters for index in rounds)
    choices = entries_with_letters(letters) if letters else []
    width, first = paper.text_width, room_layout(list_room_maps(event, rounds[0])[0])
    facts = join_facts(contents.describe_event(event), count_text(len(event.rounds), "round"))

    def make_parts() -> list[list[Section]]:
        return [
            *(_RoundPages(event, index, paper).make_sections() for index in set_rounds),
            *([_typeset_choice(event, rounds, choice, paper)] for choice in counted(choices)),
        ]

    def make_contents(pages: Sequence[range], room: float) -> list[PageBlock]:
        of_rounds = dict(zip(set_rounds, map(pages_text, pages), strict=False))
        of_choices = dict(zip(choices, (own[0] for own in pages[len(set_rounds) :]), strict=True))
        when = map(isolate_right_to_left, (event.details.date, event.details.place))
        name = isolate_right_to_left(event.name)
        head = style.page_head(name, "Schedule", join_facts(*when) or facts, width)
        table = schedule.typeset_index(of_choices, width)
        rows = [
            replace(schedule.list_round(event, index), page=of_rounds.get(index, "See the index"))
            for index in rounds
        ]
        return [head, *typeset_listing(rows, width, room - head.height - table.height), table]

    cover = Cover(_KIND, event.name, facts, first, event.details)
    return bind_book(cover, make_contents, make_parts, paper)


class _RoundPages:
    """Lays out one round of the booklet."""

    def __init__(self, event: Event, index: int, paper: Paper) -> None:
        self._event, self._index, self._paper = event, index, paper
        self._title = contents.title_rounds(event)[index]

    def make_sections(self) -> list[Section]:
        """Returns a page for the round's map, or for its mission, and any more for other tables' maps.

        A map that most of the room plays has the page. Many different maps are drawn small.
        """
        maps = list_room_maps(self._event, self._index)
        room, *others = maps
        if len(maps) <= 2 or len({mission_name(one.layout) for one in maps}) > 1:
            return list(map(self._typeset_whole_map, maps))
        if 2 * len(room.tables) > len(self._event.tables):
            return [self._typeset_whole_map(room), *self._typeset_small_maps(others, with_key=True)]
        if len(maps) <= MOST_SMALL_MAPS:
            return [self._typeset_mission(maps, partial(map_pages.small_maps, self._caption(maps)))]
        bare = _show_deployment(maps)
        page = self._typeset_mission(maps, lambda *room: TableMap(bare, *room).block)
        return [page, *self._typeset_small_maps(maps, with_key=False)]

    def _typeset_whole_map(self, room_map: RoomMap) -> Section:
        """Returns the page of one map, with its mission, its readings and its terrain's rules."""
        allow_cancel()
        content = room_sheet_content(self._event, room_map, for_players=True)
        content = replace(content, chapters=chapters.arrange_for_players(content.chapters))
        title = contents.title_map(self._event, room_map)
        is_for_all = len(room_map.tables) == len(self._event.tables)
        detail = join_facts(title.others, describe_game(room_map.layout))
        head = self._typeset_head(title.main, detail, "" if is_for_all else room_map.where)
        blocks = map_pages.typeset_sheet_page(head, content, self._paper)
        return book_section(title.main, blocks, content.credit)

    def _typeset_mission(self, maps: Sequence[RoomMap], picture: map_pages.PictureMaker) -> Section:
        """Returns the page of a mission that is played on many maps, with a key to them all."""
        layout = room_layout(maps[0])
        mission = write_mission_chapter(layout)
        if len({one.layout.table for one in maps}) > 1:
            mission = Chapter(f"{mission.title}, on a {layout.table.label} table", mission.entries)
        written = [
            mission,
            chapters.write_key_chapter(with_all_terrain(layout, maps)),
            chapters.write_notes_chapter(layout.but(pieces=()), for_players=True),
        ]
        detail = join_facts(self._title.others, contents.describe_event(self._event), _NORTH)
        head = self._typeset_head(self._title.main, detail, "The map depends on your table")
        arranged = chapters.arrange_for_players(written)
        blocks = map_pages.typeset_map_page(head, picture, arranged, self._paper)
        return book_section(self._title.main, blocks, layout.credit)

    def _typeset_small_maps(self, maps: Sequence[RoomMap], with_key: bool) -> Iterator[Section]:
        """Yields pages of small maps in the order of their tables, as evenly filled as can be."""
        maps = sorted(maps, key=lambda one: one.tables[0].number)
        count = math.ceil(len(maps) / MOST_SMALL_MAPS)
        for page in range(count):
            some = maps[page * len(maps) // count : (page + 1) * len(maps) // count]
            where = RoomMap(tuple(build for one in some for build in one.builds)).where
            head = self._typeset_head(
                self._title.main, join_facts(self._title.others, _NORTH), where
            )
            grid = partial(map_pages.small_maps, self._caption(some))
            if with_key:
                key = chapters.write_key_chapter(with_all_terrain(some[0].layout, some))
                written = chapters.arrange_for_players([key])
                blocks = map_pages.typeset_map_page(head, grid, written, self._paper)
            else:
                blocks = [
                    head,
                    grid(self._paper.text_width, self._paper.full_height - head.height - 1),
                ]
            yield book_section(self._title.main, blocks, some[0].layout.credit)

    def _caption(self, maps: Sequence[RoomMap]) -> list[tuple[str, Layout]]:
        """Returns each map's tables and any title of its own, with its board, in the tables' order."""
        captioned = []
        for room_map in sorted(maps, key=lambda one: one.tables[0].number):
            title = make_title(own_title(room_map.layout)).main
            caption = join_facts(room_map.where, "" if title in self._title.main else title)
            captioned.append((caption, room_layout(room_map)))
        return captioned

    def _typeset_head(self, title: str, detail: str, where: str) -> PageBlock:
        """Returns the top of one of the round's pages."""
        kicker = join_facts(contents.describe_time(self._event, self._index), where)
        return style.page_head(kicker, title, detail, self._paper.text_width)


def _list_objectives(layout: Layout) -> tuple[Piece, ...]:
    return tuple(layout.of_kind(Kind.OBJECTIVE))


def _show_deployment(maps: Sequence[RoomMap]) -> MapContent:
    """Returns a map of the zones, with the objectives if they lie alike on every table of its size."""
    layout = room_layout(maps[0])
    places = {
        tuple(marker.centre for marker in _list_objectives(one.layout))
        for one in maps
        if one.layout.table == layout.table
    }
    bare = layout.but(pieces=_list_objectives(layout) if len(places) == 1 else ())
    return map_content(bare, measure_placements(bare))


def _typeset_choice(
    event: Event, rounds: Sequence[int], choice: PublishedEntry, paper: Paper
) -> Section:
    """Returns the page of a published layout that the players' dispositions may choose."""
    content = sheet_content(layout_to_print(event, choice.id), for_players=True)
    content = replace(content, chapters=chapters.arrange_for_players(content.chapters))
    played = [str(index + 1) for index in rounds if choice.letter in event.rounds[index].letters]
    kicker = f"{'Rounds' if played[1:] else 'Round'} {join_words(played)}"
    detail = join_facts(choice.deployment, content.summary)
    head = style.page_head(kicker, choice.name, detail, paper.text_width)
    blocks = map_pages.typeset_sheet_page(head, content, paper)
    return book_section(choice.name, blocks, content.credit)
