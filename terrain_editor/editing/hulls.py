"""A vehicle with no base stands on a rectangle of its hull's size, which its namesakes share."""

from collections.abc import Mapping

from terrain_editor.editing.armies import with_unit
from terrain_editor.model import Base, Layout, Unit


def key_of(unit: Unit) -> str:
    """Returns the name by which a unit's hull is known, whatever its letter case and spacing."""
    return " ".join(unit.name.casefold().split())


def lacks_size(unit: Unit) -> bool:
    """Returns whether a unit may be a hull that is not yet measured.

    Old armies do not mark their hulls, so any unit that is known and has no base may be one.
    """
    return not unit.base and (unit.has_hull or unit.is_known)


def with_known_size(unit: Unit, sizes: Mapping[str, Base]) -> Unit:
    """Returns the unit with its hull's size, if it lacks that and `sizes` has it."""
    size = sizes.get(key_of(unit))
    return unit.but(base=size, has_hull=True) if size and lacks_size(unit) else unit


def with_unit_and_namesakes(layout: Layout, unit: Unit) -> Layout:
    """Returns the layout with a changed unit, whose hull goes to its army's namesakes that lack one."""
    layout = with_unit(layout, unit)
    if unit.has_hull and unit.base:
        for other in layout.army_of(layout.roster[unit.id].player).units:
            if not other.base and key_of(other) == key_of(unit):
                layout = with_unit(layout, other.but(base=unit.base, has_hull=True))
    return layout
