"""What an organiser must pack for the published layouts that may be played, and know of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from terrain_editor.files.exchange.warhammer_40k.areas import list_stray_features
from terrain_editor.files.exchange.warhammer_40k.published import (
    CREDIT,
    GAME,
    entries_with_letters,
    published_layout,
)
from terrain_editor.library.games import builtin_game
from terrain_editor.model import Event, Layout
from terrain_editor.model.base.english import count_text, join_words
from terrain_editor.sheets.measurements import named_features, number_pieces

_RUIN = "Ruin "


def layout_to_print(event: Event, layout_id: str) -> Layout:
    """Returns a published layout that players may choose, measured as the event's own boards are."""
    own = event.tables[0].boards[0].layout
    return published_layout(layout_id).but(unit=own.unit, measured_from=own.measured_from)


def layouts_to_pack_for(event: Event) -> list[Layout]:
    """Returns one layout for each different set of pieces, among those that the players may choose."""
    letters = _round_letters(event)
    choices = entries_with_letters(letters) if letters else []  # The data is slow to load.
    layouts = (layout_to_print(event, choice.id) for choice in choices)
    return list({_list_pieces(layout): layout for layout in layouts}.values())


def describe_nonstandard_ruins(event: Event) -> Iterator[str]:
    """Yields paragraphs that name the event's published layouts whose ruins are not the standard set's."""
    features = (
        feature for item in builtin_game(GAME).pieces for feature in item.features * item.quantity
    )
    usual = Counter(feature.name for feature in features if feature.name.startswith(_RUIN))
    departures = []
    for layout in _published_layouts_in(event):
        parts = (part for piece in layout.terrain for part in named_features(layout, piece))
        ruins = Counter(part.name for part in parts if part.name.startswith(_RUIN))
        if differing := [name for name in sorted(ruins | usual) if ruins[name] != usual[name]]:
            counts = (
                f"{ruins[name]} × {name}" if ruins[name] else f"no {name}" for name in differing
            )
            departures.append(f"{layout.title}: {join_words(counts)}.")
    if departures:
        names = join_words(name.removeprefix(_RUIN) for name in sorted(usual))
        yield (
            f"In the data, {count_text(len(departures), 'layout')} of this event "
            f"{'depart' if departures[1:] else 'departs'} from two each of the ruins {names}. "
            "The lists have the most that any one layout needs. "
            "Check the official pictures before you look for more ruins."
        )
        yield from departures


def describe_doubts(event: Event) -> Iterator[str]:
    """Yields a sentence for each of the event's published layouts whose data puts a feature astray."""
    for layout in _published_layouts_in(event):
        numbers = defaultdict[str, list[str]](list)
        for number, piece in number_pieces(layout):
            for name in list_stray_features(piece):
                numbers[name].append(number)
        if numbers:
            strays = (f"the {name} off No. {join_words(some)}" for name, some in numbers.items())
            yield f"{layout.title}: the data puts {join_words(strays)}. Check the official picture."


def _round_letters(event: Event) -> str:
    """Returns the letters of the published layouts that players choose from, in all rounds together."""
    return "".join(round_.letters for round_ in event.rounds)


def _published_layouts_in(event: Event) -> Iterator[Layout]:
    """Yields each published layout that is on one of the event's tables, or that players may choose."""
    layouts = (board.layout for *_, board in event.boards())
    titles = {layout.title for layout in layouts if layout.credit.startswith(CREDIT)}
    letters = _round_letters(event)
    if not (titles or letters):  # The data is slow to load.
        return
    for choice in entries_with_letters("ABC"):
        if choice.letter in letters or choice.name in titles:
            yield published_layout(choice.id)


def _list_pieces(layout: Layout) -> tuple[tuple[str, str, float], ...]:
    """Returns the name of each piece with the name and height of each part of it, in sorted order."""
    parts = ((piece, part) for piece in layout.terrain for part in piece.parts)
    return tuple(sorted((piece.name, part.name, part.height) for piece, part in parts))
