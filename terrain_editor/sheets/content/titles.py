"""What boards are called where several are published together."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from terrain_editor.files.exchange.warhammer_40k.published import is_altered
from terrain_editor.library.missions.known import mission_of
from terrain_editor.model import Layout
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.sheets.wording import join_facts

_PLANNED_TITLE = re.compile(r" · (All tables|Tables? \d.*) · Round \d+$")
_LONGEST = 80
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")


class MapTitle(NamedTuple):
    """The name that heads a map's page, and its other names. Both are ready to be shown."""

    main: str
    others: str = ""

    @property
    def text(self) -> str:
        return join_facts(*self)


def own_title(layout: Layout) -> str:
    """Returns the title that a board's author gave it, and not one that says where an event has it."""
    return "" if _PLANNED_TITLE.search(layout.title) else layout.title


def title_as_edited(layout: Layout) -> str:
    """Returns a board's own title, which says so if it is a published layout that has been changed."""
    return own_title(layout) + " (edited)" * is_altered(layout)


def mission_name(layout: Layout) -> str:
    """Returns the name of a board's mission or deployment map, if it has one."""
    mission = mission_of(layout)
    return mission.name if mission else ""


def make_title(*names: str, otherwise: str = "") -> MapTitle:
    """Returns a title from names in order of rank, leaving out any that an earlier one holds."""
    kept: list[str] = []
    for name in (shorten(name, _LONGEST) for name in names):
        if name and not any(_holds(earlier, name) for earlier in kept):
            kept.append(name)
    main, *others = map(isolate_right_to_left, kept or [otherwise])
    return MapTitle(main, join_facts(*others))


def tell_apart(titles: Sequence[MapTitle], maps: Sequence[Hashable]) -> list[MapTitle]:
    """Returns the titles of these maps, with numerals after any that different maps would share."""
    sharing = defaultdict[str, dict[Hashable, int]](dict)
    for title, shown in zip(titles, maps, strict=True):
        alike = sharing[title.main.casefold()]
        alike.setdefault(shown, len(alike))

    def number(title: MapTitle, shown: Hashable) -> MapTitle:
        alike = sharing[title.main.casefold()]
        numeral = _NUMERALS[alike[shown]] if len(alike) <= len(_NUMERALS) else alike[shown] + 1
        return title._replace(main=f"{title.main} {numeral}") if len(alike) > 1 else title

    return list(map(number, titles, maps))


def _holds(text: str, name: str) -> bool:
    """Tells whether a name stands in a text as whole words."""
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE))
