"""The key on a sheet: each sort of terrain on this board, and what it does."""

from collections import defaultdict
from collections.abc import Iterable

from terrain_editor.editing.courses import wall_along
from terrain_editor.library.games import class_name, game_of, has_saves
from terrain_editor.library.pieces.kinds.obstacles import is_fence
from terrain_editor.model import Ground, Kind, Layout, Part
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.model.pieces.profile import OpeningSort
from terrain_editor.model.pieces.terrain import WEIGHTLESS
from terrain_editor.sheets.content.effects import (
    PartEffects,
    describe_effects,
    describe_sight_rule,
    height_text,
)
from terrain_editor.sheets.content.entries import Paragraph, SignKey, TerrainKey, paragraphs
from terrain_editor.sheets.content.fetching.shelf import footprint_name
from terrain_editor.sheets.measurements import named_features

_GROUND_MEANINGS = {
    Ground.OPEN: "no hindrance",
    Ground.BROKEN: "breaks up ranks",
    Ground.DIFFICULT: "slow going",
    Ground.VERY_DIFFICULT: "very slow going",
    Ground.DANGEROUS: "may do harm",
    Ground.IMPASSABLE: "cannot be crossed",
}
_OPENING_MEANINGS: dict[OpeningSort, str] = {
    "doors": "Door: a way in",
    "fire_points": "Window: a fire point",
    "ladders": "Ladder: a way up",
}
_MOST_HEIGHTS = 20
_LONG_RULING = 70  # Letters.
_RANKS = {kind: rank for rank, kind in enumerate(Kind)}


def write_key(layout: Layout) -> list[TerrainKey | SignKey | Paragraph]:
    """Returns a line for each sort of terrain on the board, then for each border and sign."""
    pieces = (piece for piece in layout.pieces if not is_floor(piece))
    parts = [part for piece in pieces for part in piece.parts if part.kind not in WEIGHTLESS]
    return [
        *_explain_terrain(layout, parts),
        *paragraphs(describe_sight_rule(layout, parts)),
        *_explain_borders(layout, [part for part in parts if not is_fence(part)]),
        *_explain_openings(layout, parts),
    ]


def describe_feature_heights(layout: Layout) -> str:
    """Returns a sentence for each class and height of feature, which names the features of it."""
    names: dict[tuple[str, float], set[str]] = defaultdict(set)
    for piece in layout.terrain:
        for part in named_features(layout, piece):
            names[class_name(layout, part), part.height].add(
                isolate_right_to_left(shorten(part.name))
            )
    tallest_first = sorted(names, key=lambda sort: (sort[0], -sort[1]))

    def describe(sort: str, height: float) -> str:
        """Leaves out a name that only repeats the class, as a wall's does for a ruin wall."""
        words = (
            f"{isolate_right_to_left(sort)}, {height_text(game_of(layout), height, layout.units)}"
        )
        listed = ", ".join(sorted(names[sort, height]))
        return f"{words}." if listed.casefold() in sort.casefold() else f"{words}: {listed}."

    return " ".join(describe(sort, height) for sort, height in tallest_first[:_MOST_HEIGHTS])


def _explain_terrain(layout: Layout, parts: list[Part]) -> list[TerrainKey]:
    """Returns a line of the key for each group of parts of one class that do the same, by kind."""
    groups: dict[tuple[PartEffects, str, str], list[Part]] = defaultdict(list)
    for part in sorted(parts, key=lambda part: (_RANKS[part.kind], part.attached, part.height)):
        sort = class_name(layout, part) or part.kind
        look = part.look if is_fence(part) or part.kind is Kind.CROSSING else ""
        groups[describe_effects(layout, part), sort, look].append(part)
    stop = ":" if has_saves(layout) else "."  # A game's effects have colons of their own.
    said: dict[str, str] = {}
    lines = []
    for (effects, *_), group in sorted(groups.items(), key=lambda line: not _is_shared(line[0][0])):
        ruling = _refer_back(effects.ruling, said)
        if _is_shared(effects):
            name = class_name(layout, group[0]) or shorten(group[0].name)
            said.setdefault(effects.ruling, isolate_right_to_left(name))
        names, text = _name_group(layout, group), effects._replace(ruling=ruling).text
        text = text if text.startswith((f"{names}.", f"{names},")) else f"{names}{stop} {text}"
        lines.append(TerrainKey(text, _sample_of(group[0])))
    return lines


def _is_shared(effects: PartEffects) -> bool:
    """Tells whether a line is just a long ruling, so that later lines can point to it."""
    return len(effects.ruling) > _LONG_RULING and not effects.own


def _refer_back(ruling: str, said: dict[str, str]) -> str:
    """Returns a ruling with the name of an earlier line in place of as much as that line `said`."""
    earlier = max((text for text in said if ruling.startswith(text)), key=len, default="")
    return f"As {said[earlier]}, above.{ruling.removeprefix(earlier)}" if earlier else ruling


def _sample_of(part: Part) -> Part:
    """Returns the part to picture in the key. Of a wall or a river, that is a short stretch."""
    if not (part.path and part.width):
        return part
    return wall_along(part, [(0, 0), (max(3, 1.8 * part.width), 0)])


def _name_group(layout: Layout, parts: list[Part]) -> str:
    """Returns the game's word for some parts of one class, if it has one, and their own names."""
    sort = class_name(layout, parts[0])
    own = (shorten(part.item or footprint_name(layout, part)) for part in parts)
    names = _list_names(name for name in own if name.lower() != sort.lower())
    return (
        f"{isolate_right_to_left(sort)} ({names})"
        if sort and names
        else names or isolate_right_to_left(sort)
    )


def _list_names(names: Iterable[str]) -> str:
    """Returns each different name once, with commas between, cut short if there are very many."""
    text = shorten(", ".join(dict.fromkeys(names)), 200)
    # They are isolated after the cut, which could otherwise leave an isolate open.
    return ", ".join(map(isolate_right_to_left, text.split(", "))) if text else ""


def _explain_borders(layout: Layout, parts: list[Part]) -> list[SignKey]:
    """Returns a line of the key for each class of ground among the parts, whose border shows it."""
    grounds = [ground for ground in Ground if any(part.ground is ground for part in parts)]
    if grounds == [Ground.OPEN] and not has_saves(layout):
        return []
    lines = []
    for ground in grounds:
        classes = (class_name(layout, part) for part in parts if part.ground is ground)
        plain = f"{ground.label.capitalize()}: {_GROUND_MEANINGS[ground]}"
        names = _list_names(filter(None, classes))
        lines.append(SignKey(f"The outline of: {names}" if names else plain, ground, bool(names)))
    return lines


def _explain_openings(layout: Layout, parts: list[Part]) -> list[SignKey]:
    """Returns a line of the key for each sort of opening in the parts, if the game uses them."""
    profiles = [part.profile for part in parts if part.profile] if has_saves(layout) else []
    return [
        SignKey(meaning, sort)
        for sort, meaning in _OPENING_MEANINGS.items()
        if any(profile.opening_places(sort) for profile in profiles)
    ]
