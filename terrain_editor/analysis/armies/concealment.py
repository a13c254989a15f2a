"""Which models are Hidden, and who is near enough to detect them."""

from functools import cached_property

import numpy as np
import shapely

from terrain_editor.analysis.armies.standing import wall_ground
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Shape

_EYES_ROUND = 4  # A viewer looks from every so-manieth corner of its base.


class Concealment:
    """Answers who detects whom in the step on show, in a game that lets infantry hide."""

    def __init__(self, layout: Layout) -> None:
        self._layout, self._rules = layout, game_of(layout).armies

    @cached_property
    def ground(self) -> Shape:
        """Returns the ground that a model must touch to hide: the areas that have features."""
        if not self._rules.detection:
            return NOTHING
        pieces = (
            piece for piece in self._layout.terrain if piece.parts[0].is_area and piece.parts[1:]
        )
        ground = shapely.GeometryCollection([piece.footprint for piece in pieces])
        shapely.prepare(ground)
        return ground

    def may_hide(self, unit_id: str) -> bool:
        """Returns whether a unit is of a sort that hides, and has not shot in this step or the last."""
        layout = self._layout
        steps = filter(None, (layout, layout.step_before))
        has_shot = any(layout.host_of(unit_id) in step.step.shot for step in steps)
        return (
            bool(self._rules.detection)
            and layout.roster[unit_id].unit.passes_walls
            and not has_shot
        )

    def is_hidden(self, model: Model) -> bool:
        return self.may_hide(model.unit) and self.ground.intersects(model.footprint)

    @cached_property
    def hidden_ids(self) -> set[str]:
        """Returns the ids of the models on the table that are Hidden."""
        return {model.id for model in self._layout.models if self.is_hidden(model)}

    def detects(self, viewer: Model, target: Model) -> bool:
        """Returns whether the viewer is near enough to the target, should it have a line of sight."""
        if target.id not in self.hidden_ids:
            return True
        gap = viewer.footprint.distance(target.footprint) - TOLERANCE
        if gap > self._rules.detection:
            return False
        return gap <= (self._rules.gone_to_ground or gap) or not self._is_screened(viewer, target)

    def _is_screened(self, viewer: Model, target: Model) -> bool:
        """Returns whether a wall hides some of the target from every point of the viewer."""
        outline = shapely.get_coordinates(target.footprint.buffer(-TOLERANCE))
        eyes = shapely.get_coordinates(viewer.footprint)
        eyes = eyes[:: _EYES_ROUND if len(eyes) > _EYES_ROUND**2 else 1]
        cones = shapely.convex_hull([shapely.MultiPoint(np.vstack([outline, eye])) for eye in eyes])
        return bool(shapely.intersects(wall_ground(self._layout.pieces), cones).all())
