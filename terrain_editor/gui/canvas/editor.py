"""What one window hands to every feature."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow, QSplitter, QVBoxLayout

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.documents.collection import OwnedTerrain
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.base.hooks import Answer, Hook, Parameters
from terrain_editor.gui.base.menus import Menus
from terrain_editor.gui.base.panels.switcher import PanelSwitcher
from terrain_editor.gui.base.specs import FeatureSpec, LazyCall
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.context_menu import ContextMenu
from terrain_editor.gui.canvas.tools.toolbox import Toolbox
from terrain_editor.model import Layout
from terrain_editor.model.collection import Collections

if TYPE_CHECKING:
    from terrain_editor.gui.base.documents.saving import DocumentSaver
    from terrain_editor.gui.canvas.analyst import Analyst

T = TypeVar("T")


class Editor(QObject):
    """The things that all features of a window share. It also loads and runs the features' code."""

    closed = Signal()
    """The window has closed, so workers and other resources must be let go."""

    def __init__(
        self, window: QMainWindow, layout: Layout, features: Sequence[FeatureSpec]
    ) -> None:
        super().__init__(window)
        self._features = features
        self._instances: dict[object, Any] = {}
        self._waiting_watchers = {
            call: condition for feature in features for call, condition in feature.watchers.items()
        }
        self.close_checks: list[Callable[[], bool]] = []
        """Each is asked before the window closes, and keeps it open by returning False."""

        self.window = window
        self.document = document = Document(layout, window)
        self.owned = OwnedTerrain(window)
        self.canvas = Canvas(document)
        self.views = QSplitter(childrenCollapsible=False)
        """The middle of the window: the canvas, and any other view of the table beside it."""
        self.views.addWidget(self.canvas)
        self.over_views = QVBoxLayout()
        """Room over the views, for a strip that says what the board is a part of."""

        actions = {name: spec for feature in features for name, spec in feature.actions.items()}
        panels = {title: spec for feature in features for title, spec in feature.panels.items()}
        self.actions = Actions(window, document, actions, self.call)
        self.menus = Menus(self.actions, document, features, self.call)
        ContextMenu(self.canvas, self.menus)
        self.toolbox = Toolbox(self.canvas, self.actions, self.call)
        document.settled.connect(self.start_watchers)
        document.planning_changed.connect(self.start_watchers)
        document.selection_changed.connect(self.start_watchers)
        self.panels = PanelSwitcher(self.canvas, document, self.actions, panels, self.call)
        self.owned.changed.connect(self._announce_collection)

    @cached_property
    def analyst(self) -> "Analyst":
        """Returns the window's `Analyst`, which keeps the overlay and the measures up to date."""
        from terrain_editor.gui.canvas.analyst import Analyst

        analyst = Analyst(self.canvas)
        self.closed.connect(analyst.close)
        return analyst

    @cached_property
    def saver(self) -> "DocumentSaver":
        """Returns the window's `DocumentSaver`, which saves the board and asks before its changes are lost."""
        from terrain_editor.gui.base.documents.saving import DocumentSaver

        return DocumentSaver(self.window, self.document)

    def open_layout(self, layout: Layout, file: FileRecord | None = None) -> bool:
        """Opens `layout` in place of the board, if the user lets that go. Returns whether they did."""
        if is_opened := self.saver.may_open(file):
            self.document.replace(layout, file)
        return is_opened

    def instance(self, cls: Callable[["Editor"], T]) -> T:
        """Returns this window's one instance of a feature's class, which is made on the first call."""
        if cls not in self._instances:
            self._instances[cls] = cls(self)
        return cast(T, self._instances[cls])

    def call(self, lazy: LazyCall, *arguments: object) -> Any:
        """Loads the code that `lazy` names and runs it, with `arguments` after any of its own."""
        target, method = lazy.load()
        if not isinstance(target, type):
            return target(self, *lazy.arguments, *arguments)
        instance = self.instance(target)
        return getattr(instance, method)(*lazy.arguments, *arguments) if method else instance

    def hooks(self, hook: Hook[Parameters, Answer]) -> list[Callable[Parameters, Answer]]:
        """Returns a function for each feature that answers `hook`."""
        calls = (feature.hooks[hook] for feature in self._features if hook in feature.hooks)
        return [partial(self.call, call) for call in calls]

    def hook(self, hook: Hook[Parameters, Answer]) -> Callable[Parameters, Answer]:
        """Returns the function of the one feature that answers `hook`."""
        [function] = self.hooks(hook)
        return function

    def start_watchers(self) -> None:
        """Makes those of the features' watchers whose conditions hold for the first time."""
        for call, condition in list(self._waiting_watchers.items()):
            if condition(self.document) and self._waiting_watchers.pop(call, None):
                self.call(call)

    def _announce_collection(self, old: Collections) -> None:
        """Tells the features that the user's collections have changed."""
        for announce in self.hooks(hooks.COLLECTION_CHANGED):
            announce(old)
