"""Takes each line of a list apart, whichever program or person wrote it."""

import re
import unicodedata
from collections.abc import Iterator

from terrain_editor.files.exchange.warhammer_40k.army_list import vocabulary
from terrain_editor.files.exchange.warhammer_40k.army_list.datasheets import capacity_of, find_named
from terrain_editor.model import Value

_DECORATION = re.compile(r"^\s*```\w*$|`|\*\*|__|^(?:> ?)+|[\u200b-\u200f\u2060-\u2069\ufeff]")
_MARKER = re.compile(r"(?:[^\w(\[]|o |\d{1,2}[.)] )*")
_HOLLOW_BULLETS = "◦○▪o?"  # A Windows code page saves the first as a question mark.
_COUNT_FIRST = re.compile(
    r"(?:(\d{1,2}) ?[x×] ?(?=\d))?(\d{1,4})(?: ?[x×] | ?×|x(?=[A-Z])| )", re.I
)
_COUNT_LAST = re.compile(
    r"[ ,:-]*(?:[(\[]? ?[x×] ?(\d{1,4})\b ?[)\]]?|[(\[]?(\d{1,4}) (?:models?|man|strong)[)\]]?"
    r"|[(\[](\d{1,4})x?[)\]]|(\d{1,4})x?(?= ?(?:$|[(,:-])| \d))",
    re.I,
)
_END_OF_NAME = re.compile(r" ?[(\[,:]| - | (?:with|avec|mit|con) | w/| [x×] ?\d| \d|$", re.I)
_BARE_PRICE = re.compile(r"(?: - |[ ,] ?[(\[]?)([3-9]\d|\d{3})[)\]]?$")
_SLOT = re.compile(r"[^\W\d][\w ]{0,20}\d ?: ?(?:\[\w+\] )?")
_MOST_MODELS, _LONGEST_NAME = 25, 100


class Remarks(Value, frozen=True):
    """What a line says of where a unit starts. Each text is another unit's name."""

    joins: str = ""
    rides_in: str = ""
    carries: str = ""
    in_reserve: bool = False


class ArmyLine(Value, frozen=True, kw_only=True):
    """One line of a list, such as `Char1: 1x Overlord (85 pts): Voidscythe`."""

    number: int
    text: str
    """All that follows its bullet."""
    indent: int
    bullet: str
    name: str
    count: int | None
    copies: int
    """How many such units it stands for, as in `2x5 Immortals`."""
    points: int | None
    wargear: str
    """What follows its name."""
    remarks: Remarks

    @property
    def depth(self) -> tuple[int, int]:
        """Gives what orders lines from the outermost inwards, even once their indents are lost."""
        is_hollow = self.bullet != "" and self.bullet in _HOLLOW_BULLETS
        return self.indent, len(self.bullet.strip("#")) + is_hollow

    @property
    def label(self) -> str:
        """Gives the plain words before its first colon, if it has one."""
        return vocabulary.plain_words(self.text.partition(":")[0]) if ":" in self.text else ""

    @property
    def words(self) -> str:
        """Gives its plain words, less its price."""
        return vocabulary.plain_words(vocabulary.PRICE.sub(" ", self.text))


def split_lines(text: str) -> Iterator[ArmyLine]:
    """Yields the lines of a text that have any words."""
    for number, row in _list_rows(text):
        body = " ".join(row.split())
        marker = _MARKER.match(body)
        if marker and (said := body[marker.end() :]):
            bullet = re.sub(r"\d+", "", marker[0]).replace(" ", "").strip("'\"\u2018\u2019")
            yield read_line(said).but(
                number=number, indent=len(row) - len(row.lstrip()), bullet=bullet
            )


def _list_rows(text: str) -> list[tuple[int, str]]:
    """Returns numbered rows without a chat's markup, mended where pasting joined or broke them."""
    rows: list[tuple[int, str]] = []
    for number, row in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
        row = re.sub("[\u2010-\u2015]", "-", _DECORATION.sub("", row)).expandtabs(4).rstrip()
        if rows and rows[-1][0] == number - 1 and vocabulary.PRICE.fullmatch(row.strip()):
            rows[-1] = (rows[-1][0], f"{rows[-1][1]} {row}")
        elif row:
            rows += [(number, part) for part in re.split(r"(?<=\S) +(?=[•◦] )", row)]
    return rows


def read_line(text: str) -> ArmyLine:
    """Returns the parts of a line that has no bullet."""
    said, points = vocabulary.SURCHARGE.sub("", text), None
    if price := vocabulary.PRICE.search(said):
        points = int(re.sub(r"\D", "", price[1] or price[2]))
        said = f"{said[: price.start()].rstrip(' -:,=')}, {said[price.end() :]}".strip(" ,-:")
    said, remarks = _take_remarks(said)
    copies, count, said = _take_count(_drop_label(said))
    name, rest = _take_name(said)
    while figure := _COUNT_LAST.match(rest):
        value = int(next(filter(None, figure.groups())))
        if figure[1] and count and copies == 1:
            copies = value
        elif count is None and (figure[1] or figure[2] or value <= _MOST_MODELS):
            count = value
        elif points is None:
            points = value
        rest = rest[figure.end() :]
    if points is None and (price := _BARE_PRICE.search(rest)):
        points, rest = int(price[1]), rest[: price.start()]
    return ArmyLine(
        number=0,
        text=text,
        indent=0,
        bullet="",
        name=name,
        count=count,
        copies=copies,
        points=points,
        wargear=rest.strip(" ,:-()[]"),
        remarks=remarks,
    )


def _take_remarks(text: str) -> tuple[str, Remarks]:
    """Returns a text without what it says of leaders, transports and reserves, and that apart."""
    text, reserves = vocabulary.RESERVE.subn("", text)
    text, rides_in = _cut_out(vocabulary.RIDES_IN.search(text), text)
    for place in vocabulary.IN_SOMETHING.finditer(text):
        if any(map(capacity_of, find_named(place[1].rstrip(" []#0123456789")))):
            text, rides_in = _cut_out(place, text)
            break
    text, carries = _cut_out(vocabulary.CARRIES.search(text), text)
    text, joins = _cut_out(vocabulary.JOINS.search(text), text)
    return text.strip(" ,-"), Remarks(joins, rides_in, carries, reserves > 0)


def _cut_out(match: re.Match[str] | None, text: str) -> tuple[str, str]:
    """Returns a text without a remark, and the name in that remark."""
    if not match:
        return text, ""
    return text[: match.start()] + text[match.end() :], match[1].strip(" -.")


def _drop_label(text: str) -> str:
    """Returns a text without a label such as `Char1:` or `HQ:` before its unit."""
    label, _, rest = text.partition(":")
    if find_named(_take_name(_take_count(label)[2])[0]):
        return text
    if slot := _SLOT.match(text):
        return text[slot.end() :]
    is_section = vocabulary.SECTION.fullmatch(vocabulary.plain_words(label))
    return rest.strip() if is_section and rest else text


def _take_count(text: str) -> tuple[int, int | None, str]:
    """Returns the numbers of units and of models with which a text starts, and the rest of it."""
    if counted := _COUNT_FIRST.match(text):
        return int(counted[1] or 1), int(counted[2]), text[counted.end() :].strip()
    return 1, None, text


def _take_name(text: str) -> tuple[str, str]:
    """Returns the name with which a text starts, and the rest. A datasheet's name is kept whole."""
    if vocabulary.WITH.match(text):  # As in "9 with Gauss flayer".
        return "", text
    ends = [end.start() for end in _END_OF_NAME.finditer(text)]
    known = (end for end in reversed(ends) if end <= _LONGEST_NAME and find_named(text[:end]))
    end = next(known, ends[0])
    return text[:end].strip(" .-:,"), text[end:]
