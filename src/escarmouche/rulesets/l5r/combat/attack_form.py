"""What can be changed in an offered attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from escarmouche.engine.commands import Command
from escarmouche.engine.fields import Choice, Field, target_field, term_field
from escarmouche.engine.loop import why_not
from escarmouche.rulesets.l5r.model.equipment import UNARMED
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.ticks import tick_fields
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules
from escarmouche.rulesets.l5r.rolls.boosts import has_void
from escarmouche.rulesets.l5r.rolls.weapons import longest_throw, ready_weapons, weapon_message

_BOOSTED_ROLLS = ("attack", "damage", "contest")


def attack_fields(fighter: L5rFighter, foes: Sequence[L5rFighter], known: Sequence[L5rFighter]) -> list[Field]:
    weapons = dict.fromkeys((*ready_weapons(fighter), UNARMED))
    choices = tuple(Choice(weapon.name, weapon_message(weapon)) for weapon in weapons)
    in_hands = filter(None, (fighter.held, fighter.off_hand))
    others = [
        one for one in known if one.status in ("out", "yielded") or (one.side, one.status) == (fighter.side, "fighting")
    ]
    return [
        target_field(foes, [one for one in others if one is not fighter]),
        *(
            [Field("weapon", "choice", choices, chips=True, rare=len(choices) < 3, own=True)]
            if len(choices) > 1
            else []
        ),
        Field("increased_damage", "count"),
        *(Field(name, "flag") for name in ("feint", "knockdown", "disarm", "extra_attack")),
        *tick_fields(fighter, "attack"),
        *([Field("off_hand", "flag", own=True)] if fighter.off_hand else []),
        *([Field("thrown", "flag", rare=True, own=True)] if any(map(longest_throw, in_hands)) else []),
        Field("raises", "count", rare=True),
        Field("pull", "flag", rare=True),
        Field("throw_far", "count", rare=True),
        *([_boost_field("center")] if fighter.center_ready else []),
        *([_boost_field("void")] if has_void(fighter) else []),
        *([Field("distance", "number", rare=True)] if fighter.at is None and ready_weapons(fighter)[0].ranged else []),
        Field("bonus", "amount", rare=True),
        Field("tn_bonus", "number", rare=True),
    ]


def allowed_way(fight: L5rFight, attack: Command) -> Command:
    """Once its actions are spent, an ability may leave a fighter a Free attack with its off hand, or with a tick."""
    fighter = fight.fighters[attack.who]
    if fight.active != fighter.id or not has_own_rules(fighter) or not why_not(fight, attack):
        return attack
    ticks = [(choice.value,) for field in tick_fields(fighter, "attack") for choice in field.choices]
    hands = (False, True) if fighter.off_hand else (False,)
    ways = (replace(attack, off_hand=hand, use=use) for use in ((), *ticks) for hand in hands)
    return next((way for way in ways if not why_not(fight, way)), attack)


def _boost_field(name: str) -> Field:
    return term_field(name, "common.roll", _BOOSTED_ROLLS, optional=True, size="small", own=True)
