"""What a list says of one unit, before it is held against a datasheet."""

from dataclasses import dataclass, field

from terrain_editor.files.exchange.warhammer_40k.army_list.lines import ArmyLine, Remarks


@dataclass
class ListEntry:
    """A unit's own line, and those under it."""

    line: ArmyLine
    details: list[ArmyLine] = field(default_factory=list)
    """The lines that name its models and wargear."""
    remarks: list[Remarks] = field(default_factory=list)
    group: int = 0
    """The number that it shares with the rest of its attached unit, or 0."""
    role: str = ""
    """Its part in that attached unit, in the list's words."""


@dataclass
class ListOutline:
    """A list's text, sorted into its heading and its units."""

    title: str = ""
    heading: list[str] = field(default_factory=list)
    """The lines that may name its faction."""
    entries: list[ListEntry] = field(default_factory=list)
    unread: list[ArmyLine] = field(default_factory=list)
    """The lines that were not understood."""
