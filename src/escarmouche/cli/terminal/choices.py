"""A fighter's menu, laid out as its offers' hints say."""

import dataclasses
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from escarmouche.cli.terminal import forecast
from escarmouche.cli.terminal.blank_forms import written_out
from escarmouche.cli.terminal.forms import filled_in
from escarmouche.cli.terminal.prompts import Entry, no_words, yes_words
from escarmouche.cli.terminal.screen import Action, Screen
from escarmouche.engine.answers import Decline
from escarmouche.engine.commands import BlankForm, Command, Offer
from escarmouche.service.wording import means_of


def turn_entries(screen: Screen, who: str) -> list[Entry[Action]]:
    """The usual actions, then one entry for the rare and the impossible, and last the end of the turn."""
    t, offers = screen.t, sorted(screen.view.offers(who), key=_rank)
    rare = sorted(filter(_is_folded, offers), key=lambda offer: bool(offer.refusal))
    in_sight = [offer for offer in offers if not _is_folded(offer)]
    entries: list[Entry[Action]] = []
    for menu, run in groupby((offer for offer in in_sight if offer.place != "closing"), lambda offer: offer.menu):
        alike = list(run)
        if menu and len(alike) > 1:
            entries.append(_submenu(screen, t(menu), alike))
        else:
            entries += [entry for offer in alike for entry in entries_for(screen, offer)]
    blanks = screen.view.blank_forms(who)
    if rare or blanks:
        entries.append(_submenu(screen, t("play.more"), rare, blanks, key="x"))
    return entries + [offer_entry(screen, offer, key="e") for offer in in_sight if offer.place == "closing"]


def answer_entries(screen: Screen, who: str) -> list[Entry[Action]]:
    """The answers to the question that is open, less all that has nothing to do with it."""
    offers = [offer for offer in screen.view.offers_now(who) if not offer.refusal or offer.forceable]
    t, entries = screen.t, list[Entry[Action]]()
    # There is a yes only where there is a no, and one way to accept.
    has_yes = len(offers) == 2 and any(isinstance(offer.command, Decline) for offer in offers)
    for offer in offers:
        first, *others = entries_for(screen, offer)
        words = no_words(t) if isinstance(offer.command, Decline) else yes_words(t) if has_yes else ()
        entries += [dataclasses.replace(first, also=words), *others]
    return entries


def entries_for(screen: Screen, offer: Offer) -> list[Entry[Action]]:
    """One that is mostly sent as it stands has two: that, on the likeliest target, and the whole form."""
    t, aim = screen.t, offer.aim
    if not offer.form_label or not ((offer.aimed_label and aim) or (offer.place == "main" and not aim)):
        return [offer_entry(screen, offer)]
    offer = screen.view.on_likely_target(offer)
    label = t(offer.aimed_label, target=screen.view.names[offer.value(aim)]) if aim else t(offer.label)
    label = " · ".join([label, *map(screen.t, means_of(offer))])
    plain = offer_entry(screen, replace(offer, fields=()), label=label)
    return [plain, offer_entry(screen, offer, label=t(offer.form_label or offer.label))]


def offer_entry(screen: Screen, offer: Offer, *, label: str = "", key: str = "") -> Entry[Action]:
    t, command = screen.t, offer.command

    def play() -> None:
        if offer.confirm:
            screen.confirm(t(offer.confirm), t("play.give_up"), t(offer.label))
        _send(screen, filled_in(screen, offer))

    def hint() -> str:
        if offer.fields and not offer.refusal:  # Its odds wait until the form is filled in.
            return t(offer.about or offer.rule) if offer.about or offer.rule else ""
        return forecast.in_full(screen, command, offer.rule, offer.about)

    has_odds = offer.listed or not offer.fields
    return Entry(
        label or t(offer.label) + "…" * bool(offer.fields),
        play,
        note=t(offer.refusal) if offer.refusal else forecast.in_brief(screen, command) if has_odds else "",
        hint=hint,
        greyed=bool(offer.refusal),
        key=key,
    )


def _rank(offer: Offer) -> int:
    """What has something at stake, the main offers, the usual ones that have a menu, the row, and then the rest."""
    leading = (
        bool(offer.at_stake),
        offer.place == "main",
        offer.place == "usual" and bool(offer.menu or offer.aimed_label),
    )
    return (*leading, offer.place == "row", True).index(True)


def _is_folded(offer: Offer) -> bool:
    return offer.place == "rare" or bool(offer.refusal and not offer.forceable)


def _send(screen: Screen, command: Command) -> None:
    if question := screen.table.loss_by([command]):
        screen.confirm(screen.t(question), screen.t("play.give_up"), screen.t("play.go"))
    screen.send(command)


def _submenu(
    screen: Screen, label: str, offers: Sequence[Offer], blanks: Sequence[BlankForm] = (), key: str = ""
) -> Entry[Action]:
    t = screen.t
    refusal = offers[0].refusal if offers and all(offer.refusal for offer in offers) else None
    reason = t(refusal) if refusal else ""

    def write(form: BlankForm) -> None:
        screen.until_understood(lambda: _send(screen, screen.table.read(written_out(screen, form))))

    def line(offer: Offer) -> str:
        """Under its own menu's title, it need not say that again."""
        return t(offer.listed) + "…" * bool(offer.fields) if offer.listed and not key else ""

    def show() -> None:
        forms = [Entry[Action](t(form.label) + "…", partial(write, form)) for form in blanks]
        screen.menu(label, [*(offer_entry(screen, offer, label=line(offer)) for offer in offers), *forms])

    return Entry(label + "…", show, reason, lambda: reason, bool(refusal), key)
