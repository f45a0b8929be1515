"""A fighter's effects as tags: what each does to it, and when it ends."""

from collections.abc import Iterator, Sequence

from escarmouche.abilities.describing import endings, rules_description
from escarmouche.engine.cards import Tag
from escarmouche.messages import AnyOf, Message, say
from escarmouche.rulesets.l5r.model.powers import Owned, compendium, owned
from escarmouche.rulesets.l5r.model.state import Effect, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.powers.wording import about
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY


def effect_tags(fight: L5rFight, bearer: L5rFighter, effects: Sequence[Effect]) -> Iterator[Tag]:
    """The effects that one ability lays together, such as a weapon and the skill to wield it, are one tag."""
    together: dict[object, list[Effect]] = {}
    for place, effect in enumerate(effects):
        together.setdefault((effect.ability, effect.against) if effect.cause else place, []).append(effect)
    for first, *twins in together.values():
        yield _tag(fight, bearer, first, twins) if first.cause else first.tag_for_board()


def _tag(fight: L5rFight, bearer: L5rFighter, effect: Effect, twins: Sequence[Effect]) -> Tag:
    assert effect.cause
    label = say("powers.named", ability=effect.name)
    if effect.stacks > 1:
        label = say("l5r.tag.stacked", effect=label, stacks=effect.stacks)
    if effect.against and not (other := fight.fighters[effect.against]).unseen:
        label = say("l5r.tag.against", effect=label, who=other.name)
    hostile = fight.fighters[effect.cause.who].side != bearer.side
    ends = say("l5r.ends.either", ends=AnyOf(_ends(fight, bearer, effect)))
    return Tag(label, ends, tone="hindered" if hostile else "guarded", about=_about(bearer, (effect, *twins)))


def _about(bearer: L5rFighter, effects: Sequence[Effect]) -> Message | None:
    """What the bearer is under, and no more: the rest of a foe's ability is its secret."""
    cause = effects[0].cause
    assert cause
    if cause.grants:
        return about(Owned(cause.grants, dict(cause.values)))
    values = {name: one for effect in effects if effect.cause for name, one in effect.cause.values}
    rules = [rule for effect in effects for rule in effect.rules]
    if rules:
        return rules_description(cause.ability, rules, VOCABULARY, {**values, "stacks": effects[0].stacks})
    if own := bearer.sheet.powers.get(cause.ability):
        return about(own)
    stock = compendium().get(cause.ability)
    return about(owned(stock)) if stock and stock.spell and cause.name == stock.key else None


def _ends(fight: L5rFight, bearer: L5rFighter, effect: Effect) -> list[Message]:
    assert effect.cause
    ends = [] if effect.rounds is None else [say("common.ends.rounds", rounds=effect.rounds)]
    if effect.lasts == "next_turn":
        is_last = effect.turns == 1 and fight.active == bearer.id
        ends.append(say("l5r.ends.turn") if is_last else say("l5r.ends.own_turns", turns=effect.turns))
    elif effect.lasts == "until_next_turn":
        source = fight.fighters[effect.cause.who]
        if source is bearer:
            ends.append(say("l5r.ends.next_turn"))
        else:
            ends.append(say("l5r.ends.next_round") if source.unseen else say("l5r.ends.turn_of", who=source.name))
    elif effect.lasts:
        ends.append(say(f"l5r.ends.{effect.lasts}"))
    if escape := effect.escape:
        ends.append(say(f"l5r.ends.by_{escape.by}", trait=escape.trait, tn=escape.tn))
    if moments := endings(effect.ability, effect.rules, VOCABULARY):
        ends.append(say("l5r.ends.by_rule", when=moments))
    return ends or [say("l5r.ends.fight")]
