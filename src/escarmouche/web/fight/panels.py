"""The open questions, as the panels that answer them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from escarmouche.engine.commands import Offer, Place
from escarmouche.messages import Message
from escarmouche.service import Asked, Companion, Menu, View
from escarmouche.text.catalogue import Translator
from escarmouche.text.commands import command_text
from escarmouche.web.fight.forms import Blank, Form, blanks_for, forms_for


class Panel(NamedTuple):
    """A menu, ready to draw. `about` tells the command that a consent or a ruling is about.

    A player's turn is `on_hold` while it waits for one of those.
    """

    asked: Asked
    forms: list[Form]
    members: tuple[str, ...]
    companions: tuple[Companion, ...]
    about: str
    blank_forms: Sequence[Blank]
    on_hold: bool

    def placed(self, *places: Place) -> list[Form]:
        return [form for form in self.forms if form.offer.place in places and not form.offer.listed]

    def lists(self, place: Place) -> list[list[Form]]:
        """One for each menu, with what is allowed first."""
        listed = [form for form in self.forms if form.offer.place == place and form.offer.listed]
        runs = groupby(listed, lambda form: form.offer.menu)
        return [sorted(run, key=lambda form: bool(form.offer.refusal)) for _, run in runs]

    @property
    def unfolded(self) -> list[Form]:
        """The main forms that are allowed. One that has something at stake is open alone."""
        allowed = [form for form in self.placed("main") if not form.offer.refusal]
        return [form for form in allowed if form.offer.at_stake] or allowed

    @property
    def at_stake(self) -> Message | None:
        return next((form.offer.at_stake for form in self.unfolded), None)


def panels(view: View, t: Translator) -> list[Panel]:
    return [_panel(view, menu, t) for menu in view.menus()]


def _panel(view: View, menu: Menu, t: Translator) -> Panel:
    who, is_turn = menu.asked.question.who, menu.asked.question.kind == "turn"
    # A turn is asked again after each action, and what was typed in its forms must stay.
    forms = forms_for(view, menu.offers, f"round {view.round}" if is_turn else menu.asked.id)
    about = command_text(t, view.rules.name, menu.requested, view.names) if menu.requested else ""
    foe = next((one.value(one.aim) for one in menu.offers if one.aim and _is_attack(one)), None)
    blanks = blanks_for(view.blank_forms(who), who, foe) if is_turn else []
    on_hold = is_turn and not view.viewer.is_gm and view.is_waiting(who)
    return Panel(menu.asked, forms, menu.members, menu.companions, about, blanks, on_hold)


def _is_attack(offer: Offer) -> bool:
    return bool(offer.aimed_label) or (offer.place == "main" and not offer.listed)
