"""Actions other than a blow: checks, passing, yielding and fleeing (A1, A2)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from msgspec import UNSET
from msgspec.structs import replace

from escarmouche.engine.actions import unless_fighting
from escarmouche.engine.commands import Offer, Place
from escarmouche.engine.facts import Fact, Roll, RollRequest
from escarmouche.engine.fields import Choice, Field, fighter_field, term_field
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.schema import FighterId, Points, Text
from escarmouche.engine.steps import Chance
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.refusals import unless_other
from escarmouche.rulesets.shido.abilities import whole_stats
from escarmouche.rulesets.shido.blows import attacker_wins
from escarmouche.rulesets.shido.health import update_status
from escarmouche.rulesets.shido.rolls import Context, pool_of
from escarmouche.rulesets.shido.rounds import TurnAction, slot_of
from escarmouche.rulesets.shido.sheet import TRAITS, Trait
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.turn_order import prune

ACT_KINDS = ("movement", "interaction", "social", "physical", "technique", "combo")
USUAL_DIFFICULTY = 15


class Act(TurnAction, frozen=True, kw_only=True, tag="act"):
    """With a `trait` it is a check: against `target`'s roll of `against`, or else against `difficulty`."""

    text: Text = ""
    kind: Literal["movement", "interaction", "social", "physical", "attack", "technique", "combo"] = "interaction"
    trait: Trait | None = None
    difficulty: Points | None = None
    target: FighterId | None = None
    against: Trait | None = None

    has_odds = True

    def impossible(self, fight: ShidoFight) -> Message | None:
        fighter = fight.fighters[self.who]
        if self.trait is None:
            return say("shido.refusal.check_needs_trait") if self.against or self.difficulty is not None else None
        if self.target is None:
            return say("common.refusal.needs_target") if self.against else None
        target = fight.fighters[self.target]
        return unless_other(fighter, target) or (unless_fighting(target) if self._opposed else None)

    @property
    def _opposed(self) -> bool:
        return self.target is not None and (self.against is not None or self.difficulty is None)

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        fight.tell("shido.fact.acts", self.who, text=self.text or "…", kind=self.kind)
        if self.trait and self.target and self._opposed:
            fight.then(RollOpposedCheck(self.who, self.trait, self.target, self.against or self.trait))
        elif self.trait:
            fight.then(
                RollCheck(self.who, self.trait, USUAL_DIFFICULTY if self.difficulty is None else self.difficulty)
            )

    def ruling(self, fight: ShidoFight) -> Offer:
        filled = (
            self if not self.trait or self.target else replace(self, difficulty=self.difficulty or USUAL_DIFFICULTY)
        )
        return Offer(filled, say("shido.do.act"), _check_fields(fight.fighters[self.who], fight.fighting()))

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        fields = (
            Field("text", "text", size="wide"),
            term_field("kind", "shido.kind", ACT_KINDS),
            *_check_fields(fighter, known),
        )
        yield Offer(
            cls(who=fighter.id), say("shido.do.act"), fields, "shido.rule.actions", place="usual", queueable=True
        )


def _check_fields(fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> tuple[Field, ...]:
    rivals = fighter_field("target", [other for other in known if other is not fighter and other.status == "fighting"])
    return (
        _trait_field("trait"),
        Field("difficulty", "number", usual=USUAL_DIFFICULTY, ruled=True),
        replace(rivals, choices=(Choice(None, say("common.nobody")), *rivals.choices), chips=False),
        replace(_trait_field("against"), ruled=True),
    )


def _trait_field(name: str) -> Field:
    field = term_field(name, "shido.trait", TRAITS)
    return replace(field, choices=(Choice(None, say("shido.form.no_trait")), *field.choices))


def _check(fight: ShidoFight, who: str, name: str, against: str | None = None) -> RollRequest:
    against = against if fight.gifted else None
    other = whole_stats(fight, fight.fighters[against]) if against else None
    context = Context(whole_stats(fight, fight.fighters[who]), roll="check", trait=name, other=other)
    return RollRequest(who, "check", pool_of((context,)), None, against)


class RollCheck(Chance, frozen=True, tag="roll_check"):
    who: str
    trait: str
    difficulty: int

    def stands(self, fight: ShidoFight) -> bool:
        return fight.fighters[self.who].status == "fighting"

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        tn = tally([Modifier("shido.arg.difficulty", "A2", self.difficulty, rank=self.difficulty)])
        return (replace(_check(fight, self.who, self.trait), tn=tn),)

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        key = "shido.fact.check_succeeds" if rolls[0].succeeds else "shido.fact.check_fails"
        fight.facts.append(Fact(key, self.who, roll=rolls[0]))


class RollOpposedCheck(Chance, frozen=True, tag="roll_opposed_check"):
    who: str
    trait: str
    target: str
    against: str

    def stands(self, fight: ShidoFight) -> bool:
        return fight.fighters[self.who].status == fight.fighters[self.target].status == "fighting"

    def requests(self, fight: ShidoFight) -> tuple[RollRequest, ...]:
        return _check(fight, self.who, self.trait, self.target), _check(fight, self.target, self.against, self.who)

    def resolve(self, fight: ShidoFight, rolls: Sequence[Roll]) -> None:
        fight.facts += [Fact("shido.fact.opposed_roll", roll.request.who, roll=roll) for roll in rolls]
        won = attacker_wins(fight.setting.options, rolls[0].total, rolls[1].total)
        fight.tell("shido.fact.prevails", *((self.who, self.target) if won else (self.target, self.who)))


class Bare(TurnAction, frozen=True, kw_only=True):
    """Takes no argument, and is offered with every action."""

    place: ClassVar[Place] = "rare"

    @classmethod
    def offers(cls, fight: ShidoFight, fighter: ShidoFighter, known: Sequence[ShidoFighter]) -> Iterator[Offer]:
        command = cls(who=fighter.id)
        yield Offer(
            command,
            say(f"shido.do.{command.do}"),
            place=cls.place,
            queueable=cls.place == "closing",
            shared="after_row",
        )


class End(Bare, frozen=True, kw_only=True, tag="end"):
    place = "closing"

    def impossible(self, fight: ShidoFight) -> Message | None:
        return self.out_of_turn(fight)

    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        fight.tell("shido.fact.passes_turn", self.who)


class Leave(Bare, frozen=True, kw_only=True):
    """The action goes with the fighter, so a combo partner keeps a plain one (B4)."""

    def perform(self, fight: ShidoFight) -> None:
        fighter = fight.fighters[self.who]
        fight.round_begun |= slot_of(fight, self.who) is not None
        self.act(fight, fighter)
        fight.contested = UNSET
        prune(fight)


class Yield(Leave, frozen=True, kw_only=True, tag="yield"):
    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        fighter.yielded = True
        update_status(fight, fighter)


class Flee(Leave, frozen=True, kw_only=True, tag="flee"):
    def act(self, fight: ShidoFight, fighter: ShidoFighter) -> None:
        fighter.status = "fled"
        fight.tell("common.fact.fled", self.who)
