"""Puts what is known of an army's unit into words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from terrain_editor.library.bases import name_of
from terrain_editor.model import Unit
from terrain_editor.model.base.english import join_words


def name_units(units: Sequence[Unit]) -> dict[str, str]:
    """Returns each unit's label under its id, with a number where several have the same."""
    totals, seen = Counter(unit.label for unit in units), Counter[str]()
    names = {}
    for unit in units:
        seen[unit.label] += 1
        names[unit.id] = unit.label + (f" #{seen[unit.label]}" if totals[unit.label] > 1 else "")
    return names


def list_facts(unit: Unit, names: dict[str, str]) -> Iterator[str]:
    """Yields a few words on each figure, ability and link of a unit. `names` has its army's names."""
    if unit.is_known:
        yield _describe_bases(unit)
        yield f"move {unit.move:g} in"
    else:
        yield "not recognised"
    if unit.ranges:
        yield f"ranges {join_words(f'{inches:g}' for inches in unit.ranges)} in"
    if unit.arrives_anywhere:
        yield "Deep Strike"
    if unit.infiltrates:
        yield "Infiltrators"
    if unit.scouts:
        yield f"Scouts {unit.scouts:g} in"
    if unit.capacity:
        yield f"carries {unit.capacity}"
    if unit.is_leader:
        yield f"leads {names[unit.leads]}" if unit.leads else "leader"
    if unit.rides_in:
        yield f"rides in {names[unit.rides_in]}"
    if unit.in_reserve:
        yield "in reserve"


def _describe_bases(unit: Unit) -> str:
    """Returns a unit's base, and those of its models that differ."""
    if not unit.base:
        return "hull with no base" if unit.has_hull else "base unknown"
    others = [f"{count} on {name_of(base)}" for base, count in Counter(unit.other_bases).items()]
    return name_of(unit.base) + (f" ({join_words(others)})" if others else "")
