"""The private menu at each place."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from escarmouche.discord.between_fights import between_fights
from escarmouche.discord.board import card_line
from escarmouche.discord.calls import awaited
from escarmouche.discord.desk import Desk
from escarmouche.discord.form_screen import form_screen
from escarmouche.discord.naming import own_fighters
from escarmouche.discord.questions import form_options, question_screen, question_title
from escarmouche.discord.screens import Act, Button, Option, Place, Row, Scope, Screen, go_to, listing
from escarmouche.discord.sources import forms_at
from escarmouche.exports import telling
from escarmouche.exports.markup import MARKDOWN
from escarmouche.text.commands import command_text


def screen_at(desk: Desk, place: Place) -> Screen:
    desk.must_be_seated()
    if place.scope == "standing":
        place = replace(place, form=forms_at(desk.view, place)[0].key, values={})
    return form_screen(desk, place) if place.form else _PANELS[place.scope](desk, place)


def home(desk: Desk, place: Place | None = None) -> Screen:
    """The first question that is this person's to answer or, with none, what can be done meanwhile."""
    desk.must_be_seated()
    place = place or desk.here
    if desk.campaign.fight is None or desk.view.over:
        return between_fights(desk, place)
    view = desk.view
    ready = {asked.id for asked in awaited(view)}
    own = [one for one in view.menus() if one.asked.id in ready and desk.is_asked(one)]
    if own:
        screen = question_screen(desk, Place(view.id, "question", own[0].asked.id))
    else:
        screen = _questions(desk, Place(view.id, "questions"))
    notices = view.notices().items()
    shown = [(who, one) for who, one in notices if not (desk.is_gm and view.card(who).player)]
    return screen.under(
        *(f"⚠ {desk.t.escape(view.names[who])}{desk.t('common.colon')}{desk.t(one)}" for who, one in shown)
    )


def _questions(desk: Desk, place: Place) -> Screen:
    """All that is asked, and the ways to everything else."""
    view, t, plain = desk.view, desk.t, desk.plain
    prompts = dict.fromkeys(t(asked.question.prompt) for asked in awaited(view))
    lines = [MARKDOWN.bold(t("discord.panel.awaited")), *MARKDOWN.bullets(list(prompts))]
    options = [
        Option(question_title(view, one, plain), go_to("question", question=one.asked.id)) for one in view.menus()
    ]
    rows = listing(plain("discord.panel.answer"), options, place, "questions", plain)
    rows += _fighter_list(desk, place)
    buttons = [Button(plain("discord.button.refresh"), go_to("home"), "primary")]
    if desk.is_gm:
        buttons += [
            Button(plain("discord.button.group"), go_to("group")),
            Button(plain("discord.button.undo"), Act("undo", view.revision), disabled=not view.can_undo),
            Button(plain("common.do.redo"), Act("redo", view.revision), disabled=not view.can_redo),
        ]
    waiting = telling.outcome(view, t) if view.over else t("discord.panel.nothing_asked")
    return Screen(lines if prompts else [waiting], [*rows, buttons], place)


def _fighter_list(desk: Desk, place: Place) -> list[Row]:
    view, plain = desk.view, desk.plain
    options = [
        Option(name, go_to("fighter", who=who), telling.standing(view.card(who), plain))
        for who, name in own_fighters(desk).items()
    ]
    return listing(plain("discord.panel.fighters" if desk.is_gm else "discord.panel.own"), options, place, "own", plain)


def _fighters(desk: Desk, place: Place) -> Screen:
    return Screen([desk.t("play.which_fighter")], [*_fighter_list(desk, place), [_back(desk, "home")]], place)


def _fighter(desk: Desk, place: Place) -> Screen:
    """What it can do out of turn and, for the GM, what can be done to it."""
    view, plain, who = desk.view, desk.plain, place.who
    own = form_options(desk, forms_at(view, place))
    rows = listing(plain("discord.panel.forced" if desk.is_gm else "web.fighter.out_of_turn"), own, place, "", plain)
    if desk.is_gm:
        steps_in = form_options(desk, forms_at(view, replace(place, scope="gm")))
        options = [one._replace(act=go_to("gm", who=who, form=one.act.what)) for one in steps_in]
        rows = [*listing(plain("discord.panel.step_in"), options, place, "gm", plain), *rows]
    buttons = [
        Button(plain("discord.button.queue"), go_to("queue", who=who)),
        Button(plain("web.post.standing"), go_to("standing", who=who)),
        _back(desk, "home"),
    ]
    return Screen([card_line(view.card(who), desk.t), *_queued(desk, who)], [*rows, buttons], place)


def _queue(desk: Desk, place: Place) -> Screen:
    view, t, plain, who = desk.view, desk.t, desk.plain, place.who
    options, planned = form_options(desk, forms_at(view, place)), list(_queued(desk, who))
    advice = t("web.post.queue_more_help" if view.plan(who) else "web.post.queue_help")
    lines = [MARKDOWN.bold(t("web.post.ahead", who=view.names[who])), *planned, f"-# {advice}"]
    buttons = [Button(plain("web.post.drop_all"), Act("unqueue"), "danger")] if view.plan(who) else []
    rows = listing(plain("discord.button.queue"), options, place, "", plain)
    return Screen(lines, [*rows, [*buttons, _back(desk, "home")]], place)


def _queued(desk: Desk, who: str) -> Iterator[str]:
    view, t = desk.view, desk.t
    if plan := view.plan(who):
        yield t("web.post.queued")
        yield from MARKDOWN.bullets([command_text(t, view.rules.name, command, view.names) for command in plan])
    if notice := view.notices().get(who):
        yield f"⚠ {t(notice)}"


def _group(desk: Desk, place: Place) -> Screen:
    desk.must_be_gm()
    title, options = desk.plain("discord.button.group"), form_options(desk, forms_at(desk.view, place))
    rows = listing(title, options, place, "", desk.plain)
    return Screen([MARKDOWN.bold(title)], [*rows, [_back(desk, "home")]], place)


def _back(desk: Desk, scope: Scope) -> Button:
    return Button(desk.plain("discord.button.back"), go_to(scope))


_PANELS: dict[Scope, Callable[[Desk, Place], Screen]] = {
    "home": home,
    "question": question_screen,
    "questions": _questions,
    "fighters": _fighters,
    "fighter": _fighter,
    "gm": lambda desk, place: _fighter(desk, replace(place, scope="fighter")),
    "queue": _queue,
    "group": _group,
}
