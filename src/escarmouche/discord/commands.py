"""The slash commands. Their names and descriptions are under `discord.slash` and `discord.option`."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, locale_str

from escarmouche.discord import acts, lookups, naming
from escarmouche.discord.between_fights import between_fights
from escarmouche.discord.board import whole_board
from escarmouche.discord.desk import Desk
from escarmouche.discord.herald import Herald
from escarmouche.discord.orders import opened, played
from escarmouche.discord.panels import screen_at
from escarmouche.discord.replies import Interaction, Replies, caller_of, translator_for
from escarmouche.discord.screens import Place, Scope, Screen
from escarmouche.discord.sources import forms_at
from escarmouche.engine.schema import MAX_NAME_LENGTH, MAX_POINTS
from escarmouche.engine.sheets import GM
from escarmouche.messages import EscarmoucheError, Refused, say
from escarmouche.service.news import in_messages
from escarmouche.text.catalogue import Translator

Name = Range[str, 1, MAX_NAME_LENGTH]
Points = Range[int, 0, MAX_POINTS]
Names = Callable[[Interaction], Mapping[str, str]]
Callback = Callable[..., Coroutine[Any, Any, None]]


class InFrench(app_commands.Translator):
    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        key = string.extras.get("key")
        return Translator("fr")(key) if key and locale is discord.Locale.french else None


def _words(key: str) -> locale_str:
    return locale_str(Translator("en")(key), key=key)


def _command(callback: Callback, **completed: Names) -> app_commands.Command[Any, ..., None]:
    """It is called as its function is. The options that are `completed` suggest those names."""
    options = [name for name in callback.__annotations__ if name not in ("interaction", "return")]
    app_commands.rename(**{name: _words(f"discord.option.{name}.name") for name in options})(callback)
    app_commands.describe(**{name: _words(f"discord.option.{name}.about") for name in options})(callback)
    name, about = (_words(f"discord.slash.{callback.__name__}.{part}") for part in ("name", "about"))
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=name, description=about, callback=callback
    )
    for option, names in completed.items():
        command.autocomplete(option)(_completer(names))
    return command


def _completer(names: Names) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        with suppress(EscarmoucheError):
            found = naming.completions(typed, await asyncio.to_thread(names, interaction))
            return [Choice(name=label, value=value) for value, label in found.items()]
        return []

    return complete


def _at_desk(replies: Replies, names: Callable[[Desk], Mapping[str, str]]) -> Names:
    return lambda interaction: names(replies.desk(interaction))


def _fighter_menu(scope: Scope, typed: str | None, desk: Desk) -> Screen:
    who = naming.own_fighter(desk, typed)
    return screen_at(desk, Place(desk.view.id, scope, who=who))


def _if_muted(interaction: Interaction, channel: str) -> list[str]:
    """Commands are answered even where the bot may not write, and this GM may not be looking at the pages."""
    may = interaction.app_permissions
    writes = may.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else may.send_messages
    if may.view_channel and writes:
        return []
    return [f"⚠ {translator_for(interaction)('discord.trouble.forbidden', channel=channel)}"]


def for_everyone(replies: Replies) -> list[app_commands.Command[Any, ..., None]]:
    async def play(interaction: Interaction, fighter: Name | None = None) -> None:
        await replies.at_desk(interaction, partial(_fighter_menu, "fighter", fighter) if fighter else opened)

    async def board(interaction: Interaction) -> None:
        await replies.at_desk(interaction, lambda desk: whole_board(desk.view, desk.t))

    async def sheet(interaction: Interaction, fighter: Name | None = None) -> None:
        await replies.at_desk(interaction, lambda desk: lookups.sheet(desk, fighter))

    async def advice(interaction: Interaction, fighter: Name | None = None) -> None:
        await replies.at_desk(interaction, lambda desk: lookups.advice(desk, naming.own_fighter(desk, fighter)))

    async def queue(interaction: Interaction, fighter: Name | None = None) -> None:
        await replies.at_desk(interaction, partial(_fighter_menu, "queue", fighter))

    async def standing(interaction: Interaction, fighter: Name | None = None) -> None:
        await replies.at_desk(interaction, partial(_fighter_menu, "standing", fighter))

    async def odds(
        interaction: Interaction,
        target: Name | None = None,
        fighter: Name | None = None,
        dice: Name | None = None,
        tn: Points | None = None,
    ) -> None:
        if dice:
            await replies.privately(interaction, lambda: lookups.dice_odds(dice, tn, translator_for(interaction)))
        else:
            await replies.at_desk(interaction, lambda desk: lookups.attack_odds(desk, fighter, target))

    async def roll(interaction: Interaction, dice: Name, text: Name | None = None, secret: bool = False) -> None:
        """It answers at once, since the first answer settles who sees it, and a slip is nobody else's business."""
        t = translator_for(interaction)
        try:
            lines = list(lookups.free_roll(dice, text or "", t).lines)
        except EscarmoucheError as error:
            lines, secret = t.error(error), True
        first, *others = in_messages(lines)
        await interaction.response.send_message(first, ephemeral=secret)
        for rest in others:
            await interaction.followup.send(rest, ephemeral=secret)

    own = _at_desk(replies, naming.own_fighters)
    return [
        *(_command(callback, fighter=own) for callback in (play, sheet, advice, queue, standing)),
        _command(odds, fighter=own, target=_at_desk(replies, naming.fighters)),
        _command(board),
        _command(roll),
    ]


def for_the_gm(replies: Replies, herald: Herald) -> app_commands.Group:
    tables, ties = herald.tables, herald.ties

    async def as_gm(interaction: Interaction, work: Callable[[Desk], Screen]) -> None:
        def checked(desk: Desk) -> Screen:
            desk.must_be_gm()
            return work(desk).under(*_if_muted(interaction, desk.tie.channel_name))

        try:
            await replies.at_desk(interaction, checked)
        finally:
            herald.wake()

    def own_campaigns(interaction: Interaction) -> dict[str, str]:
        t, own = Translator(caller_of(interaction).language), interaction.user.id
        return {one.campaign: t(tables.campaigns.get(one.campaign).title) for one in ties.all() if one.gm == own}

    async def tie(interaction: Interaction, code: Name, language: Literal["français", "English"] | None = None) -> None:
        def work() -> Screen:
            caller, given, t = caller_of(interaction), code, translator_for(interaction)
            with suppress(Refused):
                given = naming.named(code, own_campaigns(interaction))
            spoken = language[:2].lower() if language else caller.language
            channel = getattr(interaction.channel, "name", None) or str(caller.channel)
            made = ties.tie(given, caller.channel, channel, caller.user, interaction.user.display_name, spoken)
            done = t("discord.tie.done", campaign=tables.campaigns.get(made.campaign).title)
            return Screen([done]).under(*_if_muted(interaction, channel))

        try:
            await replies.privately(interaction, work)
        finally:
            herald.wake()

    async def untie(interaction: Interaction) -> None:
        def work(desk: Desk) -> Screen:
            ties.untie(desk.campaign.id)
            return Screen([desk.t("discord.tie.undone")])

        await as_gm(interaction, work)

    async def player(interaction: Interaction, member: discord.User, character: Name) -> None:
        def work(desk: Desk) -> Screen:
            if member.bot:
                raise Refused(say("discord.refusal.a_bot", member=member.display_name))
            party = naming.party(desk)
            if not party:
                raise Refused(say("discord.refusal.no_party"))
            id = naming.named(character, party)
            ties.give(desk.campaign.id, member.id, member.display_name, id)
            return Screen([desk.t("discord.tie.given", member=member.display_name, character=party[id])])

        await as_gm(interaction, work)

    async def release(interaction: Interaction, member: discord.User) -> None:
        def work(desk: Desk) -> Screen:
            ties.release(desk.campaign.id, member.id)
            return Screen([desk.t("discord.tie.released", member=member.display_name)])

        await as_gm(interaction, work)

    async def start(interaction: Interaction, fight: Name) -> None:
        await as_gm(interaction, lambda desk: acts.start(desk, naming.named(fight, naming.prepared(desk))))

    def harm(do: str, target: str, points: int, receipt: str, desk: Desk) -> Screen:
        command = {"who": GM, "do": do, "target": naming.named(target, desk.view.names), "amount": points}
        return played(desk, lambda: desk.table.submit([command], receipt=receipt))

    async def wound(interaction: Interaction, target: Name, points: Points) -> None:
        await as_gm(interaction, partial(harm, "damage", target, points, str(interaction.id)))

    async def heal(interaction: Interaction, target: Name, points: Points) -> None:
        await as_gm(interaction, partial(harm, "heal", target, points, str(interaction.id)))

    async def undo(interaction: Interaction) -> None:
        await as_gm(interaction, partial(acts.undo, receipt=str(interaction.id)))

    async def redo(interaction: Interaction) -> None:
        await as_gm(interaction, partial(acts.redo, receipt=str(interaction.id)))

    async def finish(interaction: Interaction) -> None:
        def work(desk: Desk) -> Screen:
            place = Place(desk.view.id, "group")
            form = next(one for one in forms_at(desk.view, place) if one.data["do"] == "finish")
            return screen_at(desk, Place(desk.view.id, "group", form=form.key))

        await as_gm(interaction, work)

    async def carry(interaction: Interaction) -> None:
        await as_gm(interaction, lambda desk: between_fights(desk, desk.here))

    group = app_commands.Group(name=_words("discord.slash.gm.name"), description=_words("discord.slash.gm.about"))
    for command in (
        _command(tie, code=own_campaigns),
        _command(player, character=_at_desk(replies, naming.party)),
        _command(start, fight=_at_desk(replies, naming.prepared)),
        *(_command(callback, target=_at_desk(replies, naming.gm_fighters)) for callback in (wound, heal)),
        *map(_command, (undo, redo, finish, carry, untie)),
        _command(release),
    ):
        group.add_command(command)
    return group
