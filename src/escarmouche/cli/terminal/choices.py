"""A fighter's menu, built from what the rules offer it."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from escarmouche.cli.terminal import forecast
from escarmouche.cli.terminal.forms import filled_in
from escarmouche.cli.terminal.prompts import Entry
from escarmouche.cli.terminal.screen import Action, Screen
from escarmouche.engine.commands import Offer

_SELDOM = ("mount", "dismount", "drop", "skill", "equip", "unequip", "yield", "flee")
_GATHERED = ("cast", "stance", "void")
"""Each has a menu of its own, when there are several."""
_FIRST = ("attack", "cast", "stance")


def turn_entries(screen: Screen, who: str) -> list[Entry[Action]]:
    """The usual actions, then one entry for the rare and the impossible, and last the end of the turn."""
    t, offers = screen.t, screen.view.offers(who)
    offers.sort(key=lambda offer: _FIRST.index(offer.command.do) if offer.command.do in _FIRST else len(_FIRST))
    rare = [offer for offer in offers if offer.command.do in _SELDOM or (offer.refusal and not offer.forceable)]
    entries: list[Entry[Action]] = []
    for do, run in groupby((offer for offer in offers if offer not in rare), lambda offer: offer.command.do):
        alike = list(run)
        if do in _GATHERED and len(alike) > 1:
            entries.append(_submenu(screen, t(f"play.group.{do}"), alike))
        elif do != "end":
            entries += [entry for offer in alike for entry in entries_for(screen, offer)]
    if rare:
        entries.append(_submenu(screen, t("play.group.other"), sorted(rare, key=lambda one: bool(one.refusal)), "x"))
    endings = [offer for offer in offers if offer.command.do == "end" and offer not in rare]
    return entries + [offer_entry(screen, offer, key="e") for offer in endings]


def answer_entries(screen: Screen, who: str) -> list[Entry[Action]]:
    """The answers to the question that is open, less all that has nothing to do with it."""
    offers = [offer for offer in screen.view.offers(who) if not offer.refusal or offer.forceable]
    return [entry for offer in offers for entry in entries_for(screen, offer)]


def entries_for(screen: Screen, offer: Offer) -> list[Entry[Action]]:
    """An attack has two: a plain one on the likeliest target, and the whole form."""
    if offer.command.do != "attack":
        return [offer_entry(screen, offer)]
    offer = _on_last_target(screen, offer)
    target = screen.view.names[offer.command.target]  # type: ignore[attr-defined]
    plain = offer_entry(screen, replace(offer, fields=()), label=screen.t("play.attack", target=target))
    form = offer_entry(screen, offer, label=screen.t(f"play.attack_form.{screen.session.rules.name}"))
    return [plain, form]


def offer_entry(screen: Screen, offer: Offer, *, label: str = "", key: str = "") -> Entry[Action]:
    t, command = screen.t, offer.command

    def hint() -> str:
        if offer.fields and not offer.refusal:  # Its odds wait until the form is filled in.
            return t(offer.rule) if offer.rule else ""
        return forecast.in_full(screen, command, offer.rule)

    return Entry(
        label or t(offer.label) + "…" * bool(offer.fields),
        lambda: screen.send(filled_in(screen, offer)),
        note=t(offer.refusal) if offer.refusal else "" if offer.fields else forecast.in_brief(screen, command),
        hint=hint,
        greyed=bool(offer.refusal),
        key=key,
    )


def _submenu(screen: Screen, label: str, offers: Sequence[Offer], key: str = "") -> Entry[Action]:
    refusal = offers[0].refusal if all(offer.refusal for offer in offers) else None
    reason = screen.t(refusal) if refusal else ""

    def show() -> None:
        screen.menu(label, [offer_entry(screen, offer) for offer in offers])

    return Entry(label + "…", show, reason, lambda: reason, bool(refusal), key)


def _on_last_target(screen: Screen, offer: Offer) -> Offer:
    """A fighter mostly keeps to its foe or, having none yet, strikes back."""
    if offer.refusal:
        return offer
    who = offer.command.who
    allowed = {choice.value for choice in offer.fields[0].choices if not choice.refusal and not choice.unusual}
    attacks = [one for record in screen.session.records[::-1] for one in record.commands if one["do"] == "attack"]
    foes = [one["target"] for one in attacks if one["who"] == who]
    foes += [one["who"] for one in attacks if one["target"] == who]
    target = next((foe for foe in foes if foe in allowed), None)
    return replace(offer, command=replace(offer.command, target=target)) if target else offer
