"""Meshes and pictures on the graphics card. Making and freeing them needs the view's context."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QOpenGLContext, QVector4D
from PySide6.QtOpenGL import QOpenGLBuffer, QOpenGLShaderProgram, QOpenGLTexture

from terrain_editor.drawing.solids.mesh import Mesh
from terrain_editor.gui.features.view3d import gl
from terrain_editor.gui.features.view3d.textures import Picture

ATTRIBUTES = {"position": 3, "normal": 3, "colour": 3, "coat": 2}
"""The shaders' attributes of a corner, with how many numbers each has."""
_BYTES = 4


def upload_texture(image: QImage) -> QOpenGLTexture:
    """Sends an image to the graphics card, and returns it as a smoothly filtered texture."""
    pixels = image.convertToFormat(QImage.Format.Format_RGBA8888_Premultiplied)
    pixels.reinterpretAsFormat(QImage.Format.Format_RGBA8888)  # Or Qt would divide the alpha out.
    texture = QOpenGLTexture(pixels)
    texture.setMinMagFilters(QOpenGLTexture.Filter.LinearMipMapLinear, QOpenGLTexture.Filter.Linear)
    texture.setWrapMode(QOpenGLTexture.WrapMode.ClampToEdge)
    renderer = QOpenGLContext.currentContext().functions().glGetString(gl.RENDERER)
    is_software = "llvmpipe" in str(renderer)  # Where this costs many times more.
    if QOpenGLTexture.hasFeature(QOpenGLTexture.Feature.AnisotropicFiltering) and not is_software:
        texture.setMaximumAnisotropy(8)
    return texture


class GpuMesh:
    """A mesh and its picture on the graphics card. `flat` and `standing` are the corners of each pass."""

    def __init__(self, mesh: Mesh, picture: Picture | None = None) -> None:
        """Uploads the mesh, its faces on the ground before its standing ones, and any picture for it."""
        stands = np.asarray(mesh.corners[..., 2].any(axis=1))
        order = np.argsort(stands, kind="stable")
        of_faces = np.hstack([mesh.normals, mesh.coats])[:, None].repeat(3, axis=1)
        data = np.dstack([mesh.corners, of_faces])[order].astype(np.float32).tobytes()
        self.flat = range(3 * int((~stands).sum()))
        self.standing = range(len(self.flat), 3 * len(stands))
        self._buffer = QOpenGLBuffer()
        self._buffer.create()
        self._buffer.bind()
        self._buffer.allocate(data, len(data))
        self._buffer.release()
        self._texture = upload_texture(picture[0]) if picture else None
        self._area = picture[1] if picture else QRectF(0, 0, 1, 1)

    def bind(self, program: QOpenGLShaderProgram) -> None:
        """Makes this mesh and its picture the ones that `program` draws next."""
        self._buffer.bind()
        offset, stride = 0, _BYTES * sum(ATTRIBUTES.values())
        for place, size in enumerate(ATTRIBUTES.values()):
            program.setAttributeBuffer(place, gl.FLOAT, offset, size, stride)
            offset += _BYTES * size
        self._buffer.release()
        area = self._area
        box = QVector4D(area.x(), area.y(), area.width(), area.height())
        program.setUniformValue(program.uniformLocation("picture_box"), box)
        if self._texture:
            self._texture.bind(0)

    def free(self) -> None:
        """Frees the mesh and its picture on the graphics card."""
        self._buffer.destroy()
        if self._texture:
            self._texture.destroy()
