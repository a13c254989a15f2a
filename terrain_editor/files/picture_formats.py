"""Recognises pictures by their contents, and names the formats that the editor cannot read."""

import re

from terrain_editor.model import TerrainError

# Such a file begins with a list of its brands. All have the general one, so that is tried last.
_BOX = rb"....ftyp(?:....){0,12}?"
_FORMATS = {
    _BOX + rb"avi[fs]": "an AVIF picture",
    _BOX + rb"(?:hei[cxms]|hev[cxms])": "a HEIC photo",
    _BOX + rb"m[is]f1": "a HEIF (HEIC) photo",
    _BOX + rb"crx |II\*\0....CR|FUJIFILMCCD-RAW|IIR[OS]|IIU\0": "a camera's RAW photo",
    rb"\xff\x0a|....JXL ": "a JPEG XL picture",
    rb"....jP  ": "a JPEG 2000 picture",
    rb"8BPS": "a Photoshop file",
    rb"%PDF": "a PDF",
}
AS_A_CARD = "If it is a layout card, use File > Read a Layout Card or the trace command first."
_READABLE = rb"\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|BM....\0\0\0\0"


class OnlyAPictureError(TerrainError):
    """A file holds no layout, but it is a picture or a PDF, and so may show one."""


def is_picture_or_pdf(data: bytes) -> bool:
    """Tells whether a file begins as a PDF does, or as any picture but a PNG."""
    return any(re.match(signature, data, re.DOTALL) for signature in (_READABLE, *_FORMATS))


def explain_unreadable(data: bytes) -> str:
    """Returns why a file gave no picture: its format's name and what to do, if that is known."""
    for signature, name in _FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            return f"It is {name}, which the editor cannot read. Share it as JPEG, and open that."
    return "It is not a picture, or it is damaged."
