"""Who is in a fight: ids and names for newcomers, and which side has won."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count, islice
from typing import Any

from escarmouche.engine.names import slug
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.engine.state import Fight, Fighter, Status


def name_fighters(sheets: Sequence[Sheet], present: Collection[Fighter] = (), round: int = 1) -> list[Fighter]:
    """One fighter for each sheet, or `count` of them, in the order given.

    Those whom the players will see are numbered as if the others did not exist: a gap would reveal them.
    """
    own_ids = {sheet.id for sheet in sheets if sheet.id and (sheet.count or 1) == 1}
    taken = {GM, *own_ids, *(fighter.id for fighter in present)}
    unseen = [sheet.hidden or (sheet.arrives or 0) > round for sheet in sheets]
    seen_ids = own_ids - {sheet.id for sheet, secret in zip(sheets, unseen, strict=True) if secret}
    in_sight = {GM, *seen_ids, *(text for seen in present if not seen.unseen for text in (seen.id, seen.name))}
    named: dict[int, list[Fighter]] = {}
    for index in sorted(range(len(sheets)), key=unseen.__getitem__):
        sheet = sheets[index]
        base = sheet.id or slug(sheet.name)
        size = sheet.count or 1
        if size == 1 and sheet.id:
            labels = [(base, sheet.name)]
        else:
            labels = list(islice(_free_labels(base, sheet.name, size, taken if unseen[index] else in_sight), size))
        named[index] = []
        for label, name in labels:
            fighter_id = label
            while fighter_id in taken and fighter_id != sheet.id:
                fighter_id += "b"
            taken.add(fighter_id)
            in_sight.add(label)
            first = named[index][0].id if named[index] else fighter_id
            side = sheet.side or (base if size > 1 else fighter_id)
            group = first if size > 1 else None
            named[index].append(Fighter(id=fighter_id, name=name, side=side, sheet=sheet, group=group))
    return [fighter for index in range(len(sheets)) for fighter in named[index]]


def _free_labels(base: str, name: str, size: int, used: Collection[str]) -> Iterator[tuple[str, str]]:
    if size == 1 and base not in used:
        yield base, name
    for number in count(1 if size > 1 else 2):
        label = (f"{base}-{number}", f"{name} {number}")
        if not any(text in used for text in label):
            yield label


def foes_in_sight(fight: Fight[Any], fighter: Fighter) -> list[Any]:
    """Those that a tactic may target."""
    side = fighter.side
    return [
        other
        for other in fight.fighters.values()
        if other.side != side and other.status == "fighting" and not other.sheet.hidden
    ]


def due_now(fight: Fight[Any]) -> list[Any]:
    return [
        fighter
        for fighter in fight.fighters.values()
        if fighter.status == "due" and (fighter.sheet.arrives or 0) <= fight.round
    ]


def is_decided(fight: Fight[Any]) -> bool:
    """Declare the winner if only one side is left and nobody is due; reopen the fight if that is no longer so."""
    side = None
    for fighter in fight.fighters.values():
        status = fighter.status
        if status == "fighting" and side is None:
            side = fighter.side
        elif (status == "fighting" and fighter.side != side) or status == "due":
            if fight.over:
                _reopen(fight)
            return False
    if not fight.over or fight.winner != side:
        fight.over, fight.winner = True, side
        tell_result(fight)
    return True


def _reopen(fight: Fight[Any]) -> None:
    fight.over, fight.winner = False, None
    fight.tell("common.fact.reopened")


def tell_result(fight: Fight[Any]) -> None:
    if fight.winner is None:
        fight.tell("common.fact.no_winner")
    else:
        fight.tell("common.fact.won", side=fight.winner)


def set_status(fight: Fight[Any], fighter: Fighter, fallen: Status | None) -> None:
    """`fallen` is `out`, `dead`, or None for one who still stands. Those not on the field stay as they are."""
    if fighter.status in ("fled", "due"):
        return
    status: Status = fallen or ("yielded" if fighter.yielded else "fighting")
    if status != fighter.status:
        fighter.status = status
        fight.tell(f"common.fact.{status}", fighter.id)
