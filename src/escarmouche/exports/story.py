"""The whole story of a fight, as one viewer may know it."""

from typing import Literal

from escarmouche.exports import chart, telling
from escarmouche.exports.markup import BBCODE, MARKDOWN, Markup
from escarmouche.exports.totals import Totals, harm_by_round, totals
from escarmouche.play.session import Session
from escarmouche.play.viewers import Viewer
from escarmouche.text.catalogue import Translator, language_tag
from escarmouche.visibility.views import View

_FIGURES = ("attacks", "dealt", "hardest", "taken")


def story(session: Session, viewer: Viewer, language: str, style: Literal["markdown", "bbcode", "html"]) -> str:
    view, language = View(session, viewer), language_tag(language, session.rules.name)
    if style == "html":
        return _printable(session, view, Translator(language))
    markup = MARKDOWN if style == "markdown" else BBCODE
    t = Translator(language, markup.escape)
    blocks = [[markup.title(telling.title_of(view, t))], [_subtitle(view, t)]]
    for heading, lines in telling.chapters(view, t, view.facts()):
        blocks += [[markup.heading(heading)] if heading and lines else [], markup.bullets(lines)]
    blocks += [[markup.heading(t("exports.story.totals"))]]
    blocks += [markup.bullets([_totals_line(one, t, markup) for one in totals(view)])]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _subtitle(view: View, t: Translator) -> str:
    version = t("exports.story.for_gm" if view.viewer.is_gm else "exports.story.for_players")
    return f"{t(f'common.rules.{view.rules.name}')} · {version} · {telling.outcome(view, t)}"


def _totals_line(one: Totals, t: Translator, markup: Markup) -> str:
    figures = [
        t(f"exports.story.in_words.{name}", count=count)
        for name in _FIGURES
        if (count := getattr(one, name)) is not None
    ]
    who = f"{markup.bold(t.escape(one.card.name))}, {t.escape(one.card.side)}"
    return who + t("common.colon") + ", ".join([telling.state_of(one.card, t), *figures])


def _printable(session: Session, view: View, t: Translator) -> str:
    from escarmouche.exports.pages import page  # Jinja is slow to import, and only this style needs it.

    rows = totals(view)
    return page(
        "story",
        t,
        telling.title_of(view, t),
        subtitle=_subtitle(view, t),
        rows=[(one, telling.state_of(one.card, t)) for one in rows],
        figures=[name for name in _FIGURES if any(getattr(one, name) is not None for one in rows)],
        charts=[(view.names[who], bars) for who, bars in chart.wound_charts(harm_by_round(session, view)).items()],
        frame=chart,
        chapters=telling.chapters(view, t, view.facts()),
    )
