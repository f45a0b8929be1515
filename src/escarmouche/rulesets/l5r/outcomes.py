"""What an ability does when its event comes."""

from typing import cast

from escarmouche.abilities.evaluation import Scope, formula
from escarmouche.abilities.language import Outcome
from escarmouche.abilities.queries import triggered
from escarmouche.abilities.rulebook import Label
from escarmouche.engine.events import MAX_CHAIN, Event
from escarmouche.engine.modifiers import Modifier, tally
from escarmouche.engine.steps import Consequence
from escarmouche.rulesets.l5r.initiative import admit
from escarmouche.rulesets.l5r.model.context import Context
from escarmouche.rulesets.l5r.model.sheet import Condition
from escarmouche.rulesets.l5r.model.state import L5rFight
from escarmouche.rulesets.l5r.rolls.abilities import stats_of
from escarmouche.rulesets.l5r.rolls.vocabulary import VOCABULARY, scope_of
from escarmouche.rulesets.l5r.status.conditions import add_condition, remove_condition
from escarmouche.rulesets.l5r.status.wounds import heal, wound


def on_event(fight: L5rFight, event: Event) -> None:
    if event.chain >= MAX_CHAIN:
        fight.tell("common.fact.chain_stopped", limit=MAX_CHAIN)
        return
    elements = triggered(_scope(fight, event), event.name)
    fight.then(*(ApplyOutcome(event, outcome, one.label) for one in elements for outcome in one.rule.then))


def _scope(fight: L5rFight, event: Event) -> Scope:
    other = None if event.other is None else stats_of(fight, fight.fighters[event.other])
    context = Context(stats_of(fight, fight.fighters[event.who]), event.name, other)
    return scope_of(context)._replace(values={"amount": event.amount})


class ApplyOutcome(Consequence, frozen=True, tag="apply_outcome"):
    event: Event
    outcome: Outcome
    label: Label

    def run(self, fight: L5rFight) -> None:
        event, outcome = self.event, self.outcome
        who = event.who if outcome.who == "self" else event.other
        if who is None or (fighter := fight.fighters[who]).status not in ("fighting", "out", "yielded"):
            return
        if outcome.what:
            change = add_condition if outcome.do == "lay" else remove_condition
            change(fight, fighter, cast(Condition, outcome.what))
            return
        amount = max(int(formula(str(outcome.amount), VOCABULARY, "number").value(_scope(fight, event))), 0)
        if outcome.do == "heal":
            heal(fight, fighter, amount)
            admit(fight)
        else:
            line = Modifier(self.label.key, self.label.cites, amount, rank=amount, name=self.label.name)
            wound(fight, fighter, tally([line]), None if who == event.who else event.who, event.chain + 1)
