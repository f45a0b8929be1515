"""The table's link to Discord."""

from collections.abc import Iterator
from contextlib import contextmanager

from escarmouche.service import Tables


class Link:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    @contextmanager
    def running(self) -> Iterator[None]:
        """For as long as the table is served."""
        yield
