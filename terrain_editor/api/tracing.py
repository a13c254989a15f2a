"""Reading a board from a layout card."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from terrain_editor.api.boards import AnyPath, bare_board
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Point


def trace(
    picture: AnyPath,
    *,
    game: AnyPath | None = None,
    table: str | None = None,
    corners: Sequence[Point] = (),
    samples: Sequence[Point] = (),
    page: int = 1,
    collection: AnyPath | None = None,
    deployment: str | None = None,
    kinds: Mapping[int, str] | None = None,
    remark: Callable[[str], object] = lambda _: None,
) -> Layout:
    """Returns the board on a layout card, which is a picture or a page of a PDF.

    `corners` are two opposite corners of the table, or all four, and `samples` are a pixel in a
    piece of each colour; both are found if not given. `remark` is called with each doubtful piece,
    and with each numbered colour whose kind was guessed, which `kinds` can then state.
    """
    from terrain_editor.cards.request import CardRequest, trace_file

    bare = bare_board(None, table, deployment=deployment, game=game)
    if collection:
        from terrain_editor.files.collections.collection_file import read_collection

        bare = bare.but(stock=read_collection(Path(collection), game_of(bare)).items)
    request = CardRequest(
        page, tuple(corners), tuple(samples), kinds or {}, bool(table), bool(deployment)
    )
    return trace_file(Path(picture), bare, request, remark)
