"""What a sheet says of single pieces: armour, doors, heights, contents and the user's own notes."""

from collections import Counter, defaultdict

from terrain_editor.library.games import game_of, has_saves
from terrain_editor.model import Kind, Layout, Part, Piece
from terrain_editor.model.base.english import count_text, isolate_right_to_left, join_words, shorten
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.sheets.measurements import number_pieces, walls_and_crates_of


def describe_pieces(layout: Layout) -> list[str]:
    """Returns a line for each note on a numbered piece. Pieces with the same note share a line."""
    numbers_by_note: dict[str, list[str]] = defaultdict(list)
    for number, piece in number_pieces(layout):
        for note in _notes_on(layout, piece):
            numbers_by_note[f"{isolate_right_to_left(piece.label)}: {note}"].append(number)
    return [
        f"No. {join_words(dict.fromkeys(numbers))}, {note}"
        for note, numbers in numbers_by_note.items()
    ]


def _notes_on(layout: Layout, piece: Piece) -> list[str]:
    """Returns each different thing that there is to say of one piece."""
    profiles: Counter[str] = Counter()
    for part in piece.parts:
        if text := _describe_profile(layout, part):
            is_other = part.name != piece.parts[0].name
            profiles[f"{isolate_right_to_left(shorten(part.name))}, " * is_other + text] += 1
    notes = [
        *(f"{text} (each of {count})" if count > 1 else text for text, count in profiles.items()),
        *(_describe_levels(layout, part) for part in piece.parts),
        _describe_crates_inside(layout, piece),
        isolate_right_to_left(piece.notes),
    ]
    return [note for note in dict.fromkeys(notes) if note]


def _describe_profile(layout: Layout, part: Part) -> str:
    """Returns what the players have recorded about a structure, if their game has a use for it."""
    if not (profile := part.profile) or part.kind is Kind.CRATE or not has_saves(layout):
        return ""
    material = f" ({isolate_right_to_left(shorten(profile.material))})" if profile.material else ""
    fire_points = count_text(len(profile.fire_points), "fire point")
    facts = (
        (profile.armour, f"armour value {profile.armour}{material}"),
        (profile.doors, count_text(len(profile.doors), "door")),
        (profile.fire_points, f"{fire_points} (2 models each)"),
        (profile.ladders, count_text(len(profile.ladders), "ladder")),
        (profile.capacity, f"holds {profile.capacity} (bulky models count as 2)"),
        (profile.levels, count_text(profile.levels, "level")),
        (profile.climb, f"walkable by {shorten(profile.climb)}"),
    )
    return "; ".join(text for is_present, text in facts if is_present)


def _describe_levels(layout: Layout, part: Part) -> str:
    """Returns how high a raised part's foot and floor are, if the game's sight rule cares."""
    if game_of(layout).sight == "flat":
        return ""
    facts = ((part.elevation, "its foot is at"), (part.floor, "models stand on a floor at"))
    return "; ".join(f"{words} {layout.units.text(inches)}" for inches, words in facts if inches)


def _describe_crates_inside(layout: Layout, piece: Piece) -> str:
    """Returns how many crates to set inside an enclosure, or nothing for any other piece."""
    if not is_floor(piece):
        return ""
    crates = sum(inner.kind is Kind.CRATE for inner in walls_and_crates_of(layout, piece))
    return f"set {count_text(crates, 'crate')} inside by eye, as on the map." if crates else ""
