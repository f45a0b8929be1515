"""Saving everything to a file, and restoring it."""

from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse

from escarmouche.messages import Unreadable, say
from escarmouche.reader.words import shown
from escarmouche.service import backups
from escarmouche.service.daily_backups import DAYS_KEPT, FAILURE_KEY
from escarmouche.web.access import gm_route, site_of
from escarmouche.web.rendering import page, translator

BACKUP_BODY = 2 * 1024**3
"""It goes to the disk as it arrives."""
_CHUNK = 1024**2


def _page(request: Request) -> Response:
    store, t = site_of(request).store, translator(request)
    kept = backups.kept(store)
    return page(
        request,
        "backups.html",
        daily=[pair for pair in kept if pair[0].kind != "before-restore"],
        replaced=[pair for pair in kept if pair[0].kind == "before-restore"],
        days_kept=DAYS_KEPT,
        folder=backups.folder_of(store),
        failures=[notice for notice in store.notices if notice.key == FAILURE_KEY],
        restored="restored" in request.query_params,
        when=lambda moment: datetime.fromtimestamp(moment).strftime(t("prepare.home.date")),
    )


async def backups_page(request: Request) -> Response:
    return await run_in_threadpool(_page, request)


def _download(request: Request) -> Response:
    with backups.failures_told("backups.error.cannot_prepare"), ExitStack() as cleaning:
        file = Path(cleaning.enter_context(backups.scratch_folder()), "backup")
        backups.back_up(site_of(request).store, file)
        headers = {
            "Content-Disposition": f'attachment; filename="{backups.usual_name()}"',
            "Content-Length": str(file.stat().st_size),
        }
        return StreamingResponse(_chunks(file, cleaning.pop_all()), 200, headers, "application/octet-stream")


def _chunks(file: Path, cleaning: ExitStack) -> Iterator[bytes]:
    with cleaning, file.open("rb") as content:
        while chunk := content.read(_CHUNK):
            yield chunk


async def download(request: Request) -> Response:
    return await run_in_threadpool(_download, request)


async def restore_upload(request: Request) -> Response:
    name = shown(request.query_params.get("name", "")) or translator(request)("backups.page.this_file")
    with backups.failures_told("backups.error.cannot_restore"), backups.scratch_folder() as folder:
        file = Path(folder, "received")
        try:
            with file.open("wb") as received:
                async for chunk in request.stream():
                    if received.tell() + len(chunk) > BACKUP_BODY:
                        raise Unreadable(say("backups.refused.too_large", name=name))
                    await run_in_threadpool(received.write, chunk)
        except ClientDisconnect:
            raise HTTPException(400, "cut_short") from None
        return await _restore(request, file, name)


async def restore_kept(request: Request) -> Response:
    name = request.path_params["name"]
    kept = await run_in_threadpool(backups.kept, site_of(request).store)
    found = [one.path for one, _ in kept if one.path.name == name]
    if not found:
        raise HTTPException(404)
    return await _restore(request, found[0], name)


async def _restore(request: Request, file: Path, name: str) -> Response:
    await run_in_threadpool(backups.restore, site_of(request).tables, file, name)
    return JSONResponse({"go": "/backups?restored"})


routes = [
    gm_route("/backups", backups_page),
    gm_route("/backups/file", download),
    gm_route("/backups/restore", restore_upload, "POST"),
    gm_route("/backups/kept/{name}/restore", restore_kept, "POST"),
]
