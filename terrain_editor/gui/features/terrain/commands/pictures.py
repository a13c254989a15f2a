"""Pictures of the table: one to trace a board from, and a photo of the mat."""

import math
from functools import partial

from terrain_editor.drawing.images.underlay import turn_underlay_clockwise
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.photo import ask_for_photo
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.terrain.tools.picture import PictureTool
from terrain_editor.model import Layout, Point, TerrainError

_MAT_PIXELS = 2000


def choose_mat_photo(editor: Editor) -> None:
    """Asks for a photo of the user's mat, has them fit it to the table, and shows it as the table."""
    outline = editor.document.committed.table.shape
    if photo := ask_for_photo(editor.window, "A photo of your mat", outline, _MAT_PIXELS):
        set_mat_photo(editor, photo)


def set_mat_photo(editor: Editor, photo: str) -> None:
    """Shows an encoded photo as the table, or the theme's mat if `photo` is empty."""
    editor.document.edit("change the mat", editor.document.committed.but(mat=photo))


def turn_picture(editor: Editor) -> None:
    """Turns the picture under the table a quarter turn clockwise."""
    layout = editor.document.committed
    if picture := layout.underlay:
        editor.document.try_edit(
            "turn the picture",
            lambda: layout.but(underlay=turn_underlay_clockwise(picture, layout.table)),
        )


def remove_picture(editor: Editor) -> None:
    """Takes away the picture that lies under the table."""
    editor.document.edit("remove the picture", editor.document.committed.but(underlay=None))


def start_scaling_picture(editor: Editor) -> None:
    """Takes up the tool that moves the picture under the table, or scales it by two clicks."""
    document, toolbox = editor.document, editor.toolbox
    toolbox.use(PictureTool(document, partial(_scale_by_points, editor), toolbox.use_default_tool))
    document.remarked.emit(
        "Click two points of the picture, such as opposite corners of its table."
    )


def _scale_by_points(editor: Editor, first: Point, second: Point) -> None:
    """Asks how far apart two clicked points of the picture really are, and scales it to suit."""
    layout = editor.document.committed
    dialog = FormDialog(editor.window, "Scale the picture")
    distance = LengthField("Distance", low=1).show_length(12, layout.units)
    distance.setEnabled(False)
    options = [(True, "Opposite corners of the table"), (False, "A known distance apart")]
    corners = Chooser[bool]("The two points are", distance.setDisabled).offer(options, True)
    dialog.add("The two points are", corners)
    dialog.add("Distance", distance)

    def with_scaled_picture() -> Layout:
        """Returns the layout with its picture scaled so the clicks span the given length or the diagonal."""
        distance.commit_text()
        if not layout.underlay or (distance.problem and not corners.value):
            raise TerrainError(distance.problem)
        table, apart = layout.table, math.dist(first, second)
        if corners.value:
            middle = ((first[0] + second[0]) / 2, (first[1] + second[1]) / 2)
            factor = math.hypot(table.width, table.depth) / apart
            picture = layout.underlay.scaled(factor, middle, table.centre)
        else:
            picture = layout.underlay.scaled((distance.inches or 12) / apart, first, first)
        return layout.but(underlay=picture)

    if result := dialog.run_until_valid(with_scaled_picture):
        editor.document.edit("scale the picture", result)
        editor.toolbox.use_default_tool()
