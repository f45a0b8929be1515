"""An attack as it is declared: its weapon, its raises, and whether the rules allow it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar, Literal

from msgspec.structs import replace

from escarmouche.abilities.entries import Ticks
from escarmouche.abilities.rulebook import Element
from escarmouche.engine.answers import head_step
from escarmouche.engine.commands import Offer
from escarmouche.engine.fields import Field
from escarmouche.engine.schema import AmountText, Bonus, FighterId, Metres
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other, unless_present
from escarmouche.rulesets.l5r.combat.attack_form import allowed_way, attack_fields
from escarmouche.rulesets.l5r.combat.holding import in_hand
from escarmouche.rulesets.l5r.model.context import NO_DEFENSE, Manoeuvres
from escarmouche.rulesets.l5r.model.equipment import UNARMED, Weapon, WeaponName
from escarmouche.rulesets.l5r.model.state import COSTS, SLACK, L5rFight, L5rFighter, distance
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.powers.ticks import (
    forbidden_tick,
    has_action,
    impossible_tick,
    needs_ruling,
    ticks_of,
    to_rule_on,
)
from escarmouche.rulesets.l5r.rolls.abilities import ticking
from escarmouche.rulesets.l5r.rolls.boosts import boost_refusal
from escarmouche.rulesets.l5r.rolls.contexts import attack_context
from escarmouche.rulesets.l5r.rolls.facing import facing_in_blow
from escarmouche.rulesets.l5r.rolls.raises import (
    Raises,
    manoeuvre_cost,
    raise_refusal,
)
from escarmouche.rulesets.l5r.rolls.restrictions import allowing, refusal_by, rule_against
from escarmouche.rulesets.l5r.rolls.situations import MOMENTS
from escarmouche.rulesets.l5r.rolls.weapons import (
    longest_reach,
    longest_throw,
    range_band,
    ready_weapons,
    styled,
    takes_void,
    weapon_message,
)
from escarmouche.rulesets.l5r.status.uses import has_use
from escarmouche.rulesets.l5r.turn.leading import leads_with_spells
from escarmouche.rulesets.l5r.turn.stances import acting_stats
from escarmouche.rulesets.l5r.turn.turns import OutOfTurn, TurnCommand, unless_affordable

BoostedRoll = Literal["attack", "damage", "contest"]
_manoeuvres = lru_cache(maxsize=1024)(Manoeuvres)


class DeclaredAttack(TurnCommand, frozen=True, kw_only=True):
    target: FighterId
    weapon: WeaponName | None = None
    increased_damage: Raises = 0
    feint: bool = False
    knockdown: bool = False
    disarm: bool = False
    throw_far: Raises = 0
    extra_attack: bool = False
    pull: bool = False
    center: BoostedRoll | None = None
    void: BoostedRoll | None = None
    distance: Metres | None = None
    bonus: AmountText | None = None
    tn_bonus: Bonus = 0
    raises: Raises = 0
    thrown: bool = False
    off_hand: bool = False
    use: Ticks = ()

    gm_arguments: ClassVar[tuple[str, ...]] = ("bonus", "tn_bonus")
    has_odds = True

    def weapon_used(self, fighter: L5rFighter) -> Weapon | None:
        if self.off_hand:
            return fighter.off_hand
        if self.weapon is None:
            return fighter.held if fighter.held and not fighter.held.attack else ready_weapons(fighter)[0]
        weapons = (*ready_weapons(fighter), UNARMED, *fighter.carried, *fighter.sheet.held_attacks)
        exact = (weapon for weapon in weapons if weapon.name == self.weapon)
        return next(exact, None) or next((weapon for weapon in weapons if weapon.is_called(self.weapon)), None)

    def wielded(self, fight: L5rFight, fighter: L5rFighter) -> Weapon:
        """Its weapon, in the way that it is used."""
        weapon = fighter.held
        if weapon is None or weapon.attack or self.weapon or self.off_hand:
            weapon = self.weapon_used(fighter)
            assert weapon
        if fighter.off_hand:
            named = self.weapon is not None and weapon == fighter.off_hand != fighter.held
            if self.off_hand or named or getattr(head_step(fight), "off_hand", False):
                weapon = styled(fighter.off_hand, "off_hand")
        if weapon.kind == "lance" and "mounted" in fighter.conditions and MOMENTS["just_moved"](fight, fighter):
            weapon = styled(weapon, "charge")
        return styled(weapon, "thrown") if self.thrown and not weapon.ranged else weapon

    def manoeuvres(self, own: Stats, weapon: Weapon, target: Stats) -> Manoeuvres:
        return _manoeuvres(
            self.increased_damage,
            manoeuvre_cost(own, weapon, "feint") if self.feint else 0,
            manoeuvre_cost(own, weapon, "knockdown", target) if self.knockdown else 0,
            manoeuvre_cost(own, weapon, "disarm") if self.disarm else 0,
            self.throw_far,
            manoeuvre_cost(own, weapon, "extra_attack") if self.extra_attack else 0,
            self.raises,
        )

    def metres(self, fight: L5rFight) -> float | None:
        on_map = distance(fight.fighters[self.who].at, fight.fighters[self.target].at)
        return self.distance if on_map is None else on_map

    def impossible(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        target = fight.fighters[self.target]
        if self.off_hand and fighter.off_hand is None:
            return say("l5r.refusal.empty_off_hand", who=fighter.name)
        if self.use and (refusal := impossible_tick(fighter, self.use, "attack")):
            return refusal
        if self.weapon is not None and self.weapon_used(fighter) is None:
            ready = list(map(weapon_message, ready_weapons(fighter)))
            return say("l5r.refusal.unknown_weapon", who=fighter.name, weapon=self.weapon, weapons=ready)
        if self.knockdown and self.disarm:
            return say("l5r.refusal.knockdown_with_disarm")
        if self.disarm and target.held is None:
            return say("l5r.refusal.nothing_to_disarm", target=target.name)
        if self.throw_far and not self.disarm:
            return say("l5r.refusal.throw_needs_disarm")
        return unless_other(fighter, target) or unless_present(target)

    def out_of_turn(self, fight: L5rFight) -> Message | None:
        return None if fight.agenda or fight.active == self.who else TurnCommand.out_of_turn(self, fight)

    def forbidden(self, fight: L5rFight) -> Message | None:
        fighter = fight.fighters[self.who]
        weapon, own = self.wielded(fight, fighter), acting_stats(fight, fighter)
        kind = "attack"
        if self.use:
            own, kind = ticking(fight, fighter, own, ticks_of(fighter, self.use)), self.action_kind(fight, fighter)
        theirs = facing_in_blow(fight, fighter, own, fight.fighters[self.target])
        if not fight.agenda:  # A second attack is part of the action already paid for.
            cost, minded = weapon.action or fighter.sheet.attack_action, theirs if own.rules.reads_other else None
            if refusal := unless_affordable(fight, fighter, cost, kind, True, weapon, own, minded):
                return refusal
        elif isinstance(step := fight.agenda[-1], OutOfTurn):
            return step.forbids(fight, self)
        elif self.surcharge(fight, fighter) > fight.simple_left:
            return say("l5r.refusal.no_action_left")
        return self.unless_may_strike(fight, fighter, own, theirs, weapon)

    def surcharge(self, fight: L5rFight, fighter: L5rFighter) -> int:
        """In Simple Actions. A Complex tick on a second attack makes the whole action Complex."""
        follows = self.use and fight.active == self.who and MOMENTS["following_up"](fight, fighter)
        return COSTS["complex"] - fight.last_cost if follows and has_action(fighter, self.use, "complex") else 0

    def action_kind(self, fight: L5rFight, fighter: L5rFighter) -> str:
        """An attack that a tick makes Free is limited by that tick's own terms, and not to one a round."""
        return f"attack {fight.simple_left}" if self.use and has_action(fighter, self.use, "free") else "attack"

    def unless_may_strike(
        self, fight: L5rFight, fighter: L5rFighter, own: Stats, theirs: Stats, weapon: Weapon
    ) -> Message | None:
        """All but what the attack costs."""
        target = fight.fighters[self.target]
        if self.weapon is not None and self.weapon_used(fighter) not in (
            *ready_weapons(fighter),
            UNARMED,
            fighter.off_hand,
        ):
            return say("l5r.refusal.not_in_hand", weapon=weapon.name)
        if self.thrown and "thrown" in weapon.style and not longest_throw(in_hand(fighter, weapon) or UNARMED):
            return say("l5r.refusal.not_for_throwing", weapon=weapon.name)
        manoeuvres = self.manoeuvres(own, weapon, theirs)
        rule, too_many = _restrictions(own, weapon, theirs if own.minds(theirs) else None, manoeuvres)
        if rule and not rule.about_other:
            return refusal_by(rule, fighter)
        metres = self.metres(fight) if weapon.range is not None or fighter.at else None
        if metres is not None and metres > (reach := longest_reach(fighter.sheet, weapon)) + SLACK:
            return say("l5r.refusal.out_of_reach", target=target.name, metres=metres, reach=reach)
        if self.extra_attack and (fight.attacked or fight.agenda):
            return say("l5r.refusal.extra_attack_first")
        if self.void == "damage" and not takes_void(weapon):
            allowed = allowing(own, "void_on_damage", weapon)
            if not allowed or not has_use(fight, fighter, allowed.label.entry):
                return say("l5r.refusal.void_damage_katana")
        if self.use:
            context = attack_context(
                own, weapon, None, NO_DEFENSE, range_band(fighter.sheet, weapon, metres), manoeuvres
            )
            declared = replace(context, boosts=("void",) * bool(self.void) + ("center",) * bool(self.center))
            too_many = too_many or forbidden_tick(fight, fighter, self.use, declared, target, self.metres(fight))
        unboosted = boost_refusal(fighter, self.center, self.void) if self.center or self.void else None
        # What the target forbids comes last: it may be a secret, and must then hide no other refusal.
        return too_many or unboosted or refusal_by(rule, fighter)

    def ruling(self, fight: L5rFight) -> Offer | None:
        fields = tuple(Field(name, "count") for name in ("throw_far", "raises") if getattr(self, name))
        ruled = self.throw_far or needs_ruling(fight.fighters[self.who], self.use)
        about = to_rule_on(fight.fighters[self.who], self.use)
        return Offer(self, say("l5r.do.attack"), fields, about=about) if ruled else None

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        foes = [foe for foe in known if foe.side != fighter.side and foe.status == "fighting"]
        if not foes:
            return
        nearest = min(foes, key=lambda foe: distance(fighter.at, foe.at) or 0)
        yield Offer(
            allowed_way(fight, cls(who=fighter.id, target=nearest.id)),
            say("l5r.do.attack"),
            tuple(attack_fields(fighter, foes, known)),
            "l5r.rule.attacking",
            place="usual" if leads_with_spells(fight, fighter) and not fight.agenda else "main",
            form_label=say("l5r.form.attack"),
            aimed_label="common.form.attack_on",
            queueable=True,
            shared="after_row",
        )


@lru_cache(maxsize=CACHE_SIZE)
def _restrictions(
    own: Stats, weapon: Weapon, target: Stats | None, manoeuvres: Manoeuvres
) -> tuple[Element | None, Message | None]:
    """The rule that forbids such an attack, and why its raises are refused."""
    context = attack_context(own, weapon, target, manoeuvres=manoeuvres)
    return rule_against(context, "attack"), raise_refusal(context)
