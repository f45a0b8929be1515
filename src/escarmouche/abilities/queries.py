"""What the rules in force make of a number, an action or an event.

Each function takes the `Scope` of the party concerned. A party is whatever its game likes, with a `rules` rulebook.
Its own rules count, and so do those of the other party that are about `other.…`.
"""

from collections.abc import Sequence
from math import floor, prod
from typing import Any

from escarmouche.abilities.evaluation import Scope, as_amount
from escarmouche.abilities.formulas import Name
from escarmouche.abilities.rulebook import Element, Purpose, Rulebook
from escarmouche.dice.notation import Amount
from escarmouche.engine.events import EventName
from escarmouche.engine.modifiers import Modifier, Tally, tally
from escarmouche.messages import Message, say

Changes = list[tuple[Element, Any]]


def additions(scope: Scope, *stats: str) -> list[Modifier]:
    """What is added to these stats, as lines of a breakdown: one for each label of each ability."""
    return _added([change for stat in stats for change in _changes(scope, stat)])


def penalties(scope: Scope, stat: str) -> int:
    """All that its own rules add to a number, less those that are ignored and those that take from it."""
    own = (pair for pair in _in_force(scope, "to", stat) if pair[0].change == "add" and not pair[0].about_other)
    return sum(max(as_amount(element.amount.value(owner)).flat, 0) for element, owner in own if element.amount)


def replacement(scope: Scope, stat: str) -> Modifier | None:
    """The line that takes the place of a stat's usual value, if a rule sets it."""
    found = setting(scope, stat)
    return found and line(*found)


def setting(scope: Scope, stat: str) -> tuple[Element, Any] | None:
    """The last rule that sets a stat, with its value."""
    return _last_set(_changes(scope, stat))


def changed(scope: Scope, stat: str, parts: Sequence[Modifier]) -> list[Modifier]:
    """The lines of a stat or of some dice: its usual `parts` or what is set instead, additions, then factors."""
    return _lines(_changes(scope, stat), parts)


def total(scope: Scope, stat: str, parts: Sequence[Modifier], *, at_least: int | None = None, rule: str = "") -> Tally:
    """A stat with its breakdown: what `changed` gives, its own floor, then each limit that bites."""
    changes = _changes(scope, stat)
    result = tally(_lines(changes, parts) if changes else parts, at_least=at_least, rule=rule)
    for element, value in changes:
        if shift := _limited(result.total, element, value) - result.total:
            result = tally([*result.parts, line(element, shift)])
    return result


def differences(scope: Scope, stat: str, usual: int) -> list[Modifier]:
    """The lines by which rules move a part of a number from what it usually is."""
    parts = total(scope, stat, [Modifier("common.part.modifier", "", usual, rank=usual)]).parts
    if found := setting(scope, stat):
        element, value = found
        return [line(element, value - usual), *parts[bool(floor(value)) :]]
    return list(parts[1:])


def adjusted(scope: Scope, stat: str, usual: float) -> Any:
    """A stat that needs no breakdown, such as a pace or the cost of an action."""
    changes = _changes(scope, stat)
    if not changes:
        return usual
    result = next((value for element, value in reversed(changes) if element.change == "set"), usual)
    result += sum(value for element, value in changes if element.change == "add")
    result *= prod(value for element, value in changes if element.change == "times")
    for element, value in sorted(changes, key=lambda change: change[0].change == "at_least"):  # A floor wins.
        result = _limited(result, element, value)
    return result


def restriction(scope: Scope, action: str) -> Element | None:
    """The first rule that forbids the action."""
    found = _in_force(scope, "forbid", action)
    return found[0][0] if found else None


def permission(scope: Scope, name: str) -> Element | None:
    """The first rule that allows this."""
    found = _in_force(scope, "allow", name)
    return found[0][0] if found else None


def ignoring(scope: Scope, *tags: str) -> Element | None:
    """The first rule, its own or the other party's, that switches off any of these for it.

    Such a rule cannot itself be ignored, so this always ends.
    """
    own: Rulebook = scope.me.rules
    theirs: list[tuple[Name, Element]] = [] if scope.other is None else scope.other.rules.ignoring
    for subject, element in own.ignoring:
        if not subject.other and subject.name in tags and _holds(element, scope.given(element.values)):
            return element
    for subject, element in theirs:
        if subject.other and subject.name in tags and _holds(element, _swapped(scope).given(element.values)):
            return element
    return None


def refusal_of(element: Element, **blanks: Any) -> Message:
    """The rule's own sentence, or one that names its ability. A target's ability is its secret, and is not named."""
    if element.about_other:
        return say("common.refusal.not_on_that_target")
    label = element.label
    name = say("common.verbatim", text=label.name) if label.name else say(label.key)
    return say(element.rule.refusal or "common.refusal.forbidden_by", ability=name, **blanks)


def triggered(scope: Scope, event: EventName) -> list[Element]:
    return [element for element, _ in _in_force(scope, "event", event)]


def _added(changes: Changes) -> list[Modifier]:
    lines: dict[tuple[int, str | None], Modifier] = {}
    for element, value in changes:
        if element.change == "add":
            key = id(element.label), element.rule.label
            lines[key] = line(element, value, lines.get(key))
    return list(lines.values())


def _last_set(changes: Changes) -> tuple[Element, Any] | None:
    for element, value in reversed(changes):
        if element.change == "set":
            return element, value
    return None


def _lines(changes: Changes, parts: Sequence[Modifier]) -> list[Modifier]:
    replaced = _last_set(changes)
    lines = [*([line(*replaced)] if replaced else parts), *_added(changes)]
    for element, factor in changes:
        if element.change == "times":
            sums = (sum(getattr(one, part) for one in lines) for part in Amount._fields)
            lines.append(line(element, Amount(*(floor(part * factor) - part for part in sums))))
    return lines


def _changes(scope: Scope, stat: str) -> Changes:
    other = scope.other
    if stat not in scope.me.rules.stats and (other is None or stat not in other.rules.stats):
        return []
    changes: Changes = []
    for element, owner, ignorer in _holding(scope, "to", stat):
        assert element.amount
        if ignorer is None or element.change == "add":
            changes.append((element, value := element.amount.value(owner)))
            if ignorer:  # Both are shown, so that the breakdown names what spared it.
                opposite = Amount(*(-part for part in value)) if isinstance(value, Amount) else -value
                changes.append((ignorer._replace(change="add"), opposite))
    return changes


def _in_force(scope: Scope, purpose: Purpose, subject: str) -> list[tuple[Element, Scope]]:
    return [(element, owner) for element, owner, ignorer in _holding(scope, purpose, subject) if ignorer is None]


def _holding(scope: Scope, purpose: Purpose, subject: str) -> list[tuple[Element, Scope, Element | None]]:
    """The rules whose terms hold, each with the scope of its owner and the rule that ignores it, if one does."""
    own, theirs, found = scope.me.rules, scope.other and scope.other.rules, []
    sides = [(scope, own.about(purpose, subject))]
    if theirs and theirs.changes_other:
        sides.append((_swapped(scope), theirs.about(purpose, subject, of_other=True)))
    may_be_ignored = own.ignoring or (theirs and theirs.ignoring)
    for side, elements in sides:
        for element in elements:
            owner = side.given(element.values) if element.values else side
            if _holds(element, owner):
                found.append((element, owner, ignoring(side, *element.tags) if may_be_ignored else None))
    return found


def _holds(element: Element, scope: Scope) -> bool:
    only, when = element.only, element.when
    return (only is None or only.value(scope)) and (when is None or when.value(scope))


def _swapped(scope: Scope) -> Scope:
    return Scope(scope.other, scope.me, scope.context, scope.values)


def _limited(number: float, element: Element, limit: Any) -> Any:
    if element.change == "at_least":
        return max(number, limit)
    return min(number, limit) if element.change == "at_most" else number


def line(element: Element, value: Any, onto: Modifier | None = None) -> Modifier:
    """A line of a breakdown, in the name of this rule's ability."""
    rolled, kept, flat = as_amount(value)
    if onto:
        rolled, kept, flat = rolled + onto.rolled, kept + onto.kept, flat + onto.flat
    label = element.label
    return Modifier(
        element.rule.label or label.key, label.cites, flat, rolled, kept, name=label.name, theirs=element.about_other
    )
