"""What an event sets off: passive rules first, and then the questions (U4)."""

from collections.abc import Iterator

from escarmouche.abilities.queries import triggered
from escarmouche.abilities.uses import with_use
from escarmouche.engine.commands import Command
from escarmouche.engine.events import Event
from escarmouche.engine.names import fold
from escarmouche.engine.steps import Ask, Question, Step
from escarmouche.messages import say
from escarmouche.rulesets.common.activations import bound, may_answer
from escarmouche.rulesets.shido.events import Happening, event_scope
from escarmouche.rulesets.shido.helps import Use, using_command
from escarmouche.rulesets.shido.powers.outcomes import Apply, Cause
from escarmouche.rulesets.shido.powers.terms import ability_uses_left, ways_of
from escarmouche.rulesets.shido.powers.using import Using
from escarmouche.rulesets.shido.state import ShidoFight, ShidoFighter


def on_event(fight: ShidoFight, event: Event) -> None:
    assert isinstance(event, Happening)
    me = fight.fighters[event.who]
    if me.status not in ("fighting", "out"):
        return
    uses = me.uses
    asks = (entry for entry in me.sheet.own_abilities if entry.ask and entry.ask.event == event.name)
    steps = [*_passive(fight, me, event), *(AskAbility(event, entry.key, entry.shown) for entry in asks)]
    if steps and may_answer(fight, me.id):
        fight.then(*steps)
    else:
        me.uses = uses


def _passive(fight: ShidoFight, me: ShidoFighter, event: Happening) -> Iterator[Step]:
    """The uses of an entry that can be neither ticked, used nor asked are spent by its events, one for each."""
    others, counted = () if event.other is None else (event.other,), set()
    for element in triggered(event_scope(fight, event, event.other), event.name):
        key = element.label.entry
        entry = None if element.origin else me.sheet.entries[key]
        if entry and not any(entry.activations()) and key not in counted:
            if ability_uses_left(fight, me, entry) == 0:
                continue
            me.uses = with_use(me.uses, entry)
            counted.add(key)
        cause = Cause(event, key, element.label.name or key, bound(element.values), passive=True)
        yield from (Apply(cause, outcome, others) for outcome in element.rule.then)


class AskAbility(Ask, frozen=True, tag="ask_ability"):
    event: Happening
    ability: str
    name: str

    def answers(self, fight: ShidoFight) -> Iterator[Using]:
        """Those that the rules allow."""
        me = fight.fighters[self.event.who]
        seen = [one for one in fight.fighters.values() if one is me or not one.unseen]
        for one in ways_of(me, "ask"):
            if one.entry.key == self.ability:
                yield from Using(fight, me, one, asked=self.event).variants(seen)

    def stands(self, fight: ShidoFight) -> bool:
        return fight.fighters[self.event.who].status == "fighting" and any(True for _ in self.answers(fight))

    def questions(self, fight: ShidoFight) -> list[Question]:
        me = fight.fighters[self.event.who]
        prompt = say("shido.ask.ability", who=me.name, name=self.name, when=say(f"shido.moment.{self.event.name}"))
        return [Question(me.id, "ability", prompt, optional=True, aside=True)]

    def takes(self, command: Command) -> bool:
        named = command.ability if isinstance(command, Use) and not command.stop else None
        return command.who == self.event.who and fold(named or "") in (fold(self.ability), fold(self.name))

    def acceptance(self, fight: ShidoFight, who: str) -> Command | None:
        return next(map(using_command, self.answers(fight)), None)
