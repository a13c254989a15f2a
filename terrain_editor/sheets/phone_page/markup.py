"""Builds elements of HTML and SVG. Words only ever become text, which is escaped when it is written."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from terrain_editor.sheets.wording import join_facts

Content = Element | str | Iterable["Content"] | None
"""What an element may hold. `None` and empty words are left out."""

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def tag(name: str, /, *content: Content, **attributes: object) -> Element:
    """Returns an element, from a name that may have classes after it, as `p.note.small` has.

    In an attribute's name `_` stands for `-`. An attribute that is `None` is left out.
    """
    name, *classes = filter(None, name.split("."))
    element = Element(name, {"class": " ".join(classes)} if classes else {})
    for key, value in attributes.items():
        if value is not None:
            element.set(key.replace("_", "-"), str(value))
    _append(element, content)
    return element


def optional(name: str, words: str) -> Element | None:
    """Returns an element that holds some words in their own direction, or nothing if there are none."""
    return tag(name, words, dir="auto") if words else None


def fold(name: str, heading: Content, /, *content: Content, **attributes: object) -> Element:
    """Returns a `details` element with the classes in `name`, which opens without any script."""
    return tag(f"details.{name}", tag("summary", heading), content, **attributes)


def two_lines(heading: str, *facts: str) -> Element:
    """Returns a bold heading over a line of facts, for a link or a fold."""
    line = join_facts(*facts)
    return tag("span.lines", tag("b", heading), " ", tag("small", line) if line else None)


def _append(parent: Element, content: Content) -> None:
    """Adds content at the end of an element."""
    if isinstance(content, Element):
        parent.append(content)
    elif isinstance(content, str):
        words = _CONTROLS.sub(" ", content)
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + words
        else:
            parent.text = (parent.text or "") + words
    elif content is not None:
        for part in content:
            _append(parent, part)
