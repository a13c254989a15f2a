"""Works out an overlay and a written report about the selected models."""

from collections.abc import Callable

from terrain_editor.analysis.armies.studies.reach import (
    study_reserves,
    study_shooting,
    study_threat,
)
from terrain_editor.analysis.armies.studies.selection import Selection, Study
from terrain_editor.analysis.armies.studies.sight import study_hiding, study_sight
from terrain_editor.analysis.overlays import Overlay, OverlayRequest
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, TerrainError

STUDIES: dict[str, Callable[[Selection], Study]] = {
    "unit-sight": study_sight,
    "unit-threat": study_threat,
    "unit-shooting": study_shooting,
    "unit-hiding": study_hiding,
    "unit-reserves": study_reserves,
}
"""The function that makes each study, by its name in `overlays.study_titles`."""


def make_study(layout: Layout, request: OverlayRequest, hurry: bool) -> Study:
    """Makes the requested study of the chosen models. If it cannot be made, its legend says why.

    In a `hurry`, as during a drag, it leaves out what is slow.
    """
    chosen = [model for model in layout.models if model.id in request.chosen]
    if not chosen:
        return Study(Overlay("Select a unit or a model."))
    ours = [model for model in chosen if model.player == chosen[0].player]
    try:
        study = STUDIES[request.name](Selection(layout, ours, request, hurry))
    except TerrainError as error:
        return Study(Overlay(str(error)))
    words = game_of(layout).armies.left_out if request.name == "unit-threat" else ""
    return Study(study.overlay, {**study.report, "Left out": [words]}) if words else study
