"""Draws the board's meshes, in sunlight."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from operator import is_not

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QMatrix4x4, QOpenGLContext, QVector2D, QVector3D
from PySide6.QtOpenGL import (
    QOpenGLFramebufferObject,
    QOpenGLShader,
    QOpenGLShaderProgram,
    QOpenGLTexture,
)

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.board import Layer
from terrain_editor.drawing.solids.mesh import Mesh
from terrain_editor.drawing.solids.props import Prop, table_mesh
from terrain_editor.gui.features.view3d import gl, textures
from terrain_editor.gui.features.view3d.camera import Camera
from terrain_editor.gui.features.view3d.uploads import ATTRIBUTES, GpuMesh, upload_texture
from terrain_editor.library.resources import resource
from terrain_editor.model import Layout, Piece

_TO_SUN = QVector3D(-0.55, 0.35, 0.76).normalized()  # In the south-west, to light the usual view.
_SKY = QColor("#dde5ec")
_SHADOW_PIXELS = 2048
_GLOW, _HAZE = 0.3, 0.13


@dataclass(frozen=True)
class SceneContents:
    """All that the 3D view draws."""

    layout: Layout
    settled: Layout
    """The layout that the marks on the mat are painted from. A drag does not change it, and so
    repaints none.
    """
    props: list[Prop]
    """The pieces and models, in the order in which their flat faces are painted."""
    selection: Collection[str] = ()
    layers: Layer = Layer.ALL
    overlay: Overlay | None = None
    haze: Mesh | None = None
    """The translucent shapes that the rules take to block sight, if they are shown."""


class BoardRenderer:
    """Holds the board's meshes and pictures on the graphics card, and draws them."""

    def __init__(self, showing: SceneContents) -> None:
        self.showing = showing
        self._uploads: dict[Mesh, GpuMesh] = {}
        self._marks: QOpenGLTexture | None = None
        self._shadows: QOpenGLFramebufferObject | None = None
        self._program = QOpenGLShaderProgram()
        self._mat_key: object = None
        self._marks_key: tuple[object, ...] = (None,) * 3
        self._shadows_key: object = None

    def free(self) -> None:
        """Frees all that is on the graphics card. The context must be current. What is needed later
        is made again.
        """
        for upload in self._uploads.values():
            upload.free()
        if self._marks:
            self._marks.destroy()
        self._uploads, self._marks, self._shadows = {}, None, None
        self._program = QOpenGLShaderProgram()

    def paint(self, camera: Camera, framebuffer: int, size: QSize) -> None:
        """Draws the sky and the board as `camera` sees them, into a framebuffer of `size` pixels."""
        showing, table = self.showing, self.showing.layout.table
        opengl = QOpenGLContext.currentContext().functions()
        self._bind_program()
        self._upload_meshes()
        self._set_uniforms(
            table=QVector2D(table.width, table.depth), to_sun=_TO_SUN, sun=self._sun_matrix()
        )
        self._set_uniforms(eye=camera.eye)
        opengl.glEnable(gl.DEPTH_TEST)
        self._bind_shadows()
        self._bind_marks()
        opengl.glBindFramebuffer(gl.FRAMEBUFFER, framebuffer)
        opengl.glViewport(0, 0, size.width(), size.height())
        opengl.glClearColor(_SKY.redF(), _SKY.greenF(), _SKY.blueF(), 1)
        opengl.glClear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
        self._set_uniforms(camera=camera.matrix_for(size), is_depth=0, opacity=1.0, backing=1.0)
        opengl.glEnable(gl.BLEND)
        opengl.glBlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
        self._draw_mesh(table_mesh(table), "standing")
        opengl.glDisable(gl.DEPTH_TEST)  # What is flat is all at one level, and goes on in order.
        self._draw_mesh(table_mesh(table), "flat")
        self._set_uniforms(backing=0.0)
        self._draw_props(showing.props, "flat")
        opengl.glEnable(gl.DEPTH_TEST)
        self._set_uniforms(backing=1.0)
        self._draw_props(showing.props, "standing")
        if showing.haze:
            self._set_uniforms(opacity=_HAZE)
            opengl.glDepthMask(False)
            self._draw_mesh(showing.haze, "standing")
            opengl.glDepthMask(True)
        for place in range(len(ATTRIBUTES)):
            self._program.disableAttributeArray(place)
        self._program.release()

    def _bind_program(self) -> None:
        """Makes the shaders current, and compiles them first if that has not been done."""
        program, sorts = self._program, QOpenGLShader.ShaderTypeBit
        if not program.isLinked():
            for sort, name in ((sorts.Vertex, "vert"), (sorts.Fragment, "frag")):
                source = resource(f"shaders/board.{name}").read_text("utf-8")
                program.addShaderFromSourceCode(sort, source)
            for place, name in enumerate(ATTRIBUTES):
                program.bindAttributeLocation(name, place)
        program.bind()
        for place in range(len(ATTRIBUTES)):
            program.enableAttributeArray(place)
        self._set_uniforms(picture=0, marks=1, shadows=2, texel=1 / _SHADOW_PIXELS)

    def _upload_meshes(self) -> None:
        """Sends new meshes and their pictures to the graphics card, and frees those that are no
        longer shown.
        """
        showing, layout = self.showing, self.showing.layout
        table, mat_key = table_mesh(layout.table), (layout.theme, layout.mat, layout.underlay)
        things = {prop.mesh: prop.thing for prop in showing.props}
        kept = {*things, showing.haze, table if mat_key == self._mat_key else None}
        for mesh in self._uploads.keys() - kept:
            self._uploads.pop(mesh).free()
        if table not in self._uploads:
            self._uploads[table], self._mat_key = (
                GpuMesh(table, textures.render_mat_texture(layout)),
                mat_key,
            )
        for mesh in {*things, *filter(None, [showing.haze])} - self._uploads.keys():
            thing = things.get(mesh)
            picture = textures.render_piece_texture(thing) if isinstance(thing, Piece) else None
            self._uploads[mesh] = GpuMesh(mesh, picture)

    def _bind_marks(self) -> None:
        """Binds the texture of zones, guides and overlay, and paints it again first if those have changed."""
        marks_key = (self.showing.settled, self.showing.layers, self.showing.overlay)
        if not self._marks or any(map(is_not, marks_key, self._marks_key)):
            if self._marks:
                self._marks.destroy()
            self._marks, self._marks_key = (
                upload_texture(textures.render_marks_texture(*marks_key)[0]),
                marks_key,
            )
        self._marks.bind(1)

    def _sun_matrix(self) -> QMatrix4x4:
        """Returns the matrix that shows the table as the sun sees it, for casting shadows."""
        table, camera = self.showing.layout.table, QMatrix4x4()
        reach, centre = math.hypot(table.width, table.depth) / 2 + 8, QVector3D(*table.centre, 0)
        camera.ortho(-reach, reach, -reach, reach, -reach, reach)
        camera.lookAt(centre, centre - _TO_SUN, QVector3D(0, 0, 1))
        return camera

    def _bind_shadows(self) -> None:
        """Binds the texture of the depths that the sun sees, and draws it again first if the props
        have changed.
        """
        opengl, props = QOpenGLContext.currentContext().functions(), self.showing.props
        opengl.glActiveTexture(gl.TEXTURE2)
        if not self._shadows or props is not self._shadows_key:
            depth = QOpenGLFramebufferObject.Attachment.Depth
            shadows = self._shadows or QOpenGLFramebufferObject(
                _SHADOW_PIXELS, _SHADOW_PIXELS, depth
            )
            self._shadows, self._shadows_key = shadows, props
            opengl.glBindTexture(gl.TEXTURE_2D, 0)
            shadows.bind()
            opengl.glViewport(0, 0, _SHADOW_PIXELS, _SHADOW_PIXELS)
            opengl.glClearColor(1, 1, 1, 1)
            opengl.glClear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
            opengl.glDisable(gl.BLEND)
            self._set_uniforms(camera=self._sun_matrix(), is_depth=1)
            self._draw_props(props, "standing")
            opengl.glActiveTexture(gl.TEXTURE2)
        opengl.glBindTexture(gl.TEXTURE_2D, self._shadows.texture())
        opengl.glActiveTexture(gl.TEXTURE0)

    def _draw_props(self, props: Iterable[Prop], which: str) -> None:
        """Draws the "flat" or the "standing" faces of each prop, as `which` says."""
        for prop in props:
            self._draw_mesh(prop.mesh, which, prop)

    def _draw_mesh(self, mesh: Mesh, which: str, prop: Prop | None = None) -> None:
        """Draws a mesh's "flat" or "standing" faces, where `prop` stands if one is given."""
        upload, pose, glow = self._uploads[mesh], QMatrix4x4(), 0.0
        if corners := upload.flat if which == "flat" else upload.standing:
            if prop:
                pose.translate(prop.thing.x, prop.thing.y)
                pose.rotate(prop.thing.angle, 0, 0, 1)
                glow = _GLOW * (prop.thing.id in self.showing.selection)
            upload.bind(self._program)
            self._set_uniforms(pose=pose, glow=glow)
            opengl = QOpenGLContext.currentContext().functions()
            opengl.glDrawArrays(gl.TRIANGLES, corners.start, len(corners))

    def _set_uniforms(self, **uniforms: float | QVector2D | QVector3D | QMatrix4x4) -> None:
        """Sets the shaders' uniforms of these names."""
        program = self._program
        for name, value in uniforms.items():
            place = program.uniformLocation(name)
            if isinstance(value, int):
                program.setUniformValue1i(place, value)
            elif isinstance(value, float):
                program.setUniformValue1f(place, value)
            else:
                program.setUniformValue(place, value)
