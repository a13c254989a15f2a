"""The pages from which volunteers build each map, and get from one round's to the next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from terrain_editor.events.room_maps import RoomMap
from terrain_editor.model import Event
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.work import counted
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.content.entries import Chapter, Paragraph
from terrain_editor.sheets.content.moves.changeover import Changeover
from terrain_editor.sheets.content.sheet import SheetContent
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.event.room_sheet import room_sheet_content
from terrain_editor.sheets.pages.changeover import typeset_changeover
from terrain_editor.sheets.pages.setup_sheet import typeset_sheet
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.wording import join_facts


def setup_and_move_sheets(
    event: Event,
    maps: Sequence[RoomMap],
    by_round: Sequence[list[Changeover]],
    wanted: PackContents,
    paper: Paper,
) -> Iterator[Section]:
    """Yields whichever are wanted of these maps' setup sheets and the change-overs into them.

    `by_round` has the whole event's change-overs, if they are wanted, so that a table is told the same
    however much is printed. Where most pieces move or none does, that is one line on another page.
    """
    printed, has_sheets = wanted.tables_of(event), "sheets" in wanted.sections
    into = [
        _narrow(by_round[room_map.round], printed, room_map) if by_round else []
        for room_map in maps
    ]
    guests = {} if has_sheets else _find_pages_for_quiet_rounds(into)
    lodged = {guest for others in guests.values() for guest in others}
    for room_map, changeovers in zip(counted(maps, "Map"), into, strict=True):
        brief = [one for one in changeovers if _is_one_line(one) and one not in lodged]
        if has_sheets or brief:
            asides = [line for one in brief for line in _mention(guests.get(one, ()))]
            content = room_sheet_content(printed, room_map)
            banner = _announce_rebuild(room_map, brief)
            yield typeset_sheet(_with_summaries(content, brief, asides), paper, banner=banner)
        for changeover in changeovers:
            if not _is_one_line(changeover):
                yield _move_sheet(changeover, _mention(guests.get(changeover, ())), paper)


def _narrow(changeovers: list[Changeover], event: Event, room_map: RoomMap) -> list[Changeover]:
    """Returns those of a round's change-overs that lead to a printed map, for its tables alone."""
    numbers = {table.number for table in room_map.tables}
    return [one.narrowed_to(event, room_map) for one in changeovers if numbers & set(one.tables)]


def _is_one_line(changeover: Changeover) -> bool:
    """Tells whether a change-over has no steps to list."""
    return changeover.is_rebuild or changeover.is_unchanged


def _find_pages_for_quiet_rounds(
    into: Sequence[Sequence[Changeover]],
) -> dict[Changeover, list[Changeover]]:
    """Returns, for change-overs that get a page, those in which nothing moves that it tells of too.

    Each goes on the last page before it for the same tables, or else on the first after it.
    """
    every = [one for changeovers in into for one in changeovers]
    hosts = [one for one in every if not one.is_unchanged]
    guests = defaultdict[Changeover, list[Changeover]](list)
    for quiet in (one for one in every if one.is_unchanged):
        index = quiet.after.round
        suitable = (host for host in hosts if set(quiet.tables) <= set(host.tables))
        if host := min(
            suitable,
            key=lambda host: (host.after.round > index, abs(host.after.round - index)),
            default=None,
        ):
            guests[host].append(quiet)
        else:
            hosts.append(quiet)
    return guests


def _mention(others: Sequence[Changeover]) -> list[str]:
    """Returns a line for each of these change-overs, which have no page of their own."""
    return [
        f"For round {one.after.round + 1} ({one.where.lower()}): {one.summary}" for one in others
    ]


def _announce_rebuild(room_map: RoomMap, changeovers: Sequence[Changeover]) -> str:
    """Returns the line over a setup sheet that says which tables are built anew, if any are."""
    numbers = [number for one in changeovers if one.is_rebuild for number in one.tables]
    if not numbers:
        return ""
    which = "the table" if len(numbers) == len(room_map.tables) else tables_text(numbers).lower()
    return f"After round {room_map.round}, clear {which} and build this map from the start."


def _with_summaries(
    content: SheetContent, changeovers: Sequence[Changeover], asides: Sequence[str]
) -> SheetContent:
    """Returns a setup sheet that begins with what these change-overs have to say."""
    if not changeovers:
        return content
    after, tables = changeovers[0].after, defaultdict[str, list[int]](list)
    for changeover in changeovers:
        tables[" ".join((changeover.summary, *changeover.remarks))] += changeover.tables
    lines = (
        text if len(numbers) == len(after.tables) else f"{tables_text(numbers)}: {text}"
        for text, numbers in tables.items()
    )
    entries = [Paragraph(line, is_prominent=True) for line in (*lines, *asides)]
    first = Chapter(f"After round {after.round}", entries)
    return replace(content, chapters=[first, *content.chapters])


def _move_sheet(changeover: Changeover, asides: Sequence[str], paper: Paper) -> Section:
    """Returns the page that lists a change-over's steps, under its map."""
    event, after = changeover.event, changeover.after
    is_whole_map = len(changeover.tables) == len(after.tables)
    where = contents.describe_tables(event, after) if is_whole_map else changeover.where
    title = event.heading(shorten(where, 28), after.round + 1)
    subtitle = join_facts(
        f"Change-over after round {after.round}",
        "" if where == contents.ALL_TABLES or changeover.where in title else changeover.where,
        contents.title_map(event, after).text,
    )
    blocks = typeset_changeover(changeover, asides, paper)
    return Section(title, subtitle, blocks, after.layout.credit)
