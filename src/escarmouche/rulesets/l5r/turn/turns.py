"""A turn: how it begins and ends, and the actions that it holds (R3, A1, and what limits them)."""

from functools import lru_cache

from escarmouche.abilities.rulebook import Element
from escarmouche.abilities.uses import renewed
from escarmouche.engine.actions import Action
from escarmouche.engine.commands import Command
from escarmouche.engine.steps import Ask
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import not_your_turn
from escarmouche.rulesets.l5r.initiative import current, leave_order, reorder
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import COSTS, SIMPLE_ACTIONS_A_TURN, Cost, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules, stats_of
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.restrictions import (
    cost_of,
    forbidding,
    refusal_by,
    rule_against,
    rule_against_stance,
)
from escarmouche.rulesets.l5r.rolls.scores import score_of
from escarmouche.rulesets.l5r.status.conditions import end_guard
from escarmouche.rulesets.l5r.status.effects import count_turn, end_all
from escarmouche.rulesets.l5r.turn.stances import acting_stats, centers_at_once, take_stance


class TurnCommand(Action, frozen=True, kw_only=True):
    """Given on one's own turn, which it begins. Forced out of turn, it leaves the order and that turn untouched."""

    def out_of_turn(self, fight: L5rFight) -> Message | None:
        return None if (fight.active or current(fight)) == self.who else unless_on_turn(fight, fight.fighters[self.who])

    def perform(self, fight: L5rFight) -> None:
        fighter = fight.fighters[self.who]
        if fight.active is not None or current(fight) != self.who:
            self.act(fight, fighter)
            return
        stats = stats_of(fight, fighter)
        if rule := rule_against_stance(stats, stats.stance):
            left, stats = stats.stance, acting_stats(fight, fighter)
            if rule.label.entry or not rule.tags:  # An ability, which may be a secret, and no condition.
                fight.tell("l5r.fact.stance", self.who, stance=stats.stance)
            else:
                fight.tell("l5r.fact.stance_gives_way", self.who, condition=rule.tags[0], stance=left)
        begin_turn(fight, fighter, stats.stance)
        self.act(fight, fighter)
        if stats.rules.events:
            announce(fight, "turn_begins", fighter)  # Last on the agenda, and so before the action's rolls.


class OutOfTurn(Ask, frozen=True):
    """A question that a turn's command answers on the question's own terms, and as no part of a turn."""

    def forbids(self, fight: L5rFight, command: Command) -> Message | None:
        return None

    def answer(self, fight: L5rFight, command: Command) -> None:
        raise NotImplementedError


def unless_on_turn(fight: L5rFight, fighter: L5rFighter) -> Message | None:
    if current(fight) == fighter.id:
        return None
    return say("l5r.refusal.resume_first", who=fighter.name) if fighter.id in fight.delaying else not_your_turn(fighter)


def begin_turn(fight: L5rFight, fighter: L5rFighter, stance: Stance) -> None:
    leave_order(fight, fighter)
    if not fight.round_begun:
        fight.first_to_act = fighter.id
    fight.active, fight.round_begun = fighter.id, True
    if fighter.guard_turns:
        fighter.guard_turns -= 1
    elif fight.guards:
        end_guard(fight, fighter)
    if fight.lasting:
        end_all(fight, "until_next_turn", fighter.id)
    if stance != fighter.stance or (stance == "full_defense" and fighter.last_turn):
        change_stance(fight, fighter, stance)
    fighter.last_turn = fight.round


def change_stance(fight: L5rFight, fighter: L5rFighter, stance: Stance) -> None:
    # A rule may move Initiative in one stance only.
    before = {fighter.id: score_of(fight, fighter)} if has_own_rules(fighter) else None
    take_stance(fight, fighter, stance)
    if before:
        reorder(fight, before)


def end_turn(fight: L5rFight, fighter: L5rFighter) -> None:
    fighter.centering = fighter.stance == "center" and not centers_at_once(fight, fighter)
    if fighter.casting or fighter.uses or fighter.notes or fighter.sustained:
        lapse(fight, fighter)
    if fight.lasting:
        count_turn(fight, fighter)
    fight.active = None
    fight.simple_left, fight.free_used, fight.moved = SIMPLE_ACTIONS_A_TURN, (), 0.0
    fight.offensive = fight.attacked = fight.strained = fight.overreached = False
    fight.last_action, fight.last_cost = "", 0


def lapse(fight: L5rFight, fighter: L5rFighter) -> None:
    """What goes with a turn, whether it was played or lost."""
    if fighter.casting and fighter.casting.round != fight.round:
        fight.tell("l5r.fact.casting_dropped", fighter.id, spell=fighter.casting.spell.name)
        fighter.casting = None
    if fighter.uses:
        fighter.uses = renewed(fighter.uses, "turn")
    fighter.notes = tuple([note for note in fighter.notes if note.what != "provoker"])
    if fighter.sustained:
        fighter.sustained = tuple(kept for kept in fighter.sustained if kept.round == fight.round)


def unless_allowed(
    fight: L5rFight, fighter: L5rFighter, cost: Cost, kind: str, offensive: bool = False, weapon: Weapon | None = None
) -> Message | None:
    """Whether the turn still holds this action, and no rule forbids its kind."""
    return unless_affordable(fight, fighter, cost, kind, offensive, weapon) or unless_may(
        fight, fighter, _action(kind), cost
    )


def unless_may(fight: L5rFight, fighter: L5rFighter, action: str, cost: Cost | None = None) -> Message | None:
    return refusal_by(forbidding(acting_stats(fight, fighter), action, cost), fighter)


def unless_affordable(
    fight: L5rFight,
    fighter: L5rFighter,
    cost: Cost,
    kind: str,
    offensive: bool = False,
    weapon: Weapon | None = None,
    stats: Stats | None = None,
    target: Stats | None = None,
) -> Message | None:
    """Rules may change the usual `cost`. `kind` is the action: words after it tell one Free Action from another."""
    stats = stats or acting_stats(fight, fighter)
    rule, cost = _terms(
        stats, kind, cost, offensive, weapon, target, fight.offensive, fight.strained, fight.simple_left
    )
    if rule:
        return refusal_by(rule, fighter)
    if cost == "free":
        return say("l5r.refusal.free_action_used") if kind in fight.free_used else None
    if COSTS[cost] > fight.simple_left:
        return say("l5r.refusal.only_simple_left" if fight.simple_left else "l5r.refusal.no_action_left")
    return None


@lru_cache(maxsize=CACHE_SIZE)
def _terms(
    stats: Stats,
    kind: str,
    usual: Cost,
    offensive: bool,
    weapon: Weapon | None,
    target: Stats | None,
    has_struck: bool,
    strained: bool,
    left: int,
) -> tuple[Element | None, Cost]:
    """The rule that forbids acting at all, if one does, and what the action really costs."""
    cost = cost_of(stats, _action(kind), usual, offensive, weapon, target)
    turn = ("offensive",) * has_struck + ("strained",) * strained + ("acted",) * (left < SIMPLE_ACTIONS_A_TURN)
    return rule_against(
        Context(stats, _action(kind), weapon=weapon, offensive=offensive, cost=cost, turn=turn), "action"
    ), cost


def _action(kind: str) -> str:
    return kind.partition(" ")[0]


def charge(
    fight: L5rFight,
    fighter: L5rFighter,
    cost: Cost,
    kind: str,
    offensive: bool = False,
    weapon: Weapon | None = None,
    stats: Stats | None = None,
    target: Stats | None = None,
) -> None:
    if fight.active != fighter.id:
        return
    stats = stats or stats_of(fight, fighter)
    left = fight.simple_left
    _, cost = _terms(stats, kind, cost, offensive, weapon, target, fight.offensive, fight.strained, left)
    fight.last_action = kind
    fight.last_cost = actions = COSTS[cost]
    if cost == "free":
        fight.free_used += (kind,)
    fight.simple_left = left - actions if left > actions else 0
    fight.offensive |= offensive
