"""The words of Shīdo's rules and abilities. docs/shido.md describes them."""

from escarmouche.abilities.entries import split_tick
from escarmouche.abilities.vocabulary import OutcomeKind, Term, Vocabulary
from escarmouche.engine.names import fold
from escarmouche.rulesets.shido.sheet import SUGGESTED_BONUS, TRAITS
from escarmouche.rulesets.shido.stats import Situation, Stats, trait_of

REACTIONS = ("dodge", "counter", "endure", "technique", "none")
ROLLS = ("attack", "defense", "check", "healing")
VITAL_TERMS = {key: key for key in ("health", "reserve", "round", "name")} | {"effect": "effects", "known_as": "id"}
"""Those that read the `Vitals`, each with the field that it reads."""
_LASTING = ("rounds", "lasts")


def _trait(name: str) -> Term:
    """A rule that changes a characteristic reads the sheet's, or two could each depend on the other."""

    def read(stats: Stats, situation: Situation) -> int:
        return stats.character.traits.get(name, 0) if situation.bare else trait_of(stats, name).total

    return Term(read)


def _equipment(stats: Stats, situation: Situation) -> list[str]:
    items = (stats.character.equipment[index] for index in stats.worn)
    return [word for item in items for word in (item.type, item.place or item.type, fold(item.name))]


def known_as(who: str) -> str:
    """A fighter's id, as a word."""
    return f"id_{who.encode().hex()}"


VOCABULARY = Vocabulary(
    terms={
        **{trait: _trait(trait) for trait in TRAITS},
        "health": Term(lambda stats, _: stats.vitals.health),
        "max_health": Term(lambda stats, _: stats.character.full_health),
        "reserve": Term(lambda stats, _: stats.vitals.reserve),
        "max_reserve": Term(lambda stats, _: stats.character.full_reserve),
        "round": Term(lambda stats, _: stats.vitals.round),
        "roll": Term(lambda _, now: (now.roll,), ROLLS),
        "trait": Term(lambda _, now: (now.trait,), TRAITS),
        "attack": Term(lambda _, now: now.attack, ("physical", "technique", "combo", "shove", "disarm", "throw")),
        "reaction": Term(lambda _, now: (now.reaction,), REACTIONS),
        "self": Term(lambda _, now: (now.other,), ("ally", "foe")),  # As in `other is foe`.
        "technique": Term(lambda _, now: (now.technique, "technique") * bool(now.technique), ("technique",), open=True),
        "equipment": Term(_equipment, ("armor", *SUGGESTED_BONUS), open=True),
        "effect": Term(lambda stats, _: stats.vitals.effects, ("shoved",), open=True),
        "ticked": Term(lambda stats, _: [split_tick(tick)[0] for tick in stats.ticks], (), open=True),
        "name": Term(lambda stats, _: (stats.vitals.name,), (), open=True),
        "known_as": Term(lambda stats, _: (known_as(stats.vitals.id),), (), open=True),
    },
    stats=dict.fromkeys((*TRAITS, *ROLLS, "roll", "damage", "damage_taken", "cost", "bonus_actions"), "number"),
    actions=(*REACTIONS[:-1], "attack", "action"),
    ignorable=("equipment", "effects", "shoved"),
    outcomes={
        "wound": OutcomeKind(("amount",), ("then",)),
        "heal": OutcomeKind(("amount",), ("then",)),
        "reserve": OutcomeKind(("amount",), ("then",)),
        "soak": OutcomeKind(("amount",), _LASTING),
        "effect": OutcomeKind((), ("rules", "value", "stacks", "against", *_LASTING)),
        "end": OutcomeKind(),
        "lay": OutcomeKind(("what",), (), ("shoved", "disarmed", "thrown")),
    },
    events=(
        *("attacks", "attacked", "hit", "is_hit", "fails", "after_attacked"),
        *("wounds", "wounded", "takes_out", "healed", "turn_begins", "round_ends"),
    ),
    values=("targets",),
    section="shido_words",
    ticked=("attack", "react"),
    unplayed=(
        *("range", "radius", "area", "within", "slot", "round_start", "skill", "trait", "tn", "counts", "takes"),
        "active",
        *("who=grappler", "lasts=held", "per=day"),
    ),
)
