"""Void Points and the Centre bonus on a roll (S5, V1, V2)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import field
from msgspec.structs import replace

from escarmouche.engine.answers import head_step, not_asked
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Fact, Roll, RollRequest, Value
from escarmouche.engine.schema import term
from escarmouche.engine.steps import Ask, Chance, Question
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules, lone_stats, may_have, stats_of
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.numbers import void_dice
from escarmouche.rulesets.l5r.rolls.restrictions import forbidding, refusal_by
from escarmouche.rulesets.l5r.rolls.scopes import scope_of, stat
from escarmouche.rulesets.l5r.rolls.vocabulary import ROLL_KINDS

BOOSTS = ("center", "void")


def has_void(fighter: L5rFighter) -> bool:
    """Whether it may spend a Void Point on V2 or V3 now."""
    return (
        fighter.void_points > 0 and not fighter.void_spent and not (fighter.sheet.powers and _barred(fighter, "void"))
    )


def _barred(fighter: L5rFighter, use: str) -> Message | None:
    return refusal_by(forbidding(lone_stats(fighter), use), fighter) if may_have(fighter, use) else None


def void_refusal(fighter: L5rFighter, *, on_wounds: bool = False) -> Message | None:
    if has_void(fighter):
        return _barred(fighter, "void_on_wounds") if on_wounds and fighter.sheet.powers else None
    used_up = say("l5r.refusal.void_once" if fighter.void_points else "l5r.refusal.no_void", who=fighter.name)
    return _barred(fighter, "void") or used_up


def spend_void(fight: L5rFight, fighter: L5rFighter) -> None:
    """Plan what the point buys after this, so that it comes before whatever the spending sets off."""
    fighter.void_points = max(fighter.void_points - 1, 0)
    fighter.void_spent = True
    if has_own_rules(fighter):
        fighter.void_count += 1
        fighter.void_spent = fighter.void_count >= stat(stats_of(fight, fighter), "void_a_round", 1)
        announce(fight, "spends_void", fighter)


def boost_refusal(fighter: L5rFighter, center: object, void: object) -> Message | None:
    if center and not fighter.center_ready:
        return say("l5r.refusal.no_center", who=fighter.name)
    return void_refusal(fighter) if void else None


def declare(fighter: L5rFighter, center: bool, void: bool) -> None:
    fighter.boosts = ("center",) * center + ("void",) * void


def offer_center(fight: L5rFight, fighter: L5rFighter, roll: str) -> None:
    """Ask, just before a roll made in turn, whether the Centre bonus goes on it. Plan the roll first."""
    if fighter.center_ready:
        fight.then(OfferBoost((fighter.id,), roll, void_for=()))


def record(
    fight: L5rFight, key: str, roll: Roll, target: str | None = None, targets: tuple[str, ...] = (), /, **args: Value
) -> None:
    """Tell of a roll, and only now spend what was declared for it."""
    who = roll.request.who
    if not fight.silent:
        fight.facts.append(Fact(key, who, target, args or None, roll, targets=targets))
    fighter = fight.fighters[who]
    if fighter.boosts:
        if "center" in fighter.boosts:
            fighter.center_ready = False
        if "void" in fighter.boosts:
            spend_void(fight, fighter)
        fighter.boosts = ()


class OfferBoost(Ask, frozen=True, tag="offer_boost"):
    """Those `asked` are about to roll. Those in `void_for` could not declare a Void Point earlier, and may now."""

    asked: tuple[str, ...]
    roll: str
    void_for: tuple[str, ...]

    def stands(self, fight: L5rFight) -> bool:
        return any(_unspent(fight.fighters[who], who in self.void_for) for who in self.asked)

    def open_to(self, fighter: L5rFighter) -> list[str]:
        return _unspent(fighter, fighter.id in self.void_for) if fighter.id in self.asked else []

    def questions(self, fight: L5rFight) -> list[Question]:
        asked, void_for = map(fight.fighters.__getitem__, self.asked), set(self.void_for)
        return [_boost_question(one.id, one.name, self.roll) for one in asked if _unspent(one, one.id in void_for)]

    def takes(self, command: Command) -> bool:
        return isinstance(command, Boost) and command.who in self.asked and command.roll in (None, self.roll)

    def acceptance(self, fight: L5rFight, who: str) -> Command:
        boost: Any = self.open_to(fight.fighters[who])[0]
        return Boost(who=who, roll=self.roll, boost=boost)

    def decline(self, fight: L5rFight, who: str) -> None:
        fight.agenda[-1] = replace(self, asked=tuple(other for other in self.asked if other != who))


def _unspent(fighter: L5rFighter, with_void: bool) -> list[str]:
    if fighter.status != "fighting":
        return []
    at_hand = (fighter.center_ready, with_void and has_void(fighter))
    return [boost for boost, had in zip(BOOSTS, at_hand, strict=True) if had and boost not in fighter.boosts]


@lru_cache(maxsize=1024)
def _boost_question(who: str, name: str, roll: str) -> Question:
    """Nobody is troubled with it before Initiative: V3 buys more for the same point."""
    prompt = say("l5r.ask.boost_fear", who=name) if roll == "fear" else say("l5r.ask.boost", who=name, roll=roll)
    return Question(who, "boost", prompt, optional=True, aside=True, quiet=roll == "initiative")


def offer_boosts(who: tuple[str, ...], roll: str) -> OfferBoost:
    """The question that comes before a roll made out of turn."""
    return OfferBoost(who, roll, void_for=who)


class Boost(Command, frozen=True, kw_only=True, tag="boost"):
    roll: Annotated[str, term("roll", ROLL_KINDS)] | None = None
    boost: Literal["center", "void"] = field(name="with")

    @property
    def has_odds(self) -> bool:  # type: ignore[override]
        return self.roll == "fear"

    def reaches(self, fight: L5rFight) -> tuple[str, ...]:
        """The chance would give away a foe's Fear."""
        foes = fight.foes_of(fight.fighters[self.who]) if self.roll == "fear" else ()
        return tuple(foe.id for foe in foes if foe.sheet.fear and not foe.sheet.hidden)

    def impossible(self, fight: L5rFight) -> Message | None:
        asked = isinstance(head_step(fight), OfferBoost) and self.boost not in fight.fighters[self.who].boosts
        return None if asked else not_asked()

    def forbidden(self, fight: L5rFight) -> Message | None:
        if self.boost == "void" and self.who not in head_step(fight).void_for:
            return say("l5r.refusal.void_declared_first")
        return boost_refusal(fight.fighters[self.who], self.boost == "center", self.boost == "void")

    def perform(self, fight: L5rFight) -> None:
        fighter = fight.fighters[self.who]
        fighter.boosts = tuple(sorted((*fighter.boosts, self.boost)))

    @classmethod
    def offers(cls, fight: L5rFight, fighter: L5rFighter, known: Sequence[L5rFighter]) -> Iterator[Offer]:
        step = head_step(fight)
        open_boosts: list[Any] = step.open_to(fighter) if isinstance(step, OfferBoost) else []
        for boost in open_boosts:
            lines = void_dice(scope_of(Context(stats_of(fight, fighter), step.roll)))
            rolled, kept = sum(part.rolled for part in lines), sum(part.kept for part in lines)
            label = say(f"l5r.do.boost_{boost}", void=fighter.sheet.ranks["void"], rolled=rolled, kept=kept)
            command = cls(who=fighter.id, roll=step.roll, boost=boost)
            if pair := checks_with_and_without(fight, command):
                after, before = (f"{one.pool.dice}{one.pool.flat:+}".removesuffix("+0") for one in pair)
                label = say("l5r.do.boost_pools", boost=label, before=before, after=after)
            yield Offer(command, label, rule=f"l5r.rule.{boost}")


def checks_with_and_without(fight: L5rFight, boost: Boost) -> list[RollRequest]:
    """The check that waits behind the question, which no form has shown. Empty for any other roll."""
    if head_step(fight).roll not in ("check", "fear") or not isinstance(check := fight.agenda[-2], Chance):
        return []
    boost.perform(boosted := fight.copy())
    return [request for one in (boosted, fight) for request in check.requests(one) if request.who == boost.who]
