"""A view in words, for whatever tells a fight as text: its rounds, its order, its fighters and its questions."""

from collections.abc import Iterable
from typing import NamedTuple

from escarmouche.engine.facts import Fact
from escarmouche.engine.steps import Question
from escarmouche.messages import say
from escarmouche.text.catalogue import Translator, language_tag
from escarmouche.text.narration import ROUND_FACT, Narrator
from escarmouche.text.rolls import request_text
from escarmouche.visibility.views import Card, View


class Chapter(NamedTuple):
    """The first has no `heading` when the telling starts in the middle of a round."""

    heading: str
    lines: list[str]


def chapters(view: View, t: Translator, facts: Iterable[Fact]) -> list[Chapter]:
    narrator = Narrator(language_tag(t.language, view.rules.name), view.names, t.escape)
    found: list[Chapter] = []
    for fact in facts:
        if fact.key == ROUND_FACT:
            found.append(Chapter(narrator.line(fact), []))
        elif found:
            found[-1].lines.append(narrator.line(fact))
        else:
            found.append(Chapter("", [narrator.line(fact)]))
    return found


def title_of(view: View, t: Translator) -> str:
    return t.escape(view.title).strip() or t("common.untitled")


def outcome(view: View, t: Translator) -> str:
    if not view.over:
        return t("exports.under_way", round=view.round)
    return t("common.fact.won", side=view.winner) if view.winner else t("common.fact.no_winner")


def order_of_play(view: View, t: Translator) -> list[str]:
    """Who is still to act in this round, and who has delayed. While a scene holds the turns up, where that stands."""
    names = view.names
    if (scene := view.scene) and view.interlude:
        first, second = (names[who] for who in scene.fighters)
        act = next((act for act in scene.acts if act.state == "now"), scene.acts[0])
        return [t("exports.scene", title=scene.title, stake=scene.stake, first=first, second=second, act=act.title)]
    turns = [" + ".join(names[who] for who in (turn.who, turn.partner) if who) for turn in view.upcoming]
    turns = [t("exports.extra", who=who) if turn.extra else who for turn, who in zip(view.upcoming, turns, strict=True)]
    lists = {"exports.order": turns, "exports.delaying": [names[who] for who in view.waiting]}
    return [t(key, names=listed) for key, listed in lists.items() if listed]


def state_of(card: Card, t: Translator) -> str:
    """Its health in a word, or what has become of it."""
    if card.status == "fighting" and card.health:
        return t("exports.health", word=say(card.health))
    return t(f"common.status.{card.status}")


def standing(card: Card, t: Translator) -> str:
    """All that the viewer may know of how it fares, on one line."""
    parts = [state_of(card, t)]
    if card.status == "fighting":
        gauges = card.numbers.gauges if card.numbers else ()
        parts += [f"{t(gauge.key)} {gauge.value}/{gauge.maximum}" for gauge in gauges]
        parts += [t(tag.label) for tag in card.looks.tags]
    return ", ".join(parts)


def question_text(question: Question, t: Translator) -> str:
    return f"{t(question.prompt)} {request_text(t, question.request)}" if question.request else t(question.prompt)
