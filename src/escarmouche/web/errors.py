"""Errors as responses: JSON for programs and scripts, a page for someone who followed a link."""

from collections.abc import Mapping
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from escarmouche.messages import Refused, StorageError, Unreadable
from escarmouche.service import NotAllowed, SeatGone, UnknownCampaign, UnknownFight
from escarmouche.web.rendering import page, translator

_OWN_CODES = {404: "not_found", 405: "wrong_method"}


async def explain(request: Request, error: Exception) -> Response:
    t = translator(request)
    if isinstance(error, Unreadable):
        faults = [{"field": fault.field, "line": fault.line, "message": t(fault.message)} for fault in error.faults]
        return _reply(request, 422, "unreadable", "\n".join(map(t.fault, error.faults)), faults=faults)
    if isinstance(error, SeatGone):
        return _reply(request, 401, "no_token", t("web.error.no_token"), {"WWW-Authenticate": "Bearer"})
    if isinstance(error, Refused):
        is_unknown = isinstance(error, UnknownFight | UnknownCampaign)
        status = 403 if isinstance(error, NotAllowed) else 404 if is_unknown else 409
        return _reply(request, status, error.code, t(error.message), forceable=error.forceable)
    if isinstance(error, StorageError):
        return _reply(request, 507, "storage", t(error.message))
    if isinstance(error, HTTPException):
        code = _OWN_CODES.get(error.status_code, error.detail)
        return _reply(request, error.status_code, code, t(f"web.error.{code}"), error.headers)
    return _reply(request, 500, "bug", t("web.error.bug"))


def _reply(
    request: Request, status: int, code: str, message: str, headers: Mapping[str, str] | None = None, **more: Any
) -> Response:
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return page(request, "error.html", status, message=message, code=code)
    return JSONResponse({"code": code, "message": message, **more}, status, headers)


HANDLERS: dict[Any, Any] = dict.fromkeys((Unreadable, Refused, StorageError, HTTPException, Exception), explain)
