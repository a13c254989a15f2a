"""The key on a sheet: each sort of terrain on this board, and what it does."""

from collections import defaultdict
from collections.abc import Iterable

from terrain_editor.library.games import category_of, class_name, game_of, has_saves
from terrain_editor.model import Ground, Layout, Part, Sight
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.model.pieces.profile import OpeningSort
from terrain_editor.model.pieces.terrain import WEIGHTLESS
from terrain_editor.rulesets import registry
from terrain_editor.sheets.content.entries import SignKey, TerrainKey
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


def write_key(layout: Layout) -> list[TerrainKey | SignKey]:
    """Returns a line for each sort of terrain on the board, then for each border and sign."""
    pieces = (piece for piece in layout.pieces if not is_floor(piece))
    parts = [part for piece in pieces for part in piece.parts if part.kind not in WEIGHTLESS]
    return [
        *_explain_terrain(layout, parts),
        *_explain_borders(layout, parts),
        *_explain_openings(layout, parts),
    ]


def describe_effects(layout: Layout, part: Part) -> str:
    """Returns all that a part does to the game, in a line."""
    units = layout.units
    if category := category_of(game_of(layout), part):
        effect = isolate_right_to_left(category.effect) or "No effect."
        if category.height in (None, part.height):
            return effect
        return f"{effect} This one is {units.text(part.height)} high."
    words = [part.ground.label.capitalize()]
    if part.cover:
        words.append(f"{part.cover}+ cover")
    if part.sight is Sight.SOLID:
        words.append(f"blocks sight up to {units.text(part.height)} high")
    elif part.sight is Sight.OBSCURING:
        depth = "" if part.depth is None else f" within {units.text(part.depth)} of its edge"
        words.append(f"sight in and out{depth}, not through")
    return f"{'; '.join(words)}. {registry.describe_effect(layout, part)}".strip()


def describe_feature_heights(layout: Layout) -> str:
    """Returns a sentence for each class and height of feature, which names the features of it."""
    names: dict[tuple[str, float], set[str]] = defaultdict(set)
    for piece in layout.terrain:
        for part in named_features(layout, piece):
            names[class_name(layout, part), part.height].add(
                isolate_right_to_left(shorten(part.name))
            )
    tallest_first = sorted(names, key=lambda sort: (sort[0], -sort[1]))
    return " ".join(
        f"{isolate_right_to_left(name)}, {layout.units.text(height)} high: {', '.join(sorted(names[name, height]))}."
        for name, height in tallest_first[:_MOST_HEIGHTS]
    )


def _explain_terrain(layout: Layout, parts: list[Part]) -> list[TerrainKey]:
    """Returns a line of the key for each group of parts that have the same class and effects.

    The shortest come first, so that lines set side by side are about as high.
    """
    groups: dict[tuple[str, str], list[Part]] = defaultdict(list)
    for part in parts:
        groups[describe_effects(layout, part), class_name(layout, part) or part.kind].append(part)
    stop = ":" if has_saves(layout) else "."  # A game's effects have colons of their own.
    return [
        TerrainKey(f"{_name_group(layout, group)}{stop} {effects}", group[0])
        for (effects, _), group in sorted(groups.items(), key=lambda entry: len(entry[0][0]))
    ]


def _name_group(layout: Layout, parts: list[Part]) -> str:
    """Returns the game's word for some parts of one class, if it has one, and their own names."""
    sort = class_name(layout, parts[0])
    names = _list_names(shorten(part.name) for part in parts if part.name.lower() != sort.lower())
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
        lines.append(SignKey(_list_names(filter(None, classes)) or plain, ground))
    return lines


def _explain_openings(layout: Layout, parts: list[Part]) -> list[SignKey]:
    """Returns a line of the key for each sort of opening in the parts, if the game uses them."""
    profiles = [part.profile for part in parts if part.profile] if has_saves(layout) else []
    return [
        SignKey(meaning, sort)
        for sort, meaning in _OPENING_MEANINGS.items()
        if any(profile.opening_places(sort) for profile in profiles)
    ]
