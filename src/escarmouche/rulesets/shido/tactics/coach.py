"""What odds, advice and simulation need to know of a Shīdo fight."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from escarmouche.engine.answers import Decline, head_step
from escarmouche.engine.coach import Candidate, Coach, Mark
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact
from escarmouche.engine.loop import named_fighters, why_not
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.actions import End
from escarmouche.rulesets.shido.attack import Attack
from escarmouche.rulesets.shido.blows import MANOEUVRES
from escarmouche.rulesets.shido.combos import DeclareCombo
from escarmouche.rulesets.shido.helps import using_command
from escarmouche.rulesets.shido.powers.terms import ticked
from escarmouche.rulesets.shido.reactions import ChooseReaction, React, blow_at, for_each_target
from escarmouche.rulesets.shido.rounds import proceed, slot_of
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.tactics.abilities import Judge
from escarmouche.rulesets.shido.tactics.estimates import (
    Effort,
    best_attack,
    harm,
    profile_of,
    rated_attacks,
    shielding,
    target_of,
)
from escarmouche.rulesets.shido.tactics.moves import Moves
from escarmouche.rulesets.shido.tactics.plain import reaction_command
from escarmouche.rulesets.shido.tactics.sharp import combo_gain, partner_of, rated_reactions

_SUCCESSES = ("shido.fact.check_succeeds", "shido.fact.prevails")
_MARKS: dict[str, Mark] = {
    "shido.fact.passes": "hit",
    "shido.fact.passes_against": "hit",
    "shido.fact.disarmed": "disarms",
    "shido.fact.thrown": "knocks_down",
}
_MOST_PARTNERS = 3
_MOST_TICKED = 4


def mark(fact: Fact, who: str) -> Mark | None:
    return "hit" if fact.key in _SUCCESSES and fact.who == who else _MARKS.get(fact.key)


def replies(fight: ShidoFight) -> list[Command]:
    step = head_step(fight)
    if not isinstance(step, ChooseReaction):
        return []
    target = fight.fighters[step.blow.target]
    efforts = profile_of(fight, target).reactions(step.blow.no_dodge)
    # Of its techniques, only the strongest can be the best.
    strongest = sorted((one for one in efforts if one.technique), key=lambda one: (-one.bonus, one.cost))[:1]
    if not fight.gifted:
        return [reaction_command(target.id, one) for one in efforts if not one.technique or one in strongest]
    allowed = [one for one in (reaction_command(target.id, one) for one in efforts) if not why_not(fight, one)]
    return [*allowed] or [React(who=target.id, reaction="none")]


def candidates(fight: ShidoFight, me: ShidoFighter, known: Collection[str]) -> list[Candidate]:
    found, foes = _usual_candidates(fight, me, known), [foe for foe in fight.foes_of(me) if foe.id in known]
    return _with_abilities(fight, me, foes, found) if me.sheet.own_abilities and foes else found


def _with_abilities(
    fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter], usual: list[Candidate]
) -> list[Candidate]:
    """The usual ones, the best of them with the ticks that pay, and the abilities that it can use or take."""
    judge, step, found = Judge(fight, me, foes), head_step(fight), list(usual)
    scale = 1.0 if step else max(target_of(fight, foe).urgency for foe in foes)
    for one in sorted(usual, key=lambda one: -one.worth)[:_MOST_TICKED]:
        if isinstance(plain := one.commands[-1], Attack | React) and not why_not(fight, plain):
            worth, command = judge.with_ticks(plain, 0)
            gain = worth - (judge.attack(plain) if isinstance(plain, Attack) else judge.reaction(plain))
            if names := [tick.entry.shown for tick in ticked(me, command.use)]:
                label = say("analysis.shido.ticked", deed=one.label, abilities=names)
                found.append(replace(one, commands=(command,), label=label, worth=one.worth + scale * gain, cost=None))
    asked = step if hasattr(step, "answers") and step.event.who == me.id else None
    best = max((one.worth for one in found), default=0)
    for gain, using in judge.uses(asked) if asked or (not step and slot_of(fight, me.id)) else ():
        targets = [fight.fighters[who].name for who in using.named]
        label = say(f"analysis.shido.{'use' if targets else 'ability'}", means=using.one.entry.shown, target=targets)
        # One that takes no action comes on top of whatever is done next.
        worth = scale * gain + (best if gain > 0 and not asked and not using.takes_action else 0)
        found.append(Candidate((using_command(using),), label, worth))
    return found + [Candidate((Decline(who=me.id),), say("analysis.shido.decline"), 0)] * bool(asked)


def _usual_candidates(fight: ShidoFight, me: ShidoFighter, known: Collection[str]) -> list[Candidate]:
    if fight.agenda:
        if blow_at(fight, me.id) is None:
            return []
        return [
            Candidate((reaction_command(me.id, effort),), _reaction_label(effort), worth, _cost(me, effort))
            for worth, effort in rated_reactions(fight, me)
        ]
    foes = [foe for foe in fight.foes_of(me) if foe.id in known]
    combos = list(_combos(fight, me, foes, known))
    if not slot_of(fight, me.id):
        return combos
    passing = Candidate((End(who=me.id),), say("analysis.shido.end"), -1e6)
    return [*_attacks(fight, me, foes), *combos, *_moves(fight, me, foes, known), passing]


def _moves(
    fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter], known: Collection[str]
) -> Iterator[Candidate]:
    if not foes or partner_of(fight, me):
        return
    moves = Moves(fight, me, foes, [one for one in fight.fighters.values() if one.side == me.side and one.id in known])
    for worth, command, effort in (*moves.techniques(), *moves.rearming(), *moves.manoeuvres()):
        manoeuvre = next((name for name in MANOEUVRES if getattr(command, name, False)), None)
        label = say(
            f"analysis.shido.{manoeuvre or command.do}",
            target=[fight.fighters[who].name for who in named_fighters(command)],
            means=_means(effort),
            item=getattr(command, "item", ""),
        )
        yield Candidate((command,), label, worth, _cost(me, effort))


def _attacks(fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter]) -> Iterator[Candidate]:
    mine, partner = profile_of(fight, me), partner_of(fight, me)
    theirs = profile_of(fight, partner) if partner else None
    bonus = fight.slots[0].bonus + me.prepared + (partner.prepared if partner else 0)
    # Foes that look alike would only fill the list with the same advice.
    for (profile, _, urgency), foe in {target_of(fight, foe): foe for foe in reversed(foes)}.items():
        for worth, own, other in rated_attacks(mine, theirs, bonus, profile, foe.health + shielding(foe.effects)):
            if own in mine.powers and not partner:  # It is among the moves, with all else that it does.
                continue
            command = Attack(who=me.id, target=foe.id, technique=own.named, partner_technique=other.named)
            label = say(
                "analysis.shido.joint_attack" if partner else "analysis.shido.attack",
                target=foe.name,
                means=_means(own),
                partner=partner.name if partner else "",
                partner_means=_means(other),
            )
            yield Candidate((command,), label, worth * urgency, _cost(me, own))


def _combos(
    fight: ShidoFight, me: ShidoFighter, foes: Sequence[ShidoFighter], known: Collection[str]
) -> Iterator[Candidate]:
    allies = [ally for ally in fight.fighting() if ally.side == me.side and ally.id in known]
    free = [ally for ally in allies if not why_not(fight, DeclareCombo(who=me.id, partner=ally.id))]
    mine = profile_of(fight, me)
    for ally in free[: _MOST_PARTNERS if foes else 0]:
        theirs, plans = profile_of(fight, ally), []
        for foe in foes:
            profile, _, urgency = target_of(fight, foe)
            alone = best_attack(mine, None, 0, profile, foe.health)[0]
            plans.append(((alone + combo_gain(mine, theirs, profile, foe.health)) * urgency, foe, profile))
        worth, foe, profile = max(plans, key=lambda plan: plan[0])
        _, own, other = best_attack(mine, theirs, mine.options.combo_bonus, profile, foe.health)
        attack = Attack(who=me.id, target=foe.id, technique=own.named, partner_technique=other.named)
        combo = DeclareCombo(who=me.id, partner=ally.id)
        label = say("analysis.shido.combo", partner=ally.name, target=foe.name)
        yield Candidate((combo,), label, worth, say("analysis.shido.combo_cost"), _at_its_moment(fight, combo, attack))


def _at_its_moment(fight: ShidoFight, combo: DeclareCombo, attack: Attack) -> tuple[ShidoFight, Command]:
    """The combined attack, as if nothing were to change before it comes."""
    later = fight.copy()
    combo.perform(later)
    later.slots = tuple(slot for slot in later.slots if slot.partner and combo.who in (slot.who, slot.partner))
    return later, attack


def _means(effort: Effort) -> Message:
    if effort.technique is None:
        return say("analysis.shido.physical")
    return say("analysis.shido.technique" if effort.technique.name else "analysis.shido.unnamed", name=effort.named)


def _reaction_label(effort: Effort) -> Message:
    return say(f"analysis.shido.react.{effort.reaction}", means=_means(effort))


def _cost(me: ShidoFighter, effort: Effort) -> Message | None:
    return say("analysis.shido.reserve_left", left=me.reserve - effort.cost) if effort.cost else None


def threat(fight: ShidoFight, me: ShidoFighter, known: Collection[str]) -> tuple[ShidoFight, Command] | None:
    mine = profile_of(fight, me)
    defence = next(iter(mine.reactions(False)), Effort(0, reaction="none"))
    blows = [
        (harm(effort.bonus + foe.prepared, mine, defence, me.health), foe.id, effort)
        for foe in fight.foes_of(me)
        if foe.id in known
        for effort in profile_of(fight, foe).attacks
    ]
    if not blows:
        return None
    _, who, effort = max(blows, key=lambda blow: blow[0])
    later = fight.copy()
    later.slots = ()  # It must not take the place of a combo.
    return later, Attack(who=who, target=me.id, technique=effort.named, force=True)


def unmodelled(fight: ShidoFight) -> list[Message]:
    spare = any(len(one.worn) < len(one.sheet.equipment) for one in fight.fighters.values())
    worded = {
        technique.name: None for one in fight.fighters.values() for technique in one.sheet.techniques if technique.text
    }
    return [
        say("analysis.unmodelled.shido"),
        *[say("analysis.unmodelled.spare_gear")] * spare,
        *[say("analysis.unmodelled.technique_texts", names=list(worded))] * bool(worded),
    ]


def unused(fight: ShidoFight) -> set[str]:
    known = {technique.name for one in fight.fighters.values() for technique in one.sheet.techniques}
    entries = (entry for one in fight.fighters.values() for entry in one.sheet.own_abilities)
    known |= (
        {entry.shown for entry in entries if any(entry.activations()) or not entry.rules} if fight.gifted else set()
    )
    return known.difference(fight.tried or ())


COACH = Coach(
    proceed=proceed,
    mark=mark,
    replies=replies,
    for_each_target=for_each_target,
    follow_up=lambda fight: None,
    candidates=candidates,
    for_rehearsal=lambda fight, me: None if fight.gifted else fight,  # Own abilities are too slow to weigh.
    threat=threat,
    unused=unused,
    unmodelled=unmodelled,
)
