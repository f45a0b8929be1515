"""Dice that are changed once they have fallen: rolled again, added to, or raised."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from escarmouche.abilities.rulebook import Label
from escarmouche.dice.rolling import Throw
from escarmouche.engine.events import Rolled
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.modifiers import Modifier, Pool
from escarmouche.engine.steps import Chance
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.state import L5rFight
from escarmouche.rulesets.l5r.rolls.pools import dice_part, pool

_BEST_FACE = 10


def fallen(fight: L5rFight, who: str) -> Roll | None:
    """Its roll that has not yet been taken into account."""
    index = _place(fight)
    rolls: tuple[Roll, ...] = () if index is None else fight.agenda[index].rolls
    return next((roll for roll in rolls if roll.request.who == who), None)


def rolled_for(fight: L5rFight) -> Any:
    """The step that called for the dice that have fallen."""
    index = _place(fight)
    return fight.agenda[index - 1] if index else None


def _place(fight: L5rFight) -> int | None:
    return next(
        (index for index in reversed(range(len(fight.agenda))) if isinstance(fight.agenda[index], Rolled)), None
    )


def _change(fight: L5rFight, roll: Roll) -> None:
    index = _place(fight)
    assert index is not None
    rolls = fight.agenda[index].rolls
    fight.agenda[index] = Rolled(tuple(roll if old.request.who == roll.request.who else old for old in rolls))


class RollAgain(Chance, frozen=True, tag="roll_again"):
    """The same roll again, of which the higher stands; or with `more`, further dice that add to it."""

    who: str
    label: Label
    more: str | None = None

    def stands(self, fight: L5rFight) -> bool:
        return fallen(fight, self.who) is not None

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        first = fallen(fight, self.who)
        assert first
        request = replace(first.request, reviewed=False)
        if self.more is None:
            return (request,)
        label = self.label
        further = pool([dice_part(label.key, label.cites, self.more, label.name)], explode=request.pool.dice.explode)
        return (replace(request, pool=further, tn=None),)

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        first, (second,), label = fallen(fight, self.who), rolls, self.label
        assert first
        if not first.repeated:
            fight.facts.append(Fact("l5r.fact.first_roll", self.who, roll=first))
        fight.facts.append(Fact("l5r.fact.second_roll", self.who, roll=second))
        if self.more is None:
            stands = second if second.total > first.total else first
        else:
            old = first.request.pool
            parts = (*old.parts, Modifier(label.key, label.cites, second.total, name=label.name))
            request = replace(first.request, pool=Pool(old.dice, old.flat + second.total, parts))
            stands = replace(first, request=request, total=first.total + second.total)
        _change(fight, replace(stands, repeated=True))


def can_raise_dice(fight: L5rFight, who: str) -> Message | None:
    """Why not, if it cannot."""
    roll = fallen(fight, who)
    if roll is None or not roll.throw.faces:
        return say("l5r.refusal.needs_each_die")
    return None if min(map(sum, roll.throw.faces)) < _BEST_FACE else say("l5r.refusal.no_die_to_raise")


def raise_dice(fight: L5rFight, who: str, count: int) -> None:
    """The lowest become plain tens, and then the best are kept."""
    if (roll := fallen(fight, who)) and roll.throw.faces:
        dice = sorted(roll.throw.faces, key=sum)
        dice[:count] = [die if sum(die) > _BEST_FACE else (_BEST_FACE,) for die in dice[:count]]
        dice.sort(key=sum, reverse=True)
        total = sum(map(sum, dice[: roll.request.pool.dice.kept]))
        _change(
            fight,
            replace(
                roll,
                fell=roll.fell or roll.throw,
                throw=Throw(total, tuple(dice)),
                total=roll.total + total - roll.throw.sum,
            ),
        )
