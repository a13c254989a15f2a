"""Defines what a piece does to a game: how it slows models, blocks sight and gives cover.

Its kind sets these effects, and its theme's variety overrides the kind.

The game's class overrides both, and what its owner lists overrides them all.
"""

from typing import Literal, Self

from terrain_editor.model.base.value import Value
from terrain_editor.model.pieces.terrain import Ground, Sight

Cover = Literal[0, 2, 3, 4, 5, 6]
"""A cover save, such as 4 for 4+. No cover is 0."""


class Effects(Value, frozen=True, kw_only=True):
    """The ground, sight and cover of a part.

    `Part` inherits these fields, so its effects are stored and never worked out again.
    """

    ground: Ground = Ground.OPEN
    sight: Sight = Sight.CLEAR
    cover: Cover = 0

    @property
    def effects(self) -> "Effects":
        """Gives the effects alone, without the thing that has them."""
        return Effects(ground=self.ground, sight=self.sight, cover=self.cover)

    def with_effects(self, source: "Effects | StatedEffects") -> Self:
        """Returns this with every effect that `source` states, and its own for the rest."""
        return self.but(
            ground=source.ground or self.ground,
            sight=source.sight or self.sight,
            cover=self.cover if source.cover is None else source.cover,
        )


class StatedEffects(Value, frozen=True, kw_only=True):
    """What one source says that a piece does. `None` leaves an effect to the other sources."""

    ground: Ground | None = None
    sight: Sight | None = None
    cover: Cover | None = None

    @property
    def effects(self) -> "StatedEffects":
        """Gives the statement alone, without the thing that makes it."""
        return StatedEffects(ground=self.ground, sight=self.sight, cover=self.cover)

    def with_stated_effects(self, source: "Effects | StatedEffects") -> Self:
        """Returns this, stating the effects of `source` in place of its own."""
        return self.but(ground=source.ground, sight=source.sight, cover=source.cover)


NOTHING_STATED = StatedEffects()
