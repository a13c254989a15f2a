"""Where a unit can stand unseen."""

from collections.abc import Sequence
from functools import cached_property

import shapely

from terrain_editor.analysis.armies.concealment import Concealment
from terrain_editor.analysis.armies.moves.movers import ground_within, list_movers
from terrain_editor.analysis.armies.sightlines import Figure, Sightlines
from terrain_editor.analysis.armies.standing import forbidden_ground
from terrain_editor.analysis.armies.views import ground_seen_by_any
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, TerrainError
from terrain_editor.model.base.geometry import TOLERANCE, Shape, polygons_in
from terrain_editor.model.base.units import MM
from terrain_editor.model.base.value import opponent

_USUAL_BASE = 32 * MM
_LOOKOUTS = 70


class HidingPlaces:
    """Where some models would be unseen: from the enemy's zone, or from one `enemy` unit.

    That unit is given by its id, and may first move anywhere that it can reach.
    """

    def __init__(self, layout: Layout, models: Sequence[Model], enemy: str = "") -> None:
        self._layout, self._models, self._enemy = layout, models, enemy
        # Neither side's models can be counted on to stay in the way.
        self._sight = Sightlines(layout.without_armies)
        self._concealment, self._detection = Concealment(layout), game_of(layout).armies.detection
        self._height = max(model.height for model in models)

    @cached_property
    def watched_from(self) -> Shape:
        """Returns all the ground on which the enemy can be."""
        layout = self._layout
        if theirs := layout.models_by_host.get(self._enemy):
            without_ours = layout.without_things({model.id for model in self._models})
            return ground_within(list_movers(without_ours, theirs))
        if not (zone := layout.zone_of(opponent(self._models[0].player))):
            raise TerrainError("The enemy has no deployment zone to hide from.")
        return zone

    def _list_watchers(self, ground: Shape) -> list[Figure]:
        """Returns figures that stand for the enemy everywhere on some ground."""
        if theirs := self._layout.models_by_host.get(self._enemy):
            height, base = (
                max(model.height for model in theirs),
                max(model.base.gap for model in theirs),
            )
            return self._sight.figures_anywhere_in(ground, height, base)
        return self._sight.figures_anywhere_in(
            ground, usual_height(game_of(self._layout)), _USUAL_BASE
        )

    @cached_property
    def _watchers(self) -> list[Figure]:
        return self._list_watchers(self.watched_from)

    @cached_property
    def ground(self) -> Shape:
        """Returns the ground on which a base is unseen, if it stands wholly on it.

        The borders of areas are cut out, since a base with a toe in an area is not screened by it.
        """
        seen = ground_seen_by_any(self._sight, self._watchers, self._height, _LOOKOUTS)
        if all(self._concealment.may_hide(model.unit) for model in self._models):
            areas = shapely.union_all(shapely.get_parts(self._concealment.ground))
            seen = seen.difference(areas.difference(self.watched_from.buffer(self._detection)))
        borders = [
            blocker.area.boundary.buffer(TOLERANCE, 1)
            for blocker in self._sight.blockers
            if blocker.area
        ]
        barred = shapely.union_all(
            [seen, self.watched_from, forbidden_ground(self._layout), *borders]
        )
        return self._layout.table.shape.difference(barred)

    @property
    def room(self) -> Shape:
        """Returns the part of `ground` that is wide enough for the largest of the bases."""
        radius = max(min(model.base.sides) for model in self._models) / 2
        return self.ground.buffer(-radius).buffer(radius)

    def is_seen(self, model: Model) -> bool:
        """Returns whether the enemy can see the model. This is exact, whereas `ground` is sampled."""
        target = self._sight.figure_on(model.footprint, model.height)
        watchers = self._watchers
        if self._concealment.is_hidden(model):
            near = polygons_in(self.watched_from & model.footprint.buffer(self._detection))
            watchers = self._list_watchers(shapely.MultiPolygon(near)) if near else []
        return any(self._sight.find_line(watcher, target) for watcher in watchers)
