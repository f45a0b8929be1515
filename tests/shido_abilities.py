"""Random abilities in Shīdo's words, of every kind."""

from contextlib import suppress

from escarmouche.messages import Unreadable
from escarmouche.reader.entries import read_entry
from escarmouche.rulesets.shido.ruleset import SHIDO
from escarmouche.rulesets.shido.vocabulary import VOCABULARY

AMOUNTS = (2, -3, 6, "mastery", "amount / 2", "max_health - health", "other.reserve", "round", "stacks + value")
TESTS = (
    *("health < max_health", "other.health > 15", "attack is technique", "reaction is dodge", "other is foe"),
    *("round > 1", "equipment is weapon", "effect is not shoved", "choice is high"),
)
LASTS = ("attack", "turn", "round", "next_turn", "until_next_turn")


def _maybe(random, chance, **keys):
    return {key: value for key, value in keys.items() if random.random() < chance}


def _rule(random, depth=0):
    side, when = random.choice(("", "", "other.")), _maybe(random, 0.4, when=random.choice(TESTS))
    kind = random.choices(("to", "event", "forbid", "ignore"), (6, 5 * (depth < 2), 1, 1))[0]
    if kind == "to":
        change = random.choices(("add", "set", "times", "at_least", "at_most"), (8, 1, 1, 1, 1))[0]
        amount = random.choice((0.5, 2)) if change == "times" else random.choice(AMOUNTS)
        stat = random.choice(list(VOCABULARY.stats))
        return {"to": side + stat, change: 1 if stat in ("agility", "bonus_actions") else amount, **when}
    if kind == "event":
        return {"event": random.choice(VOCABULARY.events), "then": _outcomes(random, depth + 1), **when}
    return {kind: side + random.choice(VOCABULARY.actions if kind == "forbid" else VOCABULARY.ignorable), **when}


def _outcomes(random, depth):
    outcomes = []
    for do in random.sample(list(VOCABULARY.outcomes), random.randint(1, 2)):
        keys = {"amount": random.choice(AMOUNTS)} if "amount" in VOCABULARY.outcomes[do].needs else {}
        if do == "effect":
            keys = {"rules": [_rule(random, depth)], **_maybe(random, 0.3, stacks=2, against="other", value="amount")}
        if do in ("effect", "soak"):
            keys |= _maybe(random, 0.5, rounds=2, lasts=random.choice(LASTS))
        keys |= {"what": random.choice(VOCABULARY.outcomes[do].words)} if do == "lay" else {}
        outcomes.append({"do": do, "who": random.choice(("self", "other", "other", "allies", "foes")), **keys})
    return outcomes


def random_ability(random, name):
    """The reader refuses those that could do nothing, such as one that wounds a target and has none."""
    how = random.choice(("rules", "tick", "use", "ask"))
    for _ in range(200):
        with suppress(Unreadable):
            read_entry(SHIDO, entry := _entry(random, name, how))
            return entry
    raise AssertionError(f"no {how} could be read")


def _entry(random, name, how):
    entry = {"name": name, **_maybe(random, 0.4, uses=random.randint(1, 2), per=random.choice(("turn", "round")))}
    if how == "rules":
        return entry | {"rules": [_rule(random), _rule(random)]}
    keys = {"rules": [_rule(random, 1)], "then": _outcomes(random, 1), "price": 1}
    activation = _maybe(random, 0.7, **keys) | _maybe(random, 0.2, choices=["low", "high"], when=random.choice(TESTS))
    aim = _maybe(random, 0.5, target=random.choice(("self", "ally", "foe", "anyone")), targets=2, rounds=1)
    own = {
        "tick": {"rolls": ["attack", "react"]},
        "use": aim | _maybe(random, 0.5, action="simple", group="style"),
        "ask": aim | {"event": random.choice(VOCABULARY.events)},
    }
    return entry | {how: activation | own[how]}
