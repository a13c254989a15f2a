"""Puts a book's pages in order, and numbers them from its own cover."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.sheets.book.cover import Cover, typeset_cover
from terrain_editor.sheets.paper.flow import PageBlock, paginate, stack
from terrain_editor.sheets.paper.printing import Paper, Section, split_into_pages
from terrain_editor.sheets.wording import join_facts

_LEAST_ROOM = 300  # Points. With less under the organiser's words, the contents may run on.
ContentsMaker = Callable[[Sequence[range], float], list[PageBlock]]
"""Takes the numbers of the pages that each part of the book has, and the height left on the
page. It returns the book's contents."""


def book_section(title: str, blocks: list[PageBlock], credit: str) -> Section:
    """Returns some pages of a book, which set their own head."""
    return Section(title, "", blocks, credit, has_head=False)


def bind_book(
    cover: Cover,
    make_contents: ContentsMaker,
    make_parts: Callable[[], Sequence[Sequence[Section]]],
    paper: Paper,
) -> Iterator[Section]:
    """Yields a cover, the contents and each part's sections. The parts are made after the cover."""
    name, credit = isolate_right_to_left(shorten(cover.name, 40)), cover.pictured.credit
    front, words = typeset_cover(cover, paper)
    yield replace(book_section(cover.name, [front], credit), first_page=0)
    parts = make_parts()
    room = paper.full_height - stack(paginate(words, paper.full_height)[-1]).height
    room = room if room > _LEAST_ROOM else paper.full_height
    lengths = [sum(len(split_into_pages(one, paper)) for one in part) for part in parts]

    def make_front(length: int) -> Section:
        """Returns what follows the cover, supposing that it takes `length` pages."""
        starts = accumulate(lengths, initial=2 + length)
        pages = [range(*ends) for ends in pairwise(starts)]
        return book_section("Contents", [*words, *make_contents(pages, room)], credit)

    contents = make_front(len(split_into_pages(make_front(1), paper)))
    page = 2
    for section in (contents, *(section for part in parts for section in part)):
        yield replace(section, first_page=page, running_title=join_facts(name, cover.kind))
        page += len(split_into_pages(section, paper))


def pages_text(pages: range) -> str:
    """Returns such as `Page 3` or `Pages 3–5`."""
    return f"Pages {pages[0]}–{pages[-1]}" if len(pages) > 1 else f"Page {pages[0]}"
