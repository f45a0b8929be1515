"""Techniques, abilities and effects in words, made from their data."""

from collections.abc import Sequence
from functools import reduce

from escarmouche.abilities.describing import describe, rule_clauses
from escarmouche.abilities.entries import Entry
from escarmouche.abilities.formulas import Number
from escarmouche.abilities.voice import Voice
from escarmouche.engine.cards import Tag
from escarmouche.messages import Message, say
from escarmouche.rulesets.shido.sheet import HELPS, EffectSheet, Technique
from escarmouche.rulesets.shido.state import Effect, ShidoFight, ShidoFighter
from escarmouche.rulesets.shido.techniques import cost_of, uses_left
from escarmouche.rulesets.shido.vocabulary import VOCABULARY


def technique_label(fight: ShidoFight, fighter: ShidoFighter, technique: Technique) -> Message:
    """Its name, with what it takes and the uses that are left."""
    left = uses_left(fighter.used, technique)
    key = "unnamed_technique" if not technique.name else "technique" if left is None else "limited_technique"
    return say(
        f"shido.do.{key}", name=technique.name, cost=cost_of(fight, fighter, technique), left=left, uses=technique.uses
    )


def about_technique(technique: Technique) -> Message:
    """What it does, and then its own text."""
    key = "shido.about.with_text" if technique.text else "shido.about.sentence"
    return say(
        key, reach=_reach(technique), clauses=technique_clauses(technique) or _bare(technique), text=technique.text
    )


def about_ability(entry: Entry) -> Message:
    return _sentences(describe(entry, VOCABULARY))


def _sentences(sentences: Sequence[Message]) -> Message:
    return reduce(lambda first, second: say("describe.join.space", first=first, second=second), sentences)


def _about_rules(effect: Effect) -> Message:
    known = {
        name: Number(value) for name, value in (*effect.values, ("stacks", effect.stacks)) if isinstance(value, int)
    }
    voice = Voice(VOCABULARY.section, effect.ability, known=known)
    return _sentences([voice.say("sentence", text=clause) for clause in rule_clauses(voice, effect.rules)])


def _reach(technique: Technique) -> Message:
    if (technique.count or 1) > 1:
        return say(f"shido.about.some_{technique.targets}", count=technique.count)
    one = {"foes": "foe", "allies": "ally"}.get(technique.targets) if technique.count else None
    return say(f"shido.about.{one or technique.targets}")


def _bare(technique: Technique) -> Message:
    return say("shido.about.for_the_gm" if technique.targets in HELPS else "shido.about.usual_damage")


def technique_clauses(technique: Technique) -> list[Message]:
    """All but its cost, its targets and its text."""
    attacks, effect = technique.targets not in HELPS, technique.effect
    clauses = [
        technique.bonus and say("shido.about.bonus", bonus=technique.bonus),
        attacks and technique.no_dodge and say("shido.about.no_dodge"),
        attacks and not technique.damage and say("shido.about.no_damage"),
        technique.heal == "roll" and say("shido.about.rolled_heal"),
        isinstance(technique.heal, int) and say("shido.about.heal", amount=technique.heal),
        effect and say("shido.about.effect", rounds=effect.rounds, clauses=effect_clauses(effect)),
    ]
    if technique.uses:
        clauses += [not any(clauses) and _bare(technique), say("shido.about.uses", uses=technique.uses)]
    return [clause for clause in clauses if isinstance(clause, Message)]


def effect_clauses(effect: Effect | EffectSheet) -> list[Message]:
    clauses = [
        *(say("shido.about.trait", trait=trait, bonus=bonus) for trait, bonus in dict(effect.bonus).items() if bonus),
        effect.no_dodge and say("shido.about.cannot_dodge"),
        effect.loses_actions and say("shido.about.loses_actions"),
        effect.damage and say("shido.about.burns", amount=effect.damage),
        effect.heal and say("shido.about.mends", amount=effect.heal),
        effect.absorbs and say("shido.about.absorbs", amount=effect.absorbs),
    ]
    return [clause for clause in clauses if isinstance(clause, Message)] or [say("shido.about.for_the_gm")]


def effect_name(effect: Effect) -> Message:
    return say("shido.tag.shoved") if effect.shove else say("common.verbatim", text=effect.name)


def effect_tag(effect: Effect) -> Tag:
    lead = sum(bonus for _, bonus in effect.bonus) + effect.heal + effect.absorbs - effect.damage - effect.no_dodge
    return Tag(
        effect_name(effect),
        say(f"shido.lasts.{effect.lasts}") if effect.lasts else effect.tag_for_board().ends,
        tone="hindered" if effect.loses_actions or lead < 0 else "guarded" if lead else "plain",
        about=_about_rules(effect) if effect.rules else say("shido.about.tag", clauses=effect_clauses(effect)),
    )
