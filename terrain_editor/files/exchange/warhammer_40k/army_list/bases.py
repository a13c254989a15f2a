"""Gives a unit the bases that its datasheet has, and says where the data only guesses."""

from collections import Counter

from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import (
    Datasheet,
    composition_of,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.lines import ArmyLine
from terrain_editor.files.exchange.warhammer_40k.army_list.models import count_listed, find_kind
from terrain_editor.files.exchange.warhammer_40k.dataset import DataRecord
from terrain_editor.model import Base, Unit

_FLYING_BASES = {"large": Base(60, 60), "small": Base(32, 32)}
"""The data has a guess for the one, and no size for the other."""


def with_bases(unit: Unit, sheet: Datasheet, model_lines: list[ArmyLine]) -> Unit:
    """Returns a unit with the base of each of its models, or with none if the data has none."""
    kinds = composition_of(sheet)["models"]
    commonest: DataRecord = max(kinds, key=lambda kind: kind["max"], default={})
    size = sheet.raw.get("base_size_mm") or commonest.get("base_size_mm") or {}
    if not (base := _read_base(size)):
        return unit.but(has_hull=size.get("shape") == "hull")
    counts: Counter[Base] = Counter()
    for kind, count in _count_kinds(unit.models, sheet, model_lines):
        own = kind.get("base_size_mm") or {}
        counts[(len(kinds) > 1 and _read_base(own)) or base] += count
    if len(kinds) == 1 and _read_base(commonest.get("base_size_mm") or {}) not in (base, None):
        doubt = f"The data gives it two sizes of base, so check that it is {base.label}."
    elif size.get("draft") and size["shape"] != "flying-base":
        doubt = f"Its base of {base.label} is the data's guess."
    else:
        doubt = ""
    others = [other for other in counts.elements() if other != base][: unit.models]
    return unit.but(
        base=base, other_bases=tuple(others), doubts=(*unit.doubts, *filter(None, [doubt]))
    )


def _read_base(size: DataRecord) -> Base | None:
    """Returns the base that a datasheet's size describes, or `None` if it gives none."""
    if size.get("shape") == "flying-base":
        return _FLYING_BASES.get(size.get("size", ""))
    if "diameter" in size:
        return Base(size["diameter"], size["diameter"])
    return Base(size["width"], size["length"]) if "width" in size else None


def _count_kinds(
    models: int, sheet: Datasheet, lines: list[ArmyLine]
) -> list[tuple[DataRecord, int]]:
    """Returns how many of each kind of model a unit has: as listed, or else as it must have."""
    listed = [(find_kind(line.name, sheet), count_listed([line])) for line in lines]
    named = [(kind, count) for kind, count in listed if kind and "min" in kind]
    if sum(count for _, count in named) == models:
        return named
    kinds = composition_of(sheet)["models"]
    is_full = models == sum(kind["max"] for kind in kinds)
    return [(kind, kind["max" if is_full else "min"]) for kind in kinds]
