"""What a room's sheet says of the places whose pieces differ from table to table.

`numbers` gives each such place's number on the map, by its piece's id.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import permutations

from terrain_editor.events.room_maps import MapPlace, RoomMap
from terrain_editor.library.games import game_of
from terrain_editor.library.likeness import class_of_part
from terrain_editor.model import Game, Kind, Layout, Part, Piece
from terrain_editor.model.base.english import isolate_right_to_left, join_words, shorten
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.content.entries import Paragraph, ShelfLine, paragraphs
from terrain_editor.sheets.wording import measure_sides, sides_text

FEW_PIECES = 4
"""Up to so many different pieces are named one by one."""
_Ranking = set[tuple[str, str]]
"""Pairs of places' numbers, of which the first has the larger piece."""
_HOW = "Put your pieces of each class down in this order, from the longest to the shortest."
_NAMED = "Leave out those that the list names."
_TIES = "Of two as long, the broader goes first, or else the taller."


def name_place(game: Game, place: MapPlace) -> str:
    """Returns what stands in a place, such as `Ruin or wood` or `Forest (wood or ruin)`."""
    if len(place.tables_by_class) == 1:
        return name_class(game, [piece.parts[0] for piece, *_ in place.fillings])
    first, *others = sorted(place.tables_by_class)
    return join_words(
        [first, *(name.lower() if name[1:].islower() else name for name in others)], "or"
    )


def name_class(game: Game, parts: Sequence[Part]) -> str:
    """Returns the class of some parts, with their kinds if its name alone would mislead."""
    name, kinds = class_of_part(game, parts[0]).name, {part.kind for part in parts}
    if not any(passes_for_another_kind(game, part) for part in parts):
        return name
    return f"{name} ({join_words([kind for kind in Kind if kind in kinds], 'or')})"


def passes_for_another_kind(game: Game, part: Part) -> bool:
    """Tells whether a part is in a class of woods or of hills though it is none, as a ruin may be."""
    category = game.terrain.get(class_of_part(game, part).key)
    usual = category.kinds[0] if category and category.kinds else part.kind
    return usual is not part.kind and usual in (Kind.WOOD, Kind.HILL)


def list_places(room_map: RoomMap, numbers: dict[str, str]) -> list[ShelfLine]:
    """Returns which piece each table has in each place or, if they are many, their class and sizes.

    Places of which all that is the same share a line.
    """
    game, lines = game_of(room_map.layout), defaultdict[tuple[str, ...], list[str]](list)
    named = _name_pieces(room_map, numbers)
    for piece_id, number in numbers.items():
        if pieces := named.get(piece_id):
            lines[pieces].append(number)
            continue
        place = room_map.places[piece_id]
        name = isolate_right_to_left(shorten(name_place(game, place), 60))
        about = f"{name}, {_describe_sizes(room_map, piece_id)}"
        lines[(". ".join(filter(None, (about, _say_who_has_which(place)))),)].append(number)

    def write(texts: tuple[str, ...], alike: list[str]) -> ShelfLine:
        count = f"{len(alike)} × " * (len(alike) > 1 or len(texts) == 1)
        return ShelfLine("; ".join(count + text for text in texts), tuple(alike))

    return [write(*line) for line in lines.items()]


def list_mixed_places(room_map: RoomMap, numbers: dict[str, str]) -> list[Paragraph]:
    """Returns which tables have which class, for the places that take more than one."""
    lines = defaultdict[str, list[str]](list)
    for piece_id, number in numbers.items():
        if who := _say_who_has_which(room_map.places[piece_id]):
            lines[who].append(number)
    return paragraphs(*(f"No. {join_words(alike)}. {who}" for who, alike in lines.items()))


def say_which_goes_where(room_map: RoomMap, numbers: dict[str, str]) -> list[Paragraph]:
    """Returns the order of size in which each class fills its places, if any table has a choice.

    A place whose pieces the list names needs none.
    """
    listed = _name_pieces(room_map, numbers)
    numbers = {piece_id: number for piece_id, number in numbers.items() if piece_id not in listed}
    rankings = defaultdict[str, list[tuple[_Ranking, list[int]]]](list)
    has_ties = False
    for build in room_map.builds:
        layout = build.board.layout
        for name, sizes in _measure_by_class(layout, numbers).items():
            pairs = {(a, b) for a, b in permutations(sizes, 2) if sizes[a] > sizes[b]}
            has_ties |= any(sizes[a][0] == sizes[b][0] for a, b in pairs)
            if pairs:
                _join_ranking(rankings[name], pairs, [table.number for table in build.tables])
    lines = []
    for name, groups in sorted(rankings.items()):
        places = [
            number
            for piece_id, number in numbers.items()
            if name in room_map.places[piece_id].tables_by_class
        ]
        orders = (
            f"No. {', '.join(_put_in_order(places, pairs))}"
            + f" on {tables_text(tables).lower()}" * (len(groups) > 1)
            for pairs, tables in groups
        )
        lines.append(f"{isolate_right_to_left(shorten(name))}: {'; '.join(orders)}.")
    named = (place for piece_id, place in room_map.places.items() if piece_id not in numbers)
    has_named = any(rankings.keys() & place.tables_by_class.keys() for place in named)
    how = " ".join(filter(None, (_HOW, _TIES * has_ties, _NAMED * has_named)))
    return paragraphs(how, *lines) if lines else []


def _name_pieces(room_map: RoomMap, numbers: dict[str, str]) -> dict[str, tuple[str, ...]]:
    """Returns, for each place that has few different pieces, such as `Pond on tables 1–3` for each.

    A piece has its size too if the room has another of its name, and its class if the place has others.
    """
    found = {key: defaultdict[tuple[str, str, str], list[int]](list) for key in numbers}
    sizes = defaultdict[str, set[str]](set)
    for build in room_map.builds:
        layout = build.board.layout
        for piece in layout.terrain:
            name = isolate_right_to_left(shorten(piece.parts[0].item or piece.name, 60))
            size = sides_text(_measure_piece(layout, piece), layout.units)
            sizes[name].add(size)
            if piece.id in found:
                sort = class_of_part(game_of(layout), piece.parts[0]).name
                is_mixed = len(room_map.places[piece.id].tables_by_class) > 1
                is_told = not is_mixed or sort.casefold() in name.casefold()
                note = "" if is_told else f" ({isolate_right_to_left(shorten(sort))})"
                found[piece.id][name, size, note] += (table.number for table in build.tables)

    def write(pieces: dict[tuple[str, str, str], list[int]]) -> Iterator[str]:
        in_order = sorted(pieces.items(), key=lambda entry: min(entry[1]))
        for index, ((name, size, note), tables) in enumerate(in_order):
            where = tables_text(tables).lower()
            about = f"{name}{note}, {size}," if len(sizes[name]) > 1 else name + note
            yield f"{about} on {where.partition(' ')[2] if index else where}"

    return {key: tuple(write(pieces)) for key, pieces in found.items() if len(pieces) <= FEW_PIECES}


def _say_who_has_which(place: MapPlace) -> str:
    """Returns such as `Ruin: tables 4–8. Wood: tables 1–3.`, or nothing if all have one class."""
    classes = sorted(place.tables_by_class.items(), key=lambda entry: entry[1])
    sentences = (
        f"{isolate_right_to_left(shorten(name))}: {tables_text(tables).lower()}."
        for name, tables in classes
    )
    return " ".join(sentences) if classes[1:] else ""


def _describe_sizes(room_map: RoomMap, piece_id: str) -> str:
    """Returns the sides of the smallest and the largest piece in a place, or of all if they agree."""
    sides = sorted(_list_sides(room_map, piece_id), key=math.prod)
    ends = (sides_text(end, room_map.layout.units) for end in (sides[0], sides[-1]))
    return " to ".join(dict.fromkeys(ends))


def _list_sides(room_map: RoomMap, piece_id: str) -> Iterator[tuple[float, float]]:
    """Yields the sides of the piece that each of a map's boards has in one place."""
    for build in room_map.builds:
        if piece := build.board.layout.piece(piece_id):
            yield _measure_piece(build.board.layout, piece)


def _measure_piece(layout: Layout, piece: Piece) -> tuple[float, float]:
    """Returns a piece's length and breadth, to the marks of a tape."""
    is_one = piece.is_one_thing
    sides = measure_sides(layout, piece.parts[0]) if is_one else extent(piece.own_footprint)[:2]
    breadth, length = sorted(map(layout.units.round_to_tape, sides))
    return length, breadth


def _measure_by_class(
    layout: Layout, numbers: dict[str, str]
) -> dict[str, dict[str, tuple[float, float, float]]]:
    """Returns the length, breadth and height of a board's pieces, by class and then by number."""
    game, found = game_of(layout), defaultdict[str, dict[str, tuple[float, float, float]]](dict)
    for piece_id, number in numbers.items():
        if piece := layout.piece(piece_id):
            size = (*_measure_piece(layout, piece), max(part.height for part in piece.parts))
            found[class_of_part(game, piece.parts[0]).name][number] = size
    return found


def _join_ranking(
    groups: list[tuple[_Ranking, list[int]]], pairs: _Ranking, tables: list[int]
) -> None:
    """Adds some tables to the first group whose order can also be theirs, or else starts a group."""
    for ranking, members in groups:
        try:
            _put_in_order([], ranking | pairs)
        except CycleError:
            continue
        ranking |= pairs
        members += tables
        return
    groups.append((pairs, tables))


def _put_in_order(places: list[str], pairs: _Ranking) -> list[str]:
    """Returns the places with the larger of each pair before the smaller, or raises `CycleError`."""
    sorter = TopologicalSorter[str](dict.fromkeys(places, ()))
    for larger, smaller in sorted(pairs):
        sorter.add(smaller, larger)
    return list(sorter.static_order())
