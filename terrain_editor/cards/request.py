"""Reads a card from start to finish, for a command or a program, with nobody to ask."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from terrain_editor.cards.board import list_items, list_tables, make_board, set_table
from terrain_editor.cards.cautions import list_cautions
from terrain_editor.cards.mission import guess_mission
from terrain_editor.cards.picture.frame import find_frames
from terrain_editor.cards.picture.source import Page, open_card_file
from terrain_editor.cards.picture.straightening import Frame
from terrain_editor.cards.reading import CardReading, read_card
from terrain_editor.cards.sorts import Meaning, guess_meaning, list_meanings
from terrain_editor.files.disk import failing_to
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.model import Game, Items, Layout, Points, Table, TerrainError
from terrain_editor.model.base.english import count_text, join_words, slug
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.model.base.geometry import as_points

_NO_TERRAIN = "none"


class CardRequest(NamedTuple):
    """What a user has said about a card. Points are pixels of the picture at its full size."""

    page: int
    corners: Points
    samples: Points
    kinds: Mapping[int, str]
    """What each colour is, by its number."""
    names_table: bool
    names_mission: bool


def trace_file(
    path: Path, bare: Layout, request: CardRequest, remark: Callable[[str], object]
) -> Layout:
    """Returns the empty board `bare` with a card's terrain on it, and remarks on all that is unsure."""
    pages = open_card_file(path)
    page = pages.read_page(request.page)
    with failing_to("read", path):
        tables = (bare.table,) if request.names_table else list_tables(bare)
        advice = f" It has {pages.count} pages, and this is page {request.page}." * (
            pages.count > 1
        )
        frame, *others = _find_frames(page, tables, request.corners, advice)
        reading = _read_frame(page, frame, list_items(bare), request.samples, advice)
        meanings = _choose_meanings(reading, game_of(bare), request.kinds)
    bare = set_table(bare, frame.table)
    if mission := "" if request.names_mission else guess_mission(reading, bare):
        bare = deploy(bare, mission)
    board, doubts = make_board(reading, bare, meanings)
    for other in others:
        corners = np.multiply(other.corners[::2], page.full_size.width() / page.image.width())
        remark(
            f"There is another card, with the corners {','.join(f'{at:.0f}' for at in corners.flat)}."
        )
    cautions = list_cautions(
        reading, bare, request.names_table, request.names_mission or bool(mission)
    )
    for text in (*cautions, *_describe_guesses(reading, meanings, request)):
        remark(text)
    for piece in (piece for piece in board.terrain if piece.id in doubts):
        x, y = piece.centre
        remark(
            f"Doubtful: {piece.label} ({piece.id}) at {x:.1f}, {y:.1f} in, as {doubts[piece.id]}."
        )
    return board


def _find_frames(
    page: Page, tables: tuple[Table, ...], corners: Points, advice: str
) -> list[Frame]:
    """Returns the frame with the user's corners, or else those on the page. It raises if there is none."""
    if corners:
        frame = Frame.from_corners(_to_pixels(page, corners), tables)
        if not frame.has_proportions():
            raise TerrainError(f"Those corners do not have the proportions of {_name(tables)}.")
        return [frame]
    if not (frames := find_frames(page.image, tables)):
        raise TerrainError(
            f"It shows no frame with the proportions of {_name(tables)}. "
            f"If it is a layout card, give its game, its table or its corners.{advice}"
        )
    return frames


def _read_frame(
    page: Page, frame: Frame, items: Items, samples: Points, advice: str
) -> CardReading:
    """Reads the pieces of the sampled colours, or else all, if they look like a card's."""
    reading = read_card(page.image, frame, items)
    if samples:
        return reading.keep_colours_at(list(map(frame.to_table, _to_pixels(page, samples))))
    if not reading.is_plausible:
        raise TerrainError(
            "It does not look like a layout card, with clear pieces on a bare table. "
            f"If it is one, give its game, its corners, or a sample of each colour of piece.{advice}"
        )
    return reading


def _name(tables: tuple[Table, ...]) -> str:
    return f"a table of {join_words((table.label for table in tables), 'or')}"


def _to_pixels(page: Page, points: Points) -> Points:
    """Converts points of the picture at its full size to the pixels that were kept of it."""
    full = (page.full_size.width(), page.full_size.height())
    for x, y in points:
        if not (0 <= x <= full[0] and 0 <= y <= full[1]):
            raise TerrainError(
                f"{x:g},{y:g} is not in the picture, which is {full[0]}×{full[1]} pixels."
            )
    return as_points(np.divide(points, full) * (page.image.width(), page.image.height()))


def _choose_meanings(
    reading: CardReading, game: Game, kinds: Mapping[int, str]
) -> list[Meaning | None]:
    """Returns what each colour is: what the user has said, or else a guess."""
    offered: dict[str, Meaning | None] = {}
    for meaning in list_meanings(game):
        offered.setdefault(meaning.category or meaning.kind, meaning)
    offered[_NO_TERRAIN] = None
    meanings = [guess_meaning(sort, game) for sort in reading.sorts]
    for number, word in kinds.items():
        if not 1 <= number <= len(meanings):
            colours = count_text(len(meanings), "colour")
            raise TerrainError(f"It has {colours} to name, so no colour {number}.")
        if slug(word) not in offered:
            raise unknown_name_error("kind", word, offered)
        meanings[number - 1] = offered[slug(word)]
    return meanings


def _describe_guesses(
    reading: CardReading, meanings: list[Meaning | None], request: CardRequest
) -> Iterator[str]:
    """Yields a sentence about each colour whose kind was guessed."""
    for number, (sort, meaning) in enumerate(zip(reading.sorts, meanings, strict=True), 1):
        if meaning and number not in request.kinds:
            x, y = sort.members[0].at
            pieces = f"{count_text(len(sort.members), 'piece')}, as at {x:.0f}, {y:.0f} in"
            yield f"Colour {number} ({sort.colour}; {pieces}) is a guess: {meaning.kind}."
