"""What the bot keeps in the database. A restore may replace any of it, so none is held in memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

import msgspec

from escarmouche.service.preparing import Store

T = TypeVar("T")


class Record(Generic[T]):
    """One setting. `kind` is a struct whose fields all have defaults."""

    def __init__(self, store: Store, kind: type[T], *name: str | int) -> None:
        self._store, self._kind = store, kind
        self._key = ".".join(map(str, ("discord", *name)))

    def read(self) -> T:
        return msgspec.json.decode(self._store.setting(self._key) or "{}", type=self._kind)

    def write(self, value: T) -> None:
        self._store.remember(self._key, msgspec.json.encode(value).decode())

    @contextmanager
    def changing(self) -> Iterator[T]:
        """The database is held meanwhile: touch no fight within the block."""
        with self._store.writing():
            yield (value := self.read())
            self.write(value)
