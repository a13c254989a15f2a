"""Says why a wish cannot be met: before any dice are rolled if it can, or else of the finished board."""

from collections import Counter
from collections.abc import Iterator

from terrain_editor.library.classes import list_barred_kinds
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, join_words
from terrain_editor.placement.village import is_village_as_wished
from terrain_editor.rules.settings import WITHOUT
from terrain_editor.rules.wishes import (
    CROWDING,
    NOUNS,
    Wish,
    Wishes,
    count_kinds,
    wished_crowding,
    wished_village,
    wishes_for,
)
from terrain_editor.rulesets.registry import usual_rules


def count_wishable(layout: Layout) -> dict[Kind, int]:
    """Returns the most of each kind that the board's rules can place from what the players have."""
    owned, missing = _count_owned(layout), _list_missing(layout)
    missing |= list_barred_kinds(game_of(layout))
    most = usual_rules(layout).most_of_kinds(layout)
    return {kind: min(count, owned[kind]) for kind, count in most.items() if kind not in missing}


def count_wished_pieces(cleared: Layout) -> int:
    """Returns the fewest pieces that the wishes put on a board that is cleared for rolling."""
    return _wishes_on(cleared).count_lacking(count_kinds(cleared.pieces))


def explain_impossible_wishes(cleared: Layout) -> str:
    """Returns why no roll could meet the wishes of a board that is cleared for rolling, or else ""."""
    wishes = _wishes_on(cleared)
    for wish in wishes.each:
        if reason := _explain_impossible(cleared, wish, wishes):
            return f"You wish for {wish.title}, but {reason}."
    lacking = count_wished_pieces(cleared)
    if lacking and lacking > (most := usual_rules(cleared).most_pieces(cleared)):
        return f"Your wishes come to {lacking} pieces, but these rules place at most {most}."
    return ""


def list_unmet_wishes(board: Layout) -> Iterator[str]:
    """Yields a sentence for each wish that a generated board does not meet."""
    rules, counts = usual_rules(board), count_kinds(board.pieces)
    table = f"this {board.table.label} table"
    for wish in _wishes_on(board).each:
        if not wish.least <= (count := wish.count_in(counts)) <= wish.most:
            found = f"only {count}" if 0 < count < wish.least else count or "none"
            yield f"You wish for {wish.title}, but these rules found room for {found} on {table}."
    size = rules.procedure.village_size
    if size and not is_village_as_wished(board, size):
        wanted = "stand apart" if wished_village(board) == "none" else "gather there"
        yield f"The wish for the village cannot be met: on {table}, the houses cannot {wanted}."
    wish_text = wished_crowding(board)
    if CROWDING in rules.wishes and wish_text != "usual" and not rules.is_crowded_as_wished(board):
        yield _explain_crowding(board, wish_text)


def _explain_crowding(board: Layout, wish: str) -> str:
    """Returns why the board is not `open`, or not `crowded`, as was wished."""
    covered = f"{board.coverage:.0f}% of it"
    if wish == "open":
        return f"You wish for an open table, but the pieces that must go down cover {covered}."
    source = "the pieces that fit" if board.stock is None else "your collection's pieces that fit"
    return (
        f"You wish for a crowded table, but {source} these rules and wishes cover only {covered}."
    )


def _wishes_on(layout: Layout) -> Wishes:
    """Returns the numbers that Generate keeps to under the board's rules."""
    return wishes_for(layout, usual_rules(layout).procedure.village_size)


def _explain_impossible(cleared: Layout, wish: Wish, wishes: Wishes) -> str:
    """Returns why a wish cannot be met however the dice fall, or nothing if it may be."""
    locked = wish.count_in(count_kinds(cleared.pieces))
    if locked > wish.most:
        return f"{count_text(locked, 'such piece is', 'such pieces are')} locked"
    if locked >= wish.least:
        return ""
    if list_barred_kinds(game_of(cleared)).issuperset(wish.kinds):
        return f"this game has no class of terrain for {NOUNS[wish.kinds[0]][1]}"
    by_rules = usual_rules(cleared).most_of_kinds(cleared)
    if (most := wish.count_in(by_rules) + locked) < wish.least:
        nouns = NOUNS[wish.kinds[0]][1]
        return (
            f"these rules place at most {most}" if most else f"these rules have no {nouns} to place"
        )
    if (owned := wish.count_in(_count_owned(cleared))) < wish.least:
        return f"your collection has {f'only {owned}' if owned else 'none'}"
    wishable = count_wishable(cleared)
    if wish.count_in(wishable) + locked < wish.least:
        return "the settings say that you have none"
    others = [other for other in wishes.each if other is not wish]
    allowed = {
        kind: min([count, *(other.most for other in others if kind in other.kinds)])
        for kind, count in wishable.items()
    }
    if wish.count_in(allowed) + locked < wish.least:
        rivals = (other.title for other in others if set(other.kinds) & set(wish.kinds))
        return f"also for {join_words(rivals)}"
    return ""


def _count_owned(layout: Layout) -> Counter[Kind]:
    """Counts the collection's pieces by kind. With no collection, there is no end to any."""
    if layout.stock is None:
        return Counter(dict.fromkeys(NOUNS, limits.PIECES))
    owned: Counter[Kind] = Counter()
    for item in layout.stock:
        owned[item.kind] += item.quantity
    return owned


def _list_missing(layout: Layout) -> set[Kind]:
    """Returns the kinds that the settings say that the players do not have."""
    return WITHOUT.kinds(layout) if WITHOUT in usual_rules(layout).settings else set()
