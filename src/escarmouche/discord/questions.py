"""An open question, with the controls that answer it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from escarmouche.discord import limits
from escarmouche.discord.board import card_line
from escarmouche.discord.desk import Desk
from escarmouche.discord.form_screen import form_screen
from escarmouche.discord.forms import Form
from escarmouche.discord.screens import (
    Act,
    Box,
    Button,
    Option,
    Place,
    Popup,
    Row,
    Screen,
    Select,
    go_to,
    in_runs,
    listing,
    one_page,
)
from escarmouche.discord.sources import forms_at, menu_at
from escarmouche.engine.commands import Offer
from escarmouche.engine.sheets import GM
from escarmouche.exports import telling
from escarmouche.exports.markup import MARKDOWN
from escarmouche.service import Menu, View, wording
from escarmouche.text.catalogue import Translator
from escarmouche.text.commands import command_text, field_label

_PLACES = ("main", "usual", "more", "row", "closing", "rare")


def question_screen(desk: Desk, place: Place) -> Screen:
    menu = menu_at(desk.view, place)
    if menu.requested and menu.offers:
        return form_screen(desk, replace(place, form=forms_at(desk.view, place)[0].key))
    if menu.requested:
        lines, rows = _request(desk, menu)
    elif menu.asked.question.request:
        lines, rows = _real_dice(desk, menu)
    else:
        lines, rows = _choice(desk, menu, place)
    return Screen([MARKDOWN.bold(question_title(desk.view, menu, desk.t)), *lines], [*rows, _aides(desk, menu)], place)


def question_title(view: View, menu: Menu, t: Translator) -> str:
    if len(menu.members) > 1:
        return f"{t.escape(view.sheet(menu.members[0]).name)} × {len(menu.members)}{t('play.group.as_one')}"
    return telling.question_text(menu.asked.question, t)


def form_options(desk: Desk, forms: Sequence[Form]) -> list[Option]:
    """Each opens its form. What is allowed comes first."""

    def rank(form: Form) -> tuple[bool, int]:
        return (bool(form.offer.refusal), _PLACES.index(form.offer.place)) if form.offer else (False, len(_PLACES))

    def option(form: Form) -> Option:
        offer, plain = form.offer, desk.plain
        if offer is None:
            fields = [field_label(plain, desk.view.rules.name, field) for field in form.fields.values()]
            label = plain(form.label) + (plain("common.colon") + fields[0] if len(fields) == 1 else "")
            return Option(label, Act("open", form.key))
        label = (plain(offer.row) + plain("common.colon") if offer.row else "") + plain(offer.listed or offer.label)
        note = offer.refusal or offer.about or (offer.form_label if offer.row else offer.menu)
        return Option(label, Act("open", form.key), plain(note) if note else "")

    return [option(form) for form in sorted(forms, key=rank)]


def _request(desk: Desk, menu: Menu) -> tuple[list[str], list[Row]]:
    assert menu.requested
    buttons = [
        Button(desk.plain("web.fight.allow"), Act("reply", True), "success"),
        Button(desk.plain("web.fight.refuse"), Act("reply", False), "danger"),
    ]
    return [command_text(desk.t, desk.view.rules.name, menu.requested, desk.view.names)], [buttons]


def _real_dice(desk: Desk, menu: Menu) -> tuple[list[str], list[Row]]:
    t, plain, request = desk.t, desk.plain, menu.asked.question.request
    assert request
    dice, flat = request.pool.dice, request.pool.flat
    lines = [t("play.dice.one") if dice.rolled == 1 else t("play.dice.several", rolled=dice.rolled, kept=dice.kept)]
    lines += [t("play.dice.flat", flat=flat)] if flat else []
    label = plain("discord.button.type_dice")
    popup = Popup(label, (Box("text", plain("play.dice.prompt")),), Act("dice"))
    return lines, [[Button(label, popup, "primary"), Button(plain("common.do.dice"), Act("dice", {"text": ""}))]]


def _choice(desk: Desk, menu: Menu, place: Place) -> tuple[list[str], list[Row]]:
    """A row of alternatives, the likeliest answers, and lists of all the rest."""
    view, t, plain, question = desk.view, desk.t, desk.plain, menu.asked.question
    forms, is_turn = forms_at(view, place), question.kind == "turn"
    allowed = [(form, form.offer) for form in forms if form.offer and not form.offer.refusal]
    alternatives = [(form, offer) for form, offer in allowed if offer.place == "row"][: limits.BUTTONS]
    likeliest = [
        (form, offer)
        for form, offer in sorted(allowed, key=lambda one: (one[1].place == "closing", not one[1].at_stake))
        if offer.place != "row" and (not is_turn or (offer.place in ("main", "closing") and not offer.listed))
    ]
    lines = [] if question.who == GM or len(menu.members) > 1 else [card_line(view.card(question.who), t)]
    buttons: list[Button] = []
    in_sight = [form for form, offer in alternatives if not offer.fields]
    for form, offer in likeliest:
        own = list(_buttons(desk, form, offer))
        if len(buttons) + len(own) <= limits.BUTTONS * (1 if is_turn or alternatives else 2):
            buttons += own
            in_sight.append(form)
            lines += _outlook(desk, offer, own[0].label)
    lines += [f"-# {line}" for line in view.reminders(question.who, t)] if is_turn else []
    row = [
        Button(plain(offer.label), _at_once(form), "primary" if offer.held and is_turn else "secondary")
        for form, offer in alternatives
    ]
    rows: list[Row] = [*([row] if row else []), *in_runs(buttons, limits.BUTTONS)]
    rest = [form for form in forms if form not in in_sight]
    companions = _companions(desk, menu, place)
    listed = [form for form in rest if form.offer and form.offer.listed and not companions]
    if listed and listed[0].offer:
        titles = dict.fromkeys(plain(form.offer.menu) for form in listed if form.offer and form.offer.menu)
        rows += listing(", ".join(titles), form_options(desk, listed), place, "listed", plain)
    others = form_options(desk, [form for form in rest if form not in listed])
    return lines, [*rows, *listing(plain("web.fight.more"), others, place, "others", plain), *companions]


def _buttons(desk: Desk, form: Form, offer: Offer) -> Iterator[Button]:
    """One that is mostly sent as it stands has two: that, on the likeliest target, and its form."""
    plain, aim = desk.plain, offer.aim
    if not form.fields:
        yield Button(plain(offer.label), _at_once(form), "secondary" if offer.place == "closing" else "primary")
    elif offer.form_label and (offer.aimed_label if aim else offer.place == "main"):
        label = plain(offer.aimed_label, target=desk.view.names[offer.value(aim)]) if aim else plain(offer.label)
        yield Button(" · ".join([label, *map(plain, wording.means_of(offer))]), _at_once(form), "primary")
        yield Button(plain(offer.form_label), Act("open", form.key))
    else:
        yield Button(plain(offer.label) + "…", Act("open", form.key), "primary")


def _at_once(form: Form) -> Act:
    return Act("take", [form.key, form.start])


def _outlook(desk: Desk, offer: Offer, label: str) -> Iterator[str]:
    t = desk.t
    said = [wording.in_brief(desk.table.forecast(offer.command), t), t(offer.about) if offer.about else ""]
    if any(said):
        yield f"- {t.escape(label)}{t('common.colon')}{'. '.join(filter(None, said))}"


def _companions(desk: Desk, menu: Menu, place: Place) -> list[Row]:
    plain = desk.plain
    if not menu.companions:
        return []
    together = [one.id for one in menu.companions if not one.apart]
    options = [Option(plain("web.fight.all"), Act("join", together))] if len(together) > 1 else []
    options += [Option(one.name, Act("join", [one.id]), picked=one.id in place.companions) for one in menu.companions]
    shown, turns = one_page(options, place, "companions", plain)
    leaving = [option.act.what[0] for option in shown if len(option.act.what) == 1]
    return [Select(plain("web.fight.companions"), [*shown, *turns], Act("leave", leaving))]


def _aides(desk: Desk, menu: Menu) -> list[Button]:
    view, plain, question = desk.view, desk.plain, menu.asked.question
    is_choice = question.who != GM and not menu.requested and not question.request
    buttons = []
    if is_choice and view.may_have_advice:
        buttons.append(Button(plain("web.fight.advice"), Act("advise", question.who)))
    if is_choice and desk.is_gm:
        buttons.append(Button(plain("web.fight.tactics"), Act("tactics")))
    polled = [one for one in view.menus() if one.members and desk.is_asked(one)] if desk.is_gm else []
    if question.poll and question.default and len(polled) > 1:
        buttons.append(Button(plain(question.poll.all_default), Act("defaults")))
    if view.can_undo:
        buttons.append(Button(plain("discord.button.undo"), Act("undo", view.revision)))
    return [*buttons, Button(plain("discord.button.questions"), go_to("questions"))]
