"""The Assessment, the chance to concede, and the Focus (I2, I3)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.abilities.queries import changed
from escarmouche.engine.answers import Decline
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.modifiers import Modifier
from escarmouche.engine.steps import Chance, Consequence, Question
from escarmouche.messages import say
from escarmouche.rulesets.l5r.duel.course import DuelStep, begin_stage, duel_of, duellists, is_on, opponent
from escarmouche.rulesets.l5r.duel.strike import CallStrike
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.boosts import OfferBoost, record
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.facing import facing
from escarmouche.rulesets.l5r.rolls.numbers import roll_request
from escarmouche.rulesets.l5r.rolls.scopes import scope_of, stat
from escarmouche.rulesets.l5r.turn.commands import Yield
from escarmouche.rulesets.l5r.turn.turns import OutOfTurn

EDGE_LEAD = 10
USUAL_STEP = 5
_EDGE = Modifier("common.roll.assessment", "I2", 0, 1, 1)


class OfferDuelBoost(OfferBoost, frozen=True, tag="offer_duel_boost"):
    def stands(self, fight: L5rFight) -> bool:
        return is_on(fight) and super().stands(fight)


def offer_boost(fight: L5rFight, roll: str) -> OfferDuelBoost:
    both = duel_of(fight).fighters
    return OfferDuelBoost(both, roll, void_for=both)


def _context(fight: L5rFight, fighter: L5rFighter, kind: str, trait: str) -> Context:
    own = stats_of(fight, fighter)
    theirs = facing(fight, fighter, own, opponent(fight, fighter.id))
    return Context(own, kind, theirs if own.minds(theirs) else None, skill="iaijutsu", trait=trait)


def assessment_request(fight: L5rFight, fighter: L5rFighter) -> RollRequest:
    other = opponent(fight, fighter.id)
    tn = 10 + 5 * other.sheet.rank
    context = _context(fight, fighter, "assessment", "awareness")
    return roll_request(fighter, replace(context, tn=(Modifier("l5r.part.duel_rank", "I2", tn, rank=tn),)), other.id)


def focus_request(fight: L5rFight, fighter: L5rFighter) -> RollRequest:
    context = _context(fight, fighter, "focus", "void")
    if duel_of(fight).edge == fighter.id:
        context = replace(context, extra=tuple(changed(scope_of(context), "assessment_dice", [_EDGE])))
    centered = replace(fighter, boosts=tuple(sorted({"center", *fighter.boosts})))
    return roll_request(centered, context, opponent(fight, fighter.id).id)


def lead_step(fight: L5rFight, fighter: L5rFighter) -> int:
    """The lead in Focus by which it strikes first, and then gains each free raise."""
    return max(stat(stats_of(fight, fighter), "duel_step", USUAL_STEP), 1)


class RollAssessment(DuelStep, Chance, frozen=True, tag="roll_assessment"):
    for_everyone = True

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return tuple(assessment_request(fight, fighter) for fighter in duellists(fight))

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        for roll in rolls:
            fighter, other = fight.fighters[roll.request.who], opponent(fight, roll.request.who)
            record(fight, "l5r.fact.assesses" if roll.succeeds else "l5r.fact.misjudges", roll, other.id)
            if roll.succeeds:
                _list_what_may_be_learned(fight, fighter, other)
            else:
                announce(fight, "fails", fighter)
        low, high = sorted(rolls, key=lambda roll: roll.total)
        if high.total - low.total >= EDGE_LEAD:
            fight.duel = replace(duel_of(fight), edge=high.request.who)
            fight.tell("l5r.fact.duel_edge", high.request.who)


def _list_what_may_be_learned(fight: L5rFight, fighter: L5rFighter, other: L5rFighter) -> None:
    """For the GM, who tells one of them."""
    stats = stats_of(fight, other)
    args: dict[str, Value] = {
        "void": stats.ranks["void"],
        "reflexes": stats.ranks["reflexes"],
        "iaijutsu": stats.skill("iaijutsu"),
        "emphases": ", ".join(other.sheet.emphases) or "—",
        "points": other.void_points,
        "level": other.level,
    }
    fight.facts.append(Fact("l5r.fact.may_learn", fighter.id, other.id, args, secret=True))


class AskConcede(DuelStep, OutOfTurn, frozen=True, tag="ask_concede"):
    asked: tuple[str, ...]

    def stands(self, fight: L5rFight) -> bool:
        return bool(self.asked) and is_on(fight)

    def questions(self, fight: L5rFight) -> list[Question]:
        return [
            Question(who, "concede", say("l5r.ask.concede", who=fight.fighters[who].name), optional=True)
            for who in self.asked
        ]

    def takes(self, command: Command) -> bool:
        return isinstance(command, Yield) and command.who in self.asked

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        return Yield(who=who)

    def decline(self, fight: L5rFight, who: str) -> None:
        fight.agenda[-1] = AskConcede(tuple(other for other in self.asked if other != who))

    def answer(self, fight: L5rFight, command: Command) -> None:
        fight.agenda.pop()
        fight.tell("l5r.fact.concedes", command.who)
        fight.duel = replace(duel_of(fight), winner=opponent(fight, command.who).id)

    def offers(self, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        if fighter.id in self.asked:
            yield Offer(Decline(who=fighter.id), say("l5r.do.go_on"), place="usual")
            sure = say("l5r.duel.sure", who=fighter.name)
            yield Offer(
                Yield(who=fighter.id), say("l5r.do.concede"), rule="l5r.rule.concede", place="usual", confirm=sure
            )


class BeginFocus(DuelStep, Consequence, frozen=True, tag="begin_focus"):
    def run(self, fight: L5rFight) -> None:
        begin_stage(fight, "focus")
        fight.then(offer_boost(fight, "focus"), RollFocus(), BeginStrikes())


class RollFocus(DuelStep, Chance, frozen=True, tag="roll_focus"):
    for_everyone = True

    def requests(self, fight: L5rFight) -> tuple[RollRequest, ...]:
        return tuple(focus_request(fight, fighter) for fighter in duellists(fight))

    def resolve(self, fight: L5rFight, rolls: Sequence[Roll]) -> None:
        for roll in rolls:
            record(fight, "l5r.fact.focuses", roll)
        low, high = sorted(rolls, key=lambda roll: roll.total)
        leader, lead = fight.fighters[high.request.who], high.total - low.total
        steps = lead // lead_step(fight, leader)
        if not steps:
            fight.tell("l5r.fact.strike_together", *duel_of(fight).fighters)
            return
        fight.duel = replace(duel_of(fight), first=leader.id, free_raises=steps - 1)
        fight.tell("l5r.fact.strikes_first", leader.id, low.request.who, lead=lead)
        if steps > 1:
            fight.tell("l5r.fact.duel_raises", leader.id, raises=steps - 1)


class BeginStrikes(DuelStep, Consequence, frozen=True, tag="begin_strikes"):
    """It is apart from the roll, so that what a Void Point spent on the Focus sets off belongs to that stage."""

    def run(self, fight: L5rFight) -> None:
        begin_stage(fight, "strike")
        duel = duel_of(fight)
        if duel.first:
            fight.then(CallStrike((duel.first,)), CallStrike((duel.other(duel.first),)))
        else:
            fight.then(CallStrike(duel.fighters))
