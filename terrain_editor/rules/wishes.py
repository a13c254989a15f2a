"""What a user may wish of a generated board. Wishes are settings, so they are saved and undone too.

They guide only Generate. They make no finding, and people who take turns get what they roll.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from terrain_editor.library.classes import list_barred_kinds
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.varieties import kind_from_word
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Game, Kind, Layout, Piece, SettingValue, TerrainError, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.errors import quote_input, unknown_name_error
from terrain_editor.model.base.units import INCHES, Units
from terrain_editor.rules.settings import Choice, Setting, Switch

Span = tuple[int, int]
"""The least and the most."""

NOUNS: Mapping[Kind, tuple[str, str]] = {
    Kind.STREAM: ("stream", "streams"),
    Kind.RIVER: ("river", "rivers"),
    Kind.ROAD: ("road", "roads"),
    Kind.LAKE: ("lake", "lakes"),
    Kind.BUILDING: ("building", "buildings"),
    Kind.RUIN: ("ruin", "ruins"),
    Kind.HILL: ("hill", "hills"),
    Kind.WOOD: ("wood", "woods"),
    Kind.ROUGH: ("rough area", "rough areas"),
    Kind.CRATER: ("crater", "craters"),
    Kind.BUNKER: ("bunker", "bunkers"),
    Kind.OBSTACLE: ("wall or hedge", "walls or hedges"),
}
"""What players call one and several of each kind that can be wished for.

Wished pieces go down in this order, so that those that need most room find it.
"""
HOUSES = (Kind.BUILDING, Kind.RUIN)
"""What a village is made of, the likelier first."""
MOST_WISHED = 200
_SPAN = re.compile(r"([0-9]{1,9})(?: ?[-–] ?([0-9]{1,9}))?")


class KindCounts(Setting[str]):
    """How many pieces of some kinds there should be, such as `hill=3,wood=1-2`."""

    @property
    def accepts(self) -> str:
        return "KIND=N or KIND=LEAST-MOST, with commas between"

    def spans(self, layout: Layout) -> dict[Kind, Span]:
        """Returns the least and the most of each kind that the board has a wish for."""
        return _parse_spans(self.of(layout))

    def with_span(self, layout: Layout, kind: Kind, span: Span | None) -> Layout:
        """Returns the layout with this wish for a kind, or with none for it."""
        spans = {**self.spans(layout), kind: span}
        return self.put(layout, _show_spans({key: kept for key, kept in spans.items() if kept}))

    def read(self, value: SettingValue, units: Units = INCHES) -> str:
        """Returns the wishes in their usual spelling, or raises an error that names the faulty one."""
        return self._parse(str(value).lower(), units)

    def _parse(self, text: str, units: Units) -> str:
        return _show_spans(_parse_spans(text))


def _parse_spans(text: str) -> dict[Kind, Span]:
    """Reads wishes with commas between. Raises `TerrainError` at one that is unclear."""
    spans: dict[Kind, Span] = {}
    for wish in filter(None, (" ".join(words.split()) for words in text.split(","))):
        name, _, number = (side.strip() for side in wish.partition("="))
        kind, match = _read_kind(name), _SPAN.fullmatch("0" if number in ("none", "no") else number)
        if not match:
            raise TerrainError(
                f"A wish is KIND=N or KIND=LEAST-MOST, such as {kind}=1, not {quote_input(wish)}."
            )
        span = int(match[1]), int(match[2] or match[1])
        if not span[0] <= span[1] <= MOST_WISHED:
            raise TerrainError(
                f"The wish {quote_input(wish)} must go from the least to the most, up to {MOST_WISHED}."
            )
        if spans.setdefault(kind, span) != span:
            raise TerrainError(f"There are two different wishes for {NOUNS[kind][1]}. Keep one.")
    return spans


def _read_kind(name: str) -> Kind:
    """Returns the kind with this name. A word such as `hedge` is refused, since any obstacle might come."""
    if name.removesuffix("s") in NOUNS:
        return Kind(name.removesuffix("s"))
    if name in (wish.key for wish in WISHES):
        raise TerrainError(f"{quote_input(name)} is not a kind of piece, but a setting: use --set.")
    if (kind := kind_from_word(name)) in NOUNS:
        raise TerrainError(f"A wish is for a whole kind. For {quote_input(name)}, write {kind}.")
    raise unknown_name_error("kind to wish for", name, NOUNS)


def _show_spans(spans: Mapping[Kind, Span]) -> str:
    """Writes wishes as `_parse_spans` reads them, always in the same order."""
    ordered = ((kind, *spans[kind]) for kind in NOUNS if kind in spans)
    return ",".join(
        f"{kind}={least}" + (f"-{most}" if most > least else "") for kind, least, most in ordered
    )


def _name_game(game: Game) -> str:
    """Returns what ties a wish to its game. Another game has other terrain, so wishes stay behind."""
    return game.name


def _may_have_a_village(layout: Layout) -> bool:
    """Tells whether the board is open country, and not a town or a game's standard set, and may have
    houses.
    """
    game = game_of(layout)
    has_houses = not list_barred_kinds(game).issuperset(HOUSES)
    return theme_of(layout).ways != "streets" and not game.pieces and has_houses


WANT = KindCounts(
    "want", "Pieces", "", "How many pieces of each kind Generate places.", overrides=_name_game
)
VILLAGE = Choice(
    "village",
    "Village",
    "any",
    "Where Generate gathers the houses. With none, they stand apart.",
    {"any": "Any", "middle": "In the middle", "flank": "On a flank", "none": "None"},
    applies=_may_have_a_village,
    overrides=_name_game,
)
CROWDING = Choice(
    "crowding",
    "Terrain",
    "usual",
    "Whether Generate makes the table more open than usual, or more crowded.",
    {"usual": "Usual", "open": "Open", "crowded": "Crowded"},
    overrides=_name_game,
)
FAIR = Switch("fair", "Fair for both sides", False, "Generate searches for a fair board.")
WISHES = (WANT, VILLAGE, CROWDING, FAIR)


def without_wishes(layout: Layout) -> Layout:
    """Returns the layout with all its wishes cleared."""
    wishes = stated_wishes(layout)
    return layout.but(
        settings={key: value for key, value in layout.settings.items() if key not in wishes}
    )


def stated_wishes(layout: Layout) -> dict[str, SettingValue]:
    """Returns those of the board's settings that are wishes."""
    return {wish.key: layout.settings[wish.key] for wish in WISHES if wish.key in layout.settings}


def wished_village(layout: Layout) -> str:
    """Returns `middle`, `flank` or `none` if Generate is to heed such a wish, and else `any`."""
    wish = VILLAGE.of(layout)
    return (
        wish if wish == "any" or (not layout.progress.people and VILLAGE.applies(layout)) else "any"
    )


def wished_crowding(layout: Layout) -> str:
    """Returns `open` or `crowded` if Generate is to heed such a wish, and else `usual`."""
    return CROWDING.default if layout.progress.people else CROWDING.of(layout)


def count_kinds(pieces: Iterable[Piece]) -> Counter[Kind]:
    """Counts pieces by their kinds, as wishes count them."""
    return Counter(piece.parts[0].kind for piece in pieces)


class Wish(Value, frozen=True):
    """A wish for so many pieces, which may be of any of a few kinds."""

    kinds: tuple[Kind, ...]
    """The one to try first comes first."""
    least: int
    most: int
    title: str
    """What it follows `You wish for` with."""

    def count_in(self, counts: Mapping[Kind, int]) -> int:
        """Returns how many of the counted pieces go toward this wish."""
        return sum(counts.get(kind, 0) for kind in self.kinds)


class Wishes(Value, frozen=True):
    """The numbers of pieces that Generate must keep to. `down` counts the pieces that it has so far."""

    each: tuple[Wish, ...] = ()

    def allow_another(self, kind: Kind, down: Mapping[Kind, int]) -> bool:
        """Tells whether one more piece of a kind would not be too many."""
        return all(wish.count_in(down) < wish.most for wish in self.each if kind in wish.kinds)

    def list_lacking(self, down: Mapping[Kind, int]) -> list[Kind]:
        """Returns the kinds of which more are wished for, in the order in which to try them."""
        unmet = (wish for wish in self.each if wish.count_in(down) < wish.least)
        return [kind for wish in unmet for kind in wish.kinds if self.allow_another(kind, down)]

    def is_counted(self, kind: Kind) -> bool:
        """Tells whether some wish says how many of this kind there may be at most."""
        return any(kind in wish.kinds and wish.most < limits.PIECES for wish in self.each)

    def count_lacking(self, down: Mapping[Kind, int]) -> int:
        """Returns the fewest pieces more that can meet all the wishes."""
        added: Counter[Kind] = Counter()
        for wish in self.each:
            added[wish.kinds[0]] += max(0, wish.least - wish.count_in(down) - wish.count_in(added))
        return added.total()


def wishes_for(layout: Layout, village_size: int) -> Wishes:
    """Returns the numbers that Generate keeps to, by rules whose villages have `village_size` pieces.

    With a size of 0, the rules heed no wish about a village.
    """
    if layout.progress.people:
        return Wishes()
    spans = WANT.spans(layout)
    wishes = [_wish_for_kind(kind, *span) for kind, span in spans.items()]
    village = wished_village(layout) if village_size else "any"
    if village == "none":
        most = sum(spans[kind][1] for kind in HOUSES if kind in spans)
        wishes.append(Wish(HOUSES, 0, max(1, most), "no village"))
    elif village != "any":
        size = count_village_houses(layout, village_size)
        title = "a village" + (f" of {size} buildings or ruins" if size > 1 else "")
        wishes.append(Wish(HOUSES, size, limits.PIECES, title))
    order = list(NOUNS)
    return Wishes(tuple(sorted(wishes, key=lambda wish: max(map(order.index, wish.kinds)))))


def count_village_houses(layout: Layout, village_size: int) -> int:
    """Returns how many pieces make the village. Two will do where no more are owned or wished for."""
    spans = WANT.spans(layout)
    houses = 0
    for kind in HOUSES:
        owned = sum(item.quantity for item in layout.stock or () if item.kind is kind)
        most = spans[kind][1] if kind in spans else village_size
        houses += most if layout.stock is None else min(most, owned)
    return min(village_size, max(2, houses))


def _wish_for_kind(kind: Kind, least: int, most: int) -> Wish:
    """Returns the wish for so many of a kind. A stream will do for a river."""
    title = count_text(most, *NOUNS[kind]) if most else f"no {NOUNS[kind][1]}"
    kinds = (kind, Kind.STREAM) if kind is Kind.RIVER else (kind,)
    return Wish(kinds, least, most, f"{least} to {title}" if least < most else title)
