"""Whose secrets L5R's facts hold. Keep a key once it is released: stored fights name it."""

from escarmouche.engine.secrecy import HEALTH, NUMBERS, PUBLIC, SEEN, SHEET, UNTOLD, Secrecy, Secret, Veil, declared

_BOTH = Secret("numbers", ("who", "partner"))
_BLOW = Secret("numbers", ("who", "source"))
_WOUNDS = {"amount": NUMBERS, "total": NUMBERS}
_CALLED = Secret("targets")
_ROLL = Secrecy(roll=NUMBERS)
_CONDITION = Secrecy({"condition": PUBLIC})
_WEAPON = Secrecy({"weapon": PUBLIC})
_SPELL = Secrecy({"spell": PUBLIC})
_ABILITY = Secrecy(dict.fromkeys(("ability", "name", "price", "amount"), NUMBERS), roll=NUMBERS, event=NUMBERS)
_VOID_WORTH = Secrecy({"worth": NUMBERS}, instead=Veil("void_veiled"))

FACTS = declared(
    "l5r.fact",
    # Turns and stances.
    initiative=_ROLL,
    shared_initiative=_ROLL,
    stance=Secrecy({"stance": PUBLIC}),
    stance_gives_way=Secrecy({"stance": PUBLIC, "condition": PUBLIC}),
    centered=SEEN,
    evasion=_ROLL,
    delays=SEEN,
    resumes=SEEN,
    # Attacks and wounds.
    hits=Secrecy(roll=NUMBERS, instead=Veil("hits_veiled")),
    misses=Secrecy(roll=NUMBERS, instead=Veil("misses_veiled")),
    feint=Secrecy(
        {"bonus": NUMBERS, "total": NUMBERS, "rank": NUMBERS, "over": _BOTH}, instead=Veil("feint_veiled", ("bonus",))
    ),
    damage=_ROLL,
    pulled_damage=_ROLL,
    healing=_ROLL,
    wounded=Secrecy(_WOUNDS, breakdown=_BLOW, instead=Veil("wounded_veiled")),
    unhurt=Secrecy(_WOUNDS, breakdown=_BLOW, instead=Veil("unhurt")),
    healed=Secrecy(_WOUNDS, instead=Veil("healed_veiled")),
    healed_veiled=SEEN,
    level=Secrecy({"level": HEALTH}),
    # Contests.
    contest=_ROLL,
    contest_tied=SEEN,
    holds_firm=SEEN,
    no_strength=Secrecy({"strength": SHEET}),
    disarmed=_WEAPON,
    thrown_far=_WEAPON,
    broken=_WEAPON,
    # The duel. A lead tells of both totals.
    duel_opens=Secrecy({"to": PUBLIC}),
    assesses=Secrecy(roll=NUMBERS, instead=Veil("assesses_veiled")),
    misjudges=Secrecy(roll=NUMBERS, instead=Veil("misjudges_veiled")),
    may_learn=UNTOLD,
    duel_edge=Secrecy(event=NUMBERS),
    concedes=SEEN,
    focuses=Secrecy(roll=NUMBERS, instead=Veil("focuses_veiled")),
    strikes_first=Secrecy({"lead": Secret("numbers", ("who", "target"))}, instead=Veil("strikes_first_veiled")),
    duel_raises=Secrecy({"raises": NUMBERS}, event=NUMBERS),
    strike_together=SEEN,
    duel_draws=_WEAPON,
    cannot_strike=SEEN,
    duel_won=SEEN,
    duel_undecided=SEEN,
    # Conditions.
    condition=_CONDITION,
    condition_ends=_CONDITION,
    stands=_CONDITION,
    mounts=_CONDITION,
    dismounts=_CONDITION,
    recovers=Secrecy({"condition": PUBLIC}, roll=NUMBERS),
    lingers=Secrecy({"condition": PUBLIC}, roll=NUMBERS, instead=Veil("lingers_veiled", ("condition",))),
    # Checks, Fear and rest.
    calls_check=Secrecy({"trait": PUBLIC, "tn": PUBLIC}, event=_CALLED),
    calls_skill=Secrecy({"trait": PUBLIC, "skill": PUBLIC, "tn": PUBLIC}, event=_CALLED),
    calls_opposed_check=Secrecy({"trait": PUBLIC}, event=_CALLED),
    calls_opposed_skill=Secrecy({"trait": PUBLIC, "skill": PUBLIC}, event=_CALLED),
    calls_fear=Secrecy({"fear": PUBLIC}, event=_CALLED),
    fearsome=Secrecy({"fear": NUMBERS}, instead=Veil("fearsome_veiled")),
    passes_fear=Secrecy(roll=NUMBERS, instead=Veil("passes_check_veiled")),
    fails_fear=Secrecy(roll=NUMBERS, instead=Veil("fails_check_veiled")),
    fearless=Secrecy(event=NUMBERS),
    afraid=Secrecy({"dice": NUMBERS}, event=NUMBERS),
    calms_down=Secrecy({"dice": NUMBERS}, event=NUMBERS),
    panics=SEEN,
    rests=Secrecy({"nights": PUBLIC}),
    mends=Secrecy(dict.fromkeys(("stamina", "rank", "amount"), SHEET), event=SHEET),
    # Grapples.
    lunges=SEEN,
    seizes=SEEN,
    struggles=_ROLL,
    takes_control=SEEN,
    keeps_control=SEEN,
    grapple_hit=SEEN,
    grapple_throw=SEEN,
    grapple_break=SEEN,
    # Void.
    void_wounds=SEEN,
    void_act=SEEN,
    void_armor_tn=SEEN,
    void_initiative=SEEN,
    void_armor_tn_worth=_VOID_WORTH,
    void_initiative_worth=_VOID_WORTH,
    void_veiled=SEEN,
    void_swap=SEEN,
    # Other actions. What a draw costs shows a mastery.
    moves=Secrecy({"metres": NUMBERS, "cost": NUMBERS}, instead=Veil("moves_veiled")),
    guards=SEEN,
    draws=Secrecy({"weapon": PUBLIC, "cost": NUMBERS}, instead=Veil("draws_veiled", ("weapon",))),
    drops=_WEAPON,
    picks_up=Secrecy({"weapon": PUBLIC, "cost": PUBLIC}),
    acts=Secrecy({"text": PUBLIC, "cost": PUBLIC}),
    skill_succeeds=Secrecy({"skill": PUBLIC}, roll=NUMBERS, instead=Veil("skill_succeeds_veiled", ("skill",))),
    skill_fails=Secrecy({"skill": PUBLIC}, roll=NUMBERS, instead=Veil("skill_fails_veiled", ("skill",))),
    # Spells. One that fails was never seen.
    casts=Secrecy({"spell": PUBLIC}, roll=NUMBERS, instead=Veil("casts_veiled", ("spell",))),
    miscasts=Secrecy({"spell": NUMBERS}, roll=NUMBERS, instead=Veil("miscasts_veiled")),
    keeps_casting=Secrecy({"spell": PUBLIC, "actions": NUMBERS}, instead=Veil("keeps_casting_veiled")),
    spell_lands=_SPELL,
    casting_dropped=_SPELL,
    concentrates=Secrecy(roll=NUMBERS, instead=Veil("concentrates_veiled")),
    distracted=Secrecy(roll=NUMBERS, instead=Veil("distracted_veiled")),
    sustains=_SPELL,
    lets_go=Secrecy(roll=NUMBERS, instead=Veil("distracted_veiled")),
    foiled=Secrecy({"spell": NUMBERS}, instead=Veil("miscasts_veiled")),
    spills_blood=SEEN,
    left_to_gm=Secrecy({"spell": SHEET, "reminder": SHEET}, event=SHEET),
    # Abilities. A foe's are as secret as its numbers.
    uses=_ABILITY,
    uses_for=_ABILITY,
    sets_off=_ABILITY,
    activates=_ABILITY,
    fails_to_activate=_ABILITY,
    under=_ABILITY,
    shakes_off=_ABILITY,
    still_under=_ABILITY,
    void_changes=Secrecy(
        {"ability": _BLOW, "amount": NUMBERS}, event=NUMBERS, instead=Veil("void_changes_veiled", ("amount",))
    ),
    ability_roll=_ROLL,
    first_roll=_ROLL,
    second_roll=_ROLL,
    opposes=_ROLL,
    passes_check=Secrecy(roll=NUMBERS, instead=Veil("passes_check_veiled")),
    fails_check=Secrecy(roll=NUMBERS, instead=Veil("fails_check_veiled")),
    plain_hit=Secrecy(event=NUMBERS),
    thrown=_WEAPON,
    steps_in=SEEN,
    pushed=Secrecy({"metres": PUBLIC}),
    pulled=Secrecy({"metres": PUBLIC}),
    # The GM.
    idle_terrain_penalty=UNTOLD,
    set_stance=UNTOLD,
    set_armor=UNTOLD,
    set_arrows=UNTOLD,
    set_terrain=UNTOLD,
    set_ring=UNTOLD,
    set_cost=UNTOLD,
    set_school=UNTOLD,
    set_weapon=UNTOLD,
    set_initiative=UNTOLD,
)

TARGET_TN_PARTS = frozenset(("l5r.part.armor_tn", "l5r.arg.tn_bonus", "l5r.part.duel_rank"))
"""The parts of an attack's TN that are its target's secret, beside those marked `theirs`."""
