"""Whether a fighter's turn opens on its spells or on its attack."""

from escarmouche.rulesets.l5r.model.state import L5rFight, L5rFighter
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.contexts import attack_context, spell_context
from escarmouche.rulesets.l5r.rolls.numbers import casting_rank, pool_of
from escarmouche.rulesets.l5r.rolls.weapons import ready_weapons
from escarmouche.rulesets.l5r.status.slots import has_slot
from escarmouche.rulesets.l5r.turn.turns import unless_allowed


def leads_with_spells(fight: L5rFight, fighter: L5rFighter) -> bool:
    """It can cast now, throws more dice for that than for a blow, and has no weapon of its own making to use."""
    sheet = fighter.sheet
    if not sheet.known_spells or any(effect.conjured for effect in fighter.effects):
        return False
    if unless_allowed(fight, fighter, "complex", "cast", offensive=True):
        return False
    own = stats_of(fight, fighter)
    in_blood = {entry.shown for entry in sheet.spell_entries.values() if entry.spell and entry.spell.is_maho}
    castings = [
        pool_of(context).dice
        for spell in sheet.known_spells
        if (context := spell_context(own, spell, 0, 0, ()))
        and (spell.name in in_blood or (has_slot(fighter, spell.ring) and spell.mastery <= casting_rank(context)))
    ]
    blow = pool_of(attack_context(own, ready_weapons(fighter)[0])).dice
    return any(dice.rolled + dice.kept > blow.rolled + blow.kept for dice in castings)
