"""What a slash command's option may name. The same lists complete it and read it, so neither tells a secret."""

from collections.abc import Mapping

from escarmouche.discord import limits
from escarmouche.discord.desk import Desk
from escarmouche.engine.names import fold
from escarmouche.messages import AnyOf, Refused, say

_MOST_NAMED = 5


def fighters(desk: Desk) -> dict[str, str]:
    return desk.view.names


def own_fighters(desk: Desk) -> dict[str, str]:
    return {who: name for who, name in desk.view.names.items() if desk.view.viewer.plays(who)}


def gm_fighters(desk: Desk) -> dict[str, str]:
    desk.must_be_gm()
    return desk.view.names


def party(desk: Desk) -> dict[str, str]:
    desk.must_be_gm()
    return {one.id: one.sheet.name for one in desk.tables.campaigns.party(desk.campaign.id)}


def prepared(desk: Desk) -> dict[str, str]:
    desk.must_be_gm()
    found = desk.tables.campaigns.prepared(desk.campaign.id)
    return {one.id: one.title or desk.plain("common.untitled") for one in found}


def completions(typed: str, names: Mapping[str, str]) -> dict[str, str]:
    """The labels, by the value to send. An id may be too long for one."""
    found = [id for id, name in names.items() if fold(typed) in fold(name)][: limits.OPTIONS]
    return {limits.digest(id): limits.shortened(names[id], limits.OPTION_LABEL) for id in found}


def named(typed: str, names: Mapping[str, str]) -> str:
    """The id of what was picked from the completions, or of the one thing whose name holds what was typed."""
    exact = [id for id, name in names.items() if typed == limits.digest(id) or fold(typed) == fold(name)]
    found = exact or [id for id, name in names.items() if fold(typed) in fold(name)]
    if not found:
        raise Refused(say("discord.refusal.unknown_name", name=limits.shortened(typed, limits.OPTION_LABEL)))
    if len(found) > 1:
        raise Refused(say("discord.refusal.several", names=AnyOf(names[id] for id in found[:_MOST_NAMED])))
    return found[0]


def own_fighter(desk: Desk, typed: str | None) -> str:
    """With no name, the one that is being asked or else, for a player, the first that is still fighting."""
    desk.must_be_seated()
    own = own_fighters(desk)
    if typed:
        return named(typed, own)
    asked = [one.question.who for one in desk.view.asking if one.question.who in own]
    likely = asked or ([] if desk.is_gm else sorted(own, key=lambda who: desk.view.card(who).status != "fighting"))
    if not likely:
        raise Refused(say("discord.refusal.which_fighter" if desk.is_gm else "discord.refusal.not_in_fight"))
    return likely[0]
