"""The store of what the editor remembers for its user. It never destroys what it did not expect.

Every file has a spare copy beside it. A damaged file is set aside and the spare takes its place,
and a file that a newer editor saved is left alone. Reading changes nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

from terrain_editor.files.disk import failing_to, make_folder, read_bytes, write_atomically
from terrain_editor.files.stored.versions import NewerFormatError
from terrain_editor.model import Army, Game, TerrainError, Theme, Value
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug

T = TypeVar("T")
Named = TypeVar("Named", Army, Game, Theme)
_LONGEST_STEM = 60


class StoreFormat(Value, Generic[T], frozen=True):
    """How one sort of value is kept in a file."""

    noun: str
    """What messages call the value."""
    suffix: str
    decode: Callable[[bytes], T]
    write: Callable[[T, Path], None]
    identity: Callable[[T], object] = lambda value: value
    """Returns what identifies a value. Two values for which it is equal count as the same."""


class StoredFile(Value, Generic[T], frozen=True):
    """One remembered value."""

    path: Path
    format: StoreFormat[T]

    def read(self) -> T | None:
        """Returns the value, or its spare if it is damaged, or `None` if there is neither."""
        try:
            return self._decode(self.path)
        except (OSError, NewerFormatError):
            return None
        except TerrainError:
            return self._read_spare()

    def check(self) -> str:
        """Repairs the file if it is damaged, and returns whatever the user should be told."""
        try:
            return self._repair()
        except TerrainError as error:
            return f"{error} It is left as it is, in {self.path.parent}."

    def write(self, value: T) -> str:
        """Stores the value, and returns what the user should be told of the file that it replaced."""
        news = self._repair()
        make_folder(self.path.parent)
        self.format.write(value, self.path)
        self.format.write(value, self._spare)
        return news

    def remove(self) -> None:
        """Deletes the file and its spare copy."""
        with failing_to("remove", self.path):
            self.path.unlink(missing_ok=True)
            self._spare.unlink(missing_ok=True)

    @property
    def _spare(self) -> Path:
        """Returns the path of the spare copy."""
        return self.path.with_name(f"{self.path.name}.spare")

    def _decode(self, path: Path) -> T:
        """Reads the value in a file, or raises if it is missing or damaged."""
        return self.format.decode(read_bytes(path, limits.FILE_BYTES))

    def _read_spare(self) -> T | None:
        """Returns the value in the spare copy, or `None` if that is missing or damaged."""
        try:
            return self._decode(self._spare)
        except (OSError, TerrainError):
            return None

    def _repair(self) -> str:
        """Restores a damaged file or a missing spare, and returns any news for the user.

        It raises if the file may be sound but cannot be read, since it must then not be replaced.
        """
        with failing_to(f"read the {self.format.noun} in", self.path):
            try:
                self._decode(self.path)
            except (FileNotFoundError, NotADirectoryError):
                return ""
            except NewerFormatError:
                raise
            except TerrainError:
                return self._set_aside()
            with suppress(TerrainError):  # A disk that is full or read-only is no damage.
                if not self._spare.exists():
                    write_atomically(self._spare, self.path.read_bytes())
        return ""

    def _set_aside(self) -> str:
        """Keeps a damaged file under another name, restores any spare, and returns the news."""
        places = (self.path.with_name(f"{self.path.name}.damaged-{n}") for n in count(1))
        aside = next(place for place in places if not place.exists())
        news = f"The file of your {self.format.noun}, {self.path.name}, was damaged."
        if (spare := self._read_spare()) is None:
            self.path.replace(aside)
            return f"{news} There is no spare copy. What is left of it is kept as {aside}."
        write_atomically(aside, self.path.read_bytes())
        self.format.write(spare, self.path)
        return f"{news} The editor has put it back from its spare copy."


class StoredFolder(Value, Generic[Named], frozen=True):
    """Remembered values of one sort, which the user knows by their names."""

    path: Path
    format: StoreFormat[Named]

    def read(self) -> list[Named]:
        """Returns every value that can be read, one for each name."""
        return [value for _, value in self._by_name().values()]

    def check(self) -> list[str]:
        """Repairs what is damaged, and returns whatever the user should be told."""
        return [news for file in self._files() if (news := file.check())]

    def holds(self, value: Named) -> bool:
        """Returns whether this very value is stored under its name."""
        found = self._by_name().get(value.name)
        return found is not None and self._is_same(found[1], value)

    def with_free_name(self, new: Named, old: Named | None = None) -> Named:
        """Returns `new`, with a number after its name if it would replace anything but `old`."""
        stored = self._by_name()
        stem = new.name[: limits.NAME - 10]
        names = (f"{stem} ({number})" if number > 1 else new.name for number in count(1))
        renamed = (new.but(name=name) for name in names)
        return next(
            value
            for value in renamed
            if value.name not in stored or self._may_replace(stored[value.name][1], old, value)
        )

    def swap(self, old: Named | None, new: Named) -> str:
        """Stores `new`, unless its name has since been given to something other than `old`.

        If the two differ only in name, `old` is forgotten. Returns what the user should be told.
        """
        file, stored = self._by_name().get(new.name) or (self._unused_file(new.name), None)
        if stored and not self._may_replace(stored, old, new):
            return ""
        news = file.write(new)
        if old and old.name != new.name and self._is_same(old.but(name=new.name), new):
            self.forget(old)
        return news

    def forget(self, value: Named) -> None:
        """Removes this very value, and never another that has its name."""
        if self.holds(value):
            self._by_name()[value.name][0].remove()

    def _is_same(self, first: Named, second: Named) -> bool:
        """Returns whether the format counts two values as the same."""
        return self.format.identity(first) == self.format.identity(second)

    def _may_replace(self, stored: Named, old: Named | None, new: Named) -> bool:
        """Returns whether `stored` is the same as `new` or `old`, so replacing it loses nothing."""
        return self._is_same(stored, new) or (old is not None and self._is_same(stored, old))

    def _files(self) -> Iterator[StoredFile[Named]]:
        """Yields each file of this format in the folder, in the order of their names."""
        for path in sorted(self.path.glob(f"*{self.format.suffix}")):
            yield StoredFile(path, self.format)

    def _by_name(self) -> dict[str, tuple[StoredFile[Named], Named]]:
        """Returns each readable value and its file, by the value's name."""
        found = ((file, file.read()) for file in self._files())
        return {value.name: (file, value) for file, value in found if value}

    def _unused_file(self, name: str) -> StoredFile[Named]:
        """Returns a file that does not yet exist, named after a value.

        Names such as "Ann's" and "Ann s" are spelt alike as files, so later ones get a number.
        """
        stem = slug(name)[:_LONGEST_STEM] or "unnamed"
        stems = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        paths = (self.path / f"{stem}{self.format.suffix}" for stem in stems)
        return StoredFile(next(path for path in paths if not path.exists()), self.format)
