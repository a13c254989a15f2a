"""How far the placement has got, as plain data. Only a rule set can read its own record."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from terrain_editor.model import limits
from terrain_editor.model.value import Count, Player, Text, Value

Die = Annotated[int, Meta(ge=1, le=100)]


class Entry(Value, frozen=True):
    """One line of the log."""

    text: Text
    player: Player | None = None
    piece: Text = ""
    dice: Annotated[tuple[Die, ...], Meta(max_length=60)] = ()

    @property
    def with_dice(self) -> str:
        """The text, and what each die showed where there were several."""
        return f"{self.text} ({', '.join(map(str, self.dice))})" if self.dice[1:] else self.text


class Record(Value, frozen=True):
    version: Count
    data: Mapping[str, Any]


class Game(Value, frozen=True):
    seed: Annotated[int, Meta(ge=0, le=limits.SEED)] | None = None
    rolls: Count = 0
    """How many rolls are used. The next one follows from this and the seed."""
    people: tuple[Player, ...] = ()
    """The players that a person answers for."""
    pending: tuple[Text, ...] = ()
    """The procedures still to finish; the first is under way."""
    records: Mapping[str, Record] = {}
    log: tuple[Entry, ...] = ()
