"""Counts a unit's models, and holds the count against the sizes that its datasheet allows."""

from collections.abc import Iterator
from itertools import groupby

from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import (
    Datasheet,
    composition_of,
)
from terrain_editor.files.exchange.warhammer_40k.army_list.entries import ListEntry
from terrain_editor.files.exchange.warhammer_40k.army_list.lines import ArmyLine
from terrain_editor.files.exchange.warhammer_40k.army_list.vocabulary import name_key
from terrain_editor.files.exchange.warhammer_40k.army_list.wargear import is_wargear, is_weapon_of
from terrain_editor.files.exchange.warhammer_40k.dataset import DataRecord
from terrain_editor.model.base.english import count_text, join_words
from terrain_editor.model.base.errors import quote_input


def find_kind(name: str, sheet: Datasheet) -> DataRecord | None:
    """Returns the kind of model in a datasheet that a name means, if any."""
    key, kinds = name_key(name), [*composition_of(sheet)["models"], {"name": sheet.name}]
    if same := [kind for kind in kinds if name_key(kind["name"]) == key]:
        return same[0]
    if not key or is_wargear(name):
        return None
    words = set(key.split())
    unshared = [(set(name_key(kind["name"]).split()), kind) for kind in kinds]
    alike = [(len(own ^ words), kind) for own, kind in unshared if own <= words or words <= own]
    return min(alike, key=lambda pair: pair[0])[1] if alike else None


def is_only_model(name: str, sheet: Datasheet) -> bool:
    """Returns whether a name is that of one of a datasheet's models, and of none of its weapons."""
    kind = find_kind(name, sheet)
    is_within = kind and set(name_key(name).split()) <= set(name_key(kind["name"]).split())
    return bool(is_within) and not is_weapon_of(name, sheet)


def list_model_lines(entry: ListEntry, sheet: Datasheet | None) -> list[ArmyLine]:
    """Returns the lines under a unit that stand for its models, and not for its wargear."""
    models: list[ArmyLine] = []
    for line, below in zip(entry.details, [*entry.details[1:], None], strict=False):
        if not line.name or (models and line.depth > models[-1].depth):
            continue
        has_bullets = below is not None and below.bullet != "" and below.depth > line.depth
        is_equipped = has_bullets or (line.label != "" and line.wargear != "")
        if (sheet and find_kind(line.name, sheet)) or (is_equipped and not is_wargear(line.name)):
            models.append(line)
    return models


def count_listed(lines: list[ArmyLine]) -> int:
    """Returns how many models some lines stand for."""
    return sum(1 if line.count is None else line.count for line in lines)


def list_sizes(sheet: Datasheet) -> list[int]:
    """Returns each number of models that a datasheet allows, from the least."""
    spans = [(tier["models"], tier.get("models_max") or tier["models"]) for tier in sheet.points]
    for tier in composition_of(sheet)["tiers"]:
        kinds = tier["models"]
        spans.append((sum(kind["min"] for kind in kinds), sum(kind["max"] for kind in kinds)))
    spans = spans or [(sheet.model_count["min"], sheet.model_count["max"])]
    return sorted({size for least, most in spans for size in range(least, most + 1)})


def count_copies(entry: ListEntry, sheet: Datasheet) -> int:
    """Returns how many units an entry stands for. `2x Rhino` is two, unless it is priced as one."""
    line = entry.line
    cheapest = min((tier["cost"] for tier in sheet.points), default=0)
    is_priced_as_one = line.points is not None and line.points < 1.5 * cheapest
    return line.count if line.count and list_sizes(sheet) == [1] and not is_priced_as_one else 1


def count_models(entry: ListEntry, sheet: Datasheet) -> tuple[int, str]:
    """Returns how many models a unit has, and a doubt about that if there is one."""
    sizes, stated = list_sizes(sheet), entry.line.count
    lines, strangers = _sift_model_lines(list_model_lines(entry, sheet), sheet)
    listed = count_listed(lines)
    if stated == 1 and (listed in sizes or 1 not in sizes):  # It counts the unit.
        stated = None
    count = stated or listed
    if not count:
        return _guess_size(entry.line.points, sheet)
    if count not in sizes:
        has, allowed = count_text(count, "model"), join_words(_describe_runs(sizes), "or")
        return count, f"The list has {has}, but its datasheet allows {allowed}."
    if stated and listed != stated and any(line.count for line in lines):
        return count, f"The list says {count_text(stated, 'model')}, but names {listed}."
    if strangers and not stated:
        name, is_counted = quote_input(strangers[0].name), strangers[0] in lines
        return (
            count,
            f"Its datasheet has no {name}, which is {'' if is_counted else 'not '}counted.",
        )
    return count, ""


def _sift_model_lines(
    lines: list[ArmyLine], sheet: Datasheet
) -> tuple[list[ArmyLine], list[ArmyLine]]:
    """Returns the lines to count, and those that name none of a datasheet's models."""
    sizes = list_sizes(sheet)
    if sizes == [1]:  # Only its own name counts, since that of its wargear may contain it.
        return [line for line in lines if name_key(line.name) == name_key(sheet.name)][:1], []
    named = [line for line in lines if find_kind(line.name, sheet)]
    is_right_without = count_listed(lines) not in sizes and count_listed(named) in sizes
    return named if is_right_without else lines, [line for line in lines if line not in named]


def _guess_size(points: int | None, sheet: Datasheet) -> tuple[int, str]:
    """Returns the likeliest size of a unit whose list gives none, and a doubt unless it is sure."""
    sizes = list_sizes(sheet)
    if len(sizes) == 1:
        return sizes[0], ""
    if not (points and sheet.points):
        return sizes[0], f"The list gives no number of models, so the least, {sizes[0]}, is taken."
    tier = min(sheet.points, key=lambda tier: abs(tier["cost"] - points))
    size = tier.get("models_max") or tier["models"]
    if tier["cost"] == points and size == tier["models"]:
        return size, ""
    return size, f"The list gives no number of models, so {size} is taken from its points."


def _describe_runs(sizes: list[int]) -> Iterator[str]:
    """Yields each run of sizes in words, such as `5 to 10`."""
    for _, pairs in groupby(enumerate(sizes), key=lambda pair: pair[1] - pair[0]):
        run = [size for _, size in pairs]
        yield from [f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run)
