"""What the overview tells the organiser: how to use this pack, and what to beware of. It needs no Qt."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from terrain_editor.library.classes import keep_classed_items
from terrain_editor.library.games import game_of
from terrain_editor.library.kits import usable_items
from terrain_editor.library.sets import set_for
from terrain_editor.model import Event
from terrain_editor.model.base.english import isolate_right_to_left, join_words
from terrain_editor.model.collection import tally
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.content.moves.changeover import Changeover
from terrain_editor.sheets.event.warhammer_40k import describe_doubts

_BY_PLAYERS = "In {}, the players build the layout that their dispositions choose."
_FROM_BOOKLET = (
    "In {}, the players build the layout that their dispositions choose, from the booklet."
)
_BUILD = "Build {} from the setup sheets."
_CHANGE = "For {}, use the change-over sheets."
_EITHER = "For {}, use a table's change-over sheet if it has one, or else its setup sheet."
_LEAVE = "No terrain moves for {}."
_FOR_PLAYERS = {
    (True, True): "The booklet and the cards are for the players.",
    (True, False): "The booklet is for the players.",
    (False, True): "The cards are for the players.",
    (False, False): "",
}


def explain_pack(
    event: Event, sections: Collection[str], by_round: Sequence[Sequence[Changeover]]
) -> str:
    """Returns how to use a pack of these sections. `by_round` has its change-overs, if it has any."""
    rounds = defaultdict[str, list[int]](list)
    for index, round_ in enumerate(event.rounds):
        if round_.letters:
            way = _FROM_BOOKLET if "booklet" in sections else _BY_PLAYERS
        else:
            way = _choose_way(by_round[index] if by_round else (), "sheets" in sections)
        rounds[way].append(index + 1)
    sentences = (
        "Pack each table from the packing lists." * ("packing" in sections),
        *(
            way.format(f"{'rounds' if numbers[1:] else 'round'} {join_words(map(str, numbers))}")
            for way, numbers in rounds.items()
        ),
        _FOR_PLAYERS["booklet" in sections, "cards" in sections],
    )
    return " ".join(filter(None, sentences))


def list_cautions(event: Event) -> list[str]:
    """Returns a line for each thing that the organiser should know, and the players need not."""
    caveats = game_of(event.tables[0].boards[0].layout).caveats
    lines = (
        _describe_short_tables(event),
        *map(isolate_right_to_left, caveats),
        *describe_doubts(event),
    )
    return [line for line in lines if line]


def _choose_way(changeovers: Sequence[Changeover], has_sheets: bool) -> str:
    """Returns the sentence for a round that these change-overs lead to; none, if it has no page."""
    if not changeovers:
        return _BUILD * has_sheets
    if all(one.is_unchanged for one in changeovers):
        return _LEAVE
    listed = [not (one.is_rebuild or one.is_unchanged) for one in changeovers]
    return _CHANGE if all(listed) else _EITHER if any(listed) else _BUILD


def _describe_short_tables(event: Event) -> str:
    """Returns a sentence that names the tables whose kits have fewer pieces than the game's set."""
    game = game_of(event.tables[0].boards[0].layout)
    sizes = {table.size for table in event.tables} if game.pieces else ()
    usual = {size: tally(set_for(game, size, False)).total() for size in sizes}
    short = {}
    for table in event.tables:
        count = tally(usable_items(keep_classed_items(game, table.stock))).total()
        if 0 < count < usual.get(table.size, 0):
            short[table.number] = count, usual[table.size]
    if not short:
        return ""
    has, wanted = (
        " to ".join(map(str, sorted({min(counts), max(counts)})))
        for counts in zip(*short.values(), strict=True)
    )
    return (
        f"{tables_text(short)} {'have' if len(short) > 1 else 'has'} less than the game's "
        f"standard set: {has} of its {wanted} pieces."
    )
