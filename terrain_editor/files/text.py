"""Turns a file's bytes into text, in whichever encoding an editor or a spreadsheet saved them."""

import json
import re
from contextlib import suppress

from terrain_editor.model import TerrainError, Value
from terrain_editor.model.base.errors import quote_input

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western, from a Mac (Mac Roman)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (Windows-949)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
}
"""What editors and spreadsheets save, as chardet names them. Rarer ones only add wrong guesses."""


class DecodedText(Value, frozen=True):
    """A file's text, and what its encoding was taken to be."""

    text: str
    code_page: str = ""
    """The name of the encoding that was guessed, if the text is not Unicode."""

    def notes(self) -> tuple[str, ...]:
        """Returns a note that names the guessed encoding and shows a word in it; none for Unicode."""
        if not self.code_page:
            return ()
        line = next((line for line in self.text.splitlines() if not line.isascii()), "")
        word = next((word for word in re.split(r"[\s\"=,:]", line) if not word.isascii()), "")
        return (note_on_code_page(self.code_page, word),)


def decode_text(data: bytes, encoding: str = "") -> DecodedText:
    """Returns the text of a file, in the encoding that the user chose or else that chardet finds."""
    if encoding:  # The user sees the result, and can choose again.
        text = data.decode(encoding, errors="replace")
        return DecodedText(text.removeprefix("\N{BYTE ORDER MARK}"))
    import chardet  # Slow to load.

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, *CODE_PAGES),
        compat_names=False,
    )["encoding"]
    with suppress(UnicodeError):
        if found and "\0" not in (text := data.decode(found)):
            return DecodedText(text, CODE_PAGES.get(found, ""))
    raise TerrainError("It is not a text file.")


def decode_document(data: bytes) -> DecodedText:
    """Returns the text of a JSON or TOML file.

    Their standards say Unicode, so only a file that breaks them pays for loading chardet.
    """
    try:
        return DecodedText(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError:
        return decode_text(data)


def note_on_code_page(code_page: str, example: str = "") -> str:
    """Returns the note that tells the user which encoding was taken, with an example of it."""
    as_in = f", as in {quote_input(example)}" if example else ""
    return f"Took its letters for {code_page}{as_in}. If that is wrong, save it as UTF-8."
