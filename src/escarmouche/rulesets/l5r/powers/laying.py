"""The effect that an outcome lays."""

from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from escarmouche.abilities.evaluation import Scope, amount, number
from escarmouche.abilities.language import FormulaText, Lasts, Outcome, listed
from escarmouche.engine.names import fold
from escarmouche.engine.schema import MAX_ROUND
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.equipment import WEAPONS, Weapon
from escarmouche.rulesets.l5r.model.powers import Power
from escarmouche.rulesets.l5r.model.sheet import CONDITIONS
from escarmouche.rulesets.l5r.model.state import Cause, Effect, Escape, L5rFighter
from escarmouche.rulesets.l5r.powers.terms import Activated
from escarmouche.rulesets.l5r.rolls.abilities import lone_stats
from escarmouche.rulesets.l5r.rolls.scopes import scope_of
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY

_SHAKEN_OFF_WITHIN = 2
"""One roll in this round's Reactions, and then it ends in the next round's."""


def effect_of(
    outcome: Outcome,
    cause: Cause,
    scope: Scope,
    bearer: L5rFighter,
    other: str | None,
    value: int | None,
    *,
    acting: bool = False,
) -> Effect:
    """`value` is its own, worked out already. `acting`: it is the bearer's turn, which does not count as its next."""

    def count(text: FormulaText | None) -> int | None:
        return None if text is None else max(min(int(number(text, VOCABULARY, scope)), MAX_ROUND), 1)

    rounds, lasts = count(outcome.rounds), "sustained" if cause.sustained else outcome.lasts
    escape = None
    if outcome.ends_by:
        escape = Escape(outcome.ends_by, outcome.trait or "", int(number(outcome.tn or 0, VOCABULARY, scope)))
    weapon = _conjured(outcome, cause, scope) if outcome.do == "weapon" else bearer.held if outcome.on_weapon else None
    return Effect(
        name=cause.name,
        rounds=None
        if lasts == "next_turn"
        else rounds or (_SHAKEN_OFF_WITHIN if outcome.ends_by == "recovery" else None),
        conditions=tuple(one for one in CONDITIONS if one in listed(outcome.conditions)) if outcome.conditions else (),
        cause=_kept(cause, outcome, value),
        rules=outcome.rules,
        lasts=cast(Lasts, lasts),
        turns=(rounds or 1) + acting if lasts == "next_turn" else 0,
        dormant=acting and lasts == "next_turn",
        stacks=count(outcome.stacks) or 1,
        against={"self": cause.who, "other": other, None: None}[outcome.against],
        weapon=weapon or (bearer.held if lasts == "held" else None),
        conjured=outcome.do == "weapon",
        escape=escape,
    )


def _kept(cause: Cause, outcome: Outcome, value: int | None) -> Cause:
    """As its effect holds it. Values that nothing reads would only tell equal effects apart."""
    values = dict(cause.values) | ({} if value is None else {"value": value})
    names, passive = (
        _read_by(outcome, cause.grants, tuple(values)),
        cause.passive and "listed" not in listed(outcome.tags),
    )
    return replace(cause, values=tuple([(name, values[name]) for name in names]), passive=passive, source=None)


@lru_cache(maxsize=1024)
def _read_by(outcome: Outcome, grants: Power | None, names: tuple[str, ...]) -> list[str]:
    text = str((outcome.rules, grants))
    return sorted(name for name in names if name.partition(" ")[0] in text and name != "amount")


def _conjured(outcome: Outcome, cause: Cause, scope: Scope) -> Weapon:
    model = WEAPONS.get(outcome.what or "") or Weapon("", "" if outcome.attack else "jiujutsu", None, "medium")
    return replace(
        model,
        name=cause.name,
        damage=str(amount(outcome.amount or 0, VOCABULARY, scope)),
        attack=None if outcome.attack is None else str(amount(outcome.attack, VOCABULARY, scope)),
        reach=outcome.reach or model.reach,
        wooden=False,
        tags=(*map(fold, listed(outcome.tags)), *(tag for tag in cause.tags if tag == "jade")),
    )


def running_effects(fighter: L5rFighter) -> tuple[Effect, ...]:
    """Those of the abilities that its sheet gives as `active`. Of one group, the last."""
    effects: list[Effect] = []
    for owned in fighter.sheet.powers.values():
        if owned.running and (use := owned.entry.use) and (way := use.way(None)):
            one = Activated(owned, use, way)
            scope = scope_of(Context(lone_stats(fighter), "")).given(one.values)
            effects = [old for old in effects if not use.group or not old.cause or old.cause.group != use.group]
            for outcome in use.outcomes:
                if outcome.do == "effect" and outcome.who == "self":
                    value = None if outcome.value is None else amount(outcome.value, VOCABULARY, scope).flat
                    effects.append(
                        replace(effect_of(outcome, one.cause(fighter.id), scope, fighter, None, value), stacks=1)
                    )
    return tuple(effects)
