"""All that is not a plain blow, each on its best targets and with its worth: the same for advice and both tactics."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from escarmouche.engine.commands import Command
from escarmouche.rulesets.common.fighters import foes_in_sight
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.blows import MANOEUVRES
from escarmouche.rulesets.shido.effects import laid_by
from escarmouche.rulesets.shido.gear import Equip
from escarmouche.rulesets.shido.helps import Prepare, Use
from escarmouche.rulesets.shido.sheet import HELPS, Technique
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.tactics.estimates import (
    RESERVE_PRICE,
    USE_PRICE,
    Effort,
    best_harm,
    least_chance,
    profile_of,
    target_of,
)
from escarmouche.rulesets.shido.tactics.manoeuvres import Race, manoeuvre_command
from escarmouche.rulesets.shido.tactics.outlook import HORIZON, Outlook
from escarmouche.rulesets.shido.techniques import can_be_helped

_MEAN_DIE = 10.5
_FIRST = itemgetter(0)


class Move(NamedTuple):
    """Its `worth` is scaled by urgency, as that of a plain blow is."""

    worth: float
    command: Command
    effort: Effort = Effort(0)


class Moves:
    """`foes` must not be empty. `allies` are all of the fighter's side that may be named, fallen or not."""

    def __init__(
        self, fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter], allies: Sequence[ShidoFighter]
    ) -> None:
        self._fight, self._me, self._allies = fight, me, allies
        self._mine = profile_of(fight, me)
        self._outlook = Outlook(fight, me, foes, allies)
        self._foes = [(foe, target_of(fight, foe)) for foe in foes]
        self._urgency = max(target.urgency for _, target in self._foes)

    def techniques(self) -> Iterator[Move]:
        for effort in self._mine.powers:
            technique = effort.technique
            assert technique
            helps = technique.targets in HELPS
            gains = self._help(effort, technique) if helps else self._strike(effort, technique)
            best = sorted([one for one in gains if one[0] > 0], key=_FIRST, reverse=True)[: technique.most_targets]
            if not best:
                continue
            target = best[0][1] if len(best) == 1 else tuple(who for _, who in best)
            command = (Use if helps else Attack)(who=self._me.id, technique=technique.name, target=target)
            price = RESERVE_PRICE * effort.cost + USE_PRICE * effort.is_limited
            yield Move(sum(map(_FIRST, best)) - price * self._urgency, command, effort)

    def _strike(self, effort: Effort, technique: Technique) -> Iterator[tuple[float, str]]:
        bonus = effort.bonus + self._me.prepared
        effect = laid_by(technique, self._me.id)
        for foe, (profile, health, urgency) in self._foes:
            worth = urgency * best_harm(bonus, effort.no_dodge, profile, health) if technique.damage else 0
            if effect:
                chance = least_chance(bonus, effort.no_dodge, profile)
                worth += self._urgency * chance * self._outlook.effect(foe, effect)
            yield worth, foe.id

    def _help(self, effort: Effort, technique: Technique) -> Iterator[tuple[float, str]]:
        healing = _MEAN_DIE + effort.bonus if technique.heal == "roll" else technique.heal or 0
        effect = laid_by(technique, self._me.id)
        for ally in [self._me] if technique.targets == "self" else self._allies:
            if can_be_helped(ally, technique):
                worth = self._outlook.cure(ally, healing) if healing and ally.damage else 0
                yield self._urgency * (worth + (self._outlook.effect(ally, effect) if effect else 0)), ally.id

    def rearming(self) -> Iterator[Move]:
        me, outlook = self._me, self._outlook
        for index, item in enumerate(me.sheet.equipment if me.disarmed else ()):
            if item.type == "weapon":
                gain = outlook.blow(me, worn=tuple(sorted((*me.worn, index)))) - outlook.blow(me)
                yield Move(self._urgency * gain * outlook.actions(me, HORIZON + 1), Equip(who=me.id, item=item.name))

    def manoeuvres(self) -> Iterator[Move]:
        """The best shove, disarm and throw, and preparing its own next attack."""
        me, foes = self._me, [foe for foe, _ in self._foes]
        race = Race(self._fight, me, foes, self._allies)
        rated = [(race.manoeuvres(foe, None, me.prepared), foe, target.urgency) for foe, target in self._foes]
        for kind in MANOEUVRES:
            if open_to_it := [(urgency * worths[kind], foe) for worths, foe, urgency in rated if kind in worths]:
                worth, foe = max(open_to_it, key=_FIRST)
                yield Move(worth, manoeuvre_command(me, foe, kind))
        _, foe, urgency = max(rated, key=itemgetter(2))
        yield Move(urgency * race.preparation(foe, me), Prepare(who=me.id))


def allies_of(fight: ShidoFight, me: ShidoFighter) -> list[ShidoFighter]:
    """Those that a tactic may name, fallen or not, itself among them."""
    return [one for one in fight.fighters.values() if one.side == me.side and (one is me or not one.sheet.hidden)]


def best_move(fight: ShidoFight, me: ShidoFighter) -> Move | None:
    """Of its techniques, and of taking its weapon up again."""
    moves = Moves(fight, me, foes_in_sight(fight, me), allies_of(fight, me))
    return max([*moves.techniques(), *moves.rearming()], key=lambda move: move.worth, default=None)
