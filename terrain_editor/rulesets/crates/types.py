"""The four types of crate."""

from collections.abc import Mapping
from functools import cache

from terrain_editor.library.pieces.varieties import part_of, plain_varieties
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Kind, Piece, Point, Profile, Value
from terrain_editor.model.base.geometry import oval, rectangle
from terrain_editor.model.pieces.piece import assemble_piece


class CrateType(Value, frozen=True, kw_only=True):
    name: str
    look: str
    sides: Point
    round: bool = False
    height: float
    cover: int
    armour: int
    impact: int
    becomes: str = ""
    """What a large crate is shot down to."""


@cache
def crate_types() -> Mapping[str, CrateType]:
    """Returns the types of crate, by their keys."""
    return read_resource("crates.toml", dict[str, CrateType])


@cache
def make_crate(key: str) -> Piece:
    """Returns a crate of the type with this key, as a piece."""
    sort = crate_types()[key]
    outline = oval(*sort.sides, corners=16) if sort.round else rectangle(*sort.sides)
    profile = Profile(material=key, armour=sort.armour)
    part = part_of(plain_varieties()[Kind.CRATE], outline).but(
        name=sort.name, look=sort.look, height=sort.height, cover=sort.cover, profile=profile
    )
    return assemble_piece(sort.name, [part])


def type_of(piece: Piece) -> str:
    """Returns the key of a crate's type. One from another program has none, so its cover decides."""
    part = piece.parts[0]
    if part.profile and part.profile.material in crate_types():
        return part.profile.material
    return next((key for key, sort in crate_types().items() if sort.cover == part.cover), "small")
