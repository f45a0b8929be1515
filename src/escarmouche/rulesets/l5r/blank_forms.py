"""What has to be written out: an improvised spell, an effect, and the GM's corrections."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.engine.commands import BlankForm
from escarmouche.engine.fields import Choice, Field, fighter_field, term_field
from escarmouche.messages import say
from escarmouche.rulesets.common.blank_forms import correction, points
from escarmouche.rulesets.l5r.model.sheet import LAYABLE, NUMBER_TARGETS, POOL_TARGETS, STANCES
from escarmouche.rulesets.l5r.model.state import L5rFighter

_RINGS = ("air", "earth", "fire", "water", "void")


def effect_fields() -> tuple[Field, Field]:
    targets = (
        Choice(to, say(f"l5r.modifier.{to}"), takes_dice=to in POOL_TARGETS) for to in (*POOL_TARGETS, *NUMBER_TARGETS)
    )
    conditions = term_field("conditions", "l5r.condition", LAYABLE, label=say("l5r.arg.add"))
    return Field("modifiers", "modifiers", tuple(targets)), replace(conditions, kind="many")


def group_field(fighters: Sequence[L5rFighter]) -> tuple[Field, list[str]]:
    """Whom a GM's command is for, and those to start from: the players' side, or else the first listed."""
    side = next((one for one in fighters if one.sheet.player), fighters[0]).side
    field = replace(fighter_field("fighters", fighters, many=True), label=say("l5r.form.who"), required=True)
    return field, [one.id for one in fighters if one.sheet.player or one.side == side]


def improvised_spell(caster: L5rFighter, known: Sequence[L5rFighter]) -> BlankForm:
    present = [one for one in known if one.status in ("fighting", "out")]
    foes = (one for one in present if one.side != caster.side and one.status == "fighting")
    modifiers, conditions = effect_fields()
    example = say("l5r.form.amount")
    fields = (
        Field(
            "spell.name",
            "text",
            label=say("l5r.arg.spell"),
            example=say("l5r.form.improvised"),
            size="wide",
            required=True,
        ),
        term_field("spell.ring", "l5r.ring", _RINGS),
        Field("spell.mastery", "number", least=1),
        Field("spell.damage", "amount", example=example, suggests="foe"),
        Field("spell.heal", "amount", example=example, suggests="self"),
        replace(fighter_field("target", present), chips=False),
        Field("spell.rounds", "number", label=say("common.key.rounds"), least=1),
        replace(modifiers, name="spell.modifiers", size="small", suggests="self"),
        replace(conditions, name="spell.conditions"),
    )
    command = {
        "who": caster.id,
        "do": "cast",
        "target": next(foes, caster).id,
        "spell": {"ring": _RINGS[0], "mastery": 1},
    }
    return BlankForm(command, say("l5r.do.improvise"), fields, say("l5r.verb.cast"), "rare", has_odds=True)


def corrections(fighter: L5rFighter) -> Iterator[BlankForm]:
    yield correction(fighter, points("wounds", "l5r.key.wounds"), fighter.wounds)
    if fighter.sheet.full_void_points or fighter.void_points:
        yield correction(fighter, points("void_points", "l5r.key.void_points"), fighter.void_points)
    yield correction(fighter, Field("score", "number", label=say("l5r.key.initiative"), required=True), fighter.score)
    yield correction(fighter, term_field("stance", "l5r.stance", STANCES, label=say("l5r.key.stance")), fighter.stance)
