"""From each stored format to the next, on plain data. A released migration is never edited: add the next."""

from collections.abc import Callable
from typing import Any, NamedTuple

Data = dict[str, Any]


class Migration(NamedTuple):
    """`row` gets the kind of a stored value and its data, and gives the next format's.

    The kinds are `opening`, `desk`, `record`, `state`, `sheet`, `character` and `encounter`.
    `history` then runs on a fight, for what no row can tell alone. It changes in place the table state and the records
    that can be read, which are numbered from 1. The last argument is the number of records in force.
    """

    row: Callable[[str, Any], Any] = lambda kind, data: data
    history: Callable[[Data, dict[int, Data], int], None] = lambda desk, records, position: None


def _row_from_1(kind: str, data: Any) -> Any:
    if kind == "desk":
        # A question was known by its fighter, its kind and the catalogue key of its prompt.
        data["open_questions"] = {key.rpartition(" ")[0]: id for key, id in data.get("open_questions", {}).items()}
        data["notices"] = {
            who: {"kind": key.removeprefix("table.notice."), "commands": []}
            for who, key in data.get("notices", {}).items()
        }
    elif kind == "record":
        # An undo gave back the plans that the record had used, unless they were part of a group order.
        used = data.pop("plans_used", {})
        data["replaced"] = {"plans": {who: None if plan.get("batch") else plan for who, plan in used.items()}}
    return data


def _history_from_1(desk: Data, records: dict[int, Data], position: int) -> None:
    plans = desk.get("plans", {})

    def replaced_plans(number: int) -> Data:
        found: Data = records[number]["replaced"]["plans"] if number in records else {}
        return found

    # An undo took back all that was left of a group order.
    replaced_plans(position).update({who: None for who, plan in plans.items() if plan.get("batch")})
    # A redo used again the plans that its undo had given back.
    undone = range(max(records, default=0), position, -1)
    desk["for_redo"] = [
        {"plans": {who: None for who, plan in replaced_plans(number).items() if plan and plans.get(who) == plan}}
        for number in undone
    ]


MIGRATIONS = [Migration(_row_from_1, _history_from_1)]
