"""Templates, in the viewer's language."""

import base64
import hashlib
import re
from collections.abc import Callable, MutableMapping
from datetime import datetime
from functools import cache, lru_cache, partial
from typing import Any
from urllib.parse import quote

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from escarmouche.engine.forms import terms
from escarmouche.engine.memo import Memo
from escarmouche.engine.names import slug
from escarmouche.engine.ruleset import Ruleset
from escarmouche.messages import Message
from escarmouche.text import narration, rolls, sheets
from escarmouche.text.catalogue import LANGUAGES, Translator, language_tag
from escarmouche.text.commands import field_label
from escarmouche.web import form_parts

_LOOSE_SPACE = re.compile(r" (?=[:;?!»])|(?<=«) ")
_ID = Markup("<id>")
"""Stands for a form's id. What users write is escaped, and so never holds it."""
_fragments = Memo(4000)
_encoded = msgspec.msgpack.Encoder(enc_hook=repr).encode


class PageTranslator(Translator):
    """On a page, French punctuation must not start a line."""

    def __call__(self, message: Message | str, /, **args: Any) -> str:
        key, values = (message, args) if isinstance(message, str) else message
        return super().__call__(message, **args) if values else _label(self.tag, key)

    def template(self, key: str) -> str | None:
        return _page_template(self.language, key)


@lru_cache(maxsize=4096)
def _label(language: str, key: str) -> str:
    return Translator.__call__(PageTranslator(language), key)


@cache
def _page_template(language: str, key: str) -> str | None:
    template = Translator(language).template(key)
    return template and _LOOSE_SPACE.sub("\u00a0", template)


def language_of(request: Request) -> str:
    """The page's own switch first, then the GM's `--lang`, then the browser's. See also `speak_as`."""
    site = request.app.state.site
    chosen = [request.query_params.get("lang"), request.cookies.get("lang")]
    chosen += [site.language] if site.gm_cookie in request.cookies else []
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    language = next((code for code in (*chosen, *accepted, site.language) if code in LANGUAGES), "en")
    return language_tag(language, request.state.rules) if hasattr(request.state, "rules") else language


def speak_as(request: Request, rules: Ruleset) -> None:
    """From here on, the request is answered in this game's own words."""
    request.state.rules = rules.name


def translator(request: Request) -> Translator:
    return Translator(language_of(request))


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since ours never change. Jinja's own chain of mappings is slowly walked at each import."""
        return {**self.globals, **(d or {})}


@cache
def environment(language: str) -> Environment:
    """One for each language, so that macros can translate without being handed a context."""
    env = _Environment(
        loader=PackageLoader("escarmouche.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    t = PageTranslator(language)
    worded = (rolls.part_label, rolls.part_value, rolls.pool_notation, rolls.pool_notes, rolls.against_word)
    labels = (narration.key_label, narration.argument_label, field_label, form_parts.worded, form_parts.distinct)
    compared = (sheets.term_in, sheets.value_in, sheets.values_in)
    env.globals.update({function.__name__: partial(function, t) for function in (*worded, *labels, *compared)})
    env.globals.update(t=t, language=t.language, say=lambda key, **args: Message(key, args))
    env.globals.update(
        value_at=form_parts.value_at, any_given=form_parts.any_given, kind_of=form_parts.kind_of, terms=terms
    )
    env.globals.update(as_chips=form_parts.as_chips, remembered=remembered, remembered_form=remembered_form)
    env.globals.update(when=lambda moment: datetime.fromtimestamp(moment).strftime(t("prepare.home.date")))
    env.filters["json"] = lambda value: msgspec.json.encode(value).decode()
    env.filters["url"] = partial(quote, safe="")
    return env


def fragment(language: str, template: str, /, **context: Any) -> str:
    return environment(language).get_template(template).render(context)


def remembered(draw: Callable[..., str], /, *inputs: object) -> Markup:
    """`draw(*inputs)`, for a function or a macro that reads nothing else.

    Most rows, lines and fields are the same from one command to the next, and from one viewer to another.
    """
    return _fragments.get((draw, _encoded(inputs)), lambda: Markup(draw(*inputs)))


def remembered_form(draw: Callable[..., str], form: Any, /, *inputs: object) -> Markup:
    """The same for a form, whose `id` is often all that is new in it."""
    return Markup(str.replace(remembered(draw, form._replace(id=_ID), *inputs), _ID, escape(form.id)))


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """A whole page, or a fragment for a dialog."""
    theme = request.cookies.get("theme")
    shared = {"theme": theme if theme in ("light", "dark") else "", "path": request.url.path}
    return HTMLResponse(fragment(language_of(request), template, **shared, **context), status)


def printable_page(html: str) -> HTMLResponse:
    """A standalone page made by `exports`. Its own style sheet is let through, and nothing else."""
    digests = (hashlib.sha256(style.encode()).digest() for style in re.findall(r"<style>(.*?)</style>", html, re.S))
    allowed = " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests) or "'none'"
    policy = f"default-src 'none'; style-src {allowed}; base-uri 'none'; frame-ancestors 'none'"
    return HTMLResponse(html, headers={"Content-Security-Policy": policy})


def download(content: str | bytes, title: str, extension: str) -> Response:
    name = slug(title).encode("ascii", "ignore").decode().strip("-")[:60] or "escarmouche"
    headers = {"Content-Disposition": f'attachment; filename="{name}.{extension}"'}
    return Response(content, media_type="application/octet-stream", headers=headers)
