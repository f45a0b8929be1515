"""The exact odds of an action, read off the outcomes of its real steps."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from escarmouche.analysis.results import FALLEN
from escarmouche.engine.answers import head_step
from escarmouche.engine.bystanders import among_bystanders
from escarmouche.engine.commands import Command, GmCommand
from escarmouche.engine.loop import named_fighters, questions
from escarmouche.engine.outcomes import (
    Outcome,
    TooManyWays,
    begun,
    chance_of_enough,
    chance_to_meet,
    next_roll,
    outcomes,
    own_share,
    preview,
)
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.engine.steps import Chance
from escarmouche.messages import Message, say


class ActionOdds(Struct, frozen=True, kw_only=True):
    """Chances go from 0 to 1. Optional questions are taken to be declined, the target's Void Point among them.

    `kind` is `attack`, `reaction` or `roll`. For a `reaction`, the figures are those of the attack that it meets,
    and `mean_return` is the damage that it deals back. For a `roll`, `hit` is its success.
    `mean_damage` is after Reduction and counts a miss as 0. With several targets it is their sum, and `takes_out`
    is the chance that at least one falls. `against` is the reaction that a Shīdo attack was measured against.
    Where one roll meets several `targets`, `hit` is the chance to reach at least one, and `against` is the first's.
    `followed_up` has the same figures if a second attack, with no raises, is made whenever the target still stands.
    For a spell with `actions_left`, `completed` has them once those are taken undisturbed, a failed roll counting as 0.
    """

    kind: str
    hit: float
    mean_damage: float
    takes_out: float
    knocks_down: float = 0.0
    disarms: float = 0.0
    mean_return: float = 0.0
    against: Command | None = None
    followed_up: "ActionOdds | None" = None
    targets: int = 1
    completed: "ActionOdds | None" = None
    actions_left: int = 0

    @property
    def in_short(self) -> str:
        """Its `kind`, or `damage` where there is nothing to hit: the blow has landed, or cannot miss.

        A `harmless_reaction` meets a blow that deals nothing, such as a disarm.
        """
        if self.kind == "reaction" and self.hit and not self.mean_damage:
            return "harmless_reaction"
        return "damage" if self.mean_damage and not self.hit else self.kind


def action_odds(rules: Ruleset, fight: Fight[Any], command: Command) -> ActionOdds | None:
    """None for a command that leaves nothing to win or lose on a roll. One that is not allowed raises `Refused`.

    It is also None for one that sets off too many rolls to weigh.
    """
    if isinstance(command, GmCommand):
        return None
    involved = (command.who, *named_fighters(command))
    try:
        return among_bystanders(fight, involved, lambda crowd: _action_odds(rules, crowd, command))
    except TooManyWays:
        return None


def _action_odds(rules: Ruleset, fight: Fight[Any], command: Command) -> ActionOdds | None:
    fight = own_share(rules, fight, command.who)
    start = begun(rules, fight, command)
    step = next_roll(rules, start)  # What abilities do as it is declared comes before any reply.
    if shares := rules.coach.for_each_target(start):
        return _on_several(rules, start, list(shares.values()), command.who)
    if against_best := _against_best_reply(rules, start):
        return against_best
    if step is None and (shared := _own_part(rules, fight, start, command.who)):
        return shared
    requests = step.requests(start) if step else ()
    deals = any(fact.source == command.who for fact in start.facts)
    if not deals and not any(one.tn or one.kind in ("attack", "damage") or len(requests) == 2 for one in requests):
        certain = ActionOdds(kind="roll", hit=1.0, mean_damage=0.0, takes_out=0.0)
        carried_on = certain if step else _completed(rules, certain, [Outcome(1.0, start)], command)
        return carried_on if carried_on.completed else None
    odds = _odds(rules, start, command.who, command)
    if rules.coach.replies(fight):
        return replace(odds, kind="reaction")
    strikes = odds.mean_damage or any(one.kind == "attack" for one in requests)
    return odds if strikes else replace(odds, kind="roll")


def _own_part(rules: Ruleset, before: Fight[Any], start: Fight[Any], who: str) -> ActionOdds | None:
    """For one who was offered a boost on a roll that several make at once, such as Fear's: the odds of its own."""
    step = head_step(start)
    if not isinstance(step, Chance) or not any(
        (one.who, one.kind) == (who, "boost") for one in questions(rules, before)
    ):
        return None
    own = next((request for request in step.requests(start) if request.who == who and request.tn), None)
    return ActionOdds(kind="roll", hit=chance_to_meet(own), mean_damage=0.0, takes_out=0.0) if own else None


def odds_message(odds: ActionOdds) -> Message:
    """One short sentence, with no full stop."""
    clauses = [say(f"analysis.odds.hit.{odds.kind}", chance=shown_chance(odds.hit)), *_results(odds)]
    if odds.completed:
        then = say("analysis.odds.completed", actions=odds.actions_left, clauses=_results(odds.completed))
        return say("analysis.odds.then", clauses=clauses, then=then) if odds.hit < 1 else then
    if not odds.hit and (odds.mean_damage or len(clauses) > 1 + (odds.kind != "roll")):
        del clauses[0]  # The blow has already landed: only what follows from it is left to the dice.
    if odds.mean_return:
        clauses.append(say("analysis.odds.mean_return", amount=round(odds.mean_return, 1)))
    if further := odds.followed_up:
        amount, chance = round(further.mean_damage, 1), shown_chance(further.takes_out)
        return say("analysis.odds.followed_up", clauses=clauses, amount=amount, chance=chance)
    if odds.targets > 1:
        return say("analysis.odds.several", clauses=clauses, targets=odds.targets)
    return say("analysis.odds.best_reaction" if odds.against else "analysis.odds.plain", clauses=clauses)


def _results(odds: ActionOdds) -> list[Message]:
    clauses = [] if odds.kind == "roll" else [say("analysis.odds.mean_damage", amount=round(odds.mean_damage, 1))]
    for name, suffered in (("takes_out", "taken_out"), ("knocks_down", "knocked_down"), ("disarms", "disarmed")):
        if getattr(odds, name) >= 0.0005:
            key = suffered if odds.kind == "reaction" else name
            clauses.append(say(f"analysis.odds.{key}", chance=shown_chance(getattr(odds, name))))
    return clauses


def shown_chance(chance: float) -> float:
    """Whole percentages, but never 0 or 100 for what is not certain."""
    if chance < 1e-12 or chance > 1 - 1e-12:
        return round(chance)
    return round(chance, 2) if 0.01 <= chance <= 0.99 else min(max(round(chance, 3), 0.001), 0.999)


def _against_best_reply(rules: Ruleset, start: Fight[Any]) -> ActionOdds | None:
    each = []
    for reply in rules.coach.replies(start):
        replied = begun(rules, start, reply)
        replied.facts[:0] = start.facts
        each.append(replace(_odds(rules, replied), against=reply))
    return min(each, key=lambda odds: (round(odds.mean_damage, 9), odds.hit), default=None)


def _on_several(rules: Ruleset, start: Fight[Any], shares: Sequence[Fight[Any]], actor: str) -> ActionOdds:
    """Once the attack's total is known, each target fares on its own, so they need not be weighed in every mix."""
    means = {name: _reading(rules, start, actor).get(name, 0.0) for name in ("mean_damage", "mean_return")}
    spared: dict[str, dict[int | None, float]] = {"hit": {}, "takes_out": {}}
    replies, totals = [], defaultdict[int | None, float](float)
    for share in shares:
        best = _against_best_reply(rules, share)
        replies.append(reply := best.against if best else None)
        totals.clear()
        sums = defaultdict[tuple[str, int | None], float](float)
        for chance, end in outcomes(rules, begun(rules, share, reply) if reply else share.copy()):
            total = next((fact.roll.total for fact in end.facts if fact.roll and fact.who == actor), None)
            totals[total] += chance
            for name, value in _reading(rules, end, actor).items():
                sums[name, total] += chance * value
        for total, chance in totals.items():
            for name in means:
                means[name] += sums[name, total]
            for name, chances in spared.items():
                chances[total] = chances.get(total, 1.0) * max(1 - sums[name, total] / chance, 0.0)
    hit, takes_out = (sum(totals[total] * (1 - one.get(total, 1)) for total in totals) for one in spared.values())
    return ActionOdds(
        kind="attack",
        hit=min(hit, 1.0),
        mean_damage=means["mean_damage"],
        takes_out=min(takes_out, 1.0),
        mean_return=means["mean_return"],
        against=replies[0],
        targets=len(shares),
    )


def _odds(rules: Ruleset, start: Fight[Any], actor: str = "", command: Command | None = None) -> ActionOdds:
    """The action is that of whoever rolls first: a combo's slower partner, or the attacker that a reaction meets."""
    tried = None
    if step := next_roll(rules, start):
        first = step.requests(start)[0]
        actor, tried = first.who, first.kind if first.tn and first.kind != "attack" else None
    ends = outcomes(rules, start, pause=rules.coach.follow_up)
    odds = _summed(rules, ends, actor, tried)
    odds = replace(odds, followed_up=_followed_up(rules, odds, ends))
    return _completed(rules, odds, ends, command) if command and tried else odds


def _summed(rules: Ruleset, ends: Sequence[Outcome], actor: str, tried: str | None = None) -> ActionOdds:
    """`tried` is the kind of roll whose success counts as a hit."""
    sums = dict.fromkeys(("hit", "mean_damage", "takes_out", "knocks_down", "disarms", "mean_return"), 0.0)
    for chance, end in ends:
        passed = {"hit": 1.0} if tried and _passes(end, actor, tried) else {}
        for name, value in (_reading(rules, end, actor) | passed).items():
            sums[name] += chance * value
    bounded: dict[str, Any] = {name: one if name.startswith("mean") else min(one, 1.0) for name, one in sums.items()}
    return ActionOdds(kind="attack", **bounded)


def _completed(rules: Ruleset, odds: ActionOdds, ends: Sequence[Outcome], command: Command) -> ActionOdds:
    """With what a long spell would come to, if that has a figure. The `ends` are used up."""
    later, actions = list[Outcome](), 0
    try:
        for chance, end in ends:
            if left := rules.coach.complete(end, command):
                later += [Outcome(chance * share, last) for share, last in outcomes(rules, end)]
                actions = left
    except TooManyWays:
        return odds
    whole = _summed(rules, later, command.who)
    whole = whole if whole.mean_damage else replace(whole, kind="roll")
    has_figures = whole.mean_damage or whole.knocks_down or whole.disarms
    return replace(odds, completed=whole, actions_left=actions) if has_figures else odds


def _passes(end: Fight[Any], actor: str, kind: str) -> bool:
    """Whether the actor's roll of that kind met its TN, whatever the rules then tell of it."""
    rolls = (fact.roll for fact in end.facts if fact.roll and fact.who == actor)
    return any(roll.request.kind == kind and roll.request.tn and roll.succeeds for roll in rolls)


def _reading(rules: Ruleset, end: Fight[Any], actor: str) -> dict[str, float]:
    reading: dict[str, float] = {}
    for fact in end.facts:
        if fact.source and fact.tally and fact.who:
            name = "mean_damage" if fact.source == actor else "mean_return"
            reading[name] = reading.get(name, 0) + fact.tally.total
            if fact.source == actor and fact.harm and end.fighters[fact.who].status in FALLEN:
                reading["takes_out"] = 1
        elif mark := rules.coach.mark(fact, actor):
            reading[mark] = 1
    return reading


def _followed_up(rules: Ruleset, first: ActionOdds, ends: Sequence[Outcome]) -> ActionOdds | None:
    """The two attacks are taken apart: the second's mean depends only on its rolls, and a fall on one threshold."""
    means: dict[object, float] = {}
    damage, takes_out = first.mean_damage, first.takes_out
    for chance, end in ends:
        second = rules.coach.follow_up(end)
        if second is None:
            continue
        # A first attack that the GM forced, out of reach say, does not make the second impossible.
        second = replace(second, force=True)
        rolls = tuple(preview(rules, end, second))
        if rolls not in means:
            means[rolls] = _odds(rules, begun(rules, end, second)).mean_damage
        target = next(named_fighters(second))

        def falls(fight: Fight[Any], target: str = target) -> bool:
            return fight.fighters[target].status in FALLEN

        damage += chance * means[rolls]
        takes_out += chance * chance_of_enough(rules, begun(rules, end, second), falls)
    return replace(first, mean_damage=damage, takes_out=min(takes_out, 1.0)) if means else None
