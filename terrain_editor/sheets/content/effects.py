"""Says what a part does in play. Its sight is told as `analysis/sight/` judges it on this board."""

import re
from typing import NamedTuple

from terrain_editor.analysis.sight.scene import is_hill, usual_height
from terrain_editor.library.games import category_of, game_of
from terrain_editor.model import Category, Game, Ground, Kind, Layout, Part, Sight
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.model.base.units import Units
from terrain_editor.model.game import SightRule
from terrain_editor.rulesets import registry
from terrain_editor.sheets.wording import keep_on_one_line

_OF_SIGHT = re.compile(r"\b(sight|sees?|seen|obscures?|solid)\b", re.IGNORECASE)
_FLAT = 0.5  # Inches. Nobody would ask whether something no higher blocks sight.
_AS_IT_STANDS = "Blocks sight as high as it stands."
_FROM_A_HILL: dict[SightRule, str] = {
    "flat": "It gives no view over other terrain.",
    "levels": "A model on it adds the hill's height to its own, to see over things.",
    "true": "A model on it stands higher, and may see over lower things.",
    "areas": "A model on it stands higher, and may see over low walls.",
}
_OVER_THINGS: dict[SightRule, str] = {
    "flat": "A model that is taller than a piece sees, and is seen, over it.",
    "levels": "A model that stands taller than a piece sees, and is seen, over it.",
    "true": "Sight is from eye to eye: a piece blocks it only if it rises to that line.",
    "areas": "",
}


class PartEffects(NamedTuple):
    """What a part does, in three runs of sentences, any of which may be empty."""

    ground: str
    """Its ground and cover, in a game that has no classes of terrain."""
    ruling: str
    """What the game and the rules say of all terrain like it."""
    own: str
    """Its height and sight, and how else it departs from that."""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self)) or "No effect."


def describe_effects(layout: Layout, part: Part) -> PartEffects:
    """Returns all that a part does to the game."""
    game = game_of(layout)
    way_over = "A way across." * (part.kind is Kind.CROSSING and part.ground != Ground.IMPASSABLE)
    if category := category_of(game, part):
        own = (way_over, *_describe_departures(game, category, part, layout.units))
        return PartEffects("", isolate_right_to_left(category.ruling), " ".join(filter(None, own)))
    is_named_alone = part.ground in (Ground.IMPASSABLE, Ground.DANGEROUS)
    ground = part.ground.label.capitalize() + ("" if is_named_alone else " ground")
    own = (way_over, *_describe_sight(game, part, layout.units))
    return PartEffects(
        f"{ground}, {part.cover}+ cover." if part.cover else f"{ground}.",
        registry.describe_effect(layout, part),
        " ".join(filter(None, own)),
    )


def describe_sight_rule(layout: Layout, parts: list[Part]) -> str:
    """Returns how the heights of these parts count, or nothing if none of them blocks sight."""
    blocks = any(part.sight is not Sight.CLEAR and part.height for part in parts)
    game = game_of(layout)
    rule = _OVER_THINGS[game.sight]
    if game.shadow and game.sight == "levels":
        near = keep_on_one_line(layout.units.text(game.shadow))
        rule += f" But not if the other model is no taller than the piece, and within {near} of it."
    return rule if blocks else ""


def height_text(game: Game, inches: float, units: Units) -> str:
    """Returns a height such as `1½ in high`, or `Height 3` in a game whose heights are levels."""
    if game.height_levels:
        return f"Height {round(inches, 1):g}"
    step = units.rough_step if units.name == "cm" and inches > 1 else 0
    return keep_on_one_line(f"{units.tape_text(inches, step)}{units.suffix} high")


def _describe_departures(game: Game, category: Category, part: Part, units: Units) -> list[str]:
    """Returns sentences on what a class's own words leave out, and on how a part differs from it."""
    sentences = []
    if part.ground is not category.ground:
        sentences.append(f"This one is {part.ground.label} ground.")
    if bool(part.cover) != category.gives_cover:
        sentences.append(f"This one gives {'cover' if part.cover else 'no cover'}.")
    tells_sight = _OF_SIGHT.search(category.effect)
    if category.feature and part.sight is category.sight:  # Their heights are listed together.
        is_untold = part.sight is Sight.SOLID and not tells_sight
        return [*sentences, _AS_IT_STANDS * is_untold]
    height, sight, view = _describe_sight(game, part, units)
    if category.height not in (None, part.height):
        height = f"This one is {height_text(game, part.height, units)}."
    elif game.height_levels and category.height is not None:
        height = view = ""  # The class's words give its level.
    if part.sight is not category.sight:
        is_clear = part.sight is Sight.CLEAR
        sight = (
            "This one does not block sight." if is_clear else f"This one differs: {sight.lower()}"
        )
    elif tells_sight and _is_high_enough(game, part) and part.depth is None:
        sight = ""
    return [*sentences, height, sight, view]


def _describe_sight(game: Game, part: Part, units: Units) -> tuple[str, str, str]:
    """Returns sentences on a part's height, on what it hides, and on the view from the top of it."""
    if part.attached and not part.is_feature:  # A sheer face is as high as its hill.
        return "", "", ""
    if part.is_feature and part.kind is Kind.RUIN and part.sight is Sight.SOLID:
        return "", _AS_IT_STANDS, ""  # So that the walls of all ruins share a line.
    is_stood_on = is_hill(part) and part.ground is not Ground.IMPASSABLE and part.height > 0
    has_height = is_stood_on or (part.sight is not Sight.CLEAR and not _is_endless(game, part))
    return (
        f"{height_text(game, part.height, units)}." if has_height else "",
        _describe_blocking(game, part, units),
        _FROM_A_HILL[game.sight] if is_stood_on else "",
    )


def _describe_blocking(game: Game, part: Part, units: Units) -> str:
    """Returns what a part does to the sight of the game's usual models."""
    if part.sight is Sight.CLEAR:
        return "Does not block sight." if part.height > _FLAT else ""
    if not _is_high_enough(game, part):
        return "Low enough to see over."
    if is_hill(part) and (part.sight is Sight.OBSCURING or game.sight != "flat"):
        return "Hides what is behind it, not what is on it."
    if part.sight is Sight.SOLID:
        return "Blocks sight."
    category = category_of(game, part)
    if category and category.sight_limit is not None:
        if not category.sight_limit:
            return "Blocks sight, in and out too."
        limit = units.text(category.sight_limit)
        if category.seen_across:
            return f"Blocks sight that crosses more than {limit} of it."
        return f"Models see up to {limit} in and out, but not through."
    depth = "" if part.depth is None else f" within {units.text(part.depth)} of its edge"
    return f"Models see in and out{depth}, but not through."


def _is_high_enough(game: Game, part: Part) -> bool:
    """Tells whether a part reaches the eyes of the game's usual models, or needs no height to."""
    if part.sight is Sight.CLEAR or _is_endless(game, part):
        return True
    foot = 0 if game.sight == "flat" else part.elevation
    return foot + part.height >= usual_height(game)


def _is_endless(game: Game, part: Part) -> bool:
    """Tells whether a part is an area that obscures at any height."""
    return part.sight is Sight.OBSCURING and (game.sight == "areas" or not part.height)
