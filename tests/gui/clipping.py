"""Finds words that a user cannot read whole, by measuring them against the room that they have."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QStyle,
    QStyleOptionComboBox,
    QToolButton,
    QWidget,
)


def cut_off(root):
    """The texts of the visible controls under `root` that are cut off."""
    return [
        text
        for widget in root.findChildren(QWidget)
        if widget.isVisible() and widget.window() is root.window() and (text := _clipped(widget))
    ]


def _clipped(widget):
    metrics = widget.fontMetrics()
    if widget.objectName() == "qt_toolbar_ext_button":
        return f"the end of {widget.parentWidget().objectName()}"
    if isinstance(widget, QComboBox):
        option = QStyleOptionComboBox()
        option.initFrom(widget)
        room = widget.style().subControlRect(
            QStyle.ComplexControl.CC_ComboBox,
            option,
            QStyle.SubControl.SC_ComboBoxEditField,
            widget,
        )
        text = widget.currentText()
        is_whole = metrics.horizontalAdvance(text) <= room.width()
    elif isinstance(widget, QAbstractButton):
        text = widget.text()
        spare = 6 if isinstance(widget, QToolButton) else 0  # Qt pads its text with two spaces.
        is_whole = widget.sizeHint().width() - spare <= widget.width()
    elif isinstance(widget, QLabel):
        text = widget.text()
        is_whole = (
            widget.heightForWidth(widget.width()) <= widget.height()
            if widget.wordWrap()
            else metrics.horizontalAdvance(text) <= widget.width()
        )
    else:
        return ""
    return "" if is_whole and _lies_within_its_parents(widget) else text


def _lies_within_its_parents(widget):
    """Only sideways, since a panel may scroll up and down."""
    parent = widget
    while parent := parent.parentWidget() if not parent.isWindow() else None:
        left = widget.mapTo(parent, widget.rect().topLeft()).x()
        if left < 0 or left + widget.width() > parent.width():
            return False
    return True
