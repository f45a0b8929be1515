"""Saving a form that was opened before someone else changed the same thing."""

from typing import Any

from escarmouche.messages import Fault, Unreadable, say
from escarmouche.storage.records import Data

_ABSENT: Any = object()


def merged(opened: Data, typed: Data, stored: Data, path: str = "") -> Data:
    """What is stored, with the changes that were typed since it was opened.

    Rows have no identity, so a list that was changed on both sides is refused rather than guessed at.
    """
    result = {}
    for key in stored | typed:
        before, mine, theirs = (data.get(key, _ABSENT) for data in (opened, typed, stored))
        given = [value for value in (before, mine, theirs) if value is not _ABSENT]
        if mine == before:
            value = theirs
        elif theirs in (before, mine):
            value = mine
        elif all(isinstance(one, dict) for one in given):
            value = merged(opened.get(key, {}), typed.get(key, {}), stored.get(key, {}), f"{path}{key}.")
        elif any(isinstance(one, list) for one in given):
            raise Unreadable(Fault(say("prepare.fault.changed_meanwhile"), field=path + key))
        else:
            value = mine
        if value is not _ABSENT:
            result[key] = value
    return result
