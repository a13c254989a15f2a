"""The public Python interface. These names, as docs/commands.md describes them, are stable."""

from terrain_editor.analysis.measures import Measures
from terrain_editor.api.boards import check, generate, load
from terrain_editor.api.exporting import export, save
from terrain_editor.api.fairness import analyse
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.rules.findings import Finding

__all__ = [
    "Finding",
    "Layout",
    "Measures",
    "TerrainError",
    "analyse",
    "check",
    "export",
    "generate",
    "load",
    "save",
]
