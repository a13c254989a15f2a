"""All that is known of a card while the user corrects it. Each change gives a new draft, for undo."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import shapely
from PySide6.QtGui import QImage

from terrain_editor.cards.board import TracedBoard, list_items, list_tables, make_board, set_table
from terrain_editor.cards.cautions import list_cautions
from terrain_editor.cards.mission import guess_mission
from terrain_editor.cards.picture.frame import find_frames
from terrain_editor.cards.picture.straightening import Frame, straighten
from terrain_editor.cards.pieces.markers import with_markers_as_drawn
from terrain_editor.cards.publication import recognise_layout
from terrain_editor.cards.reading import CardReading, read_card
from terrain_editor.cards.sorts import Meaning, Sort, guess_meaning
from terrain_editor.drawing.images.photos import LARGEST, jpeg_bytes
from terrain_editor.drawing.images.underlay import lay_picture
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.model import Kind, Layout, Piece, Point, Points, Table, TerrainError, Underlay
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.work import stage, tell_progress

_INSET = 0.1  # Where no table is found, its corners start this far inside the picture.


@dataclass(frozen=True, eq=False)
class CardDraft:
    """A picture, the empty board that it is for, and what has been read from it so far."""

    image: QImage
    bare: Layout
    page: int = 1
    frames: tuple[Frame, ...] = ()
    """The cards that were found on the page."""
    reading: CardReading | None = None
    """There is none until the table has been found."""
    answers: tuple[tuple[Sort, Meaning | None], ...] = ()
    """What the user has said that colours are, the latest first."""
    has_chosen_table: bool = False
    has_chosen_mission: bool = False
    shows_mission: bool = False
    """Whether the mission was read from the card."""
    is_corrected: bool = False
    """Whether the user has moved its corners, clicked its pieces or named its colours."""

    @property
    def corners(self) -> Points:
        """Gives the pixels at the table's corners, or places for the user to drag those from."""
        if self.reading:
            return self.reading.frame.corners
        near, far = _INSET, 1 - _INSET
        shares = ((near, near), (far, near), (far, far), (near, far))
        return tuple((x * self.image.width(), y * self.image.height()) for x, y in shares)

    @property
    def meanings(self) -> list[Meaning | None]:
        """Gives what each of the reading's sorts is, by the user's answer or else by a guess."""
        return [self._find_meaning(sort) for sort in (self.reading.sorts if self.reading else ())]

    @cached_property
    def markers(self) -> list[Piece]:
        """Gives the objective markers that the mission fixes, where they will be on the board."""
        if not self.reading:
            return []
        return with_markers_as_drawn(self.bare, self.reading.evidence).of_kind(Kind.OBJECTIVE)

    @cached_property
    def is_published(self) -> bool:
        """Tells whether it shows a published layout, whose features replace the walls that were read."""
        return bool(self.reading and recognise_layout(self.reading, self.bare))

    def work_out_all(self) -> None:
        """Works out now, while the user can see progress, what showing the draft would wait for."""
        with stage(0.9, 1, "Tidying the pieces"):
            _ = self.meanings, self.markers
            tell_progress(0.5)
            _ = self.is_published

    def _find_meaning(self, sort: Sort) -> Meaning | None:
        for answered, meaning in self.answers:
            if answered.is_like(sort):
                return meaning
        return guess_meaning(sort, game_of(self.bare))

    @property
    def _tables(self) -> tuple[Table, ...]:
        return (self.bare.table,) if self.has_chosen_table else list_tables(self.bare)

    def with_frame_found(self) -> Self:
        """Returns the draft read afresh, wherever the picture shows one of the game's tables.

        A picture that is no card does not change the table, whatever its proportions.
        """
        with stage(0, 0.15, "Looking for the table"):
            frames = find_frames(self.image, self._tables)
        if frames:
            with stage(0.15, 1, "Straightening the picture"):
                draft = replace(self, frames=tuple(frames))._read(frames[0])
            if frames[0].table == self.bare.table or (draft.reading and draft.reading.pieces):
                return draft
        return replace(self, frames=(), reading=None)

    def with_corners(self, corners: Points) -> Self:
        """Returns the draft read within other corners, which also choose the table unless the user has."""
        return replace(self, is_corrected=True)._read(Frame.from_corners(corners, self._tables))

    def with_table(self, table: Table) -> Self:
        """Returns the draft for a table of another size, within the same corners if it has those."""
        draft = replace(self, bare=set_table(self.bare, table), has_chosen_table=True)
        return draft.with_corners(self.corners) if self.reading else draft.with_frame_found()

    def with_board(self, bare: Layout) -> Self:
        """Returns the draft for another game or collection. Corners that suit its table stay."""
        draft = replace(self, bare=bare)
        if bare.game != self.bare.game:
            draft = replace(draft, answers=(), has_chosen_table=False, has_chosen_mission=False)
        if self.reading:
            frame = Frame.from_corners(self.corners, draft._tables)
            if frame.has_proportions():
                return draft._read(frame)
        return draft.with_frame_found()

    def with_mission(self, key: str) -> Self:
        return replace(self, bare=deploy(self.bare.but(pieces=()), key), has_chosen_mission=True)

    def with_answer(self, sort: Sort, meaning: Meaning | None) -> Self:
        return replace(self, answers=((sort, meaning), *self.answers), is_corrected=True)

    def with_click_at(self, pixel: Point) -> Self:
        """Returns the draft without the piece at a pixel, or with the one that was missed there.

        A click away from the table chooses another card on the page.
        """
        if reading := self.reading:
            spot = reading.frame.to_table(pixel)
            if (index := reading.find_index_at(spot)) is not None:
                return replace(self, reading=reading.without(index), is_corrected=True)
            if reading.frame.table.clamp(spot) == spot:
                return replace(self, reading=reading.with_piece_at(spot), is_corrected=True)
        around = (
            frame
            for frame in self.frames
            if shapely.contains_xy(shapely.Polygon(frame.corners), *pixel)
        )
        if not (frame := next(around, None)):
            raise TerrainError("No table was found there. Drag the four rings onto its corners.")
        return self._read(frame)

    def list_cautions(self) -> list[str]:
        """Returns a sentence on each thing that the user should check."""
        if not self.reading:
            return []
        knows_mission = self.has_chosen_mission or self.shows_mission
        cautions = list(
            list_cautions(self.reading, self.bare, self.has_chosen_table, knows_mission)
        )
        if not self.reading.frame.has_proportions():
            cautions.insert(0, f"The rings are not in the shape of {self.bare.table.label}.")
        doubts = dict.fromkeys(piece.doubt for piece in self.reading.pieces if piece.doubt)
        return cautions + [f"Check any piece with a ?, as {join_words(doubts, 'or')}."] * bool(
            doubts
        )

    def describe_doubt_at(self, pixel: Point) -> str:
        """Returns why the piece at a pixel is doubtful, if one lies there and is."""
        if not (reading := self.reading):
            return ""
        index = reading.find_index_at(reading.frame.to_table(pixel))
        doubt = "" if index is None else reading.pieces[index].doubt
        return doubt and f"Check this piece, as {doubt}."

    def make_board(self) -> TracedBoard:
        """Returns the board. The picture lies under it if there are doubtful pieces to check."""
        if not (self.reading and self.reading.pieces):
            raise TerrainError(
                "There are no pieces yet. Click one in the picture, or trace by hand."
            )
        board, doubts = make_board(self.reading, self.bare, self.meanings)
        return TracedBoard(board.but(underlay=self._make_underlay() if doubts else None), doubts)

    def make_empty_board(self) -> TracedBoard:
        """Returns a board with no terrain and the picture under it, to trace by hand."""
        return TracedBoard(self.bare.but(rules="", underlay=self._make_underlay()), {})

    def _make_underlay(self) -> Underlay:
        if not self.reading:
            return lay_picture(self.image, self.bare.table)
        frame = self.reading.frame
        length = min(LARGEST.width(), round(frame.pixels_per_inch * frame.table.length))
        return Underlay(0, 0, frame.table.width, jpeg_bytes(straighten(self.image, frame, length)))

    def _read(self, frame: Frame) -> Self:
        """Reads the card within a frame. What does not look like a card is left for the user to point out."""
        bare = set_table(self.bare, frame.table)
        with stage(0, 0.8):
            reading = read_card(self.image, frame, list_items(bare))
        tell_progress(0.8, "Looking for the mission")
        if mission := "" if self.has_chosen_mission else guess_mission(reading, bare):
            bare = deploy(bare, mission)
        return replace(
            self,
            bare=bare,
            shows_mission=bool(mission),
            reading=reading if reading.is_plausible else reading.emptied(),
        )
