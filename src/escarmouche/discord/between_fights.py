"""The GM's menu once a fight is over: its wounds to carry over, and the next to start."""

from collections.abc import Iterator

from escarmouche.discord import naming
from escarmouche.discord.board import wear_of
from escarmouche.discord.desk import Desk
from escarmouche.discord.screens import Act, Button, Option, Place, Row, Screen, go_to, listing
from escarmouche.exports import telling
from escarmouche.exports.markup import MARKDOWN
from escarmouche.service import GM_VIEWER, Table


def between_fights(desk: Desk, place: Place) -> Screen:
    t, plain, campaign = desk.t, desk.plain, desk.campaign
    lines = [MARKDOWN.bold(telling.outcome(desk.view, t) if campaign.fight else t("discord.refusal.no_fight"))]
    if not desk.is_gm:
        return Screen(lines, place=place)
    buttons = []
    if unsettled := desk.tables.campaigns.unsettled(campaign.id):
        fight = unsettled[0]
        lines += [t("discord.carry.title", title=fight.title or plain("common.untitled")), *_carried(desk, fight.id)]
        buttons.append(Button(plain("discord.carry.apply"), Act("carry", [fight.id, True]), "primary"))
        buttons.append(Button(plain("discord.carry.skip"), Act("carry", [fight.id, False])))
    elif fights := [one for one in desk.tables.campaigns.fights(campaign.id) if one.settled]:
        buttons.append(Button(plain("discord.carry.take_back"), Act("uncarry", fights[-1].id)))
    if campaign.fight and not desk.view.over and not unsettled:
        lines.append(t("discord.carry.not_yet"))
    if (table := desk.table if campaign.fight else just_ended(desk)) and (view := table.view()).can_undo:
        buttons.append(Button(plain("discord.button.undo"), Act("undo", view.revision)))
    if campaign.fight:
        buttons.append(Button(plain("discord.button.fighters"), go_to("fighters")))
    options = [Option(title, Act("start", id)) for id, title in naming.prepared(desk).items()]
    rows: list[Row] = [
        *([buttons] if buttons else []),
        *listing(plain("discord.start.pick"), options, place, "", plain),
    ]
    return Screen([*lines, *([] if options else [t("discord.start.none")])], rows, place)


def just_ended(desk: Desk) -> Table | None:
    """The fight that was played last, if the GM ended it: the table has left it, and an undo brings it back."""
    last = max(desk.tables.campaigns.fights(desk.campaign.id), key=lambda one: one.updated, default=None)
    if last is None or not last.over:
        return None
    table = desk.tables.table(last.id, GM_VIEWER)
    view = table.view()
    latest = view.facts_between(view.entries - 1, view.entries)
    return table if any(fact.key == "common.fact.finished" for fact in latest) else None


def before_starting(desk: Desk, prepared_id: str) -> Screen | None:
    """A question to confirm first, if the table would leave a fight or its wounds behind."""
    if desk.campaign.fight and not desk.view.over:
        warning = desk.t("discord.start.under_way")
    elif desk.tables.campaigns.unsettled(desk.campaign.id):
        warning = desk.t("discord.start.unsettled")
    else:
        return None
    buttons = [
        Button(desk.plain("discord.start.anyway"), Act("start_anyway", prepared_id), "danger"),
        Button(desk.plain("discord.button.back"), go_to("home")),
    ]
    return Screen([warning], [buttons], desk.here)


def _carried(desk: Desk, fight_id: str) -> Iterator[str]:
    t, table = desk.t, desk.tables.table(fight_id, GM_VIEWER)
    view = table.view()
    for row in table.carry_over.preview().rows:
        if row.fighter in view.names:
            state = wear_of(view.card(row.fighter), t) if row.advised else t("discord.carry.left_out")
            yield f"- {t.escape(row.name)}{t('common.colon')}{state}"
