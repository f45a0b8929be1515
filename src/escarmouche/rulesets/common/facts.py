"""Whose secrets the facts of both games hold. Keep a key once it is released: stored fights name it."""

from escarmouche.engine.secrecy import GM_ONLY, NUMBERS, PUBLIC, SEEN, UNTOLD, Secrecy, Secret, Veil, declared

_EFFECT = Secrecy({"name": NUMBERS, "rounds": NUMBERS}, event=NUMBERS)
_GM_ROLL = Secrecy({"text": PUBLIC}, roll=PUBLIC)

FACTS = declared(
    "common.fact",
    # The fight.
    round=Secrecy({"round": PUBLIC}),
    won=Secrecy({"side": Secret("side")}),
    no_winner=SEEN,
    finished=SEEN,
    reopened=SEEN,
    chain_stopped=Secrecy({"limit": PUBLIC}),
    # Coming and going.
    fighting=SEEN,
    out=SEEN,
    dead=SEEN,
    yielded=SEEN,
    fled=SEEN,
    removed=SEEN,
    arrives=SEEN,
    revealed=SEEN,
    # Effects.
    effect=_EFFECT,
    lasting_effect=_EFFECT,
    effect_ends=_EFFECT,
    no_effect=Secrecy({"name": PUBLIC}),
    no_effect_of_secret=Secrecy({"name": NUMBERS}, event=NUMBERS),
    no_secret_effect=Secrecy({"name": NUMBERS}, event=Secret("numbers", ("who", "target"))),
    # The GM.
    reordered=Secrecy(event=Secret("targets")),
    overruled=Secrecy({"code": GM_ONLY}, instead=Veil("overruled")),
    forced=Secrecy({"code": GM_ONLY}, instead=Veil("forced")),
    free_roll=_GM_ROLL,
    named_roll=_GM_ROLL,
    secret_roll=UNTOLD,
    added=UNTOLD,
    set=UNTOLD,
    set_status=UNTOLD,
    set_show=UNTOLD,
    set_tactics=UNTOLD,
    set_foes=UNTOLD,
    edited=UNTOLD,
    undone=UNTOLD,
    script_stopped=UNTOLD,
)
