"""A toolbar's button that opens a menu."""

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QMenu, QToolButton


class MenuButton(QToolButton):
    """Opens its menu on a press. While a tool of that menu is in hand, it is lit and shows that tool's icon."""

    def __init__(self, menu: QMenu, usual_icon: QIcon) -> None:
        """Builds the button, which takes its words from the menu's title and owns the menu."""
        super().__init__()
        menu.setParent(self, menu.windowFlags())
        self._usual_icon = usual_icon
        self._tools = [action for action in menu.actions() if action.isCheckable()]
        self.setText(menu.title().replace("&", ""))
        self.setMenu(menu)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setCheckable(bool(self._tools))
        for tool in self._tools:
            tool.toggled.connect(self._show_tool_in_hand)
        self._show_tool_in_hand()

    def nextCheckState(self) -> None:
        """Does nothing, since only the tools say whether the button is lit."""

    def _show_tool_in_hand(self) -> None:
        """Shows the icon of whichever tool of the menu is in hand, or else the menu's own."""
        in_hand = next((tool for tool in self._tools if tool.isChecked()), None)
        self.setIcon(in_hand.icon() if in_hand else self._usual_icon)
        self.setChecked(in_hand is not None)
