"""Raises (D6, D7)."""

from typing import Annotated

from msgspec import Meta

from escarmouche.engine.modifiers import Modifier
from escarmouche.messages import Message, say
from escarmouche.rulesets.l5r.form import Form

RAISE = 5
MOST_RAISES = 10
Raises = Annotated[int, Meta(ge=0, le=100)]


def raise_part(key: str, rule: str, raises: int) -> Modifier:
    return Modifier(key, rule, RAISE * raises)


def raise_refusal(form: Form, declared: int, *, free: int = 0, skilled: bool = True) -> Message | None:
    if declared and not skilled:
        return say("l5r.refusal.unskilled_raise")
    by_void = form.setting.options.raise_cap == "void"
    cap = form.sheet.ranks["void"] if by_void else MOST_RAISES
    if declared - free > cap:
        return say(
            "l5r.refusal.void_raise_cap" if by_void else "l5r.refusal.raise_cap", raises=declared - free, cap=cap
        )
    return None
