"""Whose secrets Shīdo's facts hold. Keep a key once it is released: stored fights name it."""

from escarmouche.engine.secrecy import NUMBERS, PUBLIC, SEEN, SHEET, Secrecy, Secret, Veil, declared

_BOTH = Secret("numbers", ("who", "partner"))
_BLOW = Secret("numbers", ("who", "source"))
_TECHNIQUE = {"name": PUBLIC, "cost": NUMBERS, "left": NUMBERS}
_HEALTH = {"amount": NUMBERS, "health": NUMBERS}

FACTS = declared(
    "shido.fact",
    # The opening.
    tiebreak=Secrecy(roll=NUMBERS),
    default_health=Secrecy({"health": SHEET}),
    default_reserve=Secrecy({"reserve": SHEET}),
    # Attacks. A combo's roll holds the numbers of both partners, and a tie gives each side's total to the other.
    describes=Secrecy({"text": PUBLIC}),
    attacks=SEEN,
    combo=Secrecy({"bonus": NUMBERS}, instead=Veil("combo_veiled")),
    combo_attacks=SEEN,
    technique=Secrecy(_TECHNIQUE, instead=Veil("technique_veiled", ("name",))),
    uncosted=Secrecy(_TECHNIQUE, instead=Veil("uncosted_veiled", ("name",))),
    unnamed_technique=Secrecy(_TECHNIQUE, instead=Veil("unnamed_technique_veiled")),
    attack_roll=Secrecy(roll=_BOTH),
    critical_roll=Secrecy(roll=_BOTH, instead=Veil("critical_roll_veiled")),
    fumbled_roll=Secrecy(roll=_BOTH, instead=Veil("fumbled_roll_veiled")),
    defence_roll=Secrecy({"reaction": PUBLIC}, roll=NUMBERS, instead=Veil("defence_roll_veiled", ("reaction",))),
    tie_to_defender=Secrecy({"total": _BOTH}),
    tie_to_attacker=Secrecy({"total": _BOTH}),
    attacks_several=Secrecy(event=Secret("targets")),
    passes_against=SEEN,
    fails_against=SEEN,
    passes=SEEN,
    fails=SEEN,
    strikes_back=SEEN,
    # Health.
    hurt=Secrecy(_HEALTH, breakdown=_BLOW, instead=Veil("hurt_veiled")),
    absorbed=Secrecy(_HEALTH, breakdown=_BLOW, instead=Veil("absorbed")),
    healed=Secrecy(_HEALTH, instead=Veil("healed_veiled")),
    healed_veiled=SEEN,
    # Techniques and effects. An effect that comes with a blow is seen to land; all else about one is its bearer's.
    uses_left=Secrecy({"name": NUMBERS, "left": NUMBERS}, event=NUMBERS),
    technique_text=Secrecy({"name": NUMBERS, "text": NUMBERS}, event=NUMBERS),
    helps=Secrecy(event=Secret("targets")),
    heal_roll=Secrecy(roll=NUMBERS),
    suffers=Secrecy({"name": PUBLIC, "rounds": NUMBERS}, instead=Veil("suffers_veiled", ("name",))),
    effect_hurts=Secrecy({**_HEALTH, "name": NUMBERS}, breakdown=NUMBERS, instead=Veil("hurt_veiled")),
    effect_heals=Secrecy({**_HEALTH, "name": NUMBERS}, instead=Veil("healed_veiled")),
    shielded=Secrecy({"name": NUMBERS, "amount": NUMBERS, "left": NUMBERS}, event=NUMBERS),
    loses_action=SEEN,
    # A GM's own abilities. Using one is seen, as a technique is.
    ability=Secrecy({"name": PUBLIC}),
    under=Secrecy({"name": NUMBERS}, event=NUMBERS),
    sets_off=Secrecy({"name": NUMBERS}, event=NUMBERS),
    reserve_changes=Secrecy({"amount": NUMBERS, "left": NUMBERS}, event=NUMBERS),
    # Manoeuvres and preparation.
    tries_shove=SEEN,
    tries_disarm=SEEN,
    tries_throw=SEEN,
    shoved=SEEN,
    shove_ends=SEEN,
    disarmed=Secrecy({"name": PUBLIC}),
    thrown=SEEN,
    prepares=Secrecy({"bonus": NUMBERS}, instead=Veil("prepares_veiled")),
    prepares_for=Secrecy({"bonus": Secret("numbers", ("target",))}, instead=Veil("prepares_for_veiled")),
    # Other actions.
    acts=Secrecy({"text": PUBLIC, "kind": PUBLIC}),
    check_succeeds=Secrecy(roll=NUMBERS, instead=Veil("check_succeeds_veiled")),
    check_fails=Secrecy(roll=NUMBERS, instead=Veil("check_fails_veiled")),
    opposed_roll=Secrecy(roll=NUMBERS),
    prevails=SEEN,
    equip=Secrecy({"name": PUBLIC}),
    unequip=Secrecy({"name": PUBLIC}),
    passes_turn=SEEN,
)
