"""What a fighter may do now, and why not the rest: all of it derived from `why_not`."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from escarmouche.engine.answers import Accept, Decline, head_step
from escarmouche.engine.commands import BlankForm, Command, GmCommand, Offer
from escarmouche.engine.fields import Field
from escarmouche.engine.loop import questions, why_not
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.sheets import GM
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Ask
from escarmouche.messages import Message, say

_NOT_THE_MOMENT = ("question_open", "not_your_turn", "fight_over", "not_fighting")


def offers(rules: Ruleset, fight: Fight[Any], who: str, known: Collection[str] | None = None) -> list[Offer]:
    """A fighter's commands, or the GM's answers to its own questions. Only `known` fighters are named."""
    if who == GM:
        asked = any(question.who == GM for question in questions(rules, fight))
        yes = Offer(Accept(who=GM), say("common.do.accept"))
        return [yes, Offer(Decline(who=GM), say("common.do.decline"), place="closing")] if asked else []
    return _judged_offers(rules, fight, who, known, by_gm=False)


def gm_offers(rules: Ruleset, fight: Fight[Any], target: str) -> list[Offer]:
    """What the GM can do to one fighter."""
    return _judged_offers(rules, fight, target, None, by_gm=True)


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


def _judged_offers(
    rules: Ruleset, fight: Fight[Any], who: str, known: Collection[str] | None, *, by_gm: bool
) -> list[Offer]:
    fighter = fight.fighters[who]
    seen = [other for other in fight.fighters.values() if known is None or other.id in known]
    step = None if by_gm else head_step(fight)
    answers = list(step.offers(fight, fighter, seen)) if isinstance(step, Ask) else []
    taken = {type(offer.command) for offer in answers}
    kinds = [kind for kind in rules.commands if issubclass(kind, GmCommand) == by_gm and kind not in taken]
    usual = (offer for kind in kinds for offer in kind.offers(fight, fighter, seen))
    return [judge(fight, offer) for offer in (*answers, *usual)]


def judge(fight: Fight[Any], offer: Offer) -> Offer:
    """Fill in the refusals of an offer and of each of its choices."""
    if offer.untimely:
        return offer
    command = offer.command
    refusal = why_not(fight, command)
    if refusal and offer.fields:
        # The first choice, such as the nearest target, may be the only thing wrong with it.
        first = offer.fields[0]
        variants = (_varied(command, first, choice.value) for choice in first.choices if not choice.unusual)
        if allowed := next((variant for variant in variants if not why_not(fight, variant)), None):
            command, refusal = allowed, None
    forceable = refusal is not None and not why_not(fight, replace(command, force=True))
    fields = offer.fields if refusal else tuple(_judge_field(fight, command, field) for field in offer.fields)
    untimely = refusal is not None and (refusal.code in _NOT_THE_MOMENT or refusal == command.out_of_turn(fight))
    return replace(offer, command=command, fields=fields, refusal=refusal, forceable=forceable, untimely=untimely)


def _judge_field(fight: Fight[Any], command: Command, field: Field) -> Field:
    def refusal(value: object) -> Message | None:
        return why_not(fight, _varied(command, field, value))

    if field.kind in ("flag", "count"):
        return replace(field, refusal=refusal(True if field.kind == "flag" else 1))
    return replace(field, choices=tuple(replace(choice, refusal=refusal(choice.value)) for choice in field.choices))


def _varied(command: Command, field: Field, value: object) -> Command:
    return replace(command, **{field.name: (value,) if field.kind == "many" else value})
