"""What is checked on every request, and sent with every response."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from escarmouche.web.rendering import translator
from escarmouche.web.site import Site

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
        "manifest-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                for name, value in {**_HEADERS, "Cache-Control": caching}.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self.app
        if code := self._fault(Headers(scope=scope), scope["method"]):
            app = _refusal(Request(scope), code)
        await app(scope, receive, send_guarded)

    def _fault(self, headers: Headers, method: str) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            if "@" in host or not self.site.serves_host(urlsplit(f"//{host}").hostname):
                return "wrong_host"
        except ValueError:
            return "wrong_host"
        if origin is not None:
            return None if origin in (f"http://{host}", f"https://{host}", self.site.public_url) else "wrong_origin"
        # A browser always says where a POST comes from. A program says who it is with a header, not a cookie.
        by_cookie = method not in ("GET", "HEAD") and "cookie" in headers and "authorization" not in headers
        return "wrong_origin" if by_cookie else None


def _refusal(request: Request, code: str) -> Response:
    t = translator(request)
    if code == "wrong_host" and "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(t("devices.unknown_address"), 400)  # A page's style sheets would be refused too.
    return JSONResponse({"code": code, "message": t(f"web.error.{code}")}, 400 if code == "wrong_host" else 403)
