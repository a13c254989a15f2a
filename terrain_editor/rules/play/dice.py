"""Dice and other chance. All of it follows from the seed, so undo never rolls again."""

from random import Random, SystemRandom

from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text

Dice = tuple[int, ...]


class Total(tuple[int]):
    """Real dice of which only the sum was typed. It adds up as they would."""


def new_seed() -> int:
    """Returns a random seed that is short enough to read out to an opponent."""
    return SystemRandom().randrange(900_000) + 100_000


def check_or_make_seed(seed: int | None) -> int:
    """Returns `seed`, or a new seed if it is None. A seed out of range is refused."""
    if seed is not None and not 0 <= seed <= limits.SEED:
        raise TerrainError(f"The seed must be a whole number from 0 to {limits.SEED}.")
    return new_seed() if seed is None else seed


def ensure_seed(layout: Layout) -> Layout:
    """Returns the layout with a seed. A board that was made by hand gets one when it first needs
    chance.
    """
    if layout.progress.seed is not None:
        return layout
    return layout.but(progress=layout.progress.but(seed=new_seed()))


def roll(layout: Layout, count: int, sides: int = 6, real: Dice = ()) -> tuple[Layout, Dice]:
    """Returns the layout with one more roll used, and the dice: the game's own, or `real` typed ones."""
    if isinstance(real, Total):
        if not count <= sum(real) <= count * sides:
            raise TerrainError(f"{count}D{sides} make a total from {count} to {count * sides}.")
    elif real and (len(real) != count or not all(1 <= die <= sides for die in real)):
        raise TerrainError(f"Type {count_text(count, 'die', 'dice')} from 1 to {sides}.")
    progress = layout.progress
    source = Random(f"{progress.seed}/dice/{progress.rolls}")
    dice = real or tuple(int(source.random() * sides) + 1 for _ in range(count))
    return layout.but(progress=progress.but(rolls=progress.rolls + 1)), dice


def chance_for(layout: Layout, purpose: object) -> Random:
    """Returns a random generator for a computer player's choices.

    It gives the same numbers whenever the game is at the same point.
    """
    progress = layout.progress
    moves = len([entry for entry in progress.log if not entry.by_hand])
    return Random(f"{progress.seed}/{purpose}/{progress.rolls}/{moves}")


def ways_to_roll(total: int) -> int:
    """Returns how many of the 36 rolls of 2D6 make this total."""
    return max(0, 6 - abs(total - 7))


class RollSequence:
    """A run of rolls on one layout: the game's own, or real dice that were typed in order."""

    def __init__(self, layout: Layout, real: Dice = ()) -> None:
        self.layout = ensure_seed(layout)
        self._real = list(real)
        self._are_real = bool(real)

    def roll(self, count: int, purpose: str, sides: int = 6) -> Dice:
        """Returns the next dice. `purpose` says what they are for, should too few have been typed."""
        typed, self._real = self._real[:count], self._real[count:]
        if self._are_real and len(typed) < count:
            missing = count_text(count - len(typed), "more die", "more dice")
            raise TerrainError(f"Add {missing} for {purpose}.")
        self.layout, dice = roll(self.layout, count, sides, tuple(typed))
        return dice

    def log(self, text: str, piece: str, dice: Dice) -> None:
        """Adds a line to the layout's log about a piece, by its id, and the dice that were thrown."""
        self.layout = self.layout.with_log_line(text, piece=piece, dice=dice)

    def finish(self) -> Layout:
        """Returns the layout after all the rolls. Raises if typed dice are left over."""
        if self._real:
            raise TerrainError(f"That is {count_text(len(self._real), 'die', 'dice')} too many.")
        return self.layout
