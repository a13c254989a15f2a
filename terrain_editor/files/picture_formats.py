"""Recognises the formats that phones and cameras save, and that the editor cannot read."""

import re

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


def explain_unreadable(data: bytes) -> str:
    """Returns why a file gave no picture: its format's name and what to do, if that is known."""
    for signature, name in _FORMATS.items():
        if re.match(signature, data, re.DOTALL):
            return f"It is {name}, which the editor cannot read. Share it as JPEG, and open that."
    return "It is not a picture, or it is damaged."
