"""Each round's maps as pictures to post in a chat: which there are, and what their files are called."""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from terrain_editor.drawing.images.pictures import ensure_qt
from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.files.exchange.warhammer_40k.published import (
    entries_with_letters,
)
from terrain_editor.files.picture_folder import StampedPicture, check_picture_names, write_pictures
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.model import Event
from terrain_editor.model.base.english import (
    count_text,
    isolate_right_to_left,
    join_words,
    shorten,
    slug,
)
from terrain_editor.sheets.content.sheet import SheetContent, sheet_content
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.event.contents import ALL_TABLES, PackContents
from terrain_editor.sheets.event.room_sheet import room_sheet_content
from terrain_editor.sheets.event.warhammer_40k import layout_to_print
from terrain_editor.sheets.pages.chat_picture import PictureHeading, chat_picture
from terrain_editor.sheets.paper.printing import png_bytes
from terrain_editor.sheets.wording import join_facts

_MOST_TABLES_IN_A_NAME = 4


class RoundPicture(NamedTuple):
    """One picture that is yet to be drawn."""

    file_name: str
    round: int
    """The index of its round."""
    heading: PictureHeading
    make_content: Callable[[], SheetContent]


def draw_round_pictures(
    event: Event, folder: Path, wanted: PackContents, report: Callable[[float], None]
) -> dict[str, StampedPicture]:
    """Returns a picture of each wanted map by its file's name, or refuses if `folder` cannot take one."""
    planned = list(list_round_pictures(event, wanted))
    check_picture_names(folder, [picture.file_name for picture in planned])
    ensure_qt()
    subjects = _digest_rounds(event)
    drawn: dict[str, StampedPicture] = {}
    for name, index, heading, make_content in planned:
        png = png_bytes(chat_picture(heading, make_content()))
        drawn[name] = StampedPicture(png, subjects[index])
        report(len(drawn) / len(planned))
    return drawn


def write_round_pictures(event: Event, folder: Path, drawn: dict[str, StampedPicture]) -> str:
    """Writes an event's pictures into `folder`, and returns a sentence or two on what it did."""
    removed = write_pictures(folder, drawn, _digest_rounds(event))
    told = f"Saved {count_text(len(drawn), 'picture')} in {folder}."
    if removed:
        told += f" Removed {count_text(len(removed), 'earlier picture')}, now out of date."
    return told


def list_round_pictures(event: Event, wanted: PackContents) -> Iterator[RoundPicture]:
    """Yields a picture for each map of the wanted rounds and tables, and each that players may choose."""
    shown = wanted.tables_of(event)
    for index in wanted.rounds_of(event):
        stem = f"round-{_pad(index + 1, len(event.rounds))}"
        if event.rounds[index].letters:
            yield from _list_choices(event, index, stem)
            continue
        for place, room_map in enumerate(list_room_maps(shown, index)):
            count = len(room_map.tables)
            is_rooms = count == len(event.tables) or (
                event.rounds[index].is_shared and not place and count > 1
            )
            name = stem if is_rooms else f"{stem}-{_name_tables(event, room_map)}"
            where = ALL_TABLES if count == len(event.tables) > 1 else room_map.where
            heading = _write_heading(event, index, contents.title_map(event, room_map).text, where)
            make = partial(room_sheet_content, shown, room_map, for_players=True)
            yield RoundPicture(f"{name}.png", index, heading, make)


def _list_choices(event: Event, index: int, stem: str) -> Iterator[RoundPicture]:
    """Yields a picture for each published layout that players may choose in the round at `index`."""
    round_ = event.rounds[index]

    def make_content(layout_id: str) -> SheetContent:
        return sheet_content(layout_to_print(event, layout_id), for_players=True)

    for entry in entries_with_letters(round_.letters):
        title = join_facts(isolate_right_to_left(shorten(round_.mission, 60)), entry.name)
        where = f"Any table whose dispositions are {join_words(entry.dispositions)}"
        heading = _write_heading(event, index, title, where)
        name = f"{stem}-{slug(entry.name)}.png"
        yield RoundPicture(name, index, heading, partial(make_content, entry.id))


def _write_heading(event: Event, index: int, title: str, where: str) -> PictureHeading:
    """Returns the lines over a map of the round at `index` that has this title and these tables."""
    own_words = (event.name, event.details.date, event.rounds[index].time)
    name, date, time = (isolate_right_to_left(shorten(words, 70)) for words in own_words)
    return PictureHeading(
        join_facts(name, date),
        join_facts(f"Round {index + 1}", title),
        join_facts(where, time),
        event.details.logo,
    )


def _name_tables(event: Event, room_map: RoomMap) -> str:
    """Returns the part of a file's name that tells a map's tables, such as `table-05`."""
    highest = max(table.number for table in event.tables)
    numbers = [_pad(table.number, highest) for table in room_map.tables]
    more = "-and-more" * (len(numbers) > _MOST_TABLES_IN_A_NAME)
    return f"table-{'-'.join(numbers[:_MOST_TABLES_IN_A_NAME])}{more}"


def _pad(number: int, highest: int) -> str:
    """Returns a number with as many digits as the highest, so that names sort in order."""
    return str(number).zfill(len(str(highest)))


def _digest_rounds(event: Event) -> list[str]:
    """Returns, for each round, what changes whenever its pictures would."""
    digests = []
    for index, round_ in enumerate(event.rounds):
        number = _pad(index + 1, len(event.rounds))
        digest = sha256(
            repr((event.name, event.details.date, event.details.logo, number, round_)).encode()
        )
        for build in event.builds(index):
            digest.update(build.where.encode() + layout_to_bytes(build.board.layout.without_armies))
        digests.append(digest.hexdigest())
    return digests
