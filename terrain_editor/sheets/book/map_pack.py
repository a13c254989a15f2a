"""The pages of a map pack: a cover, the contents, and a page for each board."""

from collections.abc import Iterator, Sequence

from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.model.base.work import counted
from terrain_editor.sheets.book import style
from terrain_editor.sheets.book.binding import bind_book, book_section, pages_text
from terrain_editor.sheets.book.cover import Cover
from terrain_editor.sheets.book.listing import ListedMap, typeset_listing
from terrain_editor.sheets.book.map_pages import typeset_sheet_page
from terrain_editor.sheets.map_pack import USUAL_NAME, MapPack, PackedMap
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.wording import describe_game, join_facts


def map_pack_sections(pack: MapPack, paper: Paper) -> Iterator[Section]:
    """Yields all the pages of a map pack."""
    name, width = isolate_right_to_left(pack.name), paper.text_width

    def make_contents(pages: Sequence[range], room: float) -> list[PageBlock]:
        head = style.page_head(name, "Contents", pack.facts, width)
        is_mixed = len({describe_game(layout) for _, layout in pack.maps}) > 1
        rows = [
            ListedMap(describe_game(one.layout) * is_mixed, *one, one.note, pages_text(own))
            for one, own in zip(pack.maps, pages, strict=True)
        ]
        return [head, *typeset_listing(rows, width, room - head.height)]

    def make_page(packed: PackedMap) -> Section:
        content, (title, others) = packed.write_content(), packed.title
        head = style.page_head(name, title, join_facts(others, content.summary), width)
        return book_section(title, typeset_sheet_page(head, content, paper), content.credit)

    kind = "" if USUAL_NAME.lower() in pack.name.lower() else USUAL_NAME
    cover = Cover(kind, pack.name, pack.facts, pack.maps[0].layout)
    return bind_book(
        cover, make_contents, lambda: [[make_page(one)] for one in counted(pack.maps, "Map")], paper
    )
