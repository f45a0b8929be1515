"""The round: arrivals, turns, then the Reactions step (R1, R6, R7)."""

from collections.abc import Sequence

from escarmouche.abilities.uses import renewed
from escarmouche.engine.answers import head_step
from escarmouche.engine.facts import Fact, Value
from escarmouche.engine.state import Fighter
from escarmouche.engine.steps import Chance, Consequence, Question, Step, turn_question
from escarmouche.rulesets.common.effects import age_effects
from escarmouche.rulesets.common.fighters import due_now, is_decided, name_fighters
from escarmouche.rulesets.l5r.initiative import RollInitiative, admit, current, draw_order
from escarmouche.rulesets.l5r.model.equipment import UNARMED, off_hand_among, weapon_from
from escarmouche.rulesets.l5r.model.options import Setting
from escarmouche.rulesets.l5r.model.sheet import L5rSheet
from escarmouche.rulesets.l5r.model.state import PRESENT, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.laying import running_effects
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules, standing_stats
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost, offer_boosts
from escarmouche.rulesets.l5r.rolls.events import Phase, announce
from escarmouche.rulesets.l5r.status.conditions import SHAKEN_OFF, ShakeOff
from escarmouche.rulesets.l5r.status.effects import end_all, end_effects, escapes, tidy
from escarmouche.rulesets.l5r.status.fear import calm
from escarmouche.rulesets.l5r.status.slots import set_slots
from escarmouche.rulesets.l5r.status.uses import full_void, lose_spare_void, set_daily_uses
from escarmouche.rulesets.l5r.status.wounds import update_wound_level
from escarmouche.rulesets.l5r.turn.commands import ChooseStances
from escarmouche.rulesets.l5r.turn.control import struggle
from escarmouche.rulesets.l5r.turn.fear import face_fear, inspires_fear
from escarmouche.rulesets.l5r.turn.stances import RollEvasion, center_now
from escarmouche.rulesets.l5r.turn.turns import end_turn


def open_fight(setting: Setting, sheets: Sequence[L5rSheet]) -> L5rFight:
    fighters = {named.id: enlist(named) for named in name_fighters(sheets)}
    fight = L5rFight(setting=setting, fighters=fighters, agenda=[StartRound()])
    fight.fearsome = inspires_fear(fighters.values())
    for fighter in fighters.values():
        fight.lasting |= any(effect.lasts for effect in fighter.effects)
        if fighter.wounds or fighter.sheet.powers:  # Even one who is still due has the level of its wounds.
            update_wound_level(fight, fighter)
    fight.facts = []
    return fight


def enlist(named: Fighter) -> L5rFighter:
    sheet = named.sheet
    assert isinstance(sheet, L5rSheet)
    fighter = L5rFighter(
        id=named.id,
        name=named.name,
        side=named.side,
        group=named.group,
        sheet=sheet,
        stance=sheet.stance or "attack",
        at=sheet.at,
        wounds=sheet.wounds,
        conditions=tuple(sorted({*sheet.conditions, *sheet.innate_conditions})),
    )
    arm(fighter)
    set_slots(fighter, sheet.slots)
    set_daily_uses(fighter, sheet.spent)
    fighter.effects = running_effects(fighter)
    fighter.void_points = full_void(fighter) if sheet.void_points is None else sheet.void_points
    return fighter


def arm(fighter: L5rFighter) -> None:
    """Give it the weapons of its sheet, the first in hand."""
    weapons = [weapon_from(entry) for entry in fighter.sheet.weapons]
    weapons += fighter.sheet.held_attacks
    fighter.carried = tuple(weapon for weapon in weapons if weapon != UNARMED)
    fighter.held = weapons[0] if weapons and weapons[0] != UNARMED else None
    fighter.off_hand = off_hand_among(weapons, fighter.sheet.off_hand) if fighter.sheet.off_hand else None


def proceed(fight: L5rFight) -> bool:
    if fight.active:
        fighter = fight.fighters[fight.active]
        if fighter.status != "fighting":
            end_turn(fight, fighter)
    if fight.lasting:
        tidy(fight)
    fight.set_off = ()
    if is_decided(fight):
        lose_spare_void(fight)
        return False
    if fight.fearsome and face_fear(fight):
        return True
    if fight.active:
        return False
    if who := current(fight):
        return fight.fighters[who].grappling is not None and struggle(fight, fight.fighters[who])
    fight.then(Reactions())
    return True


def turn_questions(fight: L5rFight) -> list[Question]:
    who = fight.active or current(fight)
    return [turn_question(who, fight.fighters[who].name)] if who else []


def settle(fight: L5rFight) -> None:
    for fighter in fight.fighters.values():
        update_wound_level(fight, fighter)
    if fight.finished:
        lose_spare_void(fight)
        return
    fight.fearsome |= inspires_fear(fight.fighters.values())
    if fight.fearsome:
        calm(fight)
    if fight.lasting:
        tidy(fight)
    fight.guards = tuple(pair for pair in fight.guards if fight.fighters[pair[1]].status not in ("fled", "due"))
    if not any(isinstance(step, Chance) and step.stands(fight) for step in fight.agenda):
        for fighter in fight.fighters.values():
            fighter.boosts = ()
    bring_in_arrivals(fight)
    # A roll that is still to be made does not put off a victory. Wounds already rolled land first.
    step = head_step(fight)
    if fight.over or (isinstance(step, Chance | OfferBoost) and step.stands(fight)):
        is_decided(fight)
    admit(fight)


def bring_in_arrivals(fight: L5rFight) -> None:
    arrivals = due_now(fight)
    if not arrivals:
        return
    # To wait for a hidden newcomer's stance would stop the players' turns, and so reveal it.
    under_way = any(one.score is not None for one in fight.fighters.values())
    lurking = {one.id for one in arrivals if under_way and one.sheet.hidden and not one.sheet.player}
    for fighter in arrivals:
        fighter.status = "fighting"
        if fight.round > 1 or fight.to_act or fight.round_begun:
            fight.tell("common.fact.arrives", fighter.id)
        update_wound_level(fight, fighter)
        center_now(fight, fighter)
        if (fighter.sheet.stance or fighter.id in lurking) and fighter.score is None and fighter.status == "fighting":
            fight.tell("l5r.fact.stance", fighter.id, stance=fighter.stance)
    who = tuple(fighter.id for fighter in arrivals)
    new = tuple(fighter.id for fighter in arrivals if fighter.score is None)
    undecided = tuple(one for one in new if fight.fighters[one].sheet.stance is None and one not in lurking)
    rolling = tuple(one for one in new if not fight.fighters[one].sheet.shared_initiative)
    fight.then(ChooseStances(undecided), RollEvasion(who), offer_boosts(rolling, "initiative"), RollInitiative(new))
    # Those who choose Esquive declare their boost with it. Those whose sheet chose for them could not.
    if evading := tuple(one for one in new if fight.fighters[one].sheet.stance == "full_defense"):
        fight.agenda.insert(-1, offer_boosts(evading, "full_defense"))


class Reactions(Consequence, frozen=True, tag="reactions"):
    """U6: each round's damage, each round's healing, R6, the other passive abilities, and those that are asked."""

    def run(self, fight: L5rFight) -> None:
        if _awaited(fight):
            fight.then(RoundEnds("damage"), RoundEnds("healing"), EndEffects())
        else:
            affected = any(one.effects or one.conditions for one in fight.fighters.values())
            fight.then(EndEffects() if affected else StartRound())


def _awaited(fight: L5rFight) -> bool:
    """Whether anyone's abilities wait for the end of the round."""
    able = filter(has_own_rules, fight.fighters.values())
    return any("round_ends" in standing_stats(fight, fighter).events for fighter in able)


class RoundEnds(Consequence, frozen=True, tag="round_ends"):
    phase: Phase

    def run(self, fight: L5rFight) -> None:
        for fighter in reversed(fight.fighters.values()):
            # What an effect deals or heals goes on for one who is out.
            if fighter.status == "fighting" or (fighter.status in PRESENT and self.phase in ("damage", "healing")):
                announce(fight, "round_ends", fighter, phase=self.phase)


class EndEffects(Consequence, frozen=True, tag="end_effects"):
    """Effects run out, and then come the rolls to shake off conditions and effects."""

    def run(self, fight: L5rFight) -> None:
        afflicted = False
        rolls: list[Step] = []
        for fighter in fight.fighters.values():
            if fighter.effects and fighter.status != "due":
                if ended := age_effects(fighter):
                    end_effects(fight, fighter, ended)
                for roll in escapes(fighter, "recovery"):
                    rolls += [offer_boosts((fighter.id,), "recovery"), roll]
            afflicted |= bool(fighter.conditions)
        shaking = map(ShakeOff, SHAKEN_OFF) if afflicted else ()
        last = (RoundEnds("others"), RoundEnds("questions")) if _awaited(fight) else ()
        fight.then(*shaking, *rolls, *last, StartRound())


class StartRound(Consequence, frozen=True, tag="start_round"):
    def run(self, fight: L5rFight) -> None:
        if fight.lasting:
            end_all(fight, "round")
        fight.round += 1
        fight.delaying = fight.passed_over = ()
        fight.resumed, fight.mark, fight.round_begun = None, None, False
        fight.tell("common.fact.round", round=fight.round)
        if fight.round == 1 and fight.setting.has_idle_penalty([one.sheet.terrain for one in fight.fighters.values()]):
            penalty: dict[str, Value] = {"penalty": fight.setting.terrain_penalty}
            fight.facts.append(Fact("l5r.fact.idle_terrain_penalty", args=penalty, secret=True))
        for fighter in fight.fighters.values():
            if fighter.centering or fighter.centered or fighter.center_ready:
                if fighter.centering and fighter.status == "fighting":
                    fight.tell("l5r.fact.centered", fighter.id)
                fighter.centered = fighter.center_ready = fighter.centering
                fighter.centering = False
            fighter.void_spent = fighter.void_armor = False
            if fighter.uses or fighter.notes or fighter.void_count:
                fighter.uses, fighter.void_count = renewed(fighter.uses, "turn", "round"), 0
                fighter.notes = tuple(note for note in fighter.notes if note.what in ("engaged", "provoker"))
            if fighter.stance == "center" and fighter.status == "fighting":
                center_now(fight, fighter)
        draw_order(fight)
        bring_in_arrivals(fight)
