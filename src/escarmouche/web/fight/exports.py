"""Taking a fight out: a post for Discord or a forum, its story, its files, and things to print."""

from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.exports.posts import Style
from escarmouche.reader.reading import read
from escarmouche.service import Table
from escarmouche.web.access import fight_route, json_in
from escarmouche.web.rendering import download, fragment, language_of, printable_page


class PostWanted(Struct, kw_only=True):
    style: Style


def copy_post(request: Request, table: Table) -> Response:
    """The messages also come back in a dialog, for those after the first, or a paste that went astray."""
    language, style = language_of(request), read(json_in(request), PostWanted).style
    draft = table.exports.draft_post(language)
    table.exports.mark_copied(draft)
    dialog = fragment(language, "fight/dialogs/post.html", draft=draft, style=style)
    return JSONResponse({"messages": draft.messages[style], "dialog": dialog})


def export(request: Request, table: Table) -> Response:
    kind, language, title = request.path_params["kind"], language_of(request), table.view().title
    exports, for_players = table.exports, request.query_params.get("for") == "players"
    match kind:
        case "story":
            return printable_page(exports.story(language, "html", for_players=for_players))
        case "markdown":
            return download(exports.story(language, "markdown", for_players=for_players), title, "md")
        case "bbcode":
            return download(exports.story(language, "bbcode", for_players=for_players), title, "txt")
        case "aid":
            return printable_page(exports.aid(language))
        case "cards":
            return printable_page(
                exports.cards(language, for_players=for_players, hidden="all" in request.query_params)
            )
        case "fight":
            return download(exports.fight_file(), title, "escarmouche.json")
        case "replay":
            return download(exports.replay(), title, "yaml")
    raise HTTPException(404)


routes = [
    fight_route("/fights/{fight}/post", copy_post, "POST", gm_only=True),
    fight_route("/fights/{fight}/export/{kind}", export),
]
