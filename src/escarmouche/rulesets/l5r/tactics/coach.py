"""What odds, advice and simulation need to know of an L5R fight."""

from collections.abc import Collection

from msgspec.structs import replace

from escarmouche.engine.answers import head_step
from escarmouche.engine.coach import Coach, Mark
from escarmouche.engine.commands import Command
from escarmouche.engine.facts import Fact
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.combat.attack import Attack, SecondAttack
from escarmouche.rulesets.l5r.duel.strike import as_lone_strikes
from escarmouche.rulesets.l5r.magic.casting import carry_on
from escarmouche.rulesets.l5r.magic.spells import Cast
from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.restrictions import is_helpless
from escarmouche.rulesets.l5r.rolls.weapons import ready_weapons
from escarmouche.rulesets.l5r.tactics.candidates import candidates
from escarmouche.rulesets.l5r.tactics.matchups import turn_harm
from escarmouche.rulesets.l5r.tactics.powers import unused
from escarmouche.rulesets.l5r.tactics.profiles import as_seen_by, profile_of
from escarmouche.rulesets.l5r.tactics.routine import band_from, within_a_step
from escarmouche.rulesets.l5r.tactics.timing import openers
from escarmouche.rulesets.l5r.turn.commands import ChooseStances
from escarmouche.rulesets.l5r.turn.rounds import proceed
from escarmouche.rulesets.l5r.turn.turns import end_turn

_SUCCESSES = {
    f"l5r.fact.{key}" for key in ("hits", "casts", "spell_lands", "skill_succeeds", "recovers", "seizes", "grapple_hit")
}


def mark(fact: Fact, who: str) -> Mark | None:
    if fact.key in _SUCCESSES:
        return "hit" if fact.who == who else None
    if fact.key == "l5r.fact.condition" and fact.args == {"condition": "prone"}:
        return "knocks_down"
    return "disarms" if fact.key in ("l5r.fact.disarmed", "l5r.fact.thrown_far") else None


def follow_up(fight: L5rFight) -> Command | None:
    step = head_step(fight)
    if isinstance(step, SecondAttack) and fight.fighters[step.target].status == "fighting":
        return step.acceptance(fight, step.who)
    return None


def complete(fight: L5rFight, command: Command) -> int:
    caster = fight.fighters[command.who]
    casting = caster.casting
    if casting is None or not isinstance(command, Cast) or not command.carries_on(caster):
        return 0
    carry_on(fight, caster, replace(casting, actions_left=1))
    return casting.actions_left


def for_rehearsal(fight: L5rFight, me: L5rFighter) -> L5rFight | None:
    """Opening stances are all chosen at once, so those that foes have already named are asked again."""
    if fight.duel and fight.duel.stage != "over":  # Its choices are made to win the duel, not the fight.
        return None
    if not isinstance(step := head_step(fight), ChooseStances):
        return fight
    blind = fight.copy()
    foes = [one for one in blind.foes_of(me) if one.score is None and one.sheet.stance is None]
    for foe in foes:
        foe.stance, foe.boosts = "attack", ()
    asked = {*step.who, *(foe.id for foe in foes)}
    blind.agenda[-1] = replace(step, who=tuple(who for who in blind.fighters if who in asked))
    return blind


def threat(fight: L5rFight, me: L5rFighter, known: Collection[str]) -> tuple[L5rFight, Command] | None:
    free = [foe for foe in fight.foes_of(me) if foe.id in known and not foe.grappling]
    able = [foe for foe in free if not is_helpless(stats_of(fight, foe))]
    profiles = {foe.id: as_seen_by(fight, me, foe) for foe in able}
    near = [who for who, foe in profiles.items() if within_a_step(fight, fight.fighters[who], foe.weapon, [me])]
    if not near:
        return None
    mine = profile_of(fight, me).in_attack

    def menace(who: str) -> float:
        return turn_harm(profiles[who], mine, band_from(fight.fighters[who], me, profiles[who].weapon))

    worst = max(near, key=menace)
    later = fight.copy()
    later.to_act, later.delaying, later.resumed = (), (), None  # Its turn must not begin.
    later.fighters[worst].stance = profiles[worst].striking.stats.stance
    return later, Attack(who=worst, target=me.id, weapon=profiles[worst].weapon.name, force=True)


def unmodelled(fight: L5rFight) -> list[Message]:
    present = [one for one in fight.fighters.values() if one.status in ("fighting", "due")]
    spells = [spell for one in present for spell in one.sheet.written_spells]
    idle = [one.name for one in spells if not (one.damage or one.heal or one.modifiers or one.conditions)]
    mapped = any(one.at for one in present)
    cases = {
        "l5r": True,
        "obstacles": mapped,
        "no_positions": not mapped,
        "arrows": any(weapon.ranged for one in present for weapon in (*ready_weapons(one), *one.carried)),
        "spell_reach": bool(spells),
    }
    notes = [say(f"analysis.unmodelled.{key}") for key, holds in cases.items() if holds]
    return notes + [say("analysis.unmodelled.idle_spells", spells=list(dict.fromkeys(idle)))] * bool(idle)


def proceed_unasked(fight: L5rFight) -> bool:
    if fight.active and not fight.simple_left and not fight.fighters[fight.active].off_hand:
        end_turn(fight, fight.fighters[fight.active])
    return proceed(fight)


COACH = Coach(
    proceed=proceed_unasked,
    mark=mark,
    replies=lambda fight: (),
    for_each_target=as_lone_strikes,
    follow_up=follow_up,
    complete=complete,
    candidates=candidates,
    for_rehearsal=for_rehearsal,
    threat=threat,
    unmodelled=unmodelled,
    unused=unused,
    openers=openers,
)
