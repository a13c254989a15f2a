"""What a feature declares about itself, so that the window can offer it without loading its code."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import import_module
from typing import Any, Literal, NamedTuple

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.hooks import Hook

Condition = Callable[[Document], object]
"""A quick test of the document. It is asked again whenever the board, selection or mode changes."""


def always(document: Document) -> bool:
    """Returns True. It is the condition that holds for any document."""
    return True


def is_planning(document: Document) -> bool:
    """Returns whether the user is placing armies, with the terrain locked."""
    return document.is_planning


def is_editing_terrain(document: Document) -> bool:
    """Returns whether the terrain can be changed, as it can except while armies are placed."""
    return not document.is_planning


class LazyCall(NamedTuple):
    """A call of code whose module is imported only when `Editor.call` first makes the call.

    `name` is one of three things. A function is called with the editor, then `arguments`. A class
    stands for its one instance in this window, which is made from the editor alone.
    `Class.method` is called on that instance, with `arguments`.
    """

    module: str
    name: str
    arguments: tuple[object, ...] = ()

    def load(self) -> tuple[Any, str]:
        """Imports the module. Returns the function or class, and the method's name if any."""
        outer, _, method = self.name.partition(".")
        return getattr(import_module(self.module), outer), method


def lazy_calls_into(package: str) -> Callable[..., LazyCall]:
    """Returns a function that makes a `LazyCall` from "module:name" in `package`, and arguments."""

    def make_call(reference: str, *arguments: object) -> LazyCall:
        module, _, name = reference.partition(":")
        return LazyCall(f"{package}.{module}", name, arguments)

    return make_call


class ActionSpec(NamedTuple):
    """A command in a menu or on a toolbar."""

    text: str
    help: str
    icon: str = ""
    keys: str = ""
    """Shortcuts, with spaces between."""
    run: LazyCall | None = None
    tool: LazyCall | None = None
    """In place of `run`, a call that returns the tool which the action hands to the canvas."""
    panel: str = ""
    """In place of `run`, the title of a panel that the action opens and closes."""
    button_text: str = ""
    """What its button says. Without it, a toolbar shows the icon alone."""
    is_primary: bool = False
    """Whether its button stands out, as the main thing to do."""
    starts_checked: bool | None = None
    """Makes it a switch that only the user, or the feature's code, turns on and off."""
    is_checked: Condition | None = None
    """Makes it a switch that follows the document."""
    group: str = ""
    """Of the switches in one group, one is on."""
    is_enabled: Condition | None = None
    is_visible: Condition | None = None
    text_for: Callable[[Document], str] | None = None
    """Returns the text, where that follows the document."""
    icon_for: Callable[[Document], str] | None = None
    """Returns the icon's name, where that follows the document."""


terrain_action = partial(ActionSpec, is_enabled=is_editing_terrain)
"""Makes the spec of an action that is greyed out while armies are placed."""


class ControlSpec(NamedTuple):
    """A widget on a toolbar or in a panel. It is made when one first holds it."""

    make: LazyCall
    is_enabled: Condition | None = None
    label: str = ""
    """What a panel writes beside it."""


class MenuSpec(NamedTuple):
    """A menu. It holds what features put in the place of the same name."""

    title: str
    fill: LazyCall | None = None
    """For a menu whose items change: it is given the emptied `QMenu` each time that opens."""
    icon: str = ""
    """For its button on a toolbar."""


PanelPlace = Literal["side", "foot", "drawer"]
"""Where a panel shows: as the side panel's page, under that page, or on the left of the table."""


class PanelSpec(NamedTuple):
    """A panel. Its widget is made when it is first in view."""

    make: LazyCall
    place: PanelPlace
    rank: int
    """Of the panels that are needed in one place, the one with the lowest rank is shown."""
    is_needed: Condition | None = None
    """While this holds, it shows unasked. Without it, it shows only when it is opened."""
    is_offered: Condition = is_editing_terrain
    heading: str = ""
    """What is written over it, if not its title."""


class FeatureSpec(NamedTuple):
    """All that a feature adds to the window. Its folder's `__init__.py` has one, named `FEATURE`.

    Actions, controls and menus share one set of names across all features.
    """

    actions: Mapping[str, ActionSpec] = {}
    controls: Mapping[str, ControlSpec] = {}
    menus: Mapping[str, MenuSpec] = {}
    places: Mapping[str, Mapping[int, str]] = {}
    """For each menu or toolbar, the names that go in it, by rank. Each ten ranks are a section."""
    panels: Mapping[str, PanelSpec] = {}
    """Its panels, by their titles."""
    hooks: Mapping[Hook[..., Any], LazyCall] = {}
    """What it does when another feature calls each of these."""
    watchers: Mapping[LazyCall, Condition] = {}
    """Classes that follow the document unasked. Each is made as soon as its condition holds."""
