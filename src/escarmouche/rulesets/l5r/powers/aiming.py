"""Whom an ability or a spell falls on. Distances count only with positions."""

from collections.abc import Sequence

from escarmouche.abilities.entries import Activation
from escarmouche.abilities.evaluation import Scope, number
from escarmouche.engine.fields import Field, fighter_field
from escarmouche.messages import Message, say
from escarmouche.rulesets.common.activations import is_eligible
from escarmouche.rulesets.common.refusals import unless_present
from escarmouche.rulesets.l5r.model.state import PRESENT, L5rFight, L5rFighter, Place, distance, within
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY


def targets_of(fight: L5rFight, me: L5rFighter, activation: Activation, named: Sequence[str]) -> tuple[str, ...]:
    """With positions, a radius holds all who stand in it. Without, an area holds those named, or else a whole side."""
    present = [one for one in fight.fighters.values() if one.status in PRESENT and is_eligible(activation, me, one)]
    meant = tuple(who for who in named if not activation.is_area or is_eligible(activation, me, fight.fighters[who]))
    if activation.radius is not None and me.at:
        centre = _centre(fight, me, activation, named)
        return tuple(dict.fromkeys([*meant, *(one.id for one in present if within(centre, one.at, activation.radius))]))
    if named:
        return meant
    if activation.radius is not None and activation.target in ("ally", "other_ally", "foe"):
        return tuple(one.id for one in present if one.status == "fighting" and not one.unseen)
    return () if activation.is_area or not is_eligible(activation, me, me) else (me.id,)


def targets_by_now(fight: L5rFight, me: L5rFighter, activation: Activation, aimed: tuple[str, ...]) -> tuple[str, ...]:
    """`aimed` were its targets when it was begun. With positions, others may stand in its radius since."""
    if activation.radius is None or not me.at:
        return aimed
    return targets_of(fight, me, activation, () if activation.range is None else aimed[:1])


def _centre(fight: L5rFight, me: L5rFighter, activation: Activation, named: Sequence[str]) -> Place | None:
    return fight.fighters[named[0]].at if named and activation.range is not None else me.at


def impossible_aim(
    fight: L5rFight, me: L5rFighter, activation: Activation, named: Sequence[str], *, harms: bool
) -> Message | None:
    if not named:
        about_itself = activation.radius is not None and activation.range is None
        finds_its_own = about_itself and (me.at or activation.target not in ("other", "anyone"))
        aimed = activation.target not in (None, "self") and not finds_its_own
        needed = aimed and (harms or activation.is_area or not is_eligible(activation, me, me))
        return say("common.refusal.needs_target") if needed else None
    return next(filter(None, (unless_present(fight.fighters[who]) for who in named)), None)


def forbidden_aim(
    fight: L5rFight, me: L5rFighter, activation: Activation, named: Sequence[str], name: str, scope: Scope
) -> Message | None:
    """The number of targets apart. An area may hold some whom it does nothing to."""
    reach = None if activation.range is None else number(activation.range, VOCABULARY, scope)
    centre, radius = _centre(fight, me, activation, named), activation.radius
    for index, target in enumerate(map(fight.fighters.__getitem__, named)):
        if not is_eligible(activation, me, target) and not activation.is_area:
            return say("l5r.refusal.wrong_target", ability=name, target=target.name, whom=activation.target or "self")
        if reach is not None and (radius is None or not index) and not within(me.at, target.at, reach):
            return say("l5r.refusal.out_of_range", target=target.name, ability=name, reach=reach)
        if radius is not None and not within(centre, target.at, radius):
            return say("l5r.refusal.out_of_range", target=target.name, ability=name, reach=radius)
    return None


def further_targets(activation: Activation, named: Sequence[str], scope: Scope) -> int:
    """Those named past the number that it has."""
    return 0 if activation.is_area else max(len(named) - int(number(activation.targets, VOCABULARY, scope)), 0)


def target_fields(
    me: L5rFighter, activation: Activation, known: Sequence[L5rFighter], *, many: bool, harms: bool
) -> tuple[list[Field], tuple[str, ...]]:
    """The field in which its targets are picked, if they have to be, and the likeliest."""
    on_map = activation.radius is not None and activation.range is None and me.at
    able = [one for one in known if one.status in ("fighting", "out") and is_eligible(activation, me, one)]
    if activation.target in (None, "self") or on_map or not able:
        return [], ()
    able.sort(
        key=lambda one: (
            (one.side == me.side) == harms,
            one.status != "fighting" and harms,
            distance(me.at, one.at) or 0,
        )
    )
    likely = [one for one in able if (one.side == me.side) != harms and one.status == "fighting"]
    picked = likely if activation.is_area and not me.at else likely[:1]
    return [fighter_field("target", able, many=many or activation.is_area)], tuple(one.id for one in picked or able[:1])
