"""Writes an event: its front, each round's maps, and the links that lead to them.

Every address that a person may come by is also the id of an element, so that it works with no script.
"""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from terrain_editor.editing import battle
from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.model import Event
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.sheets.content.moves.changeover import Changeover, follow_changeovers
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.event.room_sheet import room_sheet_content
from terrain_editor.sheets.phone_page.board import key_of, write_sheet
from terrain_editor.sheets.phone_page.markup import Content, fold, optional, tag, two_lines
from terrain_editor.sheets.phone_page.pieces import gather_kits
from terrain_editor.sheets.phone_page.warhammer_40k import ask_dispositions, write_published_layouts
from terrain_editor.sheets.wording import join_facts

_IF_LINKS_FAIL = (
    "If a link does nothing, scroll down: every map is on this page, and opens at a tap."
)


def write_event(event: Event, progress: Callable[[float], None]) -> Iterator[Content]:
    """Yields the body of an event's page, and reports `progress` from 0 to 1."""
    rounds = [
        [] if round_.letters else list_room_maps(event, index)
        for index, round_ in enumerate(event.rounds)
    ]
    letters = "".join(sorted({letter for round_ in event.rounds for letter in round_.letters}))
    steps, done = sum(map(len, rounds)) + len(letters), 0
    yield _write_front(event)
    for index, changeovers in enumerate(follow_changeovers(event)):
        boards = []
        for room_map in rounds[index]:
            progress(done / steps)
            leading = [one for one in changeovers if one.after.where == room_map.where]
            boards.append(_write_map(event, room_map, leading))
            done += 1
        yield _write_round(event, index, boards)
    for letter in letters:
        progress(done / steps)
        yield write_published_layouts(event, letter)
        done += 1
    yield _write_tables(event)


def _write_front(event: Event) -> Element:
    """Returns the event's name and the organiser's details, over a link to each round and table."""
    details = event.details
    logo = tag("img.logo", src=f"data:image/jpeg;base64,{details.logo}", alt="")
    when = join_facts(*map(isolate_right_to_left, (details.date, details.place)))
    rounds = (
        tag("a", _name_round(event, index), href=f"#round={index + 1}")
        for index in range(len(event.rounds))
    )
    numbers = sorted(table.number for table in event.tables)
    tables = (tag("a", str(number), href=f"#table={number}") for number in numbers)
    return tag(
        "div",
        tag(
            "header",
            logo if details.logo else None,
            tag("div", tag("h1", event.name, dir="auto"), tag("p", when) if when else None),
        ),
        optional("p.words", details.words),
        tag("p.hint", _IF_LINKS_FAIL),
        tag("h2", "Rounds"),
        tag("nav.links", rounds, id="rounds"),
        tag("h2", "Find your table"),
        tag("nav.numbers", tables, id="tables"),
        id="front",
    )


def _name_round(event: Event, index: int) -> Element:
    """Returns the number and time of the round at `index`, over what is played in it."""
    round_, title = event.rounds[index], contents.describe_round(event, index)
    names = title.split(" · ")
    if (mission := " ".join(round_.mission.split())) not in title and "…" in title:
        # A title has room for only the start of a long mission.
        names = [isolate_right_to_left(mission), *(name for name in names if "…" not in name)]
    return two_lines(join_facts(f"Round {index + 1}", isolate_right_to_left(round_.time)), *names)


def _write_round(event: Event, index: int, boards: list[Element]) -> Element:
    """Returns a round's heading over its boards, or over the question that chooses a layout."""
    question: Content = None
    if letters := event.rounds[index].letters:
        anchors = (tag("a", id=_address(table.number, index)) for table in event.tables)
        question = anchors, ask_dispositions(letters, f"round-{index + 1}")
    heading = tag("h2", _name_round(event, index))
    return tag("section.round", heading, question, boards, id=f"round={index + 1}")


def _write_map(event: Event, room_map: RoomMap, changeovers: list[Changeover]) -> Element:
    """Returns a fold that holds one map, and an anchor for each of the tables that follow it."""
    content = changeovers[0].sheet if changeovers else room_sheet_content(event, room_map)
    anchors = []
    for build in room_map.builds:
        key = key_of(battle.before_battle(build.board.layout.without_armies))
        addresses = (_address(table.number, room_map.round) for table in build.tables)
        anchors += [tag("a", id=address, data_key=key) for address in addresses]
    is_whole_room = len(room_map.tables) == len(event.tables) > 1
    group = f"{room_map.round}-{room_map.tables[0].number}"
    where = contents.ALL_TABLES if is_whole_room else room_map.where
    name = contents.title_map(event, room_map).text
    return fold(
        "board",
        (anchors, two_lines(f"{where}: map and set-up", "" if is_whole_room else name)),
        write_sheet(content, group, gather_kits(content, room_map), changeovers),
        data_key=key_of(content.map.layout),
    )


def _write_tables(event: Event) -> Element:
    """Returns a line for each table with a link to each of its rounds. A card's code leads here."""
    lines = (
        tag(
            "nav.numbers",
            tag("b", f"Table {table.number}"),
            (
                tag("a", str(index + 1), href=f"#{_address(table.number, index)}")
                for index in range(len(event.rounds))
            ),
            id=f"table={table.number}",
        )
        for table in sorted(event.tables, key=lambda table: table.number)
    )
    return tag("section", tag("h2", "Which round?"), lines, id="by-table")


def _address(number: int, index: int) -> str:
    """Returns what follows the `#` in the address of a table in the round at `index`."""
    return f"table={number}&round={index + 1}"
