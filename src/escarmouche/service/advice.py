"""Advice for a fighter, from what its viewer may know."""

from typing import TYPE_CHECKING, Any, NamedTuple

from escarmouche.engine.answers import Decline
from escarmouche.engine.codec import encode_fight
from escarmouche.engine.loop import questions
from escarmouche.engine.memo import Memo
from escarmouche.engine.outcomes import preview
from escarmouche.engine.ruleset import Ruleset
from escarmouche.engine.state import Fight
from escarmouche.messages import Refused, say
from escarmouche.play.orders import own_fighter
from escarmouche.play.seats import NotAllowed
from escarmouche.play.session import Session
from escarmouche.play.viewers import Viewer
from escarmouche.service.forecast import involved
from escarmouche.visibility.views import View

if TYPE_CHECKING:
    from escarmouche.analysis.advice import Advice

_given = Memo(32)
"""Advice plays fights to find its order, and an open dialog asks again at every redraw."""


class Advised(NamedTuple):
    """The best of the `choices` comes first. `question` is the id of the one that they answer, if it is open."""

    who: str
    name: str
    question: str | None
    choices: "list[Advice]"


def advice_for(session: Session, viewer: Viewer, who: str | None, limit: int | None) -> Advised:
    rules, fight, view = session.rules, session.state, View(session, viewer)
    if viewer.is_gm:
        who = who and session.resolved(Decline(who=who)).who
        choices = _advise(rules, fight, who, None, limit)
        who = who or questions(rules, fight)[0].who
    else:
        own = [asked.question.who for asked in view.asking if viewer.plays(asked.question.who)]
        who = own_fighter(session, viewer, who or next(iter([*own, *viewer.fighters]), ""))
        if not view.may_have_advice:
            raise NotAllowed(say("charts.advice.not_allowed"))
        if fight.over:
            raise Refused(say("common.refusal.fight_over"))
        known = set(view.names)
        unknown = set(fight.fighters) - known
        engaged = _is_engaged(rules, fight, who, unknown)
        choices = [] if engaged else _advise(rules, _without(rules, fight, unknown), who, frozenset(known), limit)
    question = next((asked.id for asked in view.asking if asked.question.who == who and not asked.request), None)
    return Advised(who, view.names[who], question, choices)


def _advise(
    rules: Ruleset, fight: Fight[Any], who: str | None, known: frozenset[str] | None, limit: int | None
) -> "list[Advice]":
    from escarmouche.analysis.advice import USUAL_CHOICES, advise

    key = rules.name, encode_fight(fight)[0], who, known, limit
    return list(_given.get(key, lambda: advise(rules, fight, who, known=known, limit=limit or USUAL_CHOICES)))


def _is_engaged(rules: Ruleset, fight: Fight[Any], who: str, unknown: set[str]) -> bool:
    """Whether one of the unknown is striking this fighter, or striking with it: any odds would be that one's."""
    if not unknown:
        return False
    pairs = [{turn.who, turn.partner} for turn in rules.upcoming(fight)]
    if any(who in pair and pair & unknown for pair in pairs):
        return True
    reactions = rules.coach.replies(fight)
    return any(involved(fight, reaction, preview(rules, fight, reaction)) & unknown for reaction in reactions)


def _without(rules: Ruleset, fight: Fight[Any], unknown: set[str]) -> Fight[Any]:
    """A copy that they have left, and where nobody is guarded by them."""
    if not unknown:
        return fight
    left = fight.copy()
    for who in unknown:
        left.fighters[who].status = "fled"
    settled = left.copy()
    rules.settle(settled)
    # Settling may draw the turn order up again, and the advice is for the choice at hand.
    return settled if settled.agenda == left.agenda else left
