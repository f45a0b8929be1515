"""What changes nothing: a sheet, advice, odds, and a free roll."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from escarmouche.analysis.rolls import roll_odds
from escarmouche.dice.rolling import throw
from escarmouche.discord import limits, naming
from escarmouche.discord.board import card_line
from escarmouche.discord.desk import Desk
from escarmouche.discord.screens import Act, Button, Place, Screen, go_to, in_runs
from escarmouche.engine.cards import Chapter, Item
from escarmouche.engine.facts import Roll, RollRequest
from escarmouche.engine.modifiers import Pool
from escarmouche.exports.markup import MARKDOWN
from escarmouche.messages import Refused, say
from escarmouche.reader.encounter import plain_data
from escarmouche.service import wording
from escarmouche.service.preparing import expression_pool
from escarmouche.text.catalogue import Translator
from escarmouche.text.rolls import detail, pool_text, roll_text


def sheet(desk: Desk, typed: str | None) -> Screen:
    """As it stands in the fight or, for a player who is not in one, as it is saved."""
    desk.must_be_seated()
    t = desk.t
    if desk.player and (desk.campaign.fight is None or not naming.own_fighters(desk)):
        saved = {one.character.id: one for one in desk.tables.campaigns.sheets_of(desk.viewer)}
        names = {id: one.character.sheet.name for id, one in saved.items()}
        lines: list[str] = []
        for id in [naming.named(typed, names)] if typed else saved:
            lines += [MARKDOWN.heading(t.escape(names[id])), *_chapters(saved[id].chapters, t)]
        return Screen(lines or [t("discord.refusal.no_character")], to_read=True)
    who = naming.own_fighter(desk, typed)
    card = desk.view.card(who)
    assert card.numbers
    lines = [card_line(card, t)]
    for stat in (*card.numbers.stats, *card.numbers.details):
        value = stat.value
        text = pool_text(t, value) if isinstance(value, Pool) else t.number(value.total) + detail(t, value)
        lines.append(f"- {t(stat.label)}{t('common.colon')}{text}")
    for tag in (*card.looks.tags, *card.numbers.tags):
        if said := [t(part) for part in (tag.ends, tag.about) if part]:
            lines.append(f"- {t(tag.label)}{t('common.colon')}{'. '.join(said)}")
    return Screen([*lines, *_chapters(desk.view.chapters(who), t)], to_read=True)


def _chapters(chapters: Sequence[Chapter], t: Translator) -> Iterator[str]:
    for chapter in chapters:
        figures = ", ".join(_item(item, t) for item in chapter.items if not item.about)
        yield MARKDOWN.bold(t(chapter.title)) + (t("common.colon") + figures if figures else "")
        yield from (f"- {_item(item, t)}{t('common.colon')}{t(item.about)}" for item in chapter.items if item.about)


def _item(item: Item, t: Translator) -> str:
    words = [t(item.name)]
    if item.value is not None:
        value = t("common.verbatim", text=item.value)
        words.append(f"({value})" if item.about else value)
    if uses := item.uses:
        words.append(f"({uses.left}/{uses.most} {t(uses.per)})" if uses.per else f"{uses.left}/{uses.most}")
    return " ".join(words)


def advice(desk: Desk, who: str) -> Screen:
    t, advised = desk.t, desk.table.advice(who, limit=limits.BUTTONS)
    back = [Button(desk.plain("discord.button.back"), go_to("home"))]
    if not advised.choices:
        return Screen([t("charts.advice.none", who=advised.name)], [back], desk.here)
    ranked = list(enumerate(advised.choices, start=1))
    lines = [
        MARKDOWN.bold(t("charts.advice.title", who=advised.name)),
        *(f"{n}. {t(one.message)}" for n, one in ranked),
    ]
    buttons = [
        Button(f"{rank}. {desk.plain(one.label)}", Act("follow", plain_data(one.commands)), "primary")
        for rank, one in ranked
        if advised.question
    ]
    return Screen(lines, [*in_runs(buttons, 2), back], Place(desk.view.id, question=advised.question))


def attack_odds(desk: Desk, fighter: str | None, target: str | None) -> Screen:
    """Of each thing that the fighter would most likely do to the target. A player has them in its own turn."""
    view, t, who = desk.view, desk.t, naming.own_fighter(desk, fighter)
    aimed = naming.named(target, naming.fighters(desk)) if target else None
    lines = []
    for offer in map(view.on_likely_target, view.offers(who)):
        aim = offer.aim
        if not offer.has_odds or aim is None or offer.place not in ("main", "usual"):
            continue
        if aimed and aimed not in (choice.value for choice in aim.choices):
            continue
        change = {aim.name: (aimed,) if aim.kind == "many" else aimed} if aimed else {}
        forecast = desk.table.forecast(replace(offer.command, **change))
        said = wording.in_full(forecast, view, t) or ([t(forecast.refusal)] if forecast.refusal else [])
        if said:
            value = getattr(forecast.command, aim.name)
            names = [view.names[one] for one in (value if isinstance(value, tuple) else [value]) if one in view.names]
            lines += [MARKDOWN.bold(t("discord.odds.on", action=offer.label, targets=names)), *said]
    if not lines:
        raise Refused(say("discord.refusal.no_odds", who=view.names[who]))
    return Screen([*lines, *([] if view.may_have_advice else [f"-# {t('discord.odds.secret')}"])], to_read=True)


def dice_odds(dice: str, tn: int | None, t: Translator) -> Screen:
    pool = expression_pool(dice)
    odds = roll_odds(pool, tn)
    lines = [t("analysis.table.summary", dice=dice, mean=odds.mean, low=odds.low, high=odds.high)]
    if odds.chance is not None:
        lines.append(MARKDOWN.bold(t("analysis.table.chance", tn=tn, chance=odds.chance)))
    return Screen(lines)


def free_roll(dice: str, text: str, t: Translator) -> Screen:
    pool = expression_pool(dice)
    thrown = throw(pool.dice, Random())
    roll = roll_text(t, Roll(RollRequest("", "free", pool), thrown, thrown.sum + pool.flat), dropped=True)
    return Screen([f"🎲 {t.escape(text)}{t('common.colon')}{roll}" if text.strip() else f"🎲 {roll}"], to_read=True)
