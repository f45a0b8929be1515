"""What a fighter may do now, and why not the rest: all of it derived from `why_not`."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec.structs import replace

from escarmouche.engine.answers import Accept, Decline, head_step
from escarmouche.engine.commands import BlankForm, Command, GmCommand, Offer
from escarmouche.engine.fields import Field
from escarmouche.engine.loop import named_fighters, questions, why_not
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Ask
from escarmouche.messages import Message, say

_NOT_THE_MOMENT = ("question_open", "not_your_turn", "fight_over", "not_fighting")


def offers(
    rules: Ruleset,
    fight: Fight[Any],
    who: str,
    known: Collection[str] | None = None,
    veiled: Collection[str] = (),
    *,
    may_force: bool = True,
) -> list[Offer]:
    """A fighter's commands, or the GM's answers to its own questions.

    Only `known` fighters are named, and nothing is barred by an ability of the `veiled`.
    Only one who `may_force` is told which of them are `forceable`.
    """
    if who == GM:
        asked = any(question.who == GM for question in questions(rules, fight))
        yes = Offer(Accept(who=GM), say("common.do.accept"))
        return [yes, Offer(Decline(who=GM), say("common.do.decline"), place="closing")] if asked else []
    return [judge(fight, one, veiled, may_force=may_force) for one in _unjudged(rules, fight, who, known, by_gm=False)]


def gm_offers(rules: Ruleset, fight: Fight[Any], target: str) -> list[Offer]:
    """What the GM can do to one fighter."""
    return [judge(fight, offer) for offer in _unjudged(rules, fight, target, None, by_gm=True)]


def blank_forms(
    rules: Ruleset, fight: Fight[Any], who: str, known: Collection[str] | None = None, *, by_gm: bool = False
) -> list[BlankForm]:
    """What a fighter can write out or, `by_gm`, what the GM can write out for it."""
    seen = [other for other in fight.fighters.values() if known is None or other.id in known]
    kinds = [kind for kind in rules.commands if kind.by_gm == by_gm]
    return [form for kind in kinds for form in kind.blank_forms(fight, fight.fighters[who], seen)]


def group_forms(rules: Ruleset, fight: Fight[Any]) -> list[BlankForm]:
    """What the GM can write out for several fighters at once."""
    return [form for kind in rules.commands if issubclass(kind, GmCommand) for form in kind.group_forms(fight)]


def _unjudged(
    rules: Ruleset, fight: Fight[Any], who: str, known: Collection[str] | None, *, by_gm: bool
) -> list[Offer]:
    fighter = fight.fighters[who]
    seen = [other for other in fight.fighters.values() if known is None or other.id in known]
    step = None if by_gm else head_step(fight)
    answers = list(step.offers(fight, fighter, seen)) if isinstance(step, Ask) else []
    taken = {type(offer.command) for offer in answers}
    kinds = [kind for kind in rules.commands if issubclass(kind, GmCommand) == by_gm and kind not in taken]
    usual = (offer for kind in kinds for offer in kind.offers(fight, fighter, seen))
    return [*answers, *usual]


def foreseen_refusal(fight: Fight[Any], command: Command, veiled: Collection[str]) -> Message | None:
    """`why_not`, for one who cannot know what the abilities of the `veiled` forbid. It finds that out by trying."""
    refusal = why_not(fight, command)
    if refusal and refusal.code == "not_on_that_target" and veiled:
        return None if any(who in veiled for who in (*named_fighters(command), *command.reaches(fight))) else refusal
    return refusal


def judge(fight: Fight[Any], offer: Offer, veiled: Collection[str] = (), *, may_force: bool = True) -> Offer:
    """Fill in the refusals of an offer and of each of its choices."""
    if offer.untimely:
        return offer
    command = offer.command
    refusal = foreseen_refusal(fight, command, veiled)
    if refusal and offer.fields:
        starts = _other_starts(offer, refusal)
        if allowed := next((one for one in starts if not foreseen_refusal(fight, one, veiled)), None):
            command, refusal = allowed, None
    forceable = may_force and refusal is not None and not why_not(fight, replace(command, force=True))
    fields = offer.fields if refusal else tuple(_judge_field(fight, command, one, veiled) for one in offer.fields)
    untimely = refusal is not None and (refusal.code in _NOT_THE_MOMENT or refusal == command.out_of_turn(fight))
    return replace(offer, command=command, fields=fields, refusal=refusal, forceable=forceable, untimely=untimely)


def _other_starts(offer: Offer, refusal: Message) -> Iterator[Command]:
    """Its first choice, such as the nearest target, or the technique that it opens on may be all that is wrong."""
    first, *others = offer.fields
    if not (first.aims and refusal.code == "not_your_turn"):  # No other target makes it the fighter's turn.
        yield from (_varied(offer.command, first, choice.value) for choice in first.choices if not choice.unusual)
    for field in others:
        if field.alike and field.kind == "choice" and offer.value(field):
            yield _varied(offer.command, field, field.choices[0].value)


def _judge_field(fight: Fight[Any], command: Command, field: Field, veiled: Collection[str]) -> Field:
    def refusal(value: object) -> Message | None:
        return foreseen_refusal(fight, _varied(command, field, value), veiled)

    if field.kind in ("flag", "count"):
        return replace(field, refusal=refusal(True if field.kind == "flag" else 1))
    return replace(field, choices=tuple(replace(choice, refusal=refusal(choice.value)) for choice in field.choices))


def _varied(command: Command, field: Field, value: object) -> Command:
    return replace(command, **{field.name: (value,) if field.kind == "many" else value})
