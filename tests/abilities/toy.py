"""A game of a few words, since the package knows none."""

from typing import NamedTuple

import msgspec

from escarmouche.abilities.language import Rule
from escarmouche.abilities.rulebook import Label, Rulebook, ability
from escarmouche.abilities.vocabulary import OutcomeKind, Term, Vocabulary


class Knight(NamedTuple):
    might: int
    weapon: tuple[str, ...] = ()
    rules: Rulebook = Rulebook([])


VOCABULARY = Vocabulary(
    terms={
        "might": Term(lambda knight, roll: knight.might),
        "weapon": Term(lambda knight, roll: knight.weapon, ("small", "large"), open=True),
        "roll": Term(lambda knight, roll: (roll,), ("attack", "defense")),
    },
    stats={"attack": "dice", "guard": "number"},
    actions=("run", "strike"),
    ignorable=("mud",),
    outcomes={"wound": OutcomeKind(("amount",)), "lay": OutcomeKind(("what",), words=("mud",))},
)


def knight(might, **abilities):
    """Each ability is the YAML of its rules, and is tagged with its name."""
    made = [
        ability(msgspec.yaml.decode(rules, type=list[Rule]), VOCABULARY, Label("", "", name), [name])
        for name, rules in abilities.items()
    ]
    return Knight(might, (), Rulebook(made))
