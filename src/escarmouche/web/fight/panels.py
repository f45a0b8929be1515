"""The open questions, as the panels that answer them."""

from typing import Any, NamedTuple

from escarmouche.engine.sheets import GM
from escarmouche.play.session import Asked
from escarmouche.text.catalogue import Translator
from escarmouche.text.commands import command_text
from escarmouche.visibility.views import View
from escarmouche.web.fight.forms import Form, allowed, form_for, forms_now
from escarmouche.web.fight.hints import likely_foe, spell_under_way

_MOST_COMPANIONS = 30


class Companion(NamedTuple):
    """One of the GM's fighters that can be given the same order. `prelude` brings it into the same stance first.

    One that is `apart` is left out of "all": it is not of the group that is playing, or it lies in hiding.
    """

    id: str
    name: str
    prelude: list[dict[str, Any]]
    apart: bool


class Panel(NamedTuple):
    """`members` are all those whom one answer is for: a group chooses one stance."""

    asked: Asked
    forms: list[Form]
    members: tuple[str, ...] = ()
    companions: tuple[Companion, ...] = ()
    about: str = ""

    @property
    def under_way(self) -> Form | None:
        return spell_under_way(self.forms)

    @property
    def foe(self) -> str | None:
        return likely_foe(self.forms)

    def doing(self, *verbs: str) -> list[Form]:
        return [form for form in self.forms if form.do in verbs]

    def other_than(self, *verbs: str) -> list[Form]:
        return [form for form in self.forms if form.do not in verbs]


def panels(view: View, t: Translator) -> list[Panel]:
    """One for each question that this viewer can answer, the GM's own first."""
    own = [asked for asked in view.asking if view.viewer.plays(asked.question.who)]
    turns = [asked for asked in own if asked.question.kind == "turn"]
    stances: dict[str, list[Asked]] = {}
    found = []
    for asked in own:
        if asked.request:
            found.append(_request_panel(view, asked, t))
        elif asked.question.kind == "stance":
            stances.setdefault(view.group_of(asked.question.who), []).append(asked)
        elif asked not in turns[1:]:  # Either partner plays a combo, and one form is enough.
            found.append(_panel(view, asked))
    for first, *others in stances.values():
        members = tuple(asked.question.who for asked in (first, *others))
        found.append(Panel(first, forms_now(view, first.question.who, first.id), members))
    return sorted(found, key=lambda panel: panel.asked.question.who != GM)


def _panel(view: View, asked: Asked) -> Panel:
    who, kind = asked.question.who, asked.question.kind
    if kind == "roll":
        return Panel(asked, [])
    if kind != "turn":
        return Panel(asked, forms_now(view, who, asked.id))
    forms = forms_now(view, who, f"round {view.round}")
    return Panel(asked, forms, companions=_companions(view, who) if view.viewer.is_gm else ())


def _request_panel(view: View, asked: Asked, t: Translator) -> Panel:
    ruling = view.ruling(asked)
    forms = [form_for(view, ruling, asked.id)] if ruling else []
    return Panel(asked, forms, about=command_text(t, view.rules.name, view.requested(asked), view.names))


def _companions(view: View, who: str) -> tuple[Companion, ...]:
    leader = view.sheet(who)
    if leader.player or view.upcoming[0].partner:
        return ()
    side, stance = (view.fighter_report(who).get(key) for key in ("side", "stance"))
    in_a_group = any(view.group_of(other) == view.group_of(who) for other in view.names if other != who)
    found = []
    for other in dict.fromkeys(turn.who for turn in view.upcoming if turn.who != who and not turn.partner):
        sheet = view.sheet(other)
        if not sheet.player and not sheet.auto and (values := view.fighter_report(other))["side"] == side:
            grouped = view.group_of(other) == view.group_of(who)
            follows = view.round > 1 and grouped and values.get("stance") != stance
            apart = (in_a_group and not grouped) or (sheet.hidden and not leader.hidden)
            found.append(Companion(other, view.names[other], [{"do": "stance", "stance": stance}] * follows, apart))
        if len(found) == _MOST_COMPANIONS:
            break
    return tuple(found)


def others_asked(view: View, t: Translator) -> list[str]:
    """What the viewer is waiting on, each thing once: the partners of a combo are asked the same."""
    prompts = [(t(asked.question.prompt), view.viewer.plays(asked.question.who)) for asked in view.asking]
    own = {prompt for prompt, mine in prompts if mine}
    return list(dict.fromkeys(prompt for prompt, _ in prompts if prompt not in own))


def out_of_turn(view: View, who: str) -> list[Form]:
    """What a fighter that is not being asked may do all the same: resume, declare a combo, spend Void."""
    if any(asked.question.who == who and not asked.request for asked in view.asking):
        return []
    return allowed(forms_now(view, who, "out of turn"))
