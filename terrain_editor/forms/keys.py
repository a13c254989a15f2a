"""What a form is made of.

A form lists a class's keys in the order in which they are written. Each maps to what a file means
by leaving it out, or to a `Key` if there is more to say. A default here may never change without
a new version of the format and a migration.
"""

from collections.abc import Mapping
from typing import NamedTuple

Form = Mapping[str, object]
REQUIRED = object()
"""Stands in place of the default of a key that a file must state."""


class Key(NamedTuple):
    """How one key of a file relates to the model."""

    default: object
    """As a file would state it. For a record, `{}` is one with all of its own defaults."""
    field: str = ""
    """The model's field that it fills, if that has another name."""
    is_always_written: bool = False
    """Whether it is written even when it is at its default."""
    may_be_null: bool = False
    """Whether `null` is another way to state the default."""
    among: str = ""
    """The key of a mapping that it is written into, in place of a key of its own.

    It is read back as an entry of that mapping, and its field gets the default.
    """
    is_stored: bool = True
    """Whether files have it at all. If not, it is never written, and its field gets the default."""

    @property
    def stands_alone(self) -> bool:
        """Tells whether a file may have it as a key of its own."""
        return self.is_stored and not self.among
