"""A fighter's whole sheet in lines of text, and its standing answers."""

from collections.abc import Iterator, Sequence
from functools import partial

from escarmouche.cli.terminal.prompts import Entry
from escarmouche.cli.terminal.screen import Action, Screen
from escarmouche.engine.cards import Chapter, Item
from escarmouche.engine.fields import Field
from escarmouche.text.catalogue import Translator
from escarmouche.text.commands import field_label


def sheet_lines(chapters: Sequence[Chapter], t: Translator) -> Iterator[str]:
    for chapter in chapters:
        title = t(chapter.title) + t("common.colon")
        if chapter.items[0].about is None:
            yield title + ", ".join(_heading(item, t) for item in chapter.items)
        else:
            yield title.rstrip()
            yield from (f"- {_heading(one, t)}{t('common.colon')}{t(one.about)}" for one in chapter.items if one.about)


def _heading(item: Item, t: Translator) -> str:
    words = [t(item.name)]
    if item.value is not None:
        words.append(t("common.verbatim", text=item.value))
    if uses := item.uses:
        words.append(f"({uses.left}/{uses.most} {t(uses.per)})" if uses.per else f"{uses.left}/{uses.most}")
    return " ".join(words)


def standing_entries(screen: Screen, who: str) -> list[Entry[Action]]:
    """An entry that leads to the answers for its abilities, if it has any that are asked."""
    fields = [field for field in screen.view.standing_fields(who) if field.own]
    return [Entry(screen.t("web.post.standing") + "…", partial(_answer, screen, who, fields), key="p")] * bool(fields)


def _answer(screen: Screen, who: str, fields: Sequence[Field]) -> None:
    t, orders = screen.t, dict(screen.view.standing_orders(who))
    named = [Entry(field_label(t, screen.view.rules.name, field), field) for field in fields]
    field = screen.prompter.choose(t("web.post.standing"), named) if len(named) > 1 else fields[0]
    outer, _, inner = field.name.partition(".")
    given = orders.get(outer, {}).get(inner) if inner else orders.get(outer)
    now = next((place for place, choice in enumerate(field.choices) if choice.value == given), 0)
    answers = [Entry(t(choice.label), choice.value) for choice in field.choices]
    answer = screen.prompter.choose(field_label(t, screen.view.rules.name, field), answers, now)
    orders[outer] = {**orders.get(outer, {}), inner: answer} if inner else answer
    screen.table.set_standing_answers(who, orders)
