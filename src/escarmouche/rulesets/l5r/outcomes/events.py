"""What an event sets off: passive rules first, and then the questions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import asdict, replace

from escarmouche.abilities.entries import split_tick
from escarmouche.abilities.language import Outcome
from escarmouche.abilities.queries import triggered
from escarmouche.abilities.rulebook import Element, Rulebook
from escarmouche.engine.events import Event, EventName
from escarmouche.engine.steps import Step
from escarmouche.rulesets.common.activations import Bound, bound, may_answer
from escarmouche.rulesets.l5r.model.state import PRESENT, Cause, L5rFight, L5rFighter
from escarmouche.rulesets.l5r.model.stats import CACHE_SIZE
from escarmouche.rulesets.l5r.outcomes.applying import Apply
from escarmouche.rulesets.l5r.outcomes.use import AskAbility, event_scope
from escarmouche.rulesets.l5r.powers.terms import Activated, activated
from escarmouche.rulesets.l5r.rolls.abilities import standing_stats, ticking
from escarmouche.rulesets.l5r.rolls.events import Happening, Phase
from escarmouche.rulesets.l5r.status.uses import owned_by, spend_use

_PHASES: dict[str, Phase] = {"wound": "damage", "damage": "damage", "heal": "healing"}
_EVEN_IF_KILLED = ("is_hit", "after_attacked")
"""What strikes back at a blow does so at the last one too."""


def on_event(fight: L5rFight, plain: Event) -> None:
    event = plain if isinstance(plain, Happening) else Happening(**asdict(plain))
    me = fight.fighters[event.who]
    if me.status not in PRESENT and not (me.status == "dead" and event.name in _EVEN_IF_KILLED):
        return
    steps = [*_ticks(me, event)] if event.phase == "ticks" else [*_passive(fight, me, event), *_questions(me, event)]
    if steps and may_answer(fight, me.id):
        fight.then(*steps)


def _others(event: Happening) -> tuple[str, ...]:
    return () if event.other is None else (event.other,)


def _ticks(me: L5rFighter, event: Happening) -> Iterator[Step]:
    for key, choice in map(split_tick, event.ticks):
        if isinstance(one := activated(me, key, "tick", choice), Activated):
            yield from (Apply(one.cause(me.id), outcome, _others(event)) for outcome in one.activation.then)


def _passive(fight: L5rFight, me: L5rFighter, event: Happening) -> Iterator[Step]:
    stats = ticking(fight, me, standing_stats(fight, me), event.ticks)
    if not _has_outcomes(stats.rules, event.name, event.phase):
        return
    scope = event_scope(fight, event, event.other)
    for element in triggered(scope, event.name):
        outcomes = _in_phase(element, event.phase)
        if outcomes and (element.origin or spend_use(fight, me, element.label.entry)):
            cause, others = _cause(me, element, bound({**scope.values, **element.values})), _others(event)
            for outcome in outcomes:
                yield Apply(cause, outcome, others, event.weapon)


@lru_cache(maxsize=CACHE_SIZE)
def _has_outcomes(rules: Rulebook, name: EventName, phase: Phase) -> bool:
    return any(_in_phase(element, phase) for element in rules.about("event", name))


def _in_phase(element: Element, phase: Phase) -> Sequence[Outcome]:
    outcomes = element.rule.then
    return outcomes if phase == "all" else [one for one in outcomes if _PHASES.get(one.do, "others") == phase]


def _cause(me: L5rFighter, element: Element, values: Bound) -> Cause:
    """A rule comes from an effect, a tick, a passive entry, or the rules themselves."""
    origin, label = element.origin, element.label
    if isinstance(origin, Cause):
        return replace(origin, who=me.id, source=origin.who, values=values, passive=True, sustained=False, grants=None)
    key = label.entry or label.key
    return Cause(who=me.id, ability=key, name=label.name or key, values=values, passive=origin is None)


def _questions(me: L5rFighter, event: Happening) -> Iterator[Step]:
    for key, owned in owned_by(me).items() if event.phase in ("all", "questions") else ():
        if owned.entry.ask and owned.entry.ask.event == event.name:
            yield AskAbility(event, key)
