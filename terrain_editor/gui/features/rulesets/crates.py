"""Shooting at a barricade."""

from functools import partial

from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.features.rulesets.dice_tray import DiceTray, show_odds
from terrain_editor.model import Piece
from terrain_editor.model.base.english import count_text
from terrain_editor.rulesets.crates import shooting
from terrain_editor.rulesets.crates.barricades import find_barricades
from terrain_editor.rulesets.crates.types import type_of

_MOST_CRATES = 20
_MOST_CHARTED = 4


class ShootingSection:
    """The battle panel's rows for shooting at crates. It keeps the weapon and the hits that the
    user has set.
    """

    def __init__(self, panel: LivePanel, tray: DiceTray) -> None:
        """Starts with the default weapon and no hits, and clears the hits when the selection changes."""
        self._panel = panel
        self._tray = tray
        self._weapon = shooting.Weapon()
        self._hits: dict[str, int] = {}
        panel.document.selection_changed.connect(self._clear_hits)

    def describe(self) -> None:
        """Adds rows for the selected crate's barricade: the weapon, the hits on each crate, Shoot,
        and the odds.
        """
        panel = self._panel
        layout = panel.document.committed
        chosen = panel.document.selection
        target = next(
            barricade
            for barricade in find_barricades(layout)
            if any(piece.id in chosen for piece in barricade.crates)
        )
        chosen_first = sorted(
            target.crates, key=lambda piece: (piece.id not in chosen, piece.centre)
        )
        crates = chosen_first[:_MOST_CRATES]
        hits = {piece.id: self._hits.get(piece.id, int(piece is crates[0])) for piece in crates}
        size = count_text(len(target.crates), "crate")
        panel.heading(f"A barricade of {size}: {target.cover}+ cover")
        self._describe_weapon()
        panel.note("Allocate the hits. The crate that you clicked is first.")
        for number, piece in enumerate(crates, 1):
            allocate = partial(self._allocate_hits, piece.id)
            panel.number(f"{number}. {piece.label}", hits[piece.id], 0, 20, allocate)
        shoot = partial(shooting.shoot, layout, hits, self._weapon)
        blocked = "" if any(hits.values()) else "Allocate at least one hit."
        panel.button(self._tray.button("Shoot", shoot, blocked))
        panel.note("Real dice, for each hit: a D6, then 2D6 if that reaches the armour.")
        hit = [(number, piece) for number, piece in enumerate(crates, 1) if hits[piece.id]]
        for number, piece in hit[:_MOST_CHARTED]:
            self._describe_odds(number, piece, hits[piece.id])

    def _describe_weapon(self) -> None:
        strength, burns = self._weapon.strength, self._weapon.burns
        self._panel.number("Strength", strength, 1, 10, partial(self._set_weapon, burns=burns))
        self._panel.tick("Flamer, melta or plasma", burns, partial(self._set_weapon, strength))

    def _describe_odds(self, number: int, piece: Piece, hits: int) -> None:
        """Adds a chart of what may become of a crate after so many hits."""
        odds = shooting.compute_crate_odds(type_of(piece), self._weapon, hits)
        self._panel.note(f"Crate {number}, after {count_text(hits, 'hit')}:")
        chances = {fate.title(): chance for fate, chance in odds.items()}
        show_odds(self._panel, f"Odds for crate {number}", chances)

    def _clear_hits(self) -> None:
        """Forgets the hits that were allocated, since the selection has changed."""
        self._hits = {}
        self._panel.refresh()

    def _set_weapon(self, strength: int, burns: bool) -> None:
        """Sets the weapon's strength, and whether it burns."""
        self._weapon = shooting.Weapon(strength, burns)
        self._panel.refresh()

    def _allocate_hits(self, piece_id: str, count: int) -> None:
        """Sets how many hits the crate with this id takes."""
        self._hits[piece_id] = count
        self._panel.refresh()
