"""Initiative, and whose turn it is (R1 to R5)."""

from collections.abc import Sequence
from operator import indexOf

from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.steps import Chance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import record
from escarmouche.rulesets.l5r.rolls.contexts import initiative_context
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.scores import score_of

Precedence = tuple[int, int, int]


def precedences(fight: L5rFight) -> dict[str, Precedence]:
    """For each fighter who can take turns, a key that sorts the first to act first (R2)."""
    return {
        fighter.id: _precedence(fight, fighter, listed)
        for listed, fighter in enumerate(fight.fighters.values())
        if fighter.status == "fighting" and fighter.score is not None
    }


def _precedence(fight: L5rFight, fighter: L5rFighter, listed: int) -> Precedence:
    return -score_of(fight, fighter), -fighter.sheet.ranks["reflexes"], listed


def scores(fight: L5rFight) -> dict[str, int]:
    return {
        who: score_of(fight, fighter)
        for who, fighter in fight.fighters.items()
        if fighter.status == "fighting" and fighter.score is not None
    }


def draw_order(fight: L5rFight) -> None:
    ranks = precedences(fight)
    fight.to_act = tuple(sorted(ranks, key=ranks.__getitem__))


def reorder(fight: L5rFight, before: dict[str, int]) -> None:
    """If a score has changed since `before`, sort those still to act again. Otherwise the GM's own order stands."""
    for who, score in before.items():
        fighter = fight.fighters[who]
        if score_of(fight, fighter) != score and fighter.status == "fighting" and fighter.score is not None:
            ranks = precedences(fight)
            fight.to_act = tuple(sorted((who for who in fight.to_act if who in ranks), key=ranks.__getitem__))
            return


def admit(fight: L5rFight) -> None:
    """Take out of the order those who have fallen, and put in those whose place is still to come (R1)."""
    able = {who: one for who, one in fight.fighters.items() if one.status == "fighting" and one.score is not None}
    order = [who for who in fight.to_act if who in able]
    placed = {*order, *fight.delaying, *fight.passed_over}
    newcomers = [who for who, one in able.items() if who not in placed and one.last_turn != fight.round]
    ranks = precedences(fight) if newcomers else {}
    for who in sorted(newcomers, key=ranks.__getitem__):
        if fight.mark is None or ranks[who] > fight.mark:
            place = next((index for index, other in enumerate(order) if ranks[other] > ranks[who]), len(order))
            order.insert(place, who)
        else:
            fight.passed_over += (who,)
    fight.to_act = tuple(order)


def waiting(fight: L5rFight) -> list[str]:
    """Every delayer, fastest first."""
    if not fight.delaying:
        return []
    ranks = precedences(fight)
    return sorted((who for who in fight.delaying if who in ranks), key=ranks.__getitem__)


def next_in_order(fight: L5rFight) -> str | None:
    for who in fight.to_act:
        if fight.fighters[who].status == "fighting":
            return who
    return None


def current(fight: L5rFight) -> str | None:
    """Whose turn is under way, or on offer."""
    if fight.active:
        return fight.active
    if fight.resumed and fight.fighters[fight.resumed].status == "fighting":
        return fight.resumed
    if fight.to_act and fight.fighters[first := fight.to_act[0]].status == "fighting":
        return first
    return next_in_order(fight) or next(reversed(waiting(fight)), None)


def leave_order(fight: L5rFight, fighter: L5rFighter) -> None:
    """Its turn begins, or is put off."""
    fight.resumed = None
    if fighter.id in fight.delaying:
        fight.delaying = tuple(who for who in fight.delaying if who != fighter.id)
        return
    fight.to_act = fight.to_act[fight.to_act.index(fighter.id) + 1 :]
    fight.mark = _precedence(fight, fighter, indexOf(fight.fighters, fighter.id))


def _has_yet_to_roll(fighter: L5rFighter) -> bool:
    return fighter.score is None and fighter.status not in ("fled", "due")


class RollInitiative(Chance, frozen=True, tag="roll_initiative"):
    who: tuple[str, ...]

    for_everyone = True

    def stands(self, fight: L5rFight) -> bool:
        return any(_has_yet_to_roll(fight.fighters[who]) for who in self.who)

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return tuple(
            roll_request(fighter, initiative_context(stats_of(fight, fighter))) for fighter, *_ in self._rollers(fight)
        )

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        for sharers, roll in zip(self._rollers(fight), rolls, strict=True):
            record(fight, "l5r.fact.initiative" if len(sharers) == 1 else "l5r.fact.shared_initiative", roll)
            for fighter in sharers:
                fighter.score = roll.total
        admit(fight)

    def _rollers(self, fight: L5rFight) -> list[list[L5rFighter]]:
        """Each roller, followed by those who share its roll."""
        rollers: dict[str, list[L5rFighter]] = {}
        for who in self.who:
            fighter = fight.fighters[who]
            if _has_yet_to_roll(fighter):
                shares = fighter.sheet.shared_initiative and fighter.group
                rollers.setdefault(f"group {fighter.group}" if shares else who, []).append(fighter)
        return list(rollers.values())
