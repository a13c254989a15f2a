"""The public Python interface. It gathers the functions of this folder's modules.

The names in `__all__`, as docs/commands.md describes them, are stable.
"""

from terrain_editor.analysis.armies.moves.charges import Threat
from terrain_editor.analysis.armies.sightings import Sighting
from terrain_editor.analysis.measures.appraisal import Appraisal
from terrain_editor.analysis.measures.fairness import Measures
from terrain_editor.api.armies import read_army, sight, threat
from terrain_editor.api.boards import check, generate, load, missions
from terrain_editor.api.exporting import export, map_pack, save
from terrain_editor.api.fairness import analyse, appraise
from terrain_editor.api.tracing import trace
from terrain_editor.model import Layout, TerrainError, Unit
from terrain_editor.rules.checks.findings import Finding

__all__ = [
    "Appraisal",
    "Finding",
    "Layout",
    "Measures",
    "Sighting",
    "TerrainError",
    "Threat",
    "Unit",
    "analyse",
    "appraise",
    "check",
    "export",
    "generate",
    "load",
    "map_pack",
    "missions",
    "read_army",
    "save",
    "sight",
    "threat",
    "trace",
]
