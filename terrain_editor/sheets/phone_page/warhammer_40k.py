"""Writes the published layouts that players choose by their dispositions, and the way to find one."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from terrain_editor.files.exchange.warhammer_40k.published import (
    PublishedEntry,
    entries_with_letters,
)
from terrain_editor.model import Event
from terrain_editor.model.base.english import join_words
from terrain_editor.sheets.content.sheet import sheet_content
from terrain_editor.sheets.event.warhammer_40k import layout_to_print
from terrain_editor.sheets.phone_page.board import key_of, write_sheet
from terrain_editor.sheets.phone_page.markup import fold, tag, two_lines
from terrain_editor.sheets.wording import keep_on_one_line


def ask_dispositions(letters: str, group: str) -> Element:
    """Returns a fold for each disposition, which holds links to its layouts against each other one.

    `group` is a name that no other such question on the page has.
    """
    entries = entries_with_letters(letters)
    names = sorted({name for entry in entries for name in entry.dispositions})

    def link_opponents(own: str) -> Iterator[Element]:
        for other in names:
            suited = [
                entry for entry in entries if sorted(entry.dispositions) == sorted((own, other))
            ]
            if len(suited) == 1:
                yield tag("a", two_lines(other), href=_link(suited[0]))
            elif suited:
                links = (tag("a", entry.letter, href=_link(entry)) for entry in suited)
                yield tag("div.numbers", tag("b", other), links)

    question = "And your opponent's?" + " Pick the layout beside it." * (len(letters) > 1)
    folds = (
        fold("ask", own, tag("p", question), tag("nav.links", link_opponents(own)), name=group)
        for own in names
    )
    hint = tag("p.hint", f"Or scroll down to Layout {join_words(letters, 'or')}.")
    return tag("div.question", tag("h3", "What is your disposition?"), folds, hint)


def write_published_layouts(event: Event, letter: str) -> Element:
    """Returns a fold for each layout that has this letter, which serves every round that plays it."""
    boards, own_letter = [], f"layout {letter}"
    for entry in entries_with_letters(letter):
        layout = layout_to_print(event, entry.id)
        sheet = write_sheet(sheet_content(layout, for_players=True), entry.id)
        heading = two_lines(
            entry.name.replace(own_letter, keep_on_one_line(own_letter)), entry.deployment
        )
        boards.append(
            fold("board", heading, sheet, id=f"layout={entry.id}", data_key=key_of(layout))
        )
    heading = tag(
        "h2", two_lines(f"Layout {letter}", "Look for the two dispositions in either order")
    )
    return tag("section.published", heading, boards)


def _link(entry: PublishedEntry) -> str:
    """Returns the address of a layout within the page."""
    return f"#layout={entry.id}"
