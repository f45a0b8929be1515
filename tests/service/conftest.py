import pytest

from escarmouche.reader.encounter import read_encounter
from escarmouche.service import Tables
from escarmouche.storage.store import Store


@pytest.fixture
def tables(tmp_path):
    store = Store(tmp_path)
    yield Tables(store, seed=1)
    store.close()


@pytest.fixture
def start(tables):
    """The GM's table for an encounter, past its opening stances."""

    def start(encounter):
        return tables.table(tables.start(read_encounter(encounter), for_program=True))

    return start


@pytest.fixture
def seat(tables):
    """The same fight, from the seat of one fighter."""

    def seat(table, who):
        return tables.table(table.id, next(one.viewer for one in table.seats.all() if one.viewer.fighters == (who,)))

    return seat
