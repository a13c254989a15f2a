"""The boards that no table has, from which a room's map and its key are drawn."""

from collections import defaultdict
from collections.abc import Sequence

from terrain_editor.editing import battle
from terrain_editor.events.room_maps import MapPlace, RoomMap
from terrain_editor.library.games import class_name, game_of
from terrain_editor.library.likeness import class_of_part
from terrain_editor.library.missions.objectives import without_placed_markers
from terrain_editor.model import Game, Layout, Part, Piece
from terrain_editor.sheets.content.effects import describe_effects
from terrain_editor.sheets.event import place_words


def room_layout(room_map: RoomMap) -> Layout:
    """Returns the board to draw for a map, on which nothing is named that only some tables have.

    The markers that players place are left off it.
    """
    layout = without_placed_markers(battle.before_battle(room_map.layout.without_armies))
    if len(room_map.builds) == 1:
        return layout
    pieces = (
        _stand_in(game_of(layout), place)
        if (place := room_map.places.get(piece.id))
        else _disown(room_map, piece)
        for piece in layout.pieces
    )
    return layout.but(pieces=tuple(pieces))


def with_all_terrain(layout: Layout, maps: Sequence[RoomMap], for_players: bool = True) -> Layout:
    """Returns a board for a key, which has every sort of piece that any table has on these maps.

    The key names all of a class's pieces or none. It names none if they differ between tables and are
    many, or `for_players` in a game of ranks; but always all, if they do not play alike.
    """
    game = game_of(layout)
    by_class = for_players and game.armies.ranked and bool(game.terrain)
    sorts: dict[tuple[bool, object], Piece] = {}
    for place in (place for room_map in maps for place in room_map.places.values()):
        varies = is_varied(place)
        for piece, *_ in place.fillings:
            traits = tuple((part.name, part.height, part.effects) for part in piece.parts)
            sorts[varies or (by_class and piece.is_owned), traits] = _as_keyed(layout, piece)
    members, unnamed = defaultdict[str, list[Part]](list), set[str]()
    for (is_nameless, _), piece in sorts.items():
        for part in (part for part in piece.parts if not part.attached):
            members[key := class_of_part(game, part).key].append(part)
            unnamed |= {key} if is_nameless else set()

    def goes_by_class(key: str) -> bool:
        is_few = len({part.item or part.name for part in members[key]}) <= place_words.FEW_PIECES
        is_alike = len({describe_effects(layout, part) for part in members[key]}) == 1
        return is_alike and (by_class or not is_few or key not in game.terrain)

    unnamed = set(filter(goes_by_class, unnamed))

    def rename(part: Part, is_nameless: bool) -> Part:
        key, name, _ = class_of_part(game, part)
        # With no class to stand before them, a line's names are a plain list, which may have both.
        if part.attached or key not in unnamed or not (is_nameless or key in game.terrain):
            return part
        is_mixed = any(place_words.passes_for_another_kind(game, one) for one in members[key])
        return _as_any(part, str(part.kind) if is_mixed else name)

    pieces = (
        piece.but(parts=tuple(rename(part, is_nameless) for part in piece.parts))
        for (is_nameless, _), piece in sorts.items()
    )
    return layout.but(pieces=tuple(pieces))


def _as_keyed(layout: Layout, piece: Piece) -> Piece:
    """Returns a piece without what stands on it and plays just as it does, such as a ruin's walls."""
    base, *others = piece.parts
    if not (sort := class_name(layout, base)):
        return piece
    same = sort, describe_effects(layout, base)
    kept = (
        part
        for part in others
        if not part.attached or (class_name(layout, part), describe_effects(layout, part)) != same
    )
    return piece.but(parts=(base, *kept))


def name_as_keyed(layout: Layout, keyed: Layout) -> Layout:
    """Returns the board with its class's name for each owned piece that the key does not name."""
    game, named = game_of(layout), {part.item for piece in keyed.pieces for part in piece.parts}

    def rename(piece: Piece) -> Piece:
        name = place_words.name_class(game, piece.parts[:1])
        parts = (part if part.attached else _as_any(part, name) for part in piece.parts)
        return piece.but(name=name, parts=tuple(parts))

    owned = (piece for piece in layout.terrain if piece.is_owned and piece.is_one_thing)
    return layout.with_pieces(rename(one) for one in owned if one.parts[0].item not in named)


def is_varied(place: MapPlace) -> bool:
    """Tells whether a place's pieces differ in more than the boxes that they are kept in."""
    unboxed = {
        (piece.name, *(part.but(box="") for part in piece.parts)) for piece, *_ in place.fillings
    }
    return len(unboxed) > 1


def _stand_in(game: Game, place: MapPlace) -> Piece:
    """Returns a place's commonest piece, without whatever is not true of all the others."""
    piece = place.piece
    if not is_varied(place):
        unboxed = tuple(part.but(box="") for part in piece.parts)
        return piece.but(parts=unboxed) if place.fillings[1:] else piece
    name = place_words.name_place(game, place)
    parts = (
        _as_any(part, part.name if part.attached else name).but(profile=None, floor=0)
        for part in piece.parts
    )
    is_noted = all(other.notes == piece.notes for other, *_ in place.fillings)
    return piece.but(name=name, parts=tuple(parts), notes=piece.notes * is_noted)


def _as_any(part: Part, name: str) -> Part:
    """Returns a part under another name, and no longer as one item of a collection."""
    return part.but(name=name, item="", box="", photo=None)


def _disown(room_map: RoomMap, piece: Piece) -> Piece:
    """Returns a marker or some scenery, which is an owned item only if every table has that item."""
    if not piece.is_owned or all(
        (other := build.board.layout.piece(piece.id)) and other.parts == piece.parts
        for build in room_map.builds
    ):
        return piece
    name = piece.kind.title()
    return piece.but(name=name, parts=tuple(_as_any(part, name) for part in piece.parts))
