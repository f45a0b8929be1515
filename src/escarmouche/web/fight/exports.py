"""Taking a fight out: a post for Discord or a forum, its story, its files, and things to print."""

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.exports.aids import rules_aid
from escarmouche.exports.bundle import fight_file
from escarmouche.exports.cards import fighter_cards
from escarmouche.exports.posts import Style, draft_post, mark_copied
from escarmouche.exports.replay import replay_encounter
from escarmouche.exports.story import story
from escarmouche.play.seats import ONLOOKER, Viewer
from escarmouche.play.session import Session
from escarmouche.reader.reading import read
from escarmouche.visibility.views import View
from escarmouche.web.access import fight_route, json_in
from escarmouche.web.rendering import download, fragment, language_of, printable_page


class PostWanted(Struct, kw_only=True):
    style: Style


def copy_post(request: Request, session: Session, viewer: Viewer) -> Response:
    """The messages also come back in a dialog, for those after the first, or a paste that went astray."""
    language, style = language_of(request), read(json_in(request), PostWanted).style
    draft = draft_post(session, language)
    mark_copied(session, draft)
    dialog = fragment(language, "fight/dialogs/post.html", draft=draft, style=style)
    return JSONResponse({"messages": draft.messages[style], "dialog": dialog})


def export(request: Request, session: Session, viewer: Viewer) -> Response:
    """A seat may have the story as it saw it, the cards of its own side, and the aid."""
    kind, language, title = request.path_params["kind"], language_of(request), session.head.title
    reader = ONLOOKER if request.query_params.get("for") == "players" and viewer.is_gm else viewer
    view = View(session, reader)
    if kind == "story":
        return printable_page(story(session, reader, language, "html"))
    if kind == "markdown":
        return download(story(session, reader, language, "markdown"), title, "md")
    if kind == "bbcode":
        return download(story(session, reader, language, "bbcode"), title, "txt")
    if kind == "aid":
        return printable_page(rules_aid(view.rules, view.options, language))
    if kind == "cards":
        sheets = [view.sheet(who) for who in view.names if who in view.sight.friends and view.group_of(who) == who]
        return printable_page(fighter_cards(view.rules, session.state.setting, sheets, language))
    if kind not in ("fight", "replay"):
        raise HTTPException(404)
    if not viewer.is_gm:
        raise HTTPException(403, "gm_only")
    if kind == "fight":
        return download(fight_file(session), title, "escarmouche.json")
    return download(replay_encounter(session), title, "yaml")


routes = [
    fight_route("/fights/{fight}/post", copy_post, "POST", gm_only=True),
    fight_route("/fights/{fight}/export/{kind}", export),
]
