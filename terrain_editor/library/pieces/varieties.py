"""Fills in what a variety leaves to its kind."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from msgspec.structs import asdict

from terrain_editor.library.pieces.kinds.obstacles import with_fence_defaults
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Kind, Part, Points, Variety
from terrain_editor.model.pieces.effects import NOTHING_STATED
from terrain_editor.model.pieces.terrain import COURSES

_RUINED = {"ruined", "ruin", "ruins", "derelict", "bombed"}
_OTHER_NAMES = {
    Kind.HILL: "mound ridge dune knoll mesa plateau hillock",
    Kind.WOOD: "forest tree jungle copse woodland orchard grove spinney thicket",
    Kind.ROUGH: "marsh swamp bog scrub boulder rock wreck wreckage rubble debris field ground "
    "cornfield crop moor fen mire",
    Kind.LAKE: "pond pool water oasis",
    Kind.BUILDING: "house tower container farm hut church chapel cottage barn mill windmill inn "
    "tavern temple castle barrack factory shed stable watchtower farmhouse",
    Kind.RUIN: "footprint",
    Kind.BUNKER: "pillbox bastion redoubt fort",
    Kind.OBSTACLE: "wall hedge fence barricade sandbag barrier wire trench ditch",
    Kind.ROAD: "track path",
    Kind.STREAM: "brook",
    Kind.CROSSING: "bridge ford",
    Kind.CRATE: "barrel",
    Kind.DECORATION: "scenery",
}


@cache
def plain_varieties() -> Mapping[Kind, Variety]:
    """Returns the plain variety of each kind, which supplies whatever another variety leaves out."""
    return read_resource("kinds.toml", dict[Kind, Variety])


@cache
def look_colours() -> Mapping[str, str]:
    """Returns the ways in which a part can be drawn, each with its usual colour."""
    return read_resource("looks.toml", dict[str, str])


def look_of(part: Part) -> str:
    """Returns how a part is drawn: by its own look if that is known, or else by its kind's."""
    return part.look if part.look in look_colours() else plain_varieties()[part.kind].look


@lru_cache(maxsize=1024)
def with_kind_defaults(variety: Variety) -> Variety:
    """Returns the variety with all that it leaves out filled in from its kind."""
    stated = asdict(with_fence_defaults(variety))
    given = {key: value for key, value in stated.items() if value not in (None, "")}
    return plain_varieties()[variety.kind].but(**given)


def sizes_of(variety: Variety) -> tuple[float, float]:
    """Returns the least and the most size of a variety's pieces."""
    return with_kind_defaults(variety).size or (6, 12)


def is_course(variety: Variety) -> bool:
    """Tells whether a variety is drawn from edge to edge like a river, and not put down."""
    return variety.kind in COURSES or (variety.kind is Kind.DECORATION and bool(variety.width))


def part_of(variety: Variety, outline: Points = ()) -> Part:
    """Builds a part of a variety, with its look and its effects, and with this outline."""
    full = with_kind_defaults(variety)
    return Part(
        name=full.name,
        kind=full.kind,
        category=full.category,
        look=full.look,
        colour=full.colour,
        stated=full.item.effects if full.item else NOTHING_STATED,
        height=full.height or 0,
        width=full.width or 0,
        item=full.item.name if full.item else "",
        box=full.item.box if full.item else "",
        profile=full.profile,
        outline=outline,
    ).with_effects(full)


def kind_from_word(word: str) -> Kind | None:
    """Returns the kind that people mean by a word such as `Forest` or `Ruins`, if any."""
    for singular in (word.lower(), word.lower().removesuffix("s"), word.lower().removesuffix("es")):
        for kind in Kind:
            if singular == kind or singular in _OTHER_NAMES.get(kind, "").split():
                return kind
    return None


def guess_kind(name: str) -> Kind | None:
    """Returns the kind that a name suggests, if any. In English its last noun says what a thing is."""
    words = re.findall(r"[a-z]+", name[:200].lower())
    kind = next(filter(None, map(kind_from_word, reversed(words))), None)
    return Kind.RUIN if kind in (Kind.BUILDING, None) and _RUINED & set(words) else kind
