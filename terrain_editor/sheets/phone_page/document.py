"""Wraps a page's body with its style sheet and its script, as one file that loads nothing."""

import base64
import hashlib
from typing import Literal
from xml.etree.ElementTree import Element, tostring

from terrain_editor.library.resources import resource
from terrain_editor.sheets.phone_page.markup import Content, tag

_STYLE_SHEETS = ("phone/page.css", "phone/map.css")
_SCRIPTS = ("phone/ticks.js", "phone/zoom.js", "phone/board.js", "phone/page.js")


def write_document(
    subject: Literal["board", "event"], title: str, key: str, *body: Content
) -> bytes:
    """Returns the HTML file. The browser keeps its ticks under `key`, apart from other pages'."""
    script = "".join(resource(name).read_text("utf-8") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
        f"script-src 'sha256-{digest}'"
    )
    main = tag("main", body)
    style = "".join(resource(name).read_text("utf-8") for name in _STYLE_SHEETS)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=f"Terrain Editor {subject} page"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", name="format-detection", content="telephone=no"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("link", rel="icon", href="data:,"),
        tag("title", title),
        tag("style", style, _write_choice_rule(main)),
    )
    footer = tag("footer", "Made with Terrain Editor")
    page = tag(
        "html", head, tag(f"body.of-{subject}", main, footer, tag("script", script), data_key=key)
    )
    page.set("lang", "en")
    return f"<!doctype html>{tostring(page, 'unicode', method='html')}".encode("utf-8", "replace")


def make_key(*facts: object) -> str:
    """Returns a short name for some facts, from which they cannot be read."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:10]


def _write_choice_rule(main: Element) -> str:
    """Returns the style that shows a chosen row's readings on its map, where no script runs."""
    values = dict.fromkeys(button.get("value") for button in main.iterfind(".//input[@value]"))
    chosen = (f'.board:has([value="{value}"]:checked) .t{value}' for value in values)
    return f"html:not(.scripted) :is({','.join(chosen)}) {{ display: inline; }}"
