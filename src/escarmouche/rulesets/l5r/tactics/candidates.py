"""The choices open to a fighter, each weighed by what its side would deal for what it would take."""

from collections.abc import Collection, Iterator, Sequence
from math import copysign
from typing import Any

from msgspec.structs import replace

from escarmouche.abilities.entries import joined_tick, split_tick
from escarmouche.engine.answers import Decline, head_step
from escarmouche.engine.coach import Candidate
from escarmouche.engine.commands import Command
from escarmouche.engine.loop import why_not
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.combat.attack import Attack, SecondAttack
from escarmouche.rulesets.l5r.combat.grapple import Grapple
from escarmouche.rulesets.l5r.combat.void import OfferVoid, SpendVoid
from escarmouche.rulesets.l5r.initiative import current
from escarmouche.rulesets.l5r.model.sheet import Stance
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.outcomes.use import AskAbility
from escarmouche.rulesets.l5r.rolls.abilities import in_stance
from escarmouche.rulesets.l5r.rolls.boosts import Boost, OfferBoost, has_void
from escarmouche.rulesets.l5r.rolls.defenses import VOID_WORTH
from escarmouche.rulesets.l5r.status.uses import owned_by
from escarmouche.rulesets.l5r.tactics.balance import Balance
from escarmouche.rulesets.l5r.tactics.duel import duel_candidates
from escarmouche.rulesets.l5r.tactics.grappling import ranked_ways
from escarmouche.rulesets.l5r.tactics.magic import rated_casts
from escarmouche.rulesets.l5r.tactics.matchups import WEIGHED_STANCES, Strike, rated_strikes, turn_gain
from escarmouche.rulesets.l5r.tactics.powers import rated_answers, rated_uses, with_ticks
from escarmouche.rulesets.l5r.tactics.precautions import center, full_defense, guards, round_openers, waiting
from escarmouche.rulesets.l5r.tactics.profiles import as_seen_by, profile_of
from escarmouche.rulesets.l5r.tactics.routine import (
    chores,
    first_allowed,
    free_step,
    good_reach,
    nearest,
    steps_towards,
    within_a_step,
)
from escarmouche.rulesets.l5r.tactics.sharp import (
    boost_wishes,
    is_bad_wound,
    means_against,
    opening_worths,
    size_up,
    void_to_spare,
)
from escarmouche.rulesets.l5r.turn.commands import ChooseStances, End, TakeStance
from escarmouche.rulesets.l5r.turn.stances import acting_stats

_URGENT = 1e6
_MOST_TARGETS = 6
_VOID_FADE = 0.7
"""What each Void Point in hand leaves of the usual price of one: the more it has, the likelier that one goes unused."""
_VOID_AT_RISK = 0.8
"""What is added to that share while a foe's blow may yet call for this round's point."""


def candidates(fight: L5rFight, me: L5rFighter, known: Collection[str]) -> list[Candidate]:
    """Some may be refused: advice tries each before it keeps it."""
    step = head_step(fight)
    foes = [foe for foe in fight.foes_of(me) if foe.id in known]
    if fight.duel and (answers := duel_candidates(fight, me)) is not None:
        return answers
    side = [one for one in fight.fighters.values() if one.side == me.side and one.id in known]
    friends = [one for one in side if one.status == "fighting" and one.id != me.id]
    if isinstance(step, ChooseStances):
        return list(_openings(fight, me, friends, foes))
    if isinstance(step, OfferVoid):
        return _wound_candidates(fight, me, step.wounds.total)
    if isinstance(step, OfferBoost):
        return _boost_candidates(fight, me, step)
    if isinstance(step, AskAbility):
        answers = [Candidate((one,), _use_label(fight, one), worth) for worth, one in rated_answers(fight, me)]
        return [*answers, Candidate((Decline(who=me.id),), _label("no_ability"), 0)]
    balance = Balance(fight, me, friends, foes)
    if isinstance(step, SecondAttack):
        declining = Candidate((Decline(who=me.id),), _label("decline"), -_URGENT)
        return [*_attacks(fight, me, foes, balance, [me.stance]), declining]
    if step is not None:
        return []
    openers = list(round_openers(fight, me, balance))
    if current(fight) != me.id:  # Doing nothing is no command, so what does not pay would come first.
        return [one for one in openers if one.worth > 0]
    openers = [replace(one, worth=one.worth + copysign(_URGENT / 2, one.worth)) for one in openers]
    return [*openers, *_turn(fight, me, foes, [one for one in side if one.status in ("fighting", "out")], balance)]


def _label(key: str, **args: Any) -> Message:
    return say(f"analysis.l5r.{key}", **args)


def _use_label(fight: L5rFight, use: Any) -> Message:
    ability = _title(fight.fighters[use.who], joined_tick(use.ability, use.choice))
    targets = [fight.fighters[who].name for who in use.named]
    return _label("use_on" if targets else "use", ability=ability, target=targets)


def _openings(
    fight: L5rFight, me: L5rFighter, friends: Sequence[L5rFighter], foes: Sequence[L5rFighter]
) -> Iterator[Candidate]:
    """Each is judged by the plain attack that would follow, with nobody else's choice in sight."""
    near = within_a_step(fight, me, profile_of(fight, me).weapon, foes)
    blind = fight.copy()
    blind.agenda.clear()
    for other in blind.fighters.values():
        if other.score is None:
            other.stance = other.sheet.stance or "attack"
    worths = opening_worths(fight, me, foes)
    if near and not me.sheet.known_spells and (me.held or not me.carried):
        seen = ([blind.fighters[one.id] for one in some] for some in (friends, foes, near))
        worths[:2] = _striking_merits(blind, blind.fighters[me.id], *seen)
    for stance, worth in zip(WEIGHED_STANCES, worths, strict=True):
        later = blind.copy()
        command = TakeStance(who=me.id, stance=stance)
        deed: Command = replace(command, force=True)
        if near and stance != "full_defense":
            later.fighters[me.id].stance = stance
            deed = Attack(who=me.id, target=nearest(me, near).id, force=True)
        yield Candidate((command,), _label("stance", stance=stance), worth, sequel=(later, deed))


def _striking_merits(
    fight: L5rFight,
    me: L5rFighter,
    friends: Sequence[L5rFighter],
    foes: Sequence[L5rFighter],
    near: Sequence[L5rFighter],
) -> list[float]:
    """Of opening in Attack, and in Full Attack."""
    balance = Balance(fight, me, friends, foes)
    matchups = list(zip(size_up(fight, me, profile_of(fight, me).in_attack, near, False), near, strict=True))
    upright, bold = (max(balance.urgency(foe) * one.gains[index] for one, foe in matchups) for index in (0, 1))
    return [balance.merit(upright, "attack"), balance.merit(bold, "full_attack")]


def _wound_candidates(fight: L5rFight, me: L5rFighter, wounds: int) -> list[Candidate]:
    spare = _label("void_wounds", wounds=max(wounds - VOID_WORTH, 0), whole=wounds)
    cost = _label("void_left", points=me.void_points - 1)
    return [
        Candidate((SpendVoid(who=me.id, use="wounds"),), spare, 1 if is_bad_wound(fight, me) else -1, cost),
        Candidate((Decline(who=me.id),), _label("take_wounds", wounds=wounds), 0),
    ]


def _boost_candidates(fight: L5rFight, me: L5rFighter, step: OfferBoost) -> list[Candidate]:
    worth = 1 if first_allowed(fight, boost_wishes(fight, me)) else -1
    boosts: list[Any] = step.open_to(me)
    return [
        *(
            Candidate((Boost(who=me.id, boost=one),), _label(f"boost_{one}"), worth / n)
            for n, one in enumerate(boosts, 1)
        ),
        Candidate((Decline(who=me.id),), _label("no_boost"), 0),
    ]


def _taking(fight: L5rFight, me: L5rFighter, stance: Stance) -> tuple[Command, ...]:
    """What puts it in this stance, and lets it act there."""
    shift = () if stance == acting_stats(fight, me).stance else (TakeStance(who=me.id, stance=stance),)
    strain = me.level == "down" and not fight.strained
    return (*shift, *[SpendVoid(who=me.id, use="act")] * strain)


def _turn(
    fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], side: Sequence[L5rFighter], balance: Balance
) -> Iterator[Candidate]:
    stance = acting_stats(fight, me).stance
    free = fight.active is None and me.last_turn > 0
    if me.grappling:
        first = _taking(fight, me, "attack" if free and stance in ("full_defense", "center") else stance)
        for rank, way in enumerate(ranked_ways(fight, me)):
            yield Candidate((*first, Grapple(who=me.id, way=way)), say(f"l5r.do.grapple_{way}"), -rank)
        yield Candidate((End(who=me.id),), _label("end"), -_URGENT)
        return
    for rank, chore in enumerate(chores(fight, me)):
        weapon, spell = getattr(chore, "weapon", ""), getattr(chore, "spell", "")
        label = _label(f"chore.{chore.do}", weapon=weapon, spell=spell)
        calm: Stance = stance if stance in ("attack", "defense") or not free else "defense"
        yield Candidate((*_taking(fight, me, calm), chore), label, _URGENT - rank)
    yield from _attacks(fight, me, foes, balance, WEIGHED_STANCES[:3] if free else [stance])
    mine = profile_of(fight, me).in_attack
    near = within_a_step(fight, me, mine.weapon, foes)
    for worth, is_free, use in rated_uses(fight, me, foes, side):
        # One that is Free comes before the rest.
        merit = _URGENT / 4 + worth if is_free else balance.merit(worth, "attack")
        yield Candidate((use,), _use_label(fight, use), merit)
    for worth, cast in rated_casts(fight, me, foes, side) if me.sheet.known_spells else ():
        target = [fight.fighters[who].name for who in cast.targets or (me.id,)]
        spell = cast.spell_cast(me)
        assert spell
        key = "cast" + "_stronger" * bool(cast.stronger) + "_faster" * bool(cast.faster)
        label = _label(key, spell=spell.name, target=target, raises=cast.faster)
        ready = _taking(fight, me, "attack" if free else stance)
        yield Candidate((*ready, cast), label, balance.merit(worth, "attack"))
    wary: Stance = "defense" if free else stance
    first = _taking(fight, me, wary)
    standing_by = [*guards(fight, me, balance, wary, first)]
    if free:
        standing_by += [full_defense(me, balance), center(fight, me, balance, near)]
    has_cast = me.sheet.known_spells and fight.active and not fight.simple_left  # It is safer where it stands.
    if foes and not near and not has_cast and (moves := _run_up(fight, me, foe := nearest(me, foes), first)):
        # Whoever stays out of the fight leaves its friends to bear it.
        closing = max([balance.merit(1, "attack"), *(one.worth * 1.01 for one in standing_by)])
        yield Candidate((*first, *moves), _label("close_in", target=foe.name), closing)
        waits = list(waiting(fight, me, foes, closing, free))
        standing_by = [*waits, *(one for one in standing_by if all(one.commands != wait.commands for wait in waits))]
    yield from standing_by
    yield Candidate((End(who=me.id),), _label("end"), -_URGENT)


def _run_up(fight: L5rFight, me: L5rFighter, foe: L5rFighter, first: Sequence[Command]) -> list[Command]:
    """All the moves towards a foe that the turn allows, once these commands have been given."""
    later = fight.copy()
    runner, reach = later.fighters[me.id], good_reach(me, profile_of(fight, me).weapon)
    for command in first:
        command.perform(later)
    moves = []
    while move := first_allowed(later, steps_towards(later, runner, foe.at, reach)):
        move.perform(later)
        moves.append(move)
    return moves


def _attacks(
    fight: L5rFight, me: L5rFighter, foes: Sequence[L5rFighter], balance: Balance, stances: Sequence[Stance]
) -> Iterator[Candidate]:
    mine = profile_of(fight, me).in_attack
    near = within_a_step(fight, me, mine.weapon, foes)
    matchups = size_up(fight, me, mine, near, False)
    void = has_void(me) and me.level != "down"
    price = mine.void_price * (_VOID_FADE**me.void_points + _VOID_AT_RISK * (not void_to_spare(fight, me)))
    # Foes that look alike would only fill the list with the same advice.
    pairs = reversed([*zip(matchups, near, strict=True)])
    distinct = {
        (as_seen_by(fight, me, foe), means_against(fight, me, foe, void), balance.urgency(foe)): (one.appeal, foe)
        for one, foe in pairs
    }
    best_first = sorted(distinct.items(), key=lambda item: -item[0][2] * item[1][0])
    for (profile, means, urgency), (_, foe) in best_first[:_MOST_TARGETS]:
        moves = free_step(fight, me, foe, mine.weapon)
        for stance in (stance for stance in stances if stance in WEIGHED_STANCES):
            stats = in_stance(mine.stats, stance)
            first = () if fight.agenda else (*_taking(fight, me, stance), *moves)
            strikes = list(rated_strikes(mine, stats, profile, means))
            best = max(strikes, key=lambda strike: strike.worth, default=None)
            for strike in strikes:
                spends, attack = "void" in strike.arguments, Attack(who=me.id, target=foe.id, **strike.arguments)
                paid = spends * (strike.chance if attack.void == "damage" else 1)
                blow = replace(strike, worth=strike.worth + paid * mine.void_price)  # Void has its own price here.
                gain = urgency * turn_gain(blow, stats, mine.weapon, profile)
                cost = _label("void_left", points=me.void_points - 1) if spends else None
                label = _attack_label(stance, foe, strike)
                yield Candidate(
                    (*first, attack), label, balance.merit(gain, stance, paid * price), cost, chance=strike.chance
                )
                if me.sheet.has_choices and strike is best and (better := _ticked(fight, first, attack)):
                    attack, share = better
                    titles = [_title(me, tick) for tick in attack.use]
                    worth = balance.merit(gain + urgency * share * strike.worth, stance, paid * price)
                    yield Candidate((*first, attack), _attack_label(stance, foe, strike, titles), worth, cost)


def _ticked(fight: L5rFight, first: Sequence[Command], attack: Attack) -> tuple[Attack, float] | None:
    ready = fight.copy()
    for command in first:
        if why_not(ready, command):
            return None
        command.perform(ready)
    del ready.agenda[len(fight.agenda) :]
    better, share = with_ticks(ready, ready.fighters[attack.who], attack)
    return (better, share) if better.use else None


def _title(me: L5rFighter, tick: str) -> Message:
    key, choice = split_tick(tick)
    entry = owned_by(me)[key].entry
    return say("l5r.ability_with", ability=entry.shown, choice=choice) if choice else entry.title


def _attack_label(stance: Stance, foe: L5rFighter, strike: Strike, ticks: Sequence[Message] = ()) -> Message:
    keys = {f"void_{value}" if key == "void" else key: value for key, value in strike.arguments.items()}
    extras = [_label(f"with.{key}", value=value) for key, value in keys.items()] + [*ticks]
    return _label("attack_with" if extras else "attack", stance=stance, target=foe.name, extras=extras)
