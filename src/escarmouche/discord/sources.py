"""Which forms there are at each place. All but the GM's few switches come from the offers."""

from typing import get_args, get_type_hints

from escarmouche.discord.forms import Form, blank, offered
from escarmouche.discord.screens import Place
from escarmouche.engine.commands import BlankForm
from escarmouche.engine.fields import Choice, Field, term_field
from escarmouche.engine.sheets import GM, Sheet
from escarmouche.messages import Refused, say
from escarmouche.service import Menu, View


class Stale(Refused):
    """What a control stood for is no longer there."""

    def __init__(self) -> None:
        super().__init__(say("discord.refusal.stale"))


def menu_at(view: View, place: Place) -> Menu:
    found = next((menu for menu in view.menus() if menu.asked.id == place.question), None)
    if found is None:
        raise Stale
    return found


def forms_at(view: View, place: Place) -> list[Form]:
    who = place.who
    if place.scope == "question":
        menu = menu_at(view, place)
        question = menu.asked.question
        blanks = view.blank_forms(question.who) if question.kind == "turn" else []
        return [*(offered(view, offer) for offer in menu.offers), *map(blank, blanks)]
    if place.scope == "group":
        return list(map(blank, [*view.group_forms(), _finish(view)])) if view.viewer.is_gm else []
    if who not in view.names or not view.viewer.plays(who):
        raise Stale
    if place.scope == "queue":
        return [offered(view, offer) for offer in view.offers_to_queue(who)]
    if place.scope == "standing":
        fields = tuple(view.standing_fields(who))
        return [blank(BlankForm(view.standing_orders(who), say("web.post.standing"), fields))]
    if place.scope == "gm":
        own = [offered(view, offer) for offer in view.gm_offers(who) if not offer.refusal]
        return [*own, *map(blank, [*view.gm_forms(who), *_switches(view, who)])] if view.viewer.is_gm else []
    forced = [offer for offer in view.offers(who) if offer.forceable]
    return [offered(view, offer) for offer in (*view.offers_out_of_turn(who), *forced)]


def form_at(view: View, place: Place) -> Form:
    found = next((form for form in forms_at(view, place) if form.key == place.form), None)
    if found is None:
        raise Stale
    return found


def _switches(view: View, who: str) -> list[BlankForm]:
    sheet, setting = view.sheet(who), {"who": GM, "do": "set", "target": who}
    now = {"hidden": sheet.hidden, "auto": sheet.auto, "real_dice": sheet.real_dice, "prompts": sheet.is_prompted}
    forms = [
        BlankForm(setting | {key: not on}, say("discord.switch", key=say(f"common.key.{key}"), to=not on), ())
        for key, on in now.items()
    ]
    shows = term_field("show", "common.show", get_args(get_type_hints(Sheet)["show"]), label=say("common.key.show"))
    forms.append(BlankForm(setting | {"show": sheet.show}, say("common.do.set"), (shows,)))
    if view.card(who).status in ("due", "fled", "yielded"):
        forms.append(BlankForm(setting | {"status": "fighting"}, say("web.fighter.bring_in"), ()))
    return forms


def _finish(view: View) -> BlankForm:
    sides = (Choice(side, say("common.verbatim", text=side)) for side in view.sides)
    winner = Field("winner", "choice", (Choice(None, say("common.none")), *sides))
    return BlankForm({"who": GM, "do": "finish", "winner": view.winner}, say("common.do.finish"), (winner,))
