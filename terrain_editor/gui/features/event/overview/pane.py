"""The body of the event window: the rounds, the chosen round's maps, and the chosen map's page."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from operator import is_

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QHBoxLayout, QToolButton, QVBoxLayout, QWidget

from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.gui.base.appearance import ERROR, GOOD
from terrain_editor.gui.base.panels.frame import PanelFrame
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.gallery import Gallery
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button, LiveForm
from terrain_editor.gui.features.event.overview import words
from terrain_editor.gui.features.event.overview.fairness import RuleChecker
from terrain_editor.gui.features.event.overview.map_picture import MapPicture
from terrain_editor.gui.features.event.overview.round_list import RoundList
from terrain_editor.model import Event
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.sheets.content.titles import MapTitle
from terrain_editor.sheets.event.contents import title_rounds
from terrain_editor.sheets.wording import join_facts

_AN_EXAMPLE = "The players' dispositions choose the layout. This is one of them."
_CAPTION = 40  # Letters, which take two lines beside a round's picture.
_FEW_MAPS = 5  # Among more, a table's map is quicker to find by its number.


class EventPane(QWidget):
    """Shows an event a round at a time. Each command stands beside what it acts on."""

    map_opened = Signal()
    """The user has double-clicked the chosen map."""

    def __init__(self, actions: Mapping[str, QAction]) -> None:
        """Builds the three columns, with buttons for the window's `actions` on rounds and maps."""
        super().__init__()
        self._actions = actions
        self._event: Event | None = None
        self._maps: list[list[RoomMap]] = []
        self._titles: list[MapTitle] = []
        """What the booklet calls each round."""
        self._index, self._number = 0, 0
        """The chosen round's index, and the number of a table whose map is chosen, or 0 for the first."""
        self._in_strip: list[RoomMap] = []
        self._checker = RuleChecker(self)
        self.rounds, self.picture, self.page = RoundList(), MapPicture(), LiveForm()
        self.strip = Gallery("Maps of the round", 8 * self.fontMetrics().height(), lines=1)
        self.strip.keep_to_one_row()
        self._heading = PlainLabel(bold=True)
        self._rounds_frame, self._map_frame = PanelFrame("drawer", 38), PanelFrame("side", 32)
        self._rounds_frame.column.addWidget(self._make_foot())
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(self._rounds_frame)
        row.addWidget(self._make_desk(), 1)
        row.addWidget(self._map_frame)
        self._checker.finished.connect(self._show_choice)
        self.rounds.currentRowChanged.connect(self.choose_round)
        self.strip.currentRowChanged.connect(self._choose_map)
        self.strip.itemDoubleClicked.connect(self.map_opened)
        self.picture.double_clicked.connect(self.map_opened)

    @property
    def chosen(self) -> RoomMap:
        """Gives the map on show, which knows its round and its tables."""
        maps = self._maps[self._index]
        followed = (
            found for found in maps if any(table.number == self._number for table in found.tables)
        )
        return next(followed, maps[0])

    def show_event(self, event: Event | None) -> None:
        """Shows the event, and keeps to the chosen round and table as far as it still has them."""
        self._event = event
        self._titles = title_rounds(event) if event else []
        self._maps = [list_room_maps(event, at) for at in range(len(event.rounds))] if event else []
        self._index = max(0, min(self._index, len(self._maps) - 1))
        self._checker.watch(chain(*self._maps))
        self._show_choice()

    def choose_round(self, index: int) -> None:
        """Shows the round at `index`, with the map that most of its tables follow."""
        self._index, self._number = index, 0
        self._show_choice()

    def _choose_map(self, row: int) -> None:
        self._choose_table(self._in_strip[row].tables[0].number)

    def _choose_table(self, number: int) -> None:
        """Shows the map that a table follows in the chosen round."""
        self._number = number
        self._show_choice()

    # The widgets.

    def _make_button(self, name: str) -> QToolButton:
        """Returns a button with the words and the icon of one of the window's actions."""
        button = QToolButton()
        button.setDefaultAction(self._actions[name])
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        return button

    def _make_foot(self) -> QFrame:
        """Returns the strip under the rounds, with the buttons that add and remove one."""
        foot = QFrame()
        set_look(foot, "foot")
        row = QHBoxLayout(foot)
        row.addWidget(self._make_button("add-round"))
        row.addStretch()
        row.addWidget(remove := self._make_button("remove-round"))
        remove.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly)
        return foot

    def _make_desk(self) -> QFrame:
        """Returns the middle column: the round's name and buttons, its chosen map, and any others."""
        desk, top = QFrame(), QHBoxLayout()
        set_look(desk, "desk")
        top.addWidget(self._heading, 1)
        top.addWidget(self._make_button("mission"))
        top.addWidget(self._make_button("map"))
        column = QVBoxLayout(desk)
        column.addLayout(top)
        column.addWidget(self.picture, 1)
        column.addWidget(self.strip)
        return desk

    # What they show.

    def _show_choice(self) -> None:
        """Fills all three columns for the chosen round and map."""
        if not (event := self._event):
            return
        maps, chosen = self._maps[self._index], self.chosen
        size = count_text(len(event.rounds), "round"), count_text(len(event.tables), "table")
        self._rounds_frame.show_page(", ".join(size), self.rounds)
        self.rounds.show_rounds(
            [(self._caption_round(event, found), found[0].layout) for found in self._maps],
            self._index,
        )
        self._heading.setText(
            join_facts(words.number_round(event, self._index), self._titles[self._index].text)
        )
        self.picture.show_map(chosen)
        self._fill_strip(maps if maps[1:] else [], chosen)
        is_for_all = len(maps) == 1 < len(event.tables)
        title = f"All {len(event.tables)} tables" if is_for_all else shorten(chosen.where, 24)
        self._map_frame.show_page(title, self.page)
        with self.page.refill():
            self._describe_map(event, chosen)
            self._describe_mixed_places(chosen)
            self._describe_other_maps(event, maps, chosen)

    def _caption_round(self, event: Event, maps: Sequence[RoomMap]) -> str:
        """Returns the lines beside a round's picture."""
        fairness = self._checker.sort_tables(maps).summary
        index, title = maps[0].round, self._titles[maps[0].round]
        several = f"{len(maps)} maps" if event.rounds[index].is_shared else "A map for each table"
        lines = (
            words.number_round(event, index),
            title.text if len(title.text) <= _CAPTION else shorten(title.main, _CAPTION),
            several if maps[1:] else "",
            f"{fairness}, locked" if all(map(words.is_locked, maps)) else fairness,
        )
        return "\n".join(filter(None, lines))

    def _fill_strip(self, maps: list[RoomMap], chosen: RoomMap) -> None:
        """Shows a round's several maps under the large one, or with none hides the strip."""
        layouts, shown = ([found.layout for found in listed] for listed in (maps, self._in_strip))
        self._in_strip = maps
        self.strip.setVisible(bool(maps))
        with QSignalBlocker(self.strip):
            if len(layouts) != len(shown) or not all(map(is_, layouts, shown)):
                self.strip.show_boards([("", partial(getattr, found, "layout")) for found in maps])
            for row, found in enumerate(maps):
                self.strip.item(row).setText(self._caption_map(found))
                if found is chosen and row != self.strip.currentRow():
                    self.strip.setCurrentRow(row)
                    self.strip.scrollToItem(self.strip.item(row))

    def _caption_map(self, room_map: RoomMap) -> str:
        """Returns the line under a map in the strip: its tables, and what is most out of the ordinary."""
        tables = self._checker.sort_tables([room_map])
        fault = "not legal" if tables.illegal else "not fair" if tables.unfair else ""
        remark = fault or "locked" * words.is_locked(room_map)
        return join_facts(shorten(room_map.where, 12 if remark else 20), remark)

    def _describe_map(self, event: Event, chosen: RoomMap) -> None:
        """Adds the rows that say how fair the chosen map is, and the buttons that change it."""
        page, tables = self.page, self._checker.sort_tables([chosen])
        colour = ERROR if tables.faults else "" if tables.unknown else GOOD
        page.note(tables.summary, bold=True, colour=colour)
        page.note(" ".join(tables.faults))
        page.note(f"{chosen.layout.table.label}, {chosen.layout.coverage:.0f}% covered.")
        if event.rounds[chosen.round].letters:
            page.note(_AN_EXAMPLE)
            return
        self._actions["lock"].setText("Unlock" if words.is_locked(chosen) else "Lock")
        offered = (self._actions[name] for name in ("edit", "lock", "roll", "fair"))
        page.buttons([_make_form_button(action) for action in offered])
        page.button(_make_form_button(self._actions["light"]))
        page.note(words.advise(chosen, tables))

    def _describe_mixed_places(self, chosen: RoomMap) -> None:
        """Adds, for each place that is numbered on the map, which tables have which class there."""
        for number, place in words.find_mixed_places(chosen).items():
            self.page.heading(f"Place {number}")
            self.page.note("\n".join(words.list_classes(place)))

    def _describe_other_maps(self, event: Event, maps: Sequence[RoomMap], chosen: RoomMap) -> None:
        """Adds the rows that name the round's other maps and their faults, if it has any."""
        if not maps[1:]:
            return
        page = self.page
        page.heading("This round's maps")
        if len(maps) > _FEW_MAPS:
            options = [(table.number, f"Table {table.number}") for table in event.tables]
            numbers = [table.number for table in chosen.tables]
            current = self._number if self._number in numbers else numbers[0]
            page.choice("Show", options, current, self._choose_table)
        page.note(words.name_exceptions(event, maps) or "Each table has its own.")
        page.note(" ".join(self._checker.sort_tables(maps).faults), colour=ERROR)


def _make_form_button(action: QAction) -> Button:
    """Returns a form's button that does what the action does."""
    return Button(action.text(), action.trigger, help=action.toolTip())
