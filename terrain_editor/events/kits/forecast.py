"""Forecasts how far a collection will go at an event, before anything is planned."""

from collections import Counter
from collections.abc import Iterable, Sequence

from terrain_editor.events.kits.choice import (
    count_buildable_tables,
    describe_shortage,
    find_shortage,
    hall_for,
    kits_for,
)
from terrain_editor.events.kits.fullness import FullTable
from terrain_editor.events.kits.hall import Hall
from terrain_editor.events.kits.needs import Classes
from terrain_editor.events.kits.wording import count_alike, count_pieces, list_pieces
from terrain_editor.events.request import EventRequest
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.kits import Kit, usable_items
from terrain_editor.model import Item, Kind
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, join_words, shorten
from terrain_editor.model.collection import tally
from terrain_editor.model.event import tables_text

_MOST_NAMED = 10
_MOST_GROUPS = 3  # Of tables with different kits, that are described one by one.


def forecast(request: EventRequest) -> dict[str, str]:
    """Returns sentences, by heading, on what each table would get and how far the collection goes.

    Raises `TerrainError` if the tables that are asked for cannot be filled.
    """
    if not request.items:
        return {"Terrain": "With no collection, each table is taken to have what its maps need."}
    kits, hall = [tally(without_boxes(kit)) for kit in kits_for(request)], hall_for(request)
    if request.kits == "boxes":
        count = len({item.box for item in usable_items(request.items) if not item.table} - {""})
        meaning, loans = "A full table has one whole box.", {count + 1: "one more box"}
    elif request.chosen_maps:
        count = count_buildable_tables(request)
        meaning = "A full table has all that the chosen maps need."
        loans = {count + 1: describe_shortage(find_shortage(request, count + 1))}
    else:
        count, meaning, loans = _forecast_shares(hall)
    spare = tally(without_boxes(request.items)) - sum(kits, Kit())
    return {
        "Enough for": f"{_describe_count(count, hall)} {meaning}",
        "Each table": _describe_kits(hall.classes, kits),
        "Spare": _list_items(spare) or "Nothing.",
        **{
            f"For {count_text(tables, 'full table')}": f"Make or borrow {loan}."
            for tables, loan in loans.items()
            if tables <= limits.EVENT_TABLES and loan
        },
    }


def describe_short_tables(request: EventRequest) -> str:
    """Returns sentences on why shares of the collection leave tables short, or "" if all are full."""
    if not request.shares_collection:
        return ""
    hall = hall_for(request)
    count, meaning, loans = _forecast_shares(hall)
    if count >= len(hall.tables):
        return ""
    loan = loans.get(len(hall.tables))
    advice = f" Make or borrow {loan}." if loan else ""
    return f"The collection is enough for {_describe_count(count, hall).lower()} {meaning}{advice}"


def _describe_count(count: int, hall: Hall) -> str:
    """Returns a sentence on how many tables can be full, and whether those that are asked for are."""
    enough, asked = count_text(count, "full table") if count else "No full table", len(hall.tables)
    if count < asked == 1:
        return f"{enough}."
    if count < asked:
        share_alike = hall.is_one_map and not hall.kit and len(set(hall.tables)) == 1
        return f"{enough}, so your {asked} will not{'' if share_alike or not count else ' all'} be full."
    return f"{enough}{' or more' if count >= limits.EVENT_TABLES else ''}."


def _forecast_shares(hall: Hall) -> tuple[int, str, dict[int, str]]:
    """Returns how many tables a share of the collection fills, a sentence on what full is, and what
    to borrow for one table more and for all that are asked for.
    """
    full = FullTable(hall)
    count = full.count_tables()
    wanted = sorted({count + 1, max(count + 1, len(hall.tables))} - {limits.EVENT_TABLES + 1})
    loans = {tables: _describe_loan(hall, full.find_loan(tables)) for tables in wanted}
    numbers: Counter[str] = Counter()
    for need in full.list_needs(hall)[0]:
        numbers[need.of] += len(need.models)
    pieces, cover = list_pieces(hall.game, numbers), f"terrain on {full.coverage:g}% of it or more"
    table = (
        "table" if full.is_stated or len(set(hall.tables)) == 1 else f"{hall.tables[0].label} table"
    )
    if full.is_stated:
        return count, f"A full table has your kit: {pieces}.", loans
    if not full.is_set:
        return count, f"A full table has {cover}{f', and {pieces}' if pieces else ''}.", loans
    are_too_small = count < limits.EVENT_TABLES and full.has_every_class(count + 1)
    pieces += f", with {cover}" if are_too_small else ""
    return count, f"A full {table} has the game's set: {pieces}.", loans


def _describe_loan(hall: Hall, loan: Kit | None) -> str:
    """Lists pieces to borrow by class, with their sizes where those matter."""
    if loan is None:
        return "more terrain of a middling size"
    by_class: dict[str, Counter[str]] = {}
    for item, count in loan.items():
        by_class.setdefault(hall.classes.key_of(item), Counter())[_size_text(item)] += count
    # A set of several classes is counted by class alone. In one of a single class, size is all.
    needs_sizes = len({hall.classes[item] for item in hall.game.pieces}) < 2 and not hall.kit
    phrases = []
    for of, sizes in by_class.items():
        phrase = count_pieces(hall.game, of, sizes.total(), is_more=True)
        if needs_sizes and len(sizes) > 1:
            phrase += f" ({join_words(f'{count} of {size}' for size, count in sizes.items())})"
        elif needs_sizes:
            phrase += f" of about {next(iter(sizes))}"
        phrases.append(phrase)
    return join_words(phrases)


def _size_text(item: Item) -> str:
    """Returns an item's sides to the half inch, such as "12×6 in"."""
    sides = sorted((item.width, item.depth), reverse=True)
    return "×".join(f"{max(0.5, round(side * 2) / 2):g}" for side in sides) + " in"


def _describe_kits(classes: Classes, kits: Sequence[Kit]) -> str:
    """Returns sentences that count the kits by class: for all the tables, or for each run of them."""
    groups: dict[object, dict[int, Kit]] = {}
    for number, kit in enumerate(kits, 1):
        families = Counter(_family_of(classes, item) for item in kit.elements())
        groups.setdefault(frozenset(families.items()), {})[number] = kit
    if len(groups) == 1:
        return f"{_list_classes(classes, kits)}."
    if len(groups) <= _MOST_GROUPS:
        return " ".join(
            f"{tables_text(group)}: {_list_classes(classes, list(group.values()))}."
            for group in groups.values()
        )
    counts = [Counter(map(classes.key_of, kit.elements())) for kit in kits]
    ranges = []
    for of in dict.fromkeys(of for count in counts for of in count):
        low, high = min(count[of] for count in counts), max(count[of] for count in counts)
        start = "" if low == high else f"{low}–" if low else "up to "
        ranges.append(start + count_pieces(classes.game, of, high))
    return f"Not all the same: {join_words(ranges)}."


def _list_classes(classes: Classes, kits: Sequence[Kit]) -> str:
    """Lists what kits with as many of each family hold, such as "1 hill and 2 woods or ruins"."""
    phrases = []
    items = _in_game_order(classes, (item for kit in kits for item in kit))
    for family in dict.fromkeys(_family_of(classes, item) for item in items):
        counts = [
            Counter(
                classes.key_of(item)
                for item in kit.elements()
                if _family_of(classes, item) is family
            )
            for kit in kits
        ]
        if all(count == counts[0] for count in counts):
            phrases += [count_pieces(classes.game, of, n) for of, n in counts[0].items()]
        else:
            keys = [of for of, _ in sum(counts, Counter[str]()).most_common()]
            phrases.append(count_alike(classes.game, keys, counts[0].total()))
    return join_words(phrases)


def _in_game_order(classes: Classes, items: Iterable[Item]) -> list[Item]:
    """Returns the different items in the order of the game's classes, or else of the kinds."""
    order = [*classes.game.terrain, *Kind]
    return sorted(dict.fromkeys(items), key=lambda item: order.index(classes.key_of(item)))


def _family_of(classes: Classes, item: Item) -> Kind:
    """Returns the family that an item is counted in. Crates are counted by themselves."""
    return item.kind if item.kind is Kind.CRATE else classes[item].family


def _list_items(kit: Kit) -> str:
    """Returns a sentence that lists the kit's commonest items; `""` if it is empty."""
    named = [f"{count} × {shorten(item.name)}" for item, count in kit.most_common(_MOST_NAMED)]
    if rest := kit.total() - sum(count for _, count in kit.most_common(_MOST_NAMED)):
        named.append(f"{rest} more")
    return f"{join_words(named)}." if named else ""
