"""Says what a card leaves open, beyond its doubtful pieces: its table, game, letters and mission."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from terrain_editor.cards.pieces.templates import has_firm_outline
from terrain_editor.cards.publication import recognise_layout
from terrain_editor.cards.reading import CardReading
from terrain_editor.library.games import builtin_game, game_names, game_of
from terrain_editor.library.missions.known import mission_of
from terrain_editor.model import Game, Layout
from terrain_editor.model.base.english import count_text, join_words, shorten
from terrain_editor.model.base.geometry import extent
from terrain_editor.rulesets.offers import tables_for

_MUCH_OF_THE_CARD = 0.45


def list_cautions(
    reading: CardReading, bare: Layout, knows_table: bool, knows_mission: bool
) -> Iterator[str]:
    """Yields a sentence on each thing that was assumed, and that a person should check."""
    game = game_of(bare)
    if not knows_table and bare.table != tables_for(bare)[0]:
        yield f"The table is taken to be {bare.table.label}, by its proportions alone."
    if published := recognise_layout(reading, bare):
        yield f"This is the published {published.title}, so its features come from that."
    elif bare.stock is None and reading.is_of_the_set:
        for swap in game.mounting.swaps:
            yield f"Letters are not read, so check where {join_words(swap.features)} stand."
        missing = sum(item.quantity for item in game.pieces) - len(reading.pieces)
        if missing > 0:
            yield f"The game's set has {count_text(missing, 'more piece')}."
    elif bare.stock is None:
        other = max(map(builtin_game, game_names()), key=partial(_measure_share_in_set, reading))
        if other != game and _measure_share_in_set(reading, other) > _MUCH_OF_THE_CARD:
            yield f"The pieces have the sizes of the set for {other.name}."
    if not knows_mission and (mission := mission_of(bare)):
        yield f"No mission could be read from the card, so it is {shorten(mission.name)} until you choose."


def _measure_share_in_set(reading: CardReading, game: Game) -> float:
    """Returns the share of a card's terrain that has the lengths and breadths of a game's set."""
    firm = filter(has_firm_outline, game.pieces)
    sizes = np.reshape([sorted((item.width, item.depth), reverse=True) for item in firm], (-1, 2))
    shapes = [piece.shape for piece in reading.pieces]
    alike = (
        shape for shape in shapes if (np.abs(sizes - extent(shape)[:2]).max(axis=1) < 0.4).any()
    )
    return sum(shape.area for shape in alike) / max(1, sum(shape.area for shape in shapes))
