"""The offers to use an ability, and to stop one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.abilities.entries import Activation
from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.fields import Choice, Field
from escarmouche.messages import say
from escarmouche.rulesets.l5r.model.powers import Owned
from escarmouche.rulesets.l5r.model.state import Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.aiming import target_fields
from escarmouche.rulesets.l5r.powers.wording import about, called, with_terms
from escarmouche.rulesets.l5r.status.uses import owned_by

_HARMFUL = ("damage", "attack", "contest")


def is_offensive(activation: Activation) -> bool:
    return any(outcome.do in _HARMFUL or (outcome.do, outcome.who) == ("wound", "other") for outcome in activation.then)


def may_stop(me: L5rFighter, key: str, bearer: L5rFighter, effect: Effect) -> bool:
    """What it laid itself, on anyone, and what lends it the ability. Not what another of its school laid on it."""
    cause = effect.cause
    if cause is None or cause.ability != key:
        return False
    return cause.who == me.id or (bearer is me and cause.grants is not None)


def is_running(fight: L5rFight, me: L5rFighter, key: str) -> bool:
    return any(may_stop(me, key, bearer, effect) for bearer in fight.fighters.values() for effect in bearer.effects)


def answer_offer(me: L5rFighter, owned: Owned, known: Sequence[L5rFighter], first: Command) -> Offer:
    """`first` is the first answer that the rules allow."""
    assert owned.entry.ask
    offer = _offer(me, owned, owned.entry.ask, known, first)
    target, choice = (getattr(first, name) for name in ("target", "choice"))
    many = offer.aim is not None and offer.aim.kind == "many"
    command = replace(first, target=target if many or not target else target[0], choice=choice)
    return replace(offer, command=command, place="main", menu=None, listed=None, queueable=False)


def turn_offers(fight: L5rFight, me: L5rFighter, known: Sequence[L5rFighter], blank: Command) -> Iterator[Offer]:
    """`blank` is a `use` whose ability is still to be filled in."""
    for key, owned in owned_by(me).items():
        if not (use := owned.entry.use):
            continue
        command = replace(blank, ability=called(owned.entry))
        running = is_running(fight, me, key)
        if not (running and use.group == "kata" and not use.target):
            yield _offer(me, owned, use, known, command)
        if running and not owned.entry.spell:
            label = say("l5r.do.stop", ability=owned.entry.shown)
            yield Offer(replace(command, stop=True), label, place="rare")


def _offer(me: L5rFighter, owned: Owned, activation: Activation, known: Sequence[L5rFighter], use: Command) -> Offer:
    harms = is_offensive(activation) or activation.target == "foe" or owned.entry.kind == "kata"
    fields, target = target_fields(me, activation, known, many=activation.targets != 1, harms=harms)
    many = bool(fields) and fields[0].kind == "many"
    if ways := activation.ways:
        choices = tuple(Choice(way.name, say("l5r.named_choice", choice=way.name)) for way in ways)
        fields.append(Field("choice", "choice", choices, label=say("l5r.arg.with"), chips=True))
    label = with_terms(me, owned, activation)
    return Offer(
        replace(use, target=target if many or not target else target[0], choice=ways[0].name if ways else None),
        label,
        tuple(fields),
        place="usual",
        menu=say("l5r.menu.abilities"),
        listed=label,
        about=about(owned),
        queueable=not activation.round_start,
    )
