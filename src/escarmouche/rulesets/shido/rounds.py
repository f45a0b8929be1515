"""The round, and an action's place in it (O5, O6, F5)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import UNSET

from escarmouche.abilities.uses import renewed
from escarmouche.engine.actions import Action
from escarmouche.engine.facts import Fact
from escarmouche.engine.state import Fighter
from escarmouche.engine.steps import Consequence, Question, turn_question
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.effects import age_effects
from escarmouche.rulesets.common.fighters import due_now, is_decided, name_fighters
from escarmouche.rulesets.common.refusals import not_your_turn
from escarmouche.rulesets.shido.effects import end_effects
from escarmouche.rulesets.shido.events import Happening, announce
from escarmouche.rulesets.shido.health import update_status, wear_effects
from escarmouche.rulesets.shido.lost_actions import skip_lost_actions
from escarmouche.rulesets.shido.moments import begin_action, tidy
from escarmouche.rulesets.shido.options import Setting
from escarmouche.rulesets.shido.sheet import ShidoSheet
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter, Slot
from escarmouche.rulesets.shido.turn_order import DrawOrder, lineup_of, plan_order, prune


def open_fight(setting: Setting, sheets: Sequence[ShidoSheet]) -> ShidoFight:
    fighters = {named.id: enlist(named) for named in name_fighters(sheets)}
    gifted = any(sheet.own_abilities for sheet in sheets)
    return ShidoFight(setting=setting, fighters=fighters, agenda=[StartRound()], gifted=gifted)


def enlist(named: Fighter) -> ShidoFighter:
    sheet = named.sheet
    assert isinstance(sheet, ShidoSheet)
    return ShidoFighter(
        id=named.id,
        name=named.name,
        side=named.side,
        group=named.group,
        sheet=sheet,
        damage=sheet.damage,
        spent=sheet.spent,
        worn=worn_on(sheet),
    )


def worn_on(sheet: ShidoSheet) -> tuple[int, ...]:
    return tuple(index for index, item in enumerate(sheet.equipment) if item.worn)


def proceed(fight: ShidoFight) -> bool:
    if fight.contested and fight.slots:
        # The commonest case by far, for the simulator: nobody has left, and nothing hinders the next to act.
        slot = fight.slots[0]
        first = fight.fighters[slot.who]
        second = fight.fighters[slot.partner] if slot.partner else first
        if not (first.effects or first.thrown or second.effects or second.thrown):
            fight.acting = None
            return False
    if fight.gifted:
        tidy(fight, acted=fight.acting is not None)
    fight.acting = None
    if not fight.contested:
        if fight.slots:
            prune(fight)
        if is_decided(fight):
            return False
        if fight.silent and not fight.gifted:
            fight.contested = True
    if fight.gifted or _anyone_affected(fight):
        skip_lost_actions(fight)
        if not fight.slots and not fight.round_ended:  # It may decide the fight, and no other round starts then.
            fight.then(EndRound())
        elif fight.slots and fight.gifted:
            begin_action(fight, fight.slots[0])
    if not fight.slots and not fight.agenda:
        fight.agenda.append(StartRound())
    return bool(fight.agenda)


def _anyone_affected(fight: ShidoFight) -> bool:
    for one in fight.fighters.values():  # noqa: SIM110 (twice as fast as `any`)
        if one.effects or one.thrown:
            return True
    return False


def turn_questions(fight: ShidoFight) -> list[Question]:
    slot = fight.slots[0]
    name = fight.fighters[slot.who].name
    if slot.partner is None:
        return [turn_question(slot.who, name)]
    pair = (fight.fighters[slot.who], fight.fighters[slot.partner])
    if pair[0].unseen or pair[1].unseen:
        return [turn_question(one.id, one.name) for one in pair]
    return [*_combo_questions(slot.who, name, slot.partner, pair[1].name)]


@lru_cache(maxsize=1024)
def _combo_questions(who: str, name: str, partner: str, partner_name: str) -> tuple[Question, ...]:
    prompt = say("shido.ask.combo_turn", who=name, partner=partner_name)
    return Question(who, "turn", prompt), Question(partner, "turn", prompt)


def settle(fight: ShidoFight) -> None:
    fight.contested = UNSET
    for fighter in fight.fighters.values():
        update_status(fight, fighter)
        fight.gifted |= bool(fighter.sheet.own_abilities)
    if fight.finished:
        return
    _bring_in_arrivals(fight, announce=True)
    prune(fight)
    if fight.over or fight.agenda:  # A blow between allies may still be waiting for its reaction.
        is_decided(fight)
    drawing = any(isinstance(step, DrawOrder) for step in fight.agenda)
    if not fight.round_begun and not fight.round_ended and not drawing and lineup_of(fight) != fight.drawn_for:
        plan_order(fight)


def _bring_in_arrivals(fight: ShidoFight, *, announce: bool) -> None:
    for fighter in due_now(fight):
        fighter.status = "fighting"
        if announce:
            fight.tell("common.fact.arrives", fighter.id)
        sheet = fighter.sheet
        for key, given, used in (
            ("health", sheet.health, sheet.full_health),
            ("reserve", sheet.reserve, sheet.full_reserve),
        ):
            if given is None and fighter.group in (None, fighter.id):
                fight.facts.append(Fact(f"shido.fact.default_{key}", fighter.id, args={key: used}))
        update_status(fight, fighter)


class StartRound(Consequence, frozen=True, tag="start_round"):
    def run(self, fight: ShidoFight) -> None:
        fight.round += 1
        fight.round_begun, fight.round_ended, fight.combos, fight.stumbled = False, False, (), ()
        if fight.gifted:
            fight.begun = ()
            for fighter in fight.fighters.values():
                fighter.uses = renewed(fighter.uses, "round")
        if not fight.silent:
            fight.tell("common.fact.round", round=fight.round)
        aging, due = [], False
        for one in fight.fighters.values():
            if one.status == "due":
                due = True
            elif one.effects:
                aging.append(one.id)
        if aging:
            fight.then(AgeEffects(tuple(aging)))
        if due:
            _bring_in_arrivals(fight, announce=fight.round > 1)
        plan_order(fight)


class EndRound(Consequence, frozen=True, tag="end_round"):
    """E7."""

    def run(self, fight: ShidoFight) -> None:
        fight.round_ended = True
        if fight.gifted:
            announce(fight, *(Happening("round_ends", fighter.id) for fighter in fight.fighting()))
        for fighter in fight.fighters.values():
            if fighter.effects and fighter.status not in ("due", "fled"):
                wear_effects(fight, fighter)


class AgeEffects(Consequence, frozen=True, tag="age_effects"):
    """It comes once the order is drawn up, so that even a one-round slow is felt."""

    who: tuple[str, ...]

    def run(self, fight: ShidoFight) -> None:
        for who in self.who:
            fighter = fight.fighters[who]
            end_effects(fight, fighter, age_effects(fighter))
        fight.drawn_for = lineup_of(fight)


class TurnAction(Action, frozen=True, kw_only=True):
    """Takes one of the fighter's actions. Forced out of turn, it leaves the order untouched."""

    def out_of_turn(self, fight: ShidoFight) -> Message | None:
        return None if slot_of(fight, self.who) else not_your_turn(fight.fighters[self.who])

    def perform(self, fight: ShidoFight) -> None:
        fighters = fight.fighters
        if slot := slot_of(fight, self.who):
            fight.acting, fight.slots, fight.round_begun = slot, fight.slots[1:], True
            fighters[slot.who].last_action = fight.round
            if slot.partner:
                fighters[slot.partner].last_action = fight.round
        self.act(fight, fighters[self.who])


def slot_of(fight: ShidoFight, who: str) -> Slot | None:
    """The current action, if it is this fighter's to take."""
    slots = fight.slots
    return slots[0] if slots and (who == slots[0].who or who == slots[0].partner) else None
