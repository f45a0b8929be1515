"""What an attack and its wounds mean for the abilities of those concerned."""

from collections.abc import Sequence

from escarmouche.engine.facts import Roll
from escarmouche.engine.modifiers import Tally
from escarmouche.rulesets.l5r.combat.holding import in_hand, let_go
from escarmouche.rulesets.l5r.model.equipment import Weapon
from escarmouche.rulesets.l5r.model.state import Blow, L5rFight, L5rFighter, Note
from escarmouche.rulesets.l5r.rolls.abilities import has_own_rules
from escarmouche.rulesets.l5r.rolls.events import announce
from escarmouche.rulesets.l5r.rolls.raises import declared_in
from escarmouche.rulesets.l5r.status.effects import end_all
from escarmouche.rulesets.l5r.status.wounds import wound, wound_track

LANCE_BREAKS_ABOVE = 30


def land(fight: L5rFight, target: L5rFighter, wounds: Tally, source: str, blow: Blow | None) -> None:
    was = target.status
    amount = wound(fight, target, wounds, source, blow)
    if not amount or blow is None or not blow.attack:
        return
    attacker, weapon = fight.fighters[source], blow.weapon
    if weapon.kind == "lance" and amount > LANCE_BREAKS_ABOVE and (lance := in_hand(attacker, weapon)):
        let_go(fight, attacker, lance, off_hand="off_hand" in weapon.style)
        fight.ground = fight.ground[:-1]
        fight.tell("l5r.fact.broken", source, weapon=lance.name)
    if blow.ticks or has_own_rules(attacker):
        ticks = blow.ticks
        if was == "fighting" and target.status in ("out", "dead"):
            announce(fight, "takes_out", attacker, target.id, amount, ticks=ticks, weapon=weapon)
        if was != "dead" and target.status == "dead":
            excess = target.wounds - wound_track(fight, target)[-1].up_to - 1
            announce(fight, "kills", attacker, target.id, excess, ticks=ticks, weapon=weapon)
        announce(fight, "wounds", attacker, target.id, amount, ticks=ticks, weapon=weapon)


def announce_hit(fight: L5rFight, attacker: L5rFighter, target: L5rFighter, damage: int, blow: Blow) -> None:
    announce(fight, "is_hit", target, attacker.id, damage, weapon=blow.weapon)
    announce(fight, "hit", attacker, target.id, damage, ticks=blow.ticks, weapon=blow.weapon)


def warn_guards(fight: L5rFight, attacker: L5rFighter, targets: Sequence[str], weapon: Weapon | None = None) -> None:
    for who, ward in fight.guards:
        if ward in targets and who not in targets and fight.fighters[who].side != attacker.side:
            announce(fight, "ward_targeted", fight.fighters[who], attacker.id, weapon=weapon)


def remember_attack(fight: L5rFight, attacker: L5rFighter, target: L5rFighter, weapon: Weapon, roll: Roll) -> None:
    """Its roll has been made. Only those with abilities keep notes."""
    if attacker.sheet.powers:
        if not weapon.ranged:
            _note(attacker, Note("engaged", target.id))
        attacker.notes += (Note("attacked", target.id),)
    if target.sheet.powers:
        _note(target, Note("attacker", attacker.id))
        if roll.request.tn and declared_in(roll.request.tn):
            _note(target, Note("provoker", attacker.id))
    for who, ward in fight.guards:
        if ward == target.id and fight.fighters[who].sheet.powers:
            _note(fight.fighters[who], Note("ward_attacker", attacker.id))
    if fight.lasting:
        end_all(fight, "attack")


def _note(fighter: L5rFighter, note: Note) -> None:
    if note not in fighter.notes:
        fighter.notes += (note,)
