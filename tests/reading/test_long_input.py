"""Long runs of one character are read at once. A pattern that backtracks over them holds up every table."""

import time
from contextlib import suppress

from escarmouche.messages import Unreadable
from escarmouche.reader.entries import read_entry
from tests.reading.helpers import L5R

PATIENCE = 1
"""In seconds of CPU time. Each input takes a few hundredths, and several seconds if a pattern backtracks."""


def seconds(read, *arguments):
    start = time.process_time()
    with suppress(Unreadable):
        read(*arguments)
    return time.process_time() - start


def test_a_formula_whose_quotation_mark_is_never_closed():
    def entry(spaces):
        return {"name": "Essai", "rules": [{"to": "attack", "add": 1, "when": f"«{' ' * spaces}x"}]}

    seconds(read_entry, L5R, entry(1))  # The vocabulary is loaded on first use.
    assert seconds(read_entry, L5R, entry(1190)) < PATIENCE
