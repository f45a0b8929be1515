"""How plans, requests and notices follow undo and redo.

A record keeps what its transaction replaced, and an undo puts that back. An undo keeps what it replaced in its turn,
for the redo. Whatever neither touched, such as another player's queued action, stays as it is.
"""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from escarmouche.storage.records import Pending, Request, TableState

T = TypeVar("T")


def replaced(before: TableState, after: TableState) -> Pending:
    """What `before` held wherever `after` differs."""
    return Pending(
        _replaced(before.plans, after.plans),
        _replaced(_requests(before), _requests(after)),
        _replaced(before.notices, after.notices),
    )


def put_back(table_state: TableState, old: Pending) -> None:
    """A request that comes back is a new question, since no id is used twice."""
    table_state.plans = _merged(table_state.plans, old.plans)
    table_state.notices = _merged(table_state.notices, old.notices)
    renewed = {
        who: one and replace(one, id=table_state.next_question_id(who, "request")) for who, one in old.requests.items()
    }
    requests = _merged({one.who: one for one in table_state.requests}, renewed)
    table_state.requests = tuple(sorted(requests.values(), key=lambda request: request.place))


def but_for(old: Pending, newer: Pending) -> Pending:
    """`old`, less wherever `newer` says that something was changed since."""
    return Pending(
        {who: one for who, one in old.plans.items() if who not in newer.plans},
        {who: one for who, one in old.requests.items() if who not in newer.requests},
        old.notices,
    )


def _requests(table_state: TableState) -> dict[str, Request]:
    return {request.who: request for request in table_state.requests}


def _replaced(before: Mapping[str, T], after: Mapping[str, T]) -> dict[str, T | None]:
    return {who: before.get(who) for who in {**before, **after} if before.get(who) != after.get(who)}


def _merged(present: Mapping[str, T], old: Mapping[str, T | None]) -> dict[str, T]:
    return {who: one for who, one in {**present, **old}.items() if one is not None}
