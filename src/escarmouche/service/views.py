"""The view that front ends get: what a viewer may know, and what it can answer at this moment."""

from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import replace

from escarmouche.engine.commands import Command, Offer
from escarmouche.engine.facts import Fact
from escarmouche.engine.fields import Field
from escarmouche.engine.sheets import GM
from escarmouche.engine.temper import giving_up
from escarmouche.messages import Message, say
from escarmouche.play.session import Asked
from escarmouche.text.catalogue import Translator
from escarmouche.visibility import views

_MOST_COMPANIONS = 30


class Companion(NamedTuple):
    """One of the GM's fighters that can be given the same order. `prelude` brings it into the same stance first.

    One that is `apart` is left out of "all": it is not of the group that is playing, or it lies in hiding.
    One that is `alike` is of that group, and so has the same abilities to tick.
    """

    id: str
    name: str
    prelude: list[dict[str, Any]]
    apart: bool
    alike: bool


class Menu(NamedTuple):
    """An open question, and the offers that answer it. A call for real dice has none.

    `members` are all those whom one answer is for: a group chooses one stance.
    `requested` is the command that a consent or a ruling is about. The one offer of a ruling has what can be amended.
    """

    asked: Asked
    offers: list[Offer]
    members: tuple[str, ...] = ()
    companions: tuple[Companion, ...] = ()
    requested: Command | None = None


class View(views.View):
    @property
    def can_undo(self) -> bool:
        return self.viewer.is_gm and self._session.can_undo

    @property
    def can_redo(self) -> bool:
        return self.viewer.is_gm and self._session.undone > 0

    @property
    def archived(self) -> bool:
        return self._session.head.archived

    @property
    def auto_end(self) -> bool:
        return self._session.table_state.auto_end

    @property
    def revision(self) -> int:
        """It differs after any change. It counts secret ones too, so never show it to a player."""
        return self._session.head.revision

    @property
    def entries(self) -> int:
        """How many entries of the journal are in force: a bookmark for `facts_between`, never shown to a player."""
        return self._session.head.position

    @property
    def turn_has_begun(self) -> bool:
        """Whether a fighter in sight has begun a turn that needs ending."""
        closing = self.rules.closing(self._fight)
        return closing is not None and closing.who in self.names

    def facts_between(self, start: int, end: int) -> list[Fact]:
        """What the viewer may know of the entries after the `start`th, up to the `end`th."""
        return self.as_seen(fact for record in self._session.records[start:end] for fact in record.facts)

    def menus(self) -> list[Menu]:
        """One for each question that this viewer can answer: the GM's own first, or a player's consents."""
        own = [asked for asked in self.asking if self.viewer.plays(asked.question.who)]
        turns = [asked for asked in own if asked.question.kind == "turn"]
        stances: dict[str, list[Asked]] = {}
        found = []
        for asked in own:
            if asked.question.kind == "stance":
                stances.setdefault(self.group_of(asked.question.who), []).append(asked)
            elif asked not in turns[1:]:  # Either partner plays a combo, and one menu is enough.
                found.append(self._menu(asked))
        for group in stances.values():
            members = tuple(asked.question.who for asked in group)
            found.append(Menu(group[0], self.offers_now(members[0]), members))
        if self.viewer.is_gm:
            return sorted(found, key=lambda menu: menu.asked.question.who != GM)
        return sorted(found, key=lambda menu: not menu.asked.request)

    def awaited(self, *, briefly: bool = False) -> list[Message]:
        """What others are being asked, each thing once: the partners of a combo are asked the same.

        `briefly` only names those who have a yes or no to give, since a player would take their question for its own.
        """
        listed = [asked.question.prompt for asked in self.asking if self.viewer.plays(asked.question.who)]
        own, names = len(listed), []
        for _, question, request in self.asking:
            if question.prompt in listed:
                continue
            if briefly and question.optional and not request and question.who in self.names:
                names.append(self.names[question.who])
            else:
                listed.append(question.prompt)
        return [*listed[own:], *([say("web.fight.awaited", names=names)] if names else [])]

    def is_waiting(self, who: str) -> bool:
        """Whether what it has asked to do is with its partner or the GM."""
        return any(asked.request and asked.request.who == who for asked in self.asking)

    def reminders(self, who: str, t: Translator) -> list[str]:
        """What its abilities leave to the GM. Those that say the same thing share a line."""
        names: dict[str, list[Message]] = {}
        for chapter in self.chapters(who):
            for item in chapter.items:
                if item.reminder:
                    names.setdefault(t(item.reminder), []).append(item.name)
        return [t("common.verbatim", text=alike) + t("common.colon") + text for text, alike in names.items()]

    def offers_now(self, who: str) -> list[Offer]:
        """Those that bear on this moment, allowed or not. The main one starts on the likeliest target."""
        offers = [self.on_likely_target(offer) for offer in self.offers(who) if not offer.untimely]
        if not offers or who not in self._giving_up:
            return offers
        way_out = self._fight.fighters[who].sheet.morale.then
        return [replace(offer, place="usual") if offer.command.do == way_out else offer for offer in offers]

    def notices(self) -> dict[str, Message]:
        return self._giving_up | super().notices()

    @cached_property
    def _giving_up(self) -> dict[str, Message]:
        """Those of the viewer's whose turn it is, and whose morale is broken."""
        turns = (one.question.who for one in self.asking if one.question.kind == "turn")
        said = {who: giving_up(self.rules, self._fight, self._fight.fighters[who]) for who in turns}
        return {who: message for who, message in said.items() if message and self.viewer.plays(who)}

    def offers_out_of_turn(self, who: str) -> list[Offer]:
        """What a fighter that is not being asked may do all the same, such as resuming its turn."""
        if any(asked.question.who == who and not asked.request for asked in self.asking):
            return []
        return [offer for offer in self.offers_now(who) if not offer.refusal]

    def offers_to_queue(self, who: str) -> list[Offer]:
        """They are judged when their turn comes, so none has a refusal."""
        return [_unjudged(offer) for offer in self.offers(who) if offer.queueable]

    def _menu(self, asked: Asked) -> Menu:
        who, kind = asked.question.who, asked.question.kind
        if asked.request:
            ruling = self.ruling(asked)
            return Menu(asked, [ruling] if ruling else [], requested=self.requested(asked))
        if kind == "roll":
            return Menu(asked, [])
        companions = self._companions(who) if kind == "turn" and self.viewer.is_gm else ()
        return Menu(asked, self.offers_now(who), companions=companions)

    def _companions(self, who: str) -> tuple[Companion, ...]:
        fighters = self._fight.fighters
        leader = fighters[who]
        if leader.sheet.player or self.upcoming[0].partner:
            return ()
        stance = self.fighter_report(who).get("stance")
        group = [other for other in self.names if self.group_of(other) == self.group_of(who)]
        still_to_play = dict.fromkeys(turn.who for turn in self.upcoming if turn.who != who and not turn.partner)
        allies = [fighters[other] for other in still_to_play if fighters[other].side == leader.side]
        found = []
        for ally in [one for one in allies if not one.sheet.player and not one.sheet.auto][:_MOST_COMPANIONS]:
            grouped = ally.id in group
            follows = self.round > 1 and grouped and self.fighter_report(ally.id).get("stance") != stance
            apart = (len(group) > 1 and not grouped) or (ally.sheet.hidden and not leader.sheet.hidden)
            prelude = [{"do": "stance", "stance": stance}] if follows else []
            found.append(Companion(ally.id, ally.name, prelude, apart, grouped))
        return tuple(found)

    def on_likely_target(self, offer: Offer) -> Offer:
        """An attack or a harmful spell, aimed at the foe that its fighter would most likely pick."""
        aim = offer.aim
        if offer.listed and aim and not offer.refusal:
            return self._on_last_foe(offer, aim)
        is_blow = offer.aimed_label or (offer.place == "main" and not offer.about)
        if not is_blow or aim is None or aim.kind != "choice" or offer.refusal:
            return offer
        targets = {choice.value for choice in aim.choices if not choice.refusal and not choice.unusual}
        # One tap must not finish off a foe who cannot fight back, while there is another.
        able = [
            choice.value for choice in aim.choices if choice.value in targets and not self._is_helpless(choice.value)
        ]
        target = self._likely_foe(offer.command.who, set(able) or targets)
        if not target and able and self._is_helpless(getattr(offer.command, aim.name)):
            target = str(able[0])
        return replace(offer, command=replace(offer.command, **{aim.name: target})) if target else offer

    def _on_last_foe(self, offer: Offer, aim: Field) -> Offer:
        """A spell or an ability that starts on one foe starts on the likeliest."""
        fighters, who, value = self._fight.fighters, offer.command.who, offer.value(aim)
        allowed = (str(choice.value) for choice in aim.choices if not choice.refusal)
        foes = {
            one for one in allowed if fighters[one].side != fighters[who].side and fighters[one].status == "fighting"
        }
        aimed = value if aim.kind == "many" else (value,)
        target = self._likely_foe(who, foes) if len(aimed) == 1 and aimed[0] in foes else None
        if target is None:
            return offer
        return replace(offer, command=replace(offer.command, **{aim.name: (target,) if aim.kind == "many" else target}))

    def _is_helpless(self, who: Any) -> bool:
        """As far as the viewer knows."""
        return who in self._sight.gauged and self.rules.is_helpless(self._fight.fighters[who])

    def _likely_foe(self, who: str, among: set[Any]) -> str | None:
        """A fighter mostly keeps to its last target or, having none yet, strikes back."""
        attacker = None
        for record in reversed(self._session.records):
            for fact in reversed(record.facts):
                if fact.who == who and fact.target in among and self._sight.fact(fact):
                    return fact.target
                if not attacker and fact.target == who and fact.who in among and self._sight.fact(fact):
                    attacker = fact.who
        return attacker


def _unjudged(offer: Offer) -> Offer:
    return replace(offer, refusal=None, untimely=False, fields=tuple(map(_unjudged_field, offer.fields)))


def _unjudged_field(field: Field) -> Field:
    if not field.refusal and not any(choice.refusal for choice in field.choices):
        return field
    return replace(field, refusal=None, choices=tuple(replace(choice, refusal=None) for choice in field.choices))
