"""What each spell on a sheet is worth now. One that is written out is given one target."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from escarmouche.dice.notation import parse_amount
from escarmouche.engine.loop import why_not
from escarmouche.engine.modifiers import Pool
from escarmouche.rulesets.common.activations import bound
from escarmouche.rulesets.l5r.combat.damage import spell_blow
from escarmouche.rulesets.l5r.data import CONDITION_RULES
from escarmouche.rulesets.l5r.magic.entries import keywords_of, spell_cause
from escarmouche.rulesets.l5r.magic.spells import Cast
from escarmouche.rulesets.l5r.model.powers import Power
from escarmouche.rulesets.l5r.model.sheet import Condition, Spell, spell_of
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE, Stats
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.contexts import spell_amount_context, spell_context
from escarmouche.rulesets.l5r.rolls.defenses import stopping
from escarmouche.rulesets.l5r.rolls.numbers import casting_rank, pool_of
from escarmouche.rulesets.l5r.status.slots import has_slot
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.powers import rated_aims
from escarmouche.rulesets.l5r.tactics.profiles import chance_of, harm_to, mean, profile_of, reaches
from escarmouche.rulesets.l5r.tactics.trials import HEALING
from escarmouche.rulesets.l5r.turn.turns import unless_allowed

_ROUNDS_AHEAD = 2
_TURNS_A_POINT = 0.035
"""The share of a turn that +1 on a roll or a TN is worth. A die rolled counts for 2, and one kept for 4 more."""
_USUAL_VALUES = (("longer", 0), ("margin", 12), ("raises", 0), ("stronger", 0))
_AIMS_TRIED = 3
_SPELL = spell_blow().weapon


def rated_casts(
    fight: L5rFight,
    me: L5rFighter,
    foes: Sequence[L5rFighter],
    friends: Sequence[L5rFighter],
    at_least: float = 0,
    *,
    only_best: bool = False,
) -> Iterator[tuple[float, Cast]]:
    """Each with its worth for each action that it takes, but for those refused or that cannot be worth `at_least`.

    With `only_best`, those that cannot be worth the best so far may be left out too.
    """
    ready = fight
    if fight.active != me.id and me.last_turn and me.stance != "attack":
        ready = fight.copy()
        ready.fighters[me.id].stance = "attack"
    caster = ready.fighters[me.id]
    if not me.sustained and unless_allowed(ready, caster, "complex", "cast", offensive=True):
        return
    own, as_it_is = stats_of(ready, caster), stats_of(fight, me)
    if me.sheet.spell_entries and foes:
        entries = list(me.sheet.spell_entries) if me.casting or me.sustained else _mastered(own)
        for most, command in sorted(_hopes(fight, me, entries, foes, friends), key=lambda hope: -hope[0]):
            if most > at_least and not why_not(ready, command):
                yield (worth := most * _chance(ready, command)), command
                at_least = max(at_least, worth) if only_best else at_least
    for spell in me.sheet.written_spells:
        if not has_slot(me, spell.ring):
            continue
        hostile = bool(spell.damage) or (not spell.heal and _turns_given(spell) < 0)
        gains = [
            (_gain(fight, me, as_it_is, spell, target, foes), target.id) for target in (foes if hostile else friends)
        ]
        gain, target = max(gains, key=lambda pair: pair[0], default=(0, ""))
        for faster in range(spell.mastery):
            most = gain / (spell.mastery - faster)
            if most <= at_least:
                continue
            worth, command = (
                most * _written_chance(own, spell, faster),
                Cast(who=me.id, spell=spell.name, target=target, faster=faster),
            )
            if not (only_best and worth <= at_least) and not why_not(ready, command):
                yield worth, command
                at_least = worth if only_best else at_least


@lru_cache(maxsize=CACHE_SIZE)
def _mastered(stats: Stats) -> list[str]:
    """Its entries, less those that are sure to be refused for their mastery level."""

    def is_within_reach(entry: Power) -> bool:
        assert entry.spell
        context = spell_context(stats, spell_of(entry), keywords=keywords_of(entry.spell))
        return entry.spell.is_maho or entry.spell.mastery <= casting_rank(context)

    return [key for key, entry in stats.character.spell_entries.items() if is_within_reach(entry)]


@lru_cache(maxsize=CACHE_SIZE)
def _written_chance(stats: Stats, spell: Spell, faster: int) -> float:
    return chance_of(spell_context(stats, spell, faster))


def _hopes(
    fight: L5rFight, me: L5rFighter, keys: Sequence[str], foes: Sequence[L5rFighter], friends: Sequence[L5rFighter]
) -> Iterator[tuple[float, Cast]]:
    """Each way to cast these entries, with what it gains for each action if the roll succeeds."""
    kept_up = {one.spell: one for one in me.sustained}
    for key in keys:
        entry = me.sheet.spell_entries[key]
        magic = entry.spell
        assert magic
        if key in kept_up:
            if kept_up[key].round != fight.round:
                aims = rated_aims(fight, me, spell_cause(me, entry, _USUAL_VALUES, 1), magic, foes, friends)
                yield max((gain for gain, _ in aims), default=0), Cast(who=me.id, spell=key)
            continue
        if not (magic.is_maho or has_slot(me, magic.ring)):
            continue
        several = magic.is_area or magic.raises.target or magic.targets != 1
        for stronger in range(2 if magic.raises.stronger else 1):
            cause = spell_cause(me, entry, bound({**dict(_USUAL_VALUES), "stronger": stronger}), 1)
            aims = [aim for aim in rated_aims(fight, me, cause, magic, foes, friends) if several or len(aim[1]) < 2]
            for gain, named in aims[:_AIMS_TRIED]:
                for faster in range(magic.mastery if gain > 0 else 0):
                    command = Cast(who=me.id, spell=key, target=named, faster=faster, stronger=stronger)
                    yield gain / (magic.mastery - faster), command


def _chance(fight: L5rFight, cast: Cast) -> float:
    caster = fight.fighters[cast.who]
    if cast.sustains(caster):
        return 1
    (request,) = cast.roll(fight, caster).requests(fight)
    return reaches(request.pool, request.tn.total if request.tn else 0)


@lru_cache(maxsize=1024)
def _amount(caster: Stats, amount: str) -> Pool:
    return pool_of(spell_amount_context(caster, amount))


def _gain(
    fight: L5rFight, me: L5rFighter, caster: Stats, spell: Spell, target: L5rFighter, foes: Collection[L5rFighter]
) -> float:
    profile, hostile = profile_of(fight, target).in_attack, target.side != me.side
    gain = 0.0
    if spell.damage:
        gain = harm_to(_amount(caster, spell.damage), profile.health, stopping(profile.stats, caster, _SPELL))
    if spell.heal and not hostile:
        healed = target.wounds - round(mean(_amount(caster, spell.heal)))
        gain += HEALING * (profile.worth_at(healed) - profile.worth_at(target.wounds))
    laid = any(effect.name == spell.name for effect in target.effects)
    if (spell.modifiers or spell.conditions) and foes and target.status == "fighting" and not laid:
        rival = me if hostile else next(iter(foes))
        turns = _turns_given(spell, target.conditions)
        gain += (-turns if hostile else turns) * turn_harm(profile, profile_of(fight, rival).in_attack)
    return gain


@lru_cache(maxsize=1024)
def _turns_given(spell: Spell, already: tuple[Condition, ...] = ()) -> float:
    """What its effect adds to its target, or takes from it, in turns."""
    points = 0
    for modifier in spell.modifiers:
        rolled, kept, flat = parse_amount(modifier.add)
        weight = {"wound_penalty": -1, "free_raises": 5, "skill": 0, "contest": 0}.get(modifier.to, 1)
        points += weight * (2 * rolled + 4 * kept + flat)
    rounds = min(spell.rounds or _ROUNDS_AHEAD, _ROUNDS_AHEAD)
    lost = max((CONDITION_RULES[one].turns_lost for one in spell.conditions if one not in already), default=0)
    return max(_TURNS_A_POINT * points * rounds - lost, -rounds)
