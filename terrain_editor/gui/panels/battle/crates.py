"""Shooting at a barricade."""

from functools import partial

from terrain_editor.gui.panels.battle.dice_tray import DiceTray, chance_text
from terrain_editor.gui.panels.live_panel import LivePanel
from terrain_editor.model.piece import Piece
from terrain_editor.model.wording import counted
from terrain_editor.rules.crates import shooting
from terrain_editor.rules.crates.barricades import barricades
from terrain_editor.rules.crates.types import type_of

_MOST_CRATES, _MOST_CHARTED = 20, 4


class Shooting:
    def __init__(self, panel: LivePanel, tray: DiceTray) -> None:
        self._panel, self._tray = panel, tray
        self._weapon = shooting.Weapon()
        self._hits: dict[str, int] = {}
        panel.document.selection_changed.connect(self._aim)

    def describe(self) -> None:
        panel, layout, chosen = (
            self._panel,
            self._panel.document.committed,
            self._panel.document.selection,
        )
        target = next(
            each for each in barricades(layout) if any(piece.id in chosen for piece in each.crates)
        )
        crates = sorted(target.crates, key=lambda piece: (piece.id not in chosen, piece.centre))[
            :_MOST_CRATES
        ]
        hits = {piece.id: self._hits.get(piece.id, int(piece is crates[0])) for piece in crates}
        panel.heading(
            f"A barricade of {counted(len(target.crates), 'crate')}: {target.cover}+ cover"
        )
        panel.number(
            "Strength",
            self._weapon.strength,
            1,
            10,
            lambda strength: self._arm(strength, self._weapon.burns),
        )
        panel.tick(
            "Flamer, melta or plasma",
            self._weapon.burns,
            lambda burns: self._arm(self._weapon.strength, burns),
        )
        panel.note("Allocate the hits. The crate that you clicked is first.")
        for number, piece in enumerate(crates, 1):
            panel.number(
                f"{number}. {piece.label}", hits[piece.id], 0, 20, partial(self._allocate, piece.id)
            )
        blocked = "" if any(hits.values()) else "Allocate at least one hit."
        panel.buttons(
            [
                self._tray.button(
                    "Shoot", partial(shooting.shoot, layout, hits, self._weapon), blocked
                )
            ]
        )
        hit = [(number, piece) for number, piece in enumerate(crates, 1) if hits[piece.id]]
        for number, piece in hit[:_MOST_CHARTED]:
            self._chart(number, piece, hits[piece.id])

    def _chart(self, number: int, piece: Piece, hits: int) -> None:
        from terrain_editor.gui.widgets.charts import Bar, BarChart, BarRow

        odds = shooting.odds(type_of(piece), self._weapon, hits)
        self._panel.note(f"Crate {number}, after {counted(hits, 'hit')}:")
        chart = self._panel.row(("odds", number), lambda _: BarChart(f"Odds for crate {number}"))
        chart.show_rows(
            [
                BarRow(fate.title(), [Bar(float(chance), chance_text(chance))])
                for fate, chance in odds.items()
            ]
        )

    def _aim(self) -> None:
        self._hits = {}
        self._panel.refresh()

    def _arm(self, strength: int, burns: bool) -> None:
        self._weapon = shooting.Weapon(strength, burns)
        self._panel.refresh()

    def _allocate(self, piece_id: str, count: int) -> None:
        self._hits[piece_id] = count
        self._panel.refresh()
