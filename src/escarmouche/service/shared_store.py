"""One store for all the threads of a program."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any

from escarmouche.storage.store import Store


class SharedStore(Store):
    """The store that it is given, used by one thread at a time: for a query, or for a whole transaction."""

    def __init__(self, store: Store) -> None:
        self.__dict__ = store.__dict__
        self._turn = RLock()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._turn:
            return super().rows(query, *values)

    @contextmanager
    def reading(self) -> Iterator[None]:
        with self._turn, super().reading():
            yield

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        with self._turn, super().writing() as db:
            yield db

    def close(self) -> None:
        with self._turn:
            super().close()
