"""The spells that a fighter loses unless it gives them part of this turn."""

from collections.abc import Sequence

from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.magic.spells import Cast
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.turn.turns import unless_allowed


def loss_by(fight: L5rFight, commands: Sequence[Command]) -> Message | None:
    """What to confirm first, if these would leave too little of the turn to carry a spell on or to sustain it."""
    who = commands[0].who
    caster = fight.fighters.get(who)
    if caster is None or not (due := _due(fight, caster)):
        return None
    trial = fight.copy()
    for command in commands:
        if command.who != who or trial.agenda or why_not(trial, command):
            break
        command.perform(trial)
    after = trial.fighters[who]
    kept_up = [one for one in commands if isinstance(one, Cast)]
    lost = [
        cast for cast in due if not any(_is_same(caster, cast, one) for one in kept_up) and not _may(trial, after, cast)
    ]
    if not lost:
        return None
    spell = lost[0].spell_cast(caster)
    assert spell
    return say(f"l5r.form.{'spell' if lost[0].carries_on(caster) else 'sustained'}_at_stake", spell=spell.name)


def _due(fight: L5rFight, caster: L5rFighter) -> list[Cast]:
    names = [caster.casting.spell.name] if caster.casting and caster.casting.round != fight.round else []
    names += [kept.spell for kept in caster.sustained if kept.round != fight.round]
    return [cast for name in names if not why_not(fight, cast := Cast(who=caster.id, spell=name))]


def _is_same(caster: L5rFighter, cast: Cast, other: Cast) -> bool:
    return cast.spell_cast(caster) == other.spell_cast(caster)


def _may(fight: L5rFight, caster: L5rFighter, cast: Cast) -> bool:
    if caster.status != "fighting":
        return False
    if cast.carries_on(caster):
        return not unless_allowed(fight, caster, "complex", "cast", offensive=True)
    return bool(cast.sustains(caster)) and not unless_allowed(fight, caster, "simple", "cast")
