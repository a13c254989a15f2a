"""Lines and areas that a rule set draws on the table to explain itself. They are not terrain."""

from dataclasses import dataclass
from enum import StrEnum

from terrain_editor.model.geometry import Shape


class Mark(StrEnum):
    CENTRE_LINE = "centre-line"
    BATTLE_ZONE = "battle-zone"


@dataclass(frozen=True)
class Guide:
    mark: Mark
    shape: Shape
    label: str = ""
    on_top: bool = False
    """Drawn over the terrain, not on the mat."""
