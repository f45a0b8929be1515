"""The attacks that a fighter is offered: the usual one, each technique that strikes several, and the manoeuvres."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.fields import Choice, Field, fighter_field, target_field
from escarmouche.messages import say
from escarmouche.rulesets.shido.blows import MANOEUVRES
from escarmouche.rulesets.shido.descriptions import about_technique, technique_label
from escarmouche.rulesets.shido.leading import leading_cure, leading_technique
from escarmouche.rulesets.shido.powers.terms import tick_fields
from escarmouche.rulesets.shido.sheet import HELPS
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import UNNAMED

RULED_FIELDS = (Field("bonus", "number", rare=True), Field("no_dodge", "flag", rare=True))


def attack_offers(
    fight: ShidoFight, blank: Command, partner: ShidoFighter | None, known: Sequence[ShidoFighter]
) -> Iterator[Offer]:
    """`blank` is the fighter's attack, with nothing filled in. `partner` is the other half of a combo that is due."""
    fighter = fight.fighters[blank.who]
    others = [one for one in known if one.status == "fighting" and one is not fighter]
    foes = [one for one in others if one.side != fighter.side]
    if not foes:
        return
    target = target_field(foes, [one for one in others if one.side == fighter.side])
    ticks = tick_fields(fight, fighter, "attack")
    stunt = Field("text", "text", size="wide", example=say("shido.form.stunt"))
    joint = [_technique_field(fight, "partner_technique", partner, combo=True)] if partner and partner in known else []
    in_sight = [foe for foe in foes if not foe.sheet.hidden] or foes
    leading = leading_technique(fight, fighter, several=partner is None and len(in_sight) > 1)
    sweeps = leading is not None and leading.most_targets > 1
    heals = leading_cure(fight, fighter, known) is not None
    usual = (leading.name or True) if leading and not sweeps else False
    yield Offer(
        replace(blank, target=foes[0].id, technique=usual),
        say("shido.do.attack"),
        (
            target,
            # Companions of another kind may not have the technique that it opens on.
            replace(
                _technique_field(fight, "technique", fighter, combo=partner is not None), own=bool(usual), alike=True
            ),
            *joint,
            *ticks,
            stunt,
            *RULED_FIELDS,
        ),
        "shido.rule.attacking",
        place="usual" if sweeps or heals else "main",
        form_label=say("shido.form.attack"),
        aimed_label="common.form.attack_on",
        queueable=True,
        shared="after_row",
    )
    for technique in fighter.sheet.techniques:
        if technique.targets == "foes" and technique.most_targets > 1 and partner is None:
            targets = tuple(foe.id for foe in in_sight[: technique.most_targets])
            leads = technique is leading and not heals
            yield Offer(
                replace(blank, target=targets, technique=technique.name),
                technique_label(fight, fighter, technique),
                (fighter_field("target", foes, many=True), *ticks, replace(stunt, rare=True), *RULED_FIELDS),
                place="main" if leads else "usual",
                menu=None if leads else say("shido.key.techniques"),
                about=about_technique(technique),
                queueable=True,
            )
    for manoeuvre in MANOEUVRES:
        yield Offer(
            replace(blank, target=foes[0].id, **{manoeuvre: True}),
            say(f"shido.arg.{manoeuvre}"),
            (target, *ticks, replace(stunt, rare=True), *RULED_FIELDS),
            f"shido.rule.{manoeuvre}",
            menu=say("shido.form.manoeuvres"),
        )


def _technique_field(fight: ShidoFight, name: str, fighter: ShidoFighter, *, combo: bool) -> Field:
    """In a combo, even those that could reach several have one target."""
    attacks = [one for one in fighter.sheet.techniques if one.targets not in HELPS and (combo or one.most_targets == 1)]
    choices = [
        Choice(
            one.name or True,
            technique_label(fight, fighter, one),
            about=about_technique(one) if one.name else None,
        )
        for one in (*attacks, UNNAMED)
    ]
    return Field(name, "choice", (Choice(False, say("shido.do.physical")), *choices), chips=True)
